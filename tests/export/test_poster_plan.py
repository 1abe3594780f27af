import subprocess
import sys

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.export.drawings import SQUARE, TILE, drawing_of, patches, ring
from trackforge.base.errors import InputError
from trackforge.drawing.shapes import Box, Drawing, Placed
from trackforge.export.options import PAPERS, ExportOptions, paper_named
from trackforge.export.poster import plan_poster

places = st.floats(-600, 600)
angles = st.sampled_from([0, 30, 60])
tiles = st.builds(Placed, st.just(TILE), st.tuples(places, places), angles, st.just(1))
options = st.builds(
    ExportOptions,
    paper=st.sampled_from(PAPERS),
    margin=st.floats(5, 15),
    overlap=st.floats(5, 25),
)


def labels(drawing, **choices):
    return [sheet.label for sheet in plan_poster(drawing, ExportOptions(**choices)).sheets]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(tiles, min_size=1, max_size=8), options)
def test_the_sheets_hold_the_whole_board_and_none_can_be_spared(items, options):
    drawing = drawing_of(items)
    plan = plan_poster(drawing, options)
    ink = shapely.union_all([shapely.Polygon(points) for points in drawing.cover])
    areas = [shapely.box(*sheet.area) for sheet in plan.sheets]
    assert ink.difference(shapely.union_all(areas)).area < 0.01
    for index in range(len(areas)):
        others = shapely.union_all(areas[:index] + areas[index + 1 :])
        assert ink.difference(others).area > 1e-5
    for sheet in plan.sheets:
        assert sheet.area.width == pytest.approx(plan.frame.width)
        assert sheet.area.height == pytest.approx(plan.frame.height)


@pytest.mark.parametrize("paper", PAPERS)
def test_a_square_segment_takes_one_sheet(paper):
    assert labels(patches(SQUARE), paper=paper) == ["A1"]


def test_the_paper_is_turned_when_that_saves_sheets():
    wide = plan_poster(patches(Box(0, 0, 540, 180)), ExportOptions())
    tall = plan_poster(patches(Box(0, 0, 180, 540)), ExportOptions())
    assert (wide.paper.width, len(wide.sheets)) == (297, 2)
    assert (tall.paper.width, len(tall.sheets)) == (210, 2)


def test_a_board_that_just_fills_its_sheets_takes_no_more():
    assert labels(patches(Box(0, 0, 2 * 192 - 10, 2 * 279 - 10))) == ["A1", "A2", "B1", "B2"]


def test_a_sliver_on_a_neighbours_overlap_gets_no_sheet():
    column, arm = Box(0, 0, 192, 548), Box(0, 269, 374, 548)
    assert labels(patches(column, arm)) == ["A1", "A2", "B1"]


def test_rows_past_z_take_two_letters():
    assert labels(patches(Box(0, 0, 180, 28 * 269)))[-4:] == ["Y1", "Z1", "AA1", "AB1"]


def test_a_far_flung_segment_costs_only_its_own_sheets():
    assert len(labels(patches(SQUARE, Box(1e9, 1e9, 1e9 + 5, 1e9 + 5)))) == 2


def test_a_board_of_500_segments_is_within_the_limit():
    assert 400 < len(labels(ring(126, 126))) < 1000


@pytest.mark.parametrize("side", [17_000, 100_000, 1e12])
def test_too_many_sheets_are_refused(side):
    with pytest.raises(InputError, match=r"more than 5000 sheets.*larger paper"):
        labels(patches(Box(0, 0, side, side)))


def test_an_empty_board_is_refused():
    with pytest.raises(InputError, match="nothing to export"):
        labels(Drawing("Empty", (), ()))


def test_paper_is_named_in_any_letter_case():
    assert [paper_named(text).name for text in ("a4", " A3 ", "LETTER")] == ["A4", "A3", "Letter"]
    with pytest.raises(InputError, match=r"“B5”.*A4, A3, A2, Letter"):
        paper_named("B5")


@pytest.mark.parametrize(
    ("name", "value"),
    [("margin", 4), ("margin", float("nan")), ("overlap", 0), ("overlap", 26), ("dpi", 0)],
)
def test_an_option_out_of_range_is_refused(name, value):
    with pytest.raises(InputError, match=f"{name}.* must be from"):
        ExportOptions(**{name: value})


@pytest.mark.parametrize(
    ("module", "spared"),
    [
        ("options", {"numpy", "reportlab", "shapely"}),
        ("write", {"fontTools", "pypdfium2", "svgwrite"}),
    ],
)
def test_heavy_libraries_wait_until_they_are_needed(module, spared):
    script = f"import sys, trackforge.export.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not spared.intersection(loaded)
