"""The plate that the title, the tables and the legend share, so that they look like one family."""

from trackforge.drawing.primitives import rectangle, rounded_rect
from trackforge.drawing.shapes import Area, Line, Polygon, Shape, Text, Typeface
from trackforge.drawing.theme import Theme, blend
from trackforge.geometry.point import XY

PANEL_SIZE = 172.0, 33.0
"""A size that fits between the guard rail of a straight and the edge of its segment."""
RIGHT, TOP = PANEL_SIZE[0] / 2, PANEL_SIZE[1] / 2
BODY_RIGHT, BODY_TOP, BODY_BOTTOM = RIGHT - 1.6, TOP - 7.6, 1.6 - TOP
"""The edges of the paper below a plate's heading."""
ROW_HEIGHT = (BODY_TOP - BODY_BOTTOM) / 3
ROWS = tuple(BODY_TOP - (row + 0.5) * ROW_HEIGHT for row in range(3))
SLANT = 0.2
"""Stripes lean as the display face does."""


def plate(theme: Theme) -> Polygon:
    """Draws a panel's ground about the origin."""
    outline = rounded_rect(*PANEL_SIZE, 2.2)
    if theme.outlined:
        return Polygon(outline, theme.paper, theme.ink, 0.5)
    return Polygon(outline, theme.ink, theme.paper, 0.6)


def headed_plate(heading: str, note: str, theme: Theme) -> list[Shape]:
    """Draws a plate with paper for three rows, under a heading and a small note."""
    y = (TOP + BODY_TOP) / 2
    shapes: list[Shape] = [plate(theme)]
    if theme.outlined:
        shapes.append(Line(((-BODY_RIGHT, BODY_TOP), (BODY_RIGHT, BODY_TOP)), theme.ink, 0.3))
    else:
        body = rectangle(-BODY_RIGHT, BODY_BOTTOM, BODY_RIGHT, BODY_TOP)
        shapes.append(Polygon(body, theme.paper))
        for left, width in (2.6, 3), (6.6, 1.3):
            shapes.append(Polygon(slanted(left - RIGHT, y - 2, width, 4), theme.red))
    ink, soft = theme.road_paint, soft_paint(theme)
    return [
        *shapes,
        Text((11 - RIGHT, y), heading, 5, ink, 0, "start", bold=True, fit=54, face="display"),
        Text((RIGHT - 3, y), note, 3, soft, anchor="end", fit=102, face=label_face(theme)),
    ]


def label_face(theme: Theme) -> Typeface:
    """Returns the typeface of small print on a plate. The plain one is lighter, and saves ink."""
    return "plain" if theme.outlined else "display"


def soft_paint(theme: Theme) -> str:
    """Returns the colour of small print on a plate."""
    return theme.soft_ink if theme.outlined else blend(theme.paper, theme.ink, 0.2)


def slanted(left: float, bottom: float, width: float, height: float) -> tuple[XY, ...]:
    lean, top = SLANT * height, bottom + height
    return (left, bottom), (left + width, bottom), (left + width + lean, top), (left + lean, top)


def fading_chequers(right: float, bottom: float, height: float, colour: str) -> Area:
    """Draws a leaning chequered flag whose squares dwindle towards the left."""
    rows, columns = 8, 6
    side = height / rows
    squares = []
    for column in range(columns):
        size = side * min(1.25 - 0.19 * column, 1)
        for row in range(column % 2, rows, 2):
            y = (row + 0.5) * side - size / 2
            x = right - SLANT * (height - y) - (column + 0.5) * side - size / 2
            squares.append(slanted(x, bottom + y, size, size))
    return Area(tuple(squares), colour)
