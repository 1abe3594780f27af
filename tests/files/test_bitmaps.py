"""Pictures and logos, as cameras and drawing programs save them, come out alike and bare."""

import gzip
import os
from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image, ImageCms, PngImagePlugin

from trackforge.base.errors import InputError
from trackforge.files.pictures import BitmapLimits, bitmap_from, require_intact

SMALL = BitmapLimits(200, 1)
RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), None


def saved(picture, kind="PNG", **options):
    picture.save(content := BytesIO(), kind, **options)
    return content.getvalue()


def halves(mode, left, right):
    picture = Image.new(mode, (64, 32), left)
    picture.paste(Image.new(mode, (32, 32), right), (32, 0))
    return picture


def assert_halves(content, left, right):
    bitmap = bitmap_from(content, SMALL)
    require_intact(bitmap)
    picture = Image.open(BytesIO(bitmap.content)).convert("RGBA")
    assert bitmap.aspect == pytest.approx(0.5, abs=0.02)
    for share, wanted in (0.25, left), (0.75, right):
        pixel = picture.getpixel((int(picture.width * share), picture.height // 2))
        assert pixel[3] == 0 if wanted is CLEAR else pixel == pytest.approx(wanted, abs=6)


def turned(orientation):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = orientation, "Secret camera"
    return exif


def with_swapped_primaries():
    """An sRGB profile whose red and blue have changed places."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")


FLAG = halves("RGB", "red", "blue")
GREY = (128, 128, 128, 255)
PICTURES = {
    "palette": (saved(FLAG.quantize(2)), RED, BLUE),
    "transparent colour": (saved(FLAG, transparency=(0, 0, 255)), RED, CLEAR),
    "alpha": (saved(halves("RGBA", RED, (0, 0, 0, 0))), RED, CLEAR),
    "grey and alpha": (saved(halves("LA", (128, 255), (0, 0))), GREY, CLEAR),
    "16 bits": (saved(halves("I;16", 32896, 7), transparency=7), GREY, CLEAR),
    "profile": (saved(FLAG, icc_profile=with_swapped_primaries()), BLUE, RED),
    "broken profile": (saved(FLAG, icc_profile=b"nonsense"), RED, BLUE),
    "progressive": (saved(FLAG, "JPEG", progressive=True), RED, BLUE),
    "CMYK": (saved(FLAG.convert("CMYK"), "JPEG"), RED, BLUE),
    "on its side": (saved(FLAG.rotate(90, expand=True), "JPEG", exif=turned(6)), RED, BLUE),
    "mirrored": (saved(FLAG, "JPEG", exif=turned(2)), BLUE, RED),
}


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_keeps_its_colours_transparency_and_orientation(name):
    assert_halves(*PICTURES[name])


def test_all_metadata_goes():
    text = PngImagePlugin.PngInfo()
    text.add_text("Author", "Secret person")
    for content in (
        saved(FLAG, "JPEG", exif=turned(1), comment="Secret place"),
        saved(FLAG, exif=turned(1), pnginfo=text),
    ):
        assert b"Secret" in content
        assert b"Secret" not in bitmap_from(content).content


@pytest.mark.slow
def test_a_picture_that_does_not_compress_is_scaled_down_to_its_limit():
    noise = Image.frombytes("RGBA", (700, 700), os.urandom(4 * 700 * 700))
    bitmap = bitmap_from(saved(noise), BitmapLimits(700, 1))
    assert 0.5 < len(bitmap.content) / 2**20 <= 1


def svg(body, head="", page='viewBox="0 0 20 10"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"{head}<svg {spaces} {page}>{body}</svg>".encode()


LEFT = '<rect width="10" height="10" fill="red"/>'
BOTH = LEFT + '<rect x="10" width="10" height="10" fill="blue"/>'
LOGOS = {
    "classes and entities": svg(
        '<style>.st0{fill:&ink;}</style><rect class="st0" width="20" height="10"/>' + LEFT,
        '<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY ink "#00f">]>',
    ),
    "clip path and gradient": svg(
        '<linearGradient id="a"><stop stop-color="blue"/></linearGradient>'
        '<linearGradient id="b" xlink:href="#a"/>'
        '<clipPath id="c"><rect x="10" width="10" height="10"/></clipPath>'
        f'{LEFT}<circle r="99" fill="url(#b)" clip-path="url(#c)"/>'
    ),
    "embedded picture": svg(
        '<image width="20" height="10" '
        f'xlink:href="data:image/png;base64,{b64encode(saved(FLAG)).decode()}"/>'
    ),
    "small on a page": svg(BOTH, page='width="210mm" height="297mm" viewBox="-90 -90 210 297"'),
    "no view box": svg(BOTH, page='width="20" height="10"'),
    "compressed": gzip.compress(svg(BOTH)),
    "UTF-16": svg(BOTH).decode().encode("utf-16"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", LOGOS)
def test_a_logo_is_drawn_sharp_and_without_its_page(name):
    assert_halves(LOGOS[name], RED, BLUE)
    assert bitmap_from(LOGOS[name], SMALL).width > 0.9 * SMALL.side


@pytest.mark.slow
def test_text_in_a_font_that_is_missing_is_still_drawn():
    logo = svg('<text y="8" font-size="5" font-family="No Such Font">Žluť</text>')
    assert 0.3 < bitmap_from(logo, SMALL).aspect < 0.6


@pytest.mark.slow
def test_a_logo_reads_no_other_file(tmp_path):
    FLAG.save(other := tmp_path / "other.png")
    link = f'<image width="20" height="10" href="{other}"/>'
    nested = b64encode(svg(link)).decode()
    logo = svg(
        f'{link}<image width="20" height="10" xlink:href="{other.as_uri()}"/>'
        f'<image width="20" height="10" href="data:image/svg+xml;base64,{nested}"/>'
        f'<filter id="f"><feImage href="{other}"/></filter>'
        '<rect width="20" height="10" filter="url(#f)"/><script>alert(1)</script>'
    )
    with pytest.raises(InputError, match="Its page is empty"):
        bitmap_from(logo, SMALL)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (svg("&x;", '<!DOCTYPE svg [<!ENTITY x SYSTEM "other.txt">]>'), "XML entities"),
        (svg("<g>" * 5000 + "</g>" * 5000), "too intricate"),
        (gzip.compress(svg(BOTH))[:-20], "damaged"),
        (saved(FLAG)[:-30], "damaged"),
        (saved(FLAG, "GIF"), "not a PNG, JPEG or SVG"),
        (saved(Image.new("1", (9000, 9000))), "80 megapixels"),
    ],
    ids=["entity", "deep", "cut svgz", "cut PNG", "GIF", "huge"],
)
def test_a_refusal_names_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        bitmap_from(content)
