"""The faces of a die."""

from functools import cache

from trackforge.drawing.primitives import rounded_rect
from trackforge.drawing.shapes import Circle, Figure, Polygon, Text
from trackforge.drawing.theme import FULL_COLOUR, Theme

_PAIRS = ((1, 1), (1, -1), (1, 0))
"""Pips come in opposite pairs, with one in the middle of an odd face."""


@cache
def die(face: int | None, theme: Theme = FULL_COLOUR) -> Figure:
    """Draws a die 16 mm across about the origin. None is a die that is yet to be thrown."""
    square = rounded_rect(16, 16, 3)
    if face is None:
        faded = theme.dimmed.ink
        return Figure((Polygon(square, None, faded, 0.6), Text((0, 0), "?", 9, faded, bold=True)))
    centres = [(4.2 * x * s, 4.2 * y * s) for x, y in _PAIRS[: face // 2] for s in (1, -1)]
    centres += [(0, 0)] * (face % 2)
    pips = (Circle(centre, 1.6, theme.ink) for centre in centres)
    return Figure((Polygon(square, theme.paper, theme.ink, 0.6), *pips))
