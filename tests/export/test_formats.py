"""PDF, SVG and PNG show the same drawing."""

import base64
import io
import re
import xml.etree.ElementTree as ET

import numpy as np
import pypdfium2 as pdfium
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from tests.export.measure import (
    coloured,
    export_drawing,
    export_pdf,
    extent,
    far_apart,
    picture,
    ruler_lengths,
    size_mm,
    text_of,
)
from tests.export.sample_drawings import (
    GREEN,
    RED,
    TILE,
    TITLE,
    drawing_of,
    drawing_with_text,
    patches,
    ring,
)
from trackforge.drawing.shapes import CAP_HEIGHT, Circle, Figure, Placed, Rect
from trackforge.export.formats.pdf import render_pdf
from trackforge.export.options import ExportOptions, Layout
from trackforge.export.page import FigureGroup, Page

SVG = "{http://www.w3.org/2000/svg}"
INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
RIM = 9


def sheet(drawing, folder):
    (page,) = export_pdf(drawing, folder, layout=Layout.SHEET)
    return page


def svg(drawing, folder):
    export_drawing(drawing, folder / "board.svg", ExportOptions())
    return ET.parse(folder / "board.svg").getroot()


def test_one_sheet_is_the_board_at_true_scale_with_rulers(tmp_path):
    page = sheet(ring(3, 2), tmp_path)
    assert size_mm(page) == pytest.approx((540 + 2 * RIM, 360 + 2 * RIM), abs=0.01)
    green = coloured(picture(page, 2), GREEN)
    assert extent(green, 2) == pytest.approx((RIM, RIM, 540, 360), abs=0.51)
    assert ruler_lengths(page) == pytest.approx((100, 100), abs=0.2)


def test_a_board_smaller_than_the_rulers_goes_without(tmp_path):
    page = sheet(patches(Rect(0, 0, 60, 300)), tmp_path)
    assert size_mm(page) == pytest.approx((70, 310), abs=0.01)
    assert text_of(page) == ""


def test_a_figure_is_scaled_then_turned_anticlockwise(tmp_path):
    page = sheet(drawing_of([Placed(TILE, (7, -300), angle=90, scale=2)]), tmp_path)
    # The disc at (130, 130) turns from the upper right to the upper left.
    disc = extent(coloured(picture(page, 2), RED), 2)
    assert disc == pytest.approx((RIM + 40, RIM + 40, 120, 120), abs=1)


@pytest.mark.slow
@pytest.mark.parametrize(("anchor", "left"), [("start", 90), ("middle", 60), ("end", 30)])
def test_text_shrinks_to_fit_and_keeps_its_anchor(tmp_path, anchor, left):
    drawing = drawing_with_text("TTTTTT", size=50, fit=60, anchor=anchor)
    x, y, width, height = extent(coloured(picture(sheet(drawing, tmp_path), 6), RED), 6)
    assert (x - RIM, width, y + height / 2 - RIM) == pytest.approx((left, 60, 90), abs=0.4)
    (text,) = (text for text in svg(drawing, tmp_path).iter(f"{SVG}text") if text.text == "TTTTTT")
    assert float(text.get("font-size")) * CAP_HEIGHT == pytest.approx(height, abs=0.4)
    assert text.get("text-anchor") == anchor


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "printed"), [(TITLE, TITLE), ("Ku\u030an\u030c\x00\x1b]]>", "Kůň  ]]>")]
)
def test_text_is_printed_as_typed(tmp_path, typed, printed):
    page = sheet(drawing_with_text(typed), tmp_path)
    assert " ".join(printed.split()) in " ".join(text_of(page).split())
    assert page.pdf.get_metadata_value("Title") == printed
    root = svg(drawing_with_text(typed), tmp_path)
    assert printed in [text.text for text in root.iter(f"{SVG}text")]
    assert root.find(f"{SVG}title").text == printed


def test_a_pdf_embeds_its_fonts_and_asks_not_to_be_scaled(tmp_path):
    pdf = export_pdf(ring(2, 2), tmp_path)
    content = (tmp_path / "board.pdf").read_bytes()
    fonts = re.findall(rb"/BaseFont /(?:\w+\+)?([\w-]+)", content)
    assert sorted(fonts) == [b"DejaVuSans", b"DejaVuSans-Bold"]
    assert content.count(b"/FontFile2") == 2
    assert not pdfium.raw.FPDF_VIEWERREF_GetPrintScaling(pdf)


def test_a_shared_figure_is_stored_once(tmp_path):
    sizes = []
    for drawing in (ring(2, 2), ring(20, 20)):
        sheet(drawing, tmp_path)
        sizes.append((tmp_path / "board.pdf").read_bytes().count(b"/Subtype /Form"))
    assert sizes == [2, 2]  # the tile and the ruler


def test_pages_of_any_size_can_be_written():
    disc = FigureGroup.of([Circle((20, 30), 10, RED)])
    pages = [
        Page(50, 80, (disc,)),
        Page(120, 60, (disc._replace(clip=Rect(0, 0, 20, 60).corners),)),
    ]
    first, second = pdfium.PdfDocument(render_pdf(pages, "Cards"))
    assert extent(coloured(picture(first, 10), RED), 10) == pytest.approx((10, 40, 20, 20), abs=0.2)
    assert extent(coloured(picture(second, 10), RED), 10) == pytest.approx(
        (10, 20, 10, 20), abs=0.2
    )


@pytest.mark.slow
def test_an_svg_is_in_millimetres_whatever_dpi_a_program_assumes(tmp_path):
    root = svg(ring(3, 2), tmp_path)
    assert (root.get("width"), root.get("height")) == ("558mm", "378mm")
    assert root.get("viewBox") == "0 0 558 378"
    # Any other absolute unit would bring the program's dpi back in.
    values = [value for child in root for part in child.iter() for value in part.attrib.values()]
    assert not [value for value in values if re.search(r"\d(px|pt|mm|cm|in)\b", value)]


@pytest.mark.slow
def test_an_svg_has_named_layers(tmp_path):
    layers = svg(ring(2, 2), tmp_path).findall(f"{SVG}g")
    assert [
        (layer.get("id"), layer.get(f"{INKSCAPE}label"), layer.get(f"{INKSCAPE}groupmode"))
        for layer in layers
    ] == [("road", "road", "layer"), ("check-rulers", "check-rulers", "layer")]


@pytest.mark.slow
def test_an_svg_embeds_just_the_glyphs_that_it_uses(tmp_path):
    style = svg(drawing_with_text("Łůž", bold=True), tmp_path).find(f".//{SVG}style").text
    faces = {
        weight: {chr(code) for code in TTFont(io.BytesIO(base64.b64decode(data))).getBestCmap()}
        for weight, data in re.findall(r"font-weight:(\w+);src:url\(.*?base64,(.*?)\)", style)
    }
    assert faces == {"bold": set("Łůž"), "normal": set("100 mm")}


@pytest.mark.slow
def test_an_svg_paints_the_same_picture_as_the_pdf(tmp_path, qapp):
    from PySide6.QtCore import QRectF
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    unlettered = Figure(TILE.shapes[:-1])  # Qt does not load embedded fonts
    lone = Figure(unlettered.shapes)
    drawing = drawing_of(
        [
            Placed(unlettered, (-90, 40), 30),
            Placed(unlettered, (100, 0), 200, 0.5),
            Placed(lone, (90, 90), 90),
        ]
    )
    page = sheet(drawing, tmp_path)
    svg(drawing, tmp_path)
    expected = picture(page, 2)
    height, width, _channels = expected.shape
    image = QImage(width, height, QImage.Format.Format_RGBX8888)
    image.fill("white")
    with QPainter(image) as painter:
        target = QRectF(0, 0, *(2 * side for side in size_mm(page)))
        QSvgRenderer(str(tmp_path / "board.svg")).render(painter, target)
    painted = np.array(image.constBits()).reshape(height, width, 4)[:, :, :3].astype(np.int16)
    inside = slice(2 * RIM, -2 * RIM)
    assert not far_apart(painted, expected)[inside, inside].any()


@pytest.mark.slow
def test_a_png_records_its_dpi_and_shows_the_pdf(tmp_path):
    drawing = ring(3, 3)
    export_drawing(drawing, tmp_path / "board.png", ExportOptions(dpi=127))  # 5 pixels a mm
    with Image.open(tmp_path / "board.png") as image:
        assert image.info["dpi"] == pytest.approx((127, 127))
        assert image.size == (5 * 558, 5 * 558)
        pixels = np.asarray(image).astype(np.int16)
    assert extent(coloured(pixels, GREEN), 5) == pytest.approx((RIM, RIM, 540, 540), abs=0.21)
    # A narrow column crosses every strip that the picture was painted in.
    column = picture(sheet(drawing, tmp_path), 5, (100, 0, 160, 558))
    assert not far_apart(pixels[:, 500:800], column).any()
