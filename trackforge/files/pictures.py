"""The reading of a map's picture into the small JPEG that a track keeps."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.files.documents import errors_naming, read_bytes
from trackforge.track.artwork import Bitmap

MAX_BITMAP_SIDE = 6000
MAX_PICTURE_MB = 40
MAX_MEGAPIXELS = 80
MAX_KEPT_SIDE = 2048
"""Even pure noise of this many pixels a side takes less than half of a track file's limit."""
_QUALITY = 85


def read_picture(path: Path) -> bytes:
    """Return a PNG or JPEG file as a JPEG that is upright, scaled down and has no metadata."""
    with errors_naming(path):
        content = read_bytes(path, MAX_PICTURE_MB)
        with _refusing_damage(_("It is not a PNG or JPEG picture, or it is damaged.")):
            source = Image.open(BytesIO(content), formats=("PNG", "JPEG"))
            if source.width * source.height > MAX_MEGAPIXELS * 10**6:
                raise _too_many_pixels()
            source.draft(None, (MAX_KEPT_SIDE, MAX_KEPT_SIDE))
            picture = _on_white(ImageOps.exif_transpose(source))
    kept = BytesIO()
    picture.save(kept, "JPEG", quality=_QUALITY)
    return kept.getvalue()


def require_kept_picture(jpeg: bytes) -> None:
    """Refuse a picture in a track file that `read_picture` could not have made."""
    with _refusing_damage(_("The picture is damaged.")):
        picture = Image.open(BytesIO(jpeg), formats=("JPEG",))
        if max(picture.size) > MAX_KEPT_SIDE:
            message = _("The picture may have at most {most} pixels a side.")
            raise InputError(message.format(most=MAX_KEPT_SIDE))
        picture.load()


def kept_bitmap(content: bytes) -> Bitmap:
    """Return a picture of a track's artwork from the bytes that its file holds."""
    with _refusing_damage(_("The picture is damaged.")):
        picture = Image.open(BytesIO(content), formats=("PNG", "JPEG"))
        if max(picture.size) > MAX_BITMAP_SIDE:
            message = _("The picture may have at most {most} pixels a side.")
            raise InputError(message.format(most=MAX_BITMAP_SIDE))
        picture.load()
    return Bitmap(content, *picture.size)


def _on_white(source: Image.Image) -> Image.Image:
    """Scale a picture down onto a new white one, which leaves its metadata behind."""
    if source.mode.startswith("I"):  # converting 16 bits of grey would clip them, not scale them
        source = source.convert("I").point(lambda grey: grey / 257)
    source = source.convert("RGBA")
    source.thumbnail((MAX_KEPT_SIDE, MAX_KEPT_SIDE), Image.Resampling.LANCZOS)
    picture = Image.new("RGB", source.size, "white")
    picture.paste(source, mask=source)
    return picture


@contextmanager
def _refusing_damage(message: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise _too_many_pixels() from error
    except (OSError, SyntaxError, ValueError) as error:  # Pillow raises all three
        raise InputError(message) from error


def _too_many_pixels() -> InputError:
    message = _("It has more than the limit of {most} megapixels. Scale it down or crop it.")
    return InputError(message.format(most=MAX_MEGAPIXELS))
