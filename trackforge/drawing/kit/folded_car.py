"""A paper car. Its sides fold down, so it stands on the board and two fingers can lift it."""

from trackforge.base.units import Size
from trackforge.drawing.cars import CAR_LENGTH, text_colour_on
from trackforge.drawing.kit.liveries import Livery
from trackforge.drawing.kit.strips import KitPiece, fold_line
from trackforge.drawing.primitives import rectangle
from trackforge.drawing.shapes import Circle, Figure, Placed, Polygon, Shape, Text
from trackforge.drawing.theme import Theme

_SIDE = 0.3
"""A side's height, as a share of the car's length."""


def unfolded_size(footprint: Size) -> Size:
    length, width = footprint
    return length, width + 2 * _SIDE * length


def folded_car(livery: Livery, footprint: Size, theme: Theme) -> KitPiece:
    """Draws a car laid flat, heading along +x. Once folded it covers `footprint`."""
    length, width = footprint
    side = _side(livery, theme)
    folds = Figure(
        tuple(fold_line((-length / 2, y), (length / 2, y), theme) for y in (width / 2, -width / 2))
    )
    return (
        Placed(side, (0, -width / 2), 0, length / 20),
        Placed(side, (0, width / 2), 180, length / 20),
        Placed(folds),
        *livery.from_above(theme, (0, 0), 0.93 * length / CAR_LENGTH),
    )


def _side(livery: Livery, theme: Theme) -> Figure:
    """Draws the side of a car 20 mm long, hanging from the origin."""
    height = 20 * _SIDE
    paint = livery.paint(theme)
    shapes: list[Shape] = [Polygon(rectangle(-10, -height, 10, 0), paint)]
    for x in -6.3, 6.3:
        shapes.append(Circle((x, 2.5 - height), 2.2, theme.ink, theme.paper, 0.3))
        shapes.append(Circle((x, 2.5 - height), 0.9, theme.paper))
    number = Text(
        (0, -height / 2), str(livery.number), 4.6, text_colour_on(paint), bold=True, fit=7
    )
    return Figure((*shapes, number, *livery.underline(number.at, number.size, number.fill)))
