"""A Formule circuit as lanes of cells."""

from dataclasses import dataclass, field

from trackforge.base.game import Game
from trackforge.course.course import Course

LANES = 3
FINISH_ROW = 3
"""The red row's index among the five rows of the start segment."""
GRID = ((0, 2), (2, 2), (0, 1), (2, 1), (0, 0), (2, 0))
"""The (lane, row) of grid places 1 to 6 on the start segment."""


@dataclass(frozen=True)
class Stretch:
    """One segment's road as it is driven. Its cells divide it evenly."""

    lanes: tuple[tuple[int | None, ...], ...]
    """From the left, each lane's cells in driving order: the safe speed, or None if unmarked."""
    turn: int
    """1 for a bend to the left, -1 to the right, 0 for a straight."""
    chicane: bool = False
    """A chicane is a corner of its own, and its `turn` is that of its middle bend."""
    name: str = field(default="", compare=False)
    """This is its corner's name. Courses that differ only in names race alike, so are equal."""


@dataclass(frozen=True)
class FormuleCourse(Course):
    """A Formule lap, as a stretch of road for each segment."""

    game = Game.FORMULE

    stretches: tuple[Stretch, ...]
    """One lap, beginning with the start segment."""

    @property
    def lap_length(self) -> int:
        return sum(len(lane) for stretch in self.stretches for lane in stretch.lanes) // LANES
