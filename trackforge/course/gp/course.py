"""A GP route as a row of fields."""

from dataclasses import dataclass

from trackforge.base.colours import Lane
from trackforge.base.game import Game
from trackforge.course.course import Course

GRID_FIELDS = 12
"""Two cars to a field make the 24 grid places (G11)."""
USUAL_BRAKE_ZONES = (3, 4)


@dataclass(frozen=True)
class GpCorner:
    """A corner of a course, with the lengths of its brake zone and return lane."""

    first: int
    """The index in `GpCourse.fields` of the corner's first field."""
    last: int
    brake_zone: int
    return_lane: int
    name: str = ""


@dataclass(frozen=True)
class GpCourse(Course):
    """A GP lap, as its fields and the corners that are marked on them."""

    game = Game.GP

    fields: tuple[tuple[Lane, ...], ...]
    """One lap from the first field after the line, each field's lanes from the left."""
    corners: tuple[GpCorner, ...]
    """In driving order. None spans the line, though one may end at it."""

    @property
    def lap_length(self) -> int:
        return len(self.fields)
