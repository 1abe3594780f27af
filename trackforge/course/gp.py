"""A GP route as a row of fields."""

from dataclasses import dataclass

from trackforge.base.colours import Lane

GRID_FIELDS = 12
"""Two cars to a field make the 24 grid places (G11)."""


@dataclass(frozen=True)
class CourseCorner:
    first: int
    """The index in `GpCourse.fields` of the corner's first field."""
    last: int
    brake_zone: int
    return_lane: int
    name: str = ""


@dataclass(frozen=True)
class GpCourse:
    fields: tuple[tuple[Lane, ...], ...]
    """One lap from the first field after the line, each field's lanes from the left."""
    corners: tuple[CourseCorner, ...]
    """In driving order. None spans the line, though one may end at it."""
