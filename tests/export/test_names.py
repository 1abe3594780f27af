"""Users' names in print: their size, their invisible characters, their direction and their font."""

from dataclasses import replace

import numpy as np
import pypdfium2 as pdfium
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from PIL import Image, ImageFilter
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from tests.export.measure import export_drawing, inked, picture, text_of
from tests.export.printed_text import printed
from tests.export.sample_drawings import drawing_with_text
from trackforge.base.errors import InputError
from trackforge.base.limits import excerpt
from trackforge.drawing.shapes import Rect
from trackforge.export.board import export_board
from trackforge.export.font import text_width, wrap
from trackforge.export.formats.pdf import render_pdf
from trackforge.export.formats.svg import render_svg
from trackforge.export.games import GAME_EXPORTS
from trackforge.export.layouts import lay_out
from trackforge.export.options import A4, ExportOptions, Layout
from trackforge.export.page import Page
from trackforge.export.race_sheet import export_race_sheet
from trackforge.files.examples import open_track
from trackforge.ui.board.painter import render_image

CLUB = open_track("gp-club-board")
LONG = ("Velká cena města " * 12)[:200]
PER_MM = 4
SIZE = QSize(180 * PER_MM, 180 * PER_MM)


def pdf_of(drawing):
    return pdfium.PdfDocument(render_pdf([Page.showing(drawing)], ""))[0]


def ink_of(image):
    image = image.convertToFormat(QImage.Format.Format_Alpha8)
    return np.array(image.constBits()).reshape(image.height(), image.width()) > 127


def svg_ink(drawing):
    image = QImage(SIZE, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(render_svg([Page.showing(drawing)], "")).render(painter, QRectF(image.rect()))
    return ink_of(image)


def strays(ink, other):
    """The number of pixels of either ink that are more than two pixels from the other."""
    near = [np.array(Image.fromarray(m).filter(ImageFilter.MaxFilter(5))) for m in (ink, other)]
    return (ink & ~near[1]).sum() + (other & ~near[0]).sum()


def with_long_names(track):
    corners = tuple(replace(corner, name=LONG) for corner in track.corners)
    return replace(track, name=LONG, corners=corners)


def names_on(pages):
    return [each for page in pages for each in printed(page.items) if "Velk" in each.text]


@pytest.mark.parametrize("invisible", "\u00ad\u200b\u200d\u200e\u202e\u2060\ufe0f\ufeff")
def test_an_invisible_character_leaves_no_gap(invisible):
    name = f"Pod{invisible}hor{invisible}ský okruh"
    assert text_of(pdf_of(drawing_with_text(name))) == "Podhorský okruh"
    assert excerpt(name) == "Podhorský okruh"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("layout", "edge"),
    [(Layout.POSTER, 180), (Layout.SEGMENTS, 90), (Layout.KIT, 180), (Layout.SHEET, 45)],
)
def test_a_long_name_is_shortened_and_never_under_2_mm(layout, edge):
    track = replace(with_long_names(CLUB), edge_mm=edge)
    names = names_on(lay_out(track, ExportOptions(layout)).pages)
    assert min(name.size for name in names) >= 2 - 1e-9
    assert any(name.text.endswith("…") for name in names)


@pytest.mark.slow
def test_names_stay_2_mm_high_on_a_crowded_race_sheet():
    small = A4._replace(height=180)
    pages = GAME_EXPORTS[CLUB.game].race_sheet(with_long_names(CLUB), None).pages(small)
    assert min(each.size for each in printed(pages[0].items) if not each.text.isdigit()) >= 2
    assert min(name.size for name in names_on(pages)) >= 2 - 1e-9


@pytest.mark.slow
@pytest.mark.usefixtures("qapp", "installed_fonts")
@pytest.mark.parametrize(
    "name", ["מסלול העמק 12", "حلبة السلام 2024", "GP מסלול (ב) 7", "1 מסלול (GP)", "نیم\u200cشب"]
)
def test_right_to_left_names_print_as_the_window_shows_them(name):
    drawing = drawing_with_text(name, size=14, bold=True)
    window = ink_of(render_image(drawing, SIZE, 1, Rect(0, 0, 180, 180)))
    assert window.sum() > 1000
    assert strays(inked(picture(pdf_of(drawing), PER_MM)), window) == 0
    assert strays(svg_ink(drawing), window) == 0


def test_arabic_wraps_by_its_joined_width():
    assert wrap("حلبة السلام حلبة", 3, text_width("حلبة السلام", 3)) == ["حلبة السلام", "حلبة"]


def font_of_bars(path, characters, height):
    """A font with CFF outlines, in which each character is a bar as wide as the font's size."""
    pen = T2CharStringPen(1000, None)
    pen.moveTo((0, 0))
    for corner in (1000, 0), (1000, height), (0, height):
        pen.lineTo(corner)
    pen.closePath()
    glyphs = {".notdef": T2CharStringPen(1000, None).getCharString(), "bar": pen.getCharString()}
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(dict.fromkeys(map(ord, characters), "bar"))
    builder.setupCFF("Bars", {}, glyphs, {})
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    builder.setupHorizontalHeader()
    builder.save(path)
    return path


@pytest.mark.slow
@pytest.mark.usefixtures("qapp")
def test_a_name_is_set_in_the_installed_font_that_has_all_of_it(installed_fonts, tmp_path):
    (tmp_path / "damaged.ttf").write_bytes(b"no font")
    installed_fonts += [
        tmp_path / "gone.ttf",
        tmp_path / "damaged.ttf",
        font_of_bars(tmp_path / "a.otf", "鈴", 900),
        font_of_bars(tmp_path / "b.otf", "鈴鹿サ", 500),
    ]
    drawing = drawing_with_text("鈴鹿サ", size=20)
    assert export_drawing(drawing, tmp_path / "a.pdf", ExportOptions(Layout.SHEET)).missing == ""
    for ink in inked(picture(pdf_of(drawing), PER_MM)), svg_ink(drawing):
        assert ink.sum() / PER_MM**2 == pytest.approx(60 * 10, rel=0.05)


@pytest.mark.slow
@pytest.mark.usefixtures("installed_fonts")
def test_a_name_that_no_font_has_is_refused(tmp_path):
    track, refusal = replace(CLUB, name="鈴鹿 GP"), "“鈴鹿 GP” cannot be printed.* has 鈴 鹿\\."
    for name in "a.pdf", "a.svg", "a.png":
        with pytest.raises(InputError, match=refusal):
            export_board(track, tmp_path / name, ExportOptions(Layout.SHEET))
    with pytest.raises(InputError, match=refusal):
        export_race_sheet(track, tmp_path / "a.pdf", refuse_missing_letters=True)
    assert not list(tmp_path.iterdir())
