"""A racing car seen from above, and the disc that carries its number."""

from functools import lru_cache

from trackforge.drawing.shapes import Circle, Figure, Polygon, Shape, Text
from trackforge.drawing.strokes import rounded
from trackforge.drawing.theme import FULL_COLOUR, blend

CAR_LENGTH = 32.0
CAR_WIDTH = 16.0
DISC = 12.0
"""The diameter of a number's disc."""

_INK, _PAPER = FULL_COLOUR.ink, FULL_COLOUR.paper
_FLANK = (15.5, 1), (8, 2), (5, 2.8), (3.5, 6), (-5, 6.2), (-8, 3.4), (-14, 2.4)


@lru_cache(maxsize=256)
def car(colour: str) -> Figure:
    """Centred on the origin and heading along +x. Its pale rim shows on any lane's colour."""
    wing = blend(colour, _INK, 0.2)
    body = (*_FLANK, *((x, -y) for x, y in reversed(_FLANK)))
    parts = [
        *((rounded(6, 3.6, 1.1, (8.3, side * 5.6)), _INK) for side in (1, -1)),
        *((rounded(6.6, 4.2, 1.2, (-9.2, side * 5.3)), _INK) for side in (1, -1)),
        (rounded(2.8, 13, 0.8, (13.8, 0)), wing),
        (body, colour),
        (rounded(3, 12.5, 0.6, (-13.9, 0)), wing),
    ]
    shapes: list[Shape] = [Polygon(points, _PAPER, _PAPER, 1.2) for points, _fill in parts]
    shapes += (Polygon(points, fill, _INK, 0.5) for points, fill in parts)
    return Figure(tuple(shapes))


@lru_cache(maxsize=1024)
def number_disc(number: int, colour: str) -> Figure:
    """Apart from the car, so that it can stay upright."""
    return Figure(
        (
            Circle((0, 0), DISC / 2 - 0.3, colour, _INK, 0.6),
            Text((0, 0), str(number), 9, ink_on(colour), bold=True, fit=DISC - 2.2),
        )
    )


def ink_on(colour: str) -> str:
    """Black or white, whichever reads better."""
    red, green, blue = bytes.fromhex(colour[1:])
    return "#000000" if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else "#ffffff"
