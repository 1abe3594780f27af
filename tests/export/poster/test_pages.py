"""A poster's pages are measured, cut and glued together."""

import re

import pypdfium2 as pdfium
import pytest
from hypothesis import given, settings

from tests.export.measure import (
    coloured,
    export_pdf,
    extent,
    inked,
    picture,
    ruler_lengths,
    size_mm,
    text_of,
)
from tests.export.poster.assembly import assemble, cut_out, read_sheets
from tests.export.poster.strategies import boards, pieces_of, print_options
from tests.export.sample_drawings import GREEN, RED, TILE, TITLE, drawing_of, patches, ring
from trackforge.base.paper_sizes import Paper
from trackforge.drawing.shapes import Placed, Rect
from trackforge.export.options import PAPERS, ExportOptions, paper_named
from trackforge.export.poster.pages import poster_pages
from trackforge.export.poster.plan import plan_poster

RING = ring(3, 3, angle=30, title=TITLE)
PLAN = plan_poster(RING, ExportOptions())
GRID = patches(Rect(0, 0, 373, 547))
MIXED = patches(Rect(0, 0, 373, 275), Rect(0, 275, 545, 455))
"""Two upright sheets below two on their sides."""


@pytest.fixture(scope="module")
def poster(tmp_path_factory):
    return export_pdf(RING, tmp_path_factory.mktemp("poster"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("paper", "points"),
    [("A4", (595.28, 841.89)), ("A3", (841.89, 1190.55)), ("Letter", (612, 792))],
)
def test_every_paper_has_its_own_size_and_the_same_scale(tmp_path, paper, points):
    pdf = export_pdf(drawing_of([Placed(TILE)]), tmp_path, paper=paper_named(paper))
    assert [page.get_size() for page in pdf] == [pytest.approx(points, abs=0.01)] * 2
    pixels = picture(pdf[1], 4)
    assert extent(coloured(pixels, GREEN), 4)[2:] == pytest.approx((180, 180), abs=0.3)
    assert extent(coloured(pixels, RED), 4)[2:] == pytest.approx((60, 60), abs=0.5)


def test_every_page_has_true_rulers_across_and_down(tmp_path):
    pdf = export_pdf(MIXED, tmp_path)
    for page in [pdf[0], *(sheet.page for sheet in read_sheets(pdf, 4))]:
        assert ruler_lengths(page) == pytest.approx((100, 100), abs=0.2)
        assert text_of(page).count("100 mm") >= 2


def test_sheets_that_lie_either_way_are_all_printed_one_way(tmp_path):
    pdf = export_pdf(MIXED, tmp_path)
    assert len({page.get_size() for page in pdf}) == 1
    assert len({round(sheet.frame.width) for sheet in read_sheets(pdf, 4)}) == 2


def test_the_rulers_show_a_print_enlarged_by_four_per_cent(tmp_path):
    poster = export_pdf(GRID, tmp_path)
    enlarged = pdfium.PdfDocument.new()
    for index, page in enumerate(poster):
        copy = poster.page_as_xobject(index, enlarged).as_pageobject()
        copy.transform(pdfium.PdfMatrix().scale(1.04, 1.04))
        printed = enlarged.new_page(*(side * 1.04 for side in page.get_size()))
        printed.insert_obj(copy)
        printed.gen_content()
        assert ruler_lengths(printed) == pytest.approx((104, 104), abs=0.2)


@pytest.mark.slow
@pytest.mark.parametrize("margin", [5, 15])
def test_nothing_is_printed_in_the_margin(tmp_path, margin):
    for page in export_pdf(RING, tmp_path, margin=margin):
        width, height = size_mm(page)
        reach = margin - 0.05
        rims = [(0, 0, width, reach), (0, height - reach, width, height)]
        rims += [(0, 0, reach, height), (width - reach, 0, width, height)]
        assert not any(inked(picture(page, 4, rim)).any() for rim in rims)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"paper": PAPERS[2], "overlap": 5},
        {"paper": Paper("Smallest", 210, 210), "margin": 15, "overlap": 25},
    ],
)
def test_the_sheets_cut_and_glued_make_the_whole_board(tmp_path, options):
    assert assemble(RING, tmp_path, **options) == (0, 1)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=8)
@given(board=boards, options=print_options)
def test_any_board_rejoins_on_any_paper(tmp_path_factory, board, options):
    faults, pieces = assemble(board, tmp_path_factory.mktemp("poster"), **options)
    assert faults == 0
    assert pieces <= len(pieces_of(board))


@pytest.mark.slow
def test_a_rim_that_would_hide_an_earlier_sheet_is_cut_off(tmp_path):
    # The arm ends on A2's lower overlap, so there is no B2 to cover B1's right rim.
    board = patches(Rect(0, 0, 191, 547), Rect(0, 269, 373, 547))
    last = read_sheets(export_pdf(board, tmp_path), 3)[-1]
    assert cut_out(last).right == last.frame.right
    assert assemble(board, tmp_path) == (0, 1)


def test_no_sheet_is_blank(poster):
    for page in list(poster)[1:]:
        assert coloured(picture(page, 1, PLAN.frame), GREEN).any()


def test_sheets_name_their_neighbours_and_are_cut_only_where_they_lie_on_one(tmp_path):
    sheets = read_sheets(export_pdf(GRID, tmp_path), 4)
    assert [set(sheet.tags) for sheet in sheets] == [{"A2", "B1"}, {"B2"}, {"B2"}, set()]
    assert [sheet.onto for sheet in sheets] == [[], ["A1"], ["A1"], ["A2", "B1"]]
    corners = [(round(box.left), round(box.top)) for box in map(cut_out, sheets)]
    assert corners == [(0, 297), (9, 297), (0, 288), (9, 288)]


def test_the_diamonds_on_two_sheets_meet_at_the_seam(tmp_path):
    board = patches(Rect(0, 0, 150, 278), Rect(220, 0, 373, 278))
    _map, left, right = export_pdf(board, tmp_path)
    under = inked(picture(left, 10, (191.3, 20, 193.9, 280)))
    over = inked(picture(right, 10, (9.3, 20, 11.9, 280)))
    assert extent(over, 10)[2] == pytest.approx(2.3, abs=0.2)
    assert extent(under, 10) == pytest.approx(extent(over, 10), abs=0.11)


def test_the_first_page_explains_and_maps_every_sheet(poster):
    text = text_of(poster[0])
    assert TITLE in text
    assert f"on {len(poster) - 1} sheets of A4" in text
    assert "actual size" in text
    labels = [sheet.label for sheet in PLAN.sheets]
    assert set(labels) <= set(text.split())
    assert [entry.get_title() for entry in poster.get_toc()] == ["Assembly map", *labels]


@pytest.mark.slow
def test_the_map_of_a_long_board_is_split_into_readable_parts(tmp_path):
    board = ring(60, 2)
    labels = [sheet.label for sheet in plan_poster(board, ExportOptions()).sheets]
    overview, *parts = list(export_pdf(board, tmp_path))[: -len(labels)]
    assert len(parts) > 1
    assert "own map follows" in text_of(overview)
    mapped = [label for page in parts for label in re.findall(r"[A-Z]\d+", text_of(page))]
    assert sorted(mapped) == sorted(labels)


def test_only_the_sheets_pages_bear_their_names():
    assert [page.sheet for page in poster_pages(RING, PLAN)] == ["", *dict(PLAN.sheets)]


@pytest.mark.slow
def test_a_sheet_carries_only_the_figures_near_it():
    board = ring(10, 10)
    plan = plan_poster(board, ExportOptions())
    for page in poster_pages(board, plan)[-len(plan.sheets) :]:
        assert 1 <= sum(item.figure is TILE for item in page.items) <= 6
