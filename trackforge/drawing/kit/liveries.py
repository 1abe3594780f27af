"""What tells one car's pieces from another's: a number, and a colour or a pattern."""

from typing import NamedTuple

from trackforge.drawing.cars import CAR_COLOURS, car, number_disc, text_colour_on
from trackforge.drawing.shapes import Figure, Line, Placed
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

    def underline(self, at: XY, size: float, colour: str) -> tuple[Line, ...]:
        """Underlines a number of this size, if it could be read as another when upside down."""
        digits = str(self.number)
        if not (set(digits) <= set("01689") and set(digits) & set("69")):
            return ()
        half, y = 0.27 * size * min(len(digits), 1.5), at[1] - 0.51 * size
        return (Line(((at[0] - half, y), (at[0] + half, y)), colour, 0.09 * size),)

    def from_above(self, theme: Theme, at: XY, scale: float) -> tuple[Placed, Placed]:
        ink = text_colour_on(theme.paper if theme.monochrome else self.colour)
        disc = number_disc(self.number, self.colour, theme)
        if line := self.underline((0, 0), 8.4, ink):
            disc = Figure((*disc.shapes, *line))
        return (
            Placed(car(self.colour, theme, self.stable), at, scale=scale),
            Placed(disc, at, scale=0.9 * scale),
        )


def liveries(cars: int, stable_size: int = 1) -> list[Livery]:
    return [Livery(index + 1, index // stable_size) for index in range(cars)]
