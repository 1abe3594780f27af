"""The choice of a poster's sheets."""

from itertools import combinations

import pytest
import shapely
from hypothesis import given, settings
from shapely.affinity import rotate

from tests.export.poster.strategies import boards, pieces_of, print_options
from tests.export.sample_drawings import SQUARE, TILE, drawing_of, patches, ring
from trackforge.base.errors import CancelledError, InputError
from trackforge.drawing.shapes import Drawing, Placed, Rect
from trackforge.export.options import PAPERS, ExportOptions
from trackforge.export.poster.plan import plan_poster


def labels(drawing, **choices):
    return [sheet.label for sheet in plan_poster(drawing, ExportOptions(**choices)).sheets]


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=15)
@given(boards, print_options)
def test_the_sheets_hold_the_whole_board_and_each_other(board, choices):
    options = ExportOptions(**choices)
    plan = plan_poster(board, options)
    areas = [shapely.box(*sheet.area) for sheet in plan.sheets]
    for _label, area in plan.sheets:
        assert sorted([area.width, area.height]) == pytest.approx(
            sorted([plan.frame.width, plan.frame.height])
        )
    groups = {area: {area} for area in areas}
    for one, other in combinations(areas, 2):
        if (one & other).area > 20 * options.overlap:  # not a sliver or a corner
            group = groups[one] | groups[other]
            groups.update(dict.fromkeys(group, group))
    glued = [shapely.union_all(list(group)) for group in groups.values()]
    for piece in pieces_of(board):
        ink = rotate(piece, plan.angle, origin=(0, 0))
        assert min(ink.difference(paper).area for paper in glued) < 0.1


@pytest.mark.slow
@pytest.mark.parametrize("paper", PAPERS)
def test_a_square_segment_takes_one_sheet(paper):
    assert labels(patches(SQUARE), paper=paper) == ["A1"]


def test_the_paper_is_turned_when_that_saves_sheets():
    wide = plan_poster(patches(Rect(0, 0, 540, 180)), ExportOptions())
    tall = plan_poster(patches(Rect(0, 0, 180, 540)), ExportOptions())
    assert (wide.paper.width, len(wide.sheets)) == (297, 2)
    assert (tall.paper.width, len(tall.sheets)) == (210, 2)


def test_a_board_that_just_fills_its_sheets_takes_no_more():
    assert labels(patches(Rect(0, 0, 2 * 192 - 10, 2 * 279 - 10.5))) == ["A1", "A2", "B1", "B2"]


def test_a_sliver_on_a_neighbours_overlap_gets_no_sheet():
    column, arm = Rect(0, 0, 191, 547), Rect(0, 269, 373, 547)
    assert labels(patches(column, arm)) == ["A1", "A2", "B1"]


def test_the_board_is_turned_by_any_angle_that_saves_sheets():
    slanted = Placed(TILE, angle=-17).map((180 * index, 0) for index in range(6))
    plan = plan_poster(drawing_of([Placed(TILE, at, -17) for at in slanted]), ExportOptions())
    assert len(plan.sheets) == 4


def test_each_row_and_each_run_in_it_slides_on_its_own():
    stairs = [Rect(70 * row, -269 * (row + 1), 70 * row + 190, -269 * row) for row in range(3)]
    beside = [box._replace(left=900 - box.right, right=900 - box.left) for box in stairs]
    assert labels(patches(*stairs, *beside)) == ["A1", "A2", "B1", "B2", "C1", "C2"]


def test_on_a_tie_the_board_stays_upright_and_the_columns_in_line():
    plan = plan_poster(patches(Rect(0, 0, 500, 260), Rect(30, 260, 340, 520)), ExportOptions())
    assert (plan.angle, len(plan.sheets)) == (0, 5)
    assert len({round(sheet.area.left, 3) for sheet in plan.sheets}) == 3


def test_the_search_can_be_cancelled_and_is_shorter_for_a_large_board():
    def steps(board):
        reports = []

        def cancel(done, total):
            reports.append(done / total)
            if done:
                raise CancelledError

        with pytest.raises(CancelledError):
            plan_poster(board, ExportOptions(), cancel)
        return 1 / reports[-1]

    assert steps(ring(500, 500)) < steps(ring(3, 3)) / 4


@pytest.mark.slow
def test_rows_past_z_take_two_letters():
    assert labels(patches(Rect(0, 0, 180, 28 * 269)))[-4:] == ["Y1", "Z1", "AA1", "AB1"]


def test_a_far_flung_segment_costs_only_its_own_sheets():
    assert len(labels(patches(SQUARE, Rect(1e9, 1e9, 1e9 + 5, 1e9 + 5)))) == 2


@pytest.mark.slow
def test_a_board_of_500_segments_is_within_the_limit():
    assert 300 < len(labels(ring(126, 126))) < 500


@pytest.mark.parametrize("side", [17_000, 100_000, 1e12])
def test_too_many_sheets_are_refused(side):
    with pytest.raises(InputError, match=r"more than 5000 sheets.*larger paper"):
        labels(patches(Rect(0, 0, side, side)))


def test_an_empty_board_is_refused():
    with pytest.raises(InputError, match="nothing to export"):
        labels(Drawing("Empty", (), ()))
