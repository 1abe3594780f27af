import pytest

from tests.course.courses import STRAIGHT, formule_course, left, right
from trackforge.course.bends import bend_runs
from trackforge.course.formule.cells import cells_of
from trackforge.playtest.corners import corners_of


@pytest.mark.parametrize(
    ("turns", "closed", "runs"),
    [
        ([0, 3, 2, -2, 0, -3, -3], True, [[1, 2], [3], [5, 6]]),
        ([3, 0, 3, 3, 0, 3], True, [[2, 3], [5, 0]]),
        ([3, 0, 3, 3, 0, 3], False, [[0], [2, 3], [5]]),
        ([3, 3, 3, 3], True, [[0, 1, 2, 3]]),
        ([0, 0], True, []),
        ([], True, []),
    ],
)
def test_bends_in_one_direction_make_one_run(turns, closed, runs):
    assert bend_runs(turns, closed=closed) == runs


def test_a_formule_corner_is_a_run_of_bends_of_which_one_at_least_has_safe_speeds():
    unmarked = left(speeds=(None,) * 3)
    course = formule_course(left(), unmarked, left(), right(), STRAIGHT, unmarked, right(), right())
    stretch = cells_of(course).stretch
    assert [
        (corner.name, list(dict.fromkeys(stretch[place] for place in corner.places)))
        for corner in corners_of(course)
    ] == [("Corner 1", [1, 2, 3]), ("Corner 2", [4]), ("Corner 3", [7, 8])]
