"""The window, a PDF and an SVG paint every kind of shape alike."""

import io
import xml.etree.ElementTree as ET

import numpy as np
import pypdfium2 as pdfium
import pytest
import resvg_py
import shapely
from PIL import Image
from PySide6.QtCore import QSize

from tests.export.measure import far_apart, picture, text_of
from trackforge.base.progress import ignore_progress
from trackforge.drawing.shapes import (
    Circle,
    Clip,
    Drawing,
    Figure,
    Layer,
    Line,
    Picture,
    Placed,
    Polygon,
    Rect,
    Text,
    Transform,
    area_of,
)
from trackforge.drawing.shaping import shape_line, width_of
from trackforge.export.formats.pdf import render_pdf
from trackforge.export.formats.svg import render_svg
from trackforge.export.page import Page
from trackforge.ui.printing.painting import page_image

SIDE, PER_MM = 100, 4
WHITE, RED, BLUE, PINK = (255, 255, 255), (255, 0, 0), (0, 0, 255), (255, 127, 127)
FRAME = shapely.box(10, 10, 90, 90) - shapely.box(40, 40, 60, 60)


def drawing_of(*shapes, clip=None):
    layer = Layer("all", (Placed(Figure(shapes)),)).clipped(clip)
    return Drawing("", (layer,), (Rect(0, 0, SIDE, SIDE).corners,))


def in_pdf(page):
    return picture(pdfium.PdfDocument(render_pdf([page], ""))[0], PER_MM)


def in_window(page):
    side = SIDE * PER_MM
    image = page_image(page, QSize(side, side), ignore_progress)
    return np.array(image.constBits()).reshape(side, side, 4)[:, :, 2::-1].astype(np.int16)


def in_svg(page):
    file = resvg_py.svg_to_bytes(
        render_svg([page], "").decode(),
        background="white",
        dpi=25.4 * PER_MM,
        skip_system_fonts=True,
    )
    return np.asarray(Image.open(io.BytesIO(file)).convert("RGB")).astype(np.int16)


def assert_painted(drawing, colours):
    page = Page.showing(drawing)
    printed, *others = (paint(page) for paint in (in_pdf, in_window, in_svg))
    for pixels in printed, *others:
        assert not far_apart(pixels, printed).any()
        assert not far_apart(printed, pixels).any()
        for (x, y), colour in colours.items():
            assert tuple(pixels[(SIDE - y) * PER_MM, x * PER_MM]) == pytest.approx(colour, abs=4)
    return printed


def image_file(kind):
    """Red above, and below it blue on the left and, where the format can, nothing on the right."""
    image, file = Image.new("RGBA", (800, 800), (255, 255, 255, 0)), io.BytesIO()
    image.paste((*RED, 255), (0, 0, 800, 400))
    image.paste((*BLUE, 255), (0, 400, 400, 800))
    (image if kind == "PNG" else image.convert("RGB")).save(file, kind, quality=100, subsampling=0)
    return file.getvalue()


pytestmark = pytest.mark.usefixtures("qapp")


def test_an_area_has_holes_and_its_overlaps_are_no_darker():
    area = area_of([FRAME, shapely.box(0, 0, 30, 30, ccw=False), shapely.Point(1, 1)], "#ff000080")
    shapes = area, area_of([], "#000000"), Circle((80, 80), 5, "#0000ff")
    assert_painted(
        drawing_of(*shapes), {(50, 50): WHITE, (20, 20): PINK, (5, 5): PINK, (80, 80): BLUE}
    )


def test_a_translucent_stroke_shows_the_fill_beneath_it():
    square = Polygon(Rect(20, 20, 80, 80).corners, "#0000ff", "#ff000080", 10)
    assert_painted(drawing_of(square), {(17, 50): PINK, (23, 50): (128, 0, 127), (50, 50): BLUE})


def test_only_a_line_that_asks_for_round_caps_has_them():
    lines = (
        Line(((20, 70), (80, 70)), "#ff0000", 20, round_caps=True),
        Line(((20, 30), (80, 30)), "#ff0000", 20),
    )
    assert_painted(drawing_of(*lines), {(13, 70): RED, (11, 79): WHITE, (13, 30): WHITE})


@pytest.mark.parametrize(("kind", "corner"), [("PNG", PINK), ("JPEG", WHITE)])
def test_a_picture_is_upright_and_keeps_its_transparency(kind, corner):
    under = Polygon(Rect(0, 0, SIDE, SIDE).corners, "#ff000080")
    drawing = drawing_of(under, Picture(image_file(kind), Rect(10, 20, 90, 60)))
    assert_painted(drawing, {(30, 50): RED, (30, 30): BLUE, (70, 30): corner, (50, 70): PINK})


def test_a_picture_used_twice_is_stored_once():
    pages = [
        Page.showing(drawing_of(Picture(image_file("JPEG"), Rect(0, 0, side, side))))
        for side in (10, 20)
    ]
    assert render_pdf(pages, "").count(b"/Subtype /Image") == 1
    assert render_svg(pages, "").count(b"data:image/jpeg") == 1


def test_a_clip_moves_with_its_drawing_and_spares_the_next_layer():
    clip = Clip(area_of(FRAME - shapely.box(70, 70, 90, 90)).rings)
    clipped = drawing_of(Polygon(Rect(0, 0, SIDE, SIDE).corners, "#ff0000"), clip=clip)
    free = drawing_of(Circle((50, 50), 3, "#0000ff")).layers[0]._replace(name="free")
    drawing = Drawing("", (*clipped.layers, free), clipped.cover)
    assert_painted(
        drawing.scaled(2).moved(Transform((7, 300), 90, 0.5)),
        {(5, 50): WHITE, (20, 80): WHITE, (80, 80): RED, (43, 43): WHITE, (50, 50): BLUE},
    )


def test_an_svg_gives_opacity_apart_from_colour():
    page = Page.showing(drawing_of(Circle((50, 50), 9, "#ff000080", "#0000ff33", 1)))
    circle = ET.fromstring(render_svg([page], "")).find(".//{*}circle")
    keys = "fill", "fill-opacity", "stroke", "stroke-opacity"
    assert [circle.get(key) for key in keys] == ["#ff0000", "0.502", "#0000ff", "0.2"]


@pytest.mark.parametrize("name", ["AVATAR Žďár", "Ήπειρος 7", "שָׁלוֹם (1)", "حلبة"])
def test_display_text_is_set_alike_whatever_its_letters(name):
    text = Text((50, 50), name, 30, "#000000", 20, fit=90, face="display")
    assert (assert_painted(drawing_of(text), {}) == 0).any()


def test_the_display_face_is_kerned_has_all_of_czech_and_stays_text_in_a_pdf():
    def width(letters):
        return width_of(Text((0, 0), letters, 10, "", face="display"))

    assert width("AV") < width("A") + width("V") - 0.2
    czech = "Příliš žluťoučký kůň úpěl ďábelské ódy"
    for words in czech, czech.upper(), "„fi“ – ffl…":
        assert shape_line(words, True, "display") != shape_line(words, True)
        page = Page.showing(drawing_of(Text((50, 50), words, 3, "#000000", face="display")))
        assert text_of(pdfium.PdfDocument(render_pdf([page], ""))[0]) == words


def test_a_text_with_a_letter_that_the_display_face_lacks_is_all_plain_and_bold():
    assert shape_line("GP שלום", False, "display") == shape_line("GP שלום", True)
