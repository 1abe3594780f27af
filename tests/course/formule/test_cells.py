import pytest
from hypothesis import given, settings

from tests.course.courses import STRAIGHT, formule_course, formule_courses, left, right
from trackforge.course.formule.cells import cells_of
from trackforge.course.formule.course import Stretch


def onward(cells, name):
    return {cells.name[cell] for cell in cells.successors[cells.index[name]]}


def verge(cells, name):
    return cells.name[cells.verge[cells.index[name]]]


def test_f3_a_cell_leads_straight_on_and_to_each_neighbouring_lane():
    cells = cells_of(formule_course(STRAIGHT))
    assert onward(cells, (2, 3)) == {(1, 4), (2, 4), (3, 4)}
    assert onward(cells, (1, 10)) == {(1, 1), (2, 1)}


def test_f3_two_middle_cells_may_lead_to_one_inner_cell():
    cells = cells_of(formule_course(left()))
    assert onward(cells, (2, 5)) == {(1, 6), (2, 6), (3, 6)}
    assert onward(cells, (2, 6)) == {(1, 6), (2, 7), (3, 7)}


def test_f10_the_verge_is_beside_the_outer_marked_cell():
    cells = cells_of(formule_course(left(), right()))
    assert {verge(cells, name) for name in [(1, 7), (2, 8), (3, 8)]} == {(3, 8)}
    assert {verge(cells, name) for name in [(1, 11), (2, 11), (3, 12)]} == {(1, 11)}


def test_a_bend_with_no_outer_mark_has_its_verge_level_with_the_cell():
    cells = cells_of(formule_course(Stretch(((40, None), (None,) * 3, (None,) * 4), 1)))
    assert verge(cells, (1, 6)) == (3, 7)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=25)
@given(formule_courses)
def test_every_step_goes_forward_and_none_skips_the_red_row(course):
    cells = cells_of(course)
    for cell, successors in enumerate(cells.successors):
        assert len(successors) == (3 if cells.name[cell][0] == 2 else 2)
        assert all(cells.progress[on] > cells.progress[cell] or cells.red[on] for on in successors)
