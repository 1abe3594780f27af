"""The reading of pictures into what a track keeps: upright, in sRGB, small and with no metadata."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageCms, ImageOps

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.files.documents import errors_naming, read_bytes
from trackforge.files.svg_logos import LinkListener, is_svg, render_svg
from trackforge.track.artwork import Bitmap

MAX_PICTURE_MB = 40
MAX_MEGAPIXELS = 80
MAX_KEPT_SIDE = 2048
"""This is for a map. Even pure noise of this many pixels a side takes under 5 MB of a file."""
_MAP_QUALITY = 85
_ARTWORK_QUALITY = 88
_SHRINKING = 0.8
_FORMATS = "PNG", "JPEG"


class BitmapLimits(NamedTuple):
    """The most pixels a side, and the most megabytes, that are kept of a picture for one use."""

    side: int
    megabytes: int


OBJECT_LIMITS = BitmapLimits(3000, 3)
LOGO_LIMITS = BitmapLimits(1200, 1)
BACKGROUND_LIMITS = BitmapLimits(6000, 8)


def read_picture(path: Path) -> bytes:
    """Return a PNG or JPEG file of a map as a JPEG, with white where it was transparent."""
    with errors_naming(path):
        content = read_bytes(path, MAX_PICTURE_MB)
        with _refusing_damage(_("It is not a PNG or JPEG picture, or it is damaged.")):
            source = _decoded(_opened(content), MAX_KEPT_SIDE)
    picture = Image.new("RGB", source.size, "white")
    picture.paste(source, mask=source if source.mode == "RGBA" else None)
    return _encoded(picture, "JPEG", quality=_MAP_QUALITY)


def read_bitmap(
    path: Path, limits: BitmapLimits = OBJECT_LIMITS, on_link: LinkListener | None = None
) -> Bitmap:
    """Return a PNG, JPEG or SVG file as a picture for a board's artwork."""
    with errors_naming(path):
        return bitmap_from(read_bytes(path, MAX_PICTURE_MB), limits, on_link)


def bitmap_from(
    content: bytes, limits: BitmapLimits = OBJECT_LIMITS, on_link: LinkListener | None = None
) -> Bitmap:
    """Return the content of a PNG, JPEG or SVG file as a picture for a board's artwork."""
    with _refusing_damage(_("It is not a PNG, JPEG or SVG picture, or it is damaged.")):
        if is_svg(content):
            side = min(limits.side, OBJECT_LIMITS.side)
            content = render_svg(content, side, _embedded_png, on_link or (lambda _link: None))
        source = _opened(content)
        is_lossless = source.format == "PNG"
        picture = _decoded(source, limits.side)
    most = limits.megabytes << 20
    if is_lossless and picture.mode == "RGB" and len(kept := _encoded(picture, "PNG")) <= most:
        return Bitmap(kept, *picture.size)
    kind = "PNG" if picture.mode == "RGBA" else "JPEG"
    while len(kept := _encoded(picture, kind, quality=_ARTWORK_QUALITY)) > most:
        side = int(max(picture.size) * min(_SHRINKING, (most / len(kept)) ** 0.5))
        picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    return Bitmap(kept, *picture.size)


def in_grey(bitmap: Bitmap) -> Bitmap:
    """Return a kept picture in shades of grey, in the same format and as transparent as it was."""
    source = _opened(bitmap.content)
    grey = source.convert("LA").convert(source.mode)
    return Bitmap(_encoded(grey, source.format or "PNG", quality=_ARTWORK_QUALITY), *grey.size)


def require_kept_picture(jpeg: bytes) -> None:
    """Refuse a map in a track file that `read_picture` could not have made."""
    with _refusing_damage(_("The picture is damaged.")):
        _opened_within(jpeg, ("JPEG",), MAX_KEPT_SIDE).load()


def kept_bitmap(content: bytes) -> Bitmap:
    """Return a picture of a track's artwork from its bytes, of which only the header is read."""
    with _refusing_damage(_("The picture is damaged.")):
        return Bitmap(content, *_opened_within(content, _FORMATS, BACKGROUND_LIMITS.side).size)


def require_intact(bitmap: Bitmap) -> None:
    """Refuse a picture that is cut short, or that screen and paper would not show alike."""
    message = _("The picture is damaged.")
    with _refusing_damage(message):
        picture = _opened(bitmap.content)
        picture.draft(None, (1, 1))  # a JPEG is still read to its end, but eight times smaller
        picture.load()
        if picture.mode not in ("RGB", "RGBA") or picture.getexif():
            raise InputError(message)


def _opened(content: bytes) -> Image.Image:
    source = Image.open(BytesIO(content), formats=_FORMATS)
    if source.width * source.height > MAX_MEGAPIXELS * 10**6:
        raise _too_many_pixels()
    return source


def _opened_within(content: bytes, formats: tuple[str, ...], side: int) -> Image.Image:
    picture = Image.open(BytesIO(content), formats=formats)
    if max(picture.size) > side:
        raise InputError(_("The picture may have at most {most} pixels a side.").format(most=side))
    return picture


def _decoded(source: Image.Image, side: int) -> Image.Image:
    """Return bare sRGB pixels, which have an alpha channel only if some are transparent."""
    scale = side / max(source.size)
    source.draft(None, (max(int(source.width * scale), 1), max(int(source.height * scale), 1)))
    source.load()
    profile, upright = source.info.get("icc_profile"), _plain_mode(ImageOps.exif_transpose(source))
    upright.thumbnail((side, side), Image.Resampling.LANCZOS)
    picture = _in_srgb(upright.convert(upright.mode.removesuffix("A")), profile)
    if upright.mode.endswith("A") and any(upright.getchannel("A").histogram()[:255]):
        picture.putalpha(upright.getchannel("A"))
    picture.info = {}
    return picture


def _plain_mode(source: Image.Image) -> Image.Image:
    """Return the picture in eight bits a channel, with no palette and no transparent colour."""
    clear = source.info.get("transparency")
    if source.mode.startswith("I"):  # converting 16 bits of grey would clip them, not scale them
        levels = source.convert("I")
        grey = levels.point([level >> 8 for level in range(1 << 16)], "L")
        if clear is not None:
            grey.putalpha(levels.point([255 * (level != clear) for level in range(1 << 16)], "L"))
        return grey
    if source.mode in ("1", "L"):
        return source.convert("L" if clear is None else "LA")
    return source.convert("RGBA") if source.mode == "P" or clear is not None else source


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        with suppress(ImageCms.PyCMSError):  # browsers too ignore a profile that makes no sense
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode="RGB")
            picture = converted or picture
    return picture.convert("RGB")


def _embedded_png(content: bytes) -> bytes:
    """Return a picture from inside an SVG file as a plain PNG."""
    return _encoded(_decoded(_opened(content), OBJECT_LIMITS.side), "PNG", compress_level=1)


def _encoded(picture: Image.Image, kind: str, **options: int) -> bytes:
    kept = BytesIO()
    picture.save(kept, kind, **options)
    return kept.getvalue()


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
