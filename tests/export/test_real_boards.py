"""From a circuit code to paper."""

import xml.etree.ElementTree as ET

import numpy as np
import pytest
import shapely

from tests.export.measure import (
    export_drawing,
    export_pdf,
    extent,
    inked,
    picture,
    size_mm,
    text_of,
)
from tests.export.poster.assembly import assemble, read_sheets
from tests.export.sample_drawings import TITLE
from trackforge.drawing.board import draw_board
from trackforge.export.options import ExportOptions, Layout, paper_named
from trackforge.files.examples import example_paths, open_track
from trackforge.track.code import track_from_codes
from trackforge.track.games import analyse

pytestmark = pytest.mark.slow

CODES = {
    "formule": "START S L60*3 S*2 L60*3",
    "gp": "START S*2 [L90 L90] S*3 [L90T L90]",
}


@pytest.fixture(scope="module", params=CODES)
def board(request):
    return draw_board(analyse(track_from_codes(request.param, [CODES[request.param]], name=TITLE)))


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("name", example_paths())
def test_the_poster_rejoins_to_the_whole_board(name, paper, tmp_path):
    example = draw_board(analyse(open_track(name)))
    assert assemble(example, tmp_path, paper=paper_named(paper)) == (0, 1)


def test_no_sheet_of_the_poster_is_blank(board, tmp_path):
    pdf = export_pdf(board, tmp_path)
    for sheet in read_sheets(pdf, len(pdf) - 1):
        assert inked(picture(sheet.page, 1, sheet.frame.grown(-13))).any()


def test_all_the_ink_lies_where_the_poster_looks_for_it(board, tmp_path):
    (page,) = export_pdf(board, tmp_path, layout=Layout.SHEET)
    rim = (size_mm(page)[0] - board.bounds.width) / 2
    paper = rim, rim, rim + board.bounds.width, rim + board.bounds.height
    rows, columns = np.nonzero(inked(picture(page, 1, paper)))
    cover = shapely.union_all([shapely.Polygon(points).buffer(1.5) for points in board.cover])
    x, y = board.bounds.left + columns + 0.5, board.bounds.top - rows - 0.5
    assert shapely.contains_xy(cover, x, y).all()


@pytest.mark.parametrize("game", CODES)
def test_three_straights_print_540_mm_long(game, tmp_path):
    straight = draw_board(analyse(track_from_codes(game, ["S*3"])))
    (page,) = export_pdf(straight, tmp_path, layout=Layout.SHEET)
    width, height = size_mm(page)
    without_rulers = picture(page, 4, (0, 8.5, width - 8.5, height))
    assert extent(inked(without_rulers), 4)[2] == pytest.approx(540, abs=1.5)


def test_a_czech_title_reaches_pdf_and_svg(board, tmp_path):
    assert TITLE in text_of(export_pdf(board, tmp_path)[0])
    assert export_drawing(board, tmp_path / "board.svg", ExportOptions()).missing == ""
    root = ET.parse(tmp_path / "board.svg").getroot()
    assert TITLE in root.itertext()
    layers = [layer.get("id") for layer in root.findall("{*}g")]
    assert layers == [*(layer.name for layer in board.layers), "check-rulers"]
