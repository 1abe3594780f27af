"""The places on the board where a race's cars can stand.

Lengths are millimetres at the default edge length. The lap must be closed.
"""

from typing import NamedTuple

from trackforge.drawing.primitives import road_patch
from trackforge.drawing.shapes import Rect
from trackforge.geometry.point import XY
from trackforge.track.marks import Leg
from trackforge.track.ribbon import RoadSection, to_board


class BoardPlace(NamedTuple):
    """A place on the board where a car can stand, such as a cell or one lane of a field."""

    at: XY
    degrees: float
    """The heading of a car that stands here."""
    length: float
    outline: tuple[XY, ...]


class CoursePlaces(NamedTuple):
    """Every place of a course, by the index that a playtest's report names it with."""

    places: list[BoardPlace]
    legs: dict[int, Leg]
    """The leg of the lap that holds each place on the road."""
    middle: list[int]
    """The places along the middle of the road, in driving order."""
    start_line: BoardPlace


def bounds_of_places(places: list[BoardPlace]) -> Rect:
    return Rect.around(point for place in places for point in place.outline)


def place_on_road(section: RoadSection, left: float, right: float) -> BoardPlace:
    """Returns the place between two shares of the road's half width, to the driver's left."""
    ribbon, t = section.ribbon, (section.start + section.end) / 2
    offset = (left + right) / 2 * ribbon.half_at(t)
    outline = road_patch(
        ribbon, section.start, section.end, section.sense * left, section.sense * right
    )
    return BoardPlace(
        section.point(t, offset),
        section.degrees(t),
        ribbon.length_at(section.sense * offset, section.start, section.end),
        tuple(to_board(section.entry, point) for point in outline),
    )
