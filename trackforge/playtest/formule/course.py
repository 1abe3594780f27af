"""The corners and the length of a Formule course."""

from collections import defaultdict

from trackforge.base.wording import numbered_corner_title
from trackforge.course.bends import bend_runs
from trackforge.course.formule.cells import cells_of
from trackforge.course.formule.course import FormuleCourse
from trackforge.playtest.report import CourseCorner


def formule_corners(course: FormuleCourse) -> list[CourseCorner]:
    """Return each chicane or run of bends that has safe speeds, with its cells in driving order."""
    cells = cells_of(course)
    places: defaultdict[int, list[int]] = defaultdict(list)
    for cell, stretch in enumerate(cells.stretch):
        places[stretch].append(cell)
    marked = {cells.stretch[cell] for cell in cells.verge}
    chicanes = {index for index, stretch in enumerate(course.stretches) if stretch.chicane}
    runs = bend_runs([stretch.turn for stretch in course.stretches], closed=True, alone=chicanes)
    return [
        CourseCorner(
            number,
            numbered_corner_title(number, _name(course, run)),
            tuple(cell for bend in run for cell in places[bend]),
        )
        for number, run in enumerate((run for run in runs if marked.intersection(run)), 1)
    ]


def _name(course: FormuleCourse, bends: list[int]) -> str:
    return next(filter(None, (course.stretches[bend].name for bend in bends)), "")


def middle_lane_length(course: FormuleCourse) -> int:
    """Return the number of cells in the middle lane."""
    return sum(len(stretch.lanes[1]) for stretch in course.stretches)
