"""The corners of a GP course, and the fields that belong to them."""

from collections import defaultdict

from trackforge.base.wording import numbered_corner_title
from trackforge.course.gp.course import GpCourse
from trackforge.course.gp.spots import Spot, spots_of
from trackforge.playtest.report import CourseCorner

_APPROACH_FIELDS = 6
"""So many fields before a GP corner count as its own, because that is where cars bunch for it."""


def gp_corners(course: GpCourse) -> list[CourseCorner]:
    """Return each corner with its own fields and those of its run-off."""
    places: defaultdict[int | None, list[int]] = defaultdict(list)
    for spot in spots_of(course).every:
        places[spot.corner].append(spot.index)
    return [
        CourseCorner(number, numbered_corner_title(number, corner.name), tuple(places[number]))
        for number, corner in enumerate(course.corners, 1)
    ]


def blamed_corner(spot: Spot) -> int:
    """Return the number of the corner that an incident here counts for, or 0 for none."""
    return spot.corner or (spot.to_corner <= _APPROACH_FIELDS and spot.next_corner) or 0
