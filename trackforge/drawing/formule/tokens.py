"""Square tokens for tyres and laps, worth one or five."""

import math
from functools import lru_cache

from trackforge.drawing.kit.strips import KitPiece
from trackforge.drawing.primitives import chequers, moved, rectangle, rounded_rect
from trackforge.drawing.shapes import Circle, Figure, Placed, Polygon, Shape, Text
from trackforge.drawing.theme import Theme

TOKEN_SIDE = 16.0
"""The length of a token's side, in mm."""
_MAX_ONES = 10


def token_values(most: int) -> list[int]:
    """Returns tokens that make up every amount to `most`, with enough ones for small change."""
    fives = math.ceil(max(most - _MAX_ONES, 0) / 5)
    return [5] * fives + [1] * min(most, _MAX_ONES)


@lru_cache(maxsize=8)
def tyre_token(worth: int, theme: Theme) -> KitPiece:
    """Draws a tyre token. A five stands on a plate, so that it shows even without colour."""
    shapes: list[Shape] = []
    if worth > 1:
        plate = theme.paper if theme.outlined else theme.yellow
        shapes.append(Polygon(rounded_rect(14.2, 14.2, 1.5), plate, theme.ink, 0.6))
    radius = 5.9 if worth > 1 else 6.3
    shapes.append(Circle((0, 0), radius, theme.ink))
    if theme.outlined:
        shapes.append(Circle((0, 0), radius - 1.3, theme.paper))
    groove = rectangle(radius - 0.8, -0.25, radius + 0.05, 0.25)
    shapes += (Polygon(moved(groove, (0, 0), turn), theme.paper) for turn in range(0, 360, 20))
    hub, figure = (theme.red, theme.paper) if worth > 1 else (theme.paper, theme.ink)
    shapes.append(Circle((0, 0), 3.4, hub, theme.ink, 0.3))
    shapes.append(Text((0, 0), str(worth), 5.2, figure, bold=True))
    return (Placed(Figure(tuple(shapes))),)


@lru_cache(maxsize=8)
def lap_token(worth: int, theme: Theme) -> KitPiece:
    flag = Figure(tuple(chequers(6, 2, 2, theme.ink, theme.paper)))
    words = Figure((Text((0, -3.2), f"+{worth}", 5.2, theme.ink, bold=True),))
    return Placed(flag, (0, 3.6)), Placed(words)
