"""A racing car seen from above, and the disc that carries its number."""

from functools import lru_cache

from trackforge.drawing import patterns
from trackforge.drawing.primitives import rounded_rect
from trackforge.drawing.shapes import Circle, Figure, Polygon, Shape, Text
from trackforge.drawing.theme import FULL_COLOUR, Theme, blend
from trackforge.geometry.point import XY

CAR_COLOURS = (
    *("#ffd21f", "#17a34a", "#ff8a1e", "#6d3fd1", "#e5342b", "#1f6fe0"),
    *("#22d3dd", "#ff7ac0", "#30343b", "#f4f4f4", "#8a5a2b", "#b4e61e"),
)
"""The colours of cars and stables, on screen and on paper."""
CAR_LENGTH = 32.0
CAR_WIDTH = 16.0
DISC_DIAMETER = 12.0
"""The diameter of a number's disc."""

_FLANK = (15.5, 1), (8, 2), (5, 2.8), (3.5, 6), (-5, 6.2), (-8, 3.4), (-14, 2.4)
_BROAD_FLANK = (
    (15.6, 0.6),
    (13, 6.5),
    (12.2, 6.5),
    (12.2, 4.6),
    (4.6, 4.6),
    (3.5, 6.6),
    (-4.4, 6.6),
    (-5.4, 4.6),
    (-13, 4.6),
    (-13, 6.5),
    (-15.5, 6.5),
)
"""A wider body, with room for a pattern before and behind the number."""


@lru_cache(maxsize=256)
def car(colour: str, theme: Theme = FULL_COLOUR, livery: int = 0) -> Figure:
    """Draws a car about the origin, heading along +x.

    Its pale rim shows on any lane's colour. In black and white the pattern numbered `livery` stands
    for the colour.
    """
    if theme.monochrome:
        return _patterned_car(livery, theme)
    wing = blend(colour, theme.ink, 0.2)
    parts = [
        *((wheel, theme.ink) for wheel in _wheels()),
        (rounded_rect(2.8, 13, 0.8, (13.8, 0)), wing),
        (_mirrored(_FLANK), colour),
        (rounded_rect(3, 12.5, 0.6, (-13.9, 0)), wing),
    ]
    shapes: list[Shape] = [
        Polygon(points, theme.paper, theme.paper, 1.2) for points, _fill in parts
    ]
    shapes += (Polygon(points, fill, theme.ink, 0.5) for points, fill in parts)
    return Figure(tuple(shapes))


def _patterned_car(livery: int, theme: Theme) -> Figure:
    body = _mirrored(_BROAD_FLANK)
    return Figure(
        (
            *(Polygon(wheel, theme.ink) for wheel in _wheels()),
            Polygon(body, theme.paper, theme.paper, 1.2),
            *patterns.livery(body, livery, theme.ink),
            Polygon(body, None, theme.ink, 0.5),
        )
    )


def _wheels() -> list[tuple[XY, ...]]:
    front = [rounded_rect(6, 3.6, 1.1, (8.3, side * 5.6)) for side in (1, -1)]
    return front + [rounded_rect(6.6, 4.2, 1.2, (-9.2, side * 5.3)) for side in (1, -1)]


def _mirrored(flank: tuple[XY, ...]) -> tuple[XY, ...]:
    return (*flank, *((x, -y) for x, y in reversed(flank)))


@lru_cache(maxsize=1024)
def number_disc(number: int, colour: str, theme: Theme = FULL_COLOUR) -> Figure:
    """Draws a car's number as a figure of its own, so that it can stay upright."""
    fill = theme.paper if theme.monochrome else colour
    return Figure(
        (
            Circle((0, 0), DISC_DIAMETER / 2 - 0.3, fill, theme.ink, 0.6),
            Text((0, 0), str(number), 9, text_colour_on(fill), bold=True, fit=DISC_DIAMETER - 2.2),
        )
    )


def text_colour_on(colour: str) -> str:
    """Returns black or white, whichever reads better on the colour."""
    red, green, blue = bytes.fromhex(colour[1:])
    return "#000000" if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else "#ffffff"
