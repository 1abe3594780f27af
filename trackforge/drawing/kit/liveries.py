"""What tells one car's pieces from another's: a number, and a colour or a pattern."""

from typing import NamedTuple

from trackforge.drawing.cars import CAR_COLOURS, car, number_disc
from trackforge.drawing.shapes import Placed
from trackforge.drawing.theme import Theme, blend
from trackforge.geometry.point import XY


class Livery(NamedTuple):
    """The number and the stable that mark one car's pieces."""

    number: int
    stable: int
    """Stables are counted from 0. In a game that has none, each car is a stable of its own."""
    own_colour: str = ""
    """The colour that its driver chose, if any."""

    @property
    def colour(self) -> str:
        return self.own_colour or CAR_COLOURS[self.stable % len(CAR_COLOURS)]

    def paint(self, theme: Theme) -> str:
        """Returns the colour for a rim or a side, which needs more of it than a large area."""
        return blend(theme.paper, self.colour, theme.tint**0.5)

    def from_above(self, theme: Theme, at: XY, scale: float) -> tuple[Placed, Placed]:
        return (
            Placed(car(self.colour, theme, self.stable), at, scale=scale),
            Placed(number_disc(self.number, self.colour, theme), at, scale=0.9 * scale),
        )


def liveries(cars: int, stable_size: int = 1) -> list[Livery]:
    return [Livery(index + 1, index // stable_size) for index in range(cars)]
