"""The corners of either game's course, and the places that belong to them."""

from collections import defaultdict
from typing import NamedTuple

from trackforge.base.i18n import _
from trackforge.base.wording import corner_title
from trackforge.course.bends import bend_runs
from trackforge.course.course import Course
from trackforge.course.formule.cells import cells_of
from trackforge.course.formule.course import FormuleCourse
from trackforge.course.gp.course import GpCourse
from trackforge.course.gp.spots import Spot, spots_of

_APPROACH_FIELDS = 6
"""So many fields before a GP corner count as its own, because that is where cars bunch for it."""


class CourseCorner(NamedTuple):
    """A GP corner with its run-off, or a run of Formule bends that has safe speeds."""

    number: int
    """From 1, in driving order."""
    name: str
    places: tuple[int, ...]
    """A place is an index into `Cells.name` or `Spots.every`. Bends come in driving order."""


def blamed_corner(spot: Spot) -> int:
    """The number of the GP corner that answers for trouble here, or 0 on the open road."""
    return spot.corner or (spot.to_corner <= _APPROACH_FIELDS and spot.next_corner) or 0


def corners_of(course: Course) -> list[CourseCorner]:
    if isinstance(course, GpCourse):
        places: defaultdict[int | None, list[int]] = defaultdict(list)
        for spot in spots_of(course).every:
            places[spot.corner].append(spot.index)
        return [
            CourseCorner(number, _gp_name(number, corner.name.strip()), tuple(places[number]))
            for number, corner in enumerate(course.corners, 1)
        ]
    return _formule_corners(course)  # type: ignore


def _formule_corners(course: FormuleCourse) -> list[CourseCorner]:
    cells = cells_of(course)
    places: defaultdict[int, list[int]] = defaultdict(list)
    for cell, stretch in enumerate(cells.stretch):
        places[stretch].append(cell)
    marked = {cells.stretch[cell] for cell in cells.verge}
    runs = bend_runs([stretch.turn for stretch in course.stretches], closed=True)
    return [
        CourseCorner(
            number, corner_title(number), tuple(cell for bend in run for cell in places[bend])
        )
        for number, run in enumerate((run for run in runs if marked.intersection(run)), 1)
    ]


def _gp_name(number: int, name: str) -> str:
    """Maps show only the number, so a name comes with it."""
    if not name:
        return corner_title(number)
    return _("{name} (corner {number})").format(name=name, number=number)
