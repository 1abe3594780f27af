"""The whole board on one sheet, as SVG, PNG and a print shop's PDF show it."""

import math

import numpy as np

from trackforge.base.units import Size
from trackforge.drawing.shapes import Drawing, Layer, Transform
from trackforge.export.page import require_content
from trackforge.export.poster.plan import BORDER_BAND
from trackforge.export.rulers import RULER_LENGTH, rulers
from trackforge.track.table import fitting_angle, hull_of


def on_one_sheet(drawing: Drawing, margin: float) -> Drawing:
    """Adds check rulers, if the drawing is as large as they are, and makes the paper its cover."""
    require_content(drawing)
    board, layers = drawing.bounds, drawing.layers
    if min(board.width, board.height) >= RULER_LENGTH:
        layers += (Layer("check-rulers", rulers(board)),)
        margin += BORDER_BAND
    return Drawing(drawing.title, layers, (board.grown(margin).corners,))


def room_on(table: Size, margin: float) -> Size:
    """Returns the room that is left for the board on a sheet of the table's size."""
    rim = 2 * (margin + BORDER_BAND)
    return max(table[0] - rim, 0), max(table[1] - rim, 0)


def turn_to_fit(drawing: Drawing, room: Size) -> float | None:
    """Finds a turn of at most 45° after which the drawing fits the room, along or across it."""
    hull = hull_of(np.array([xy for polygon in drawing.cover for xy in polygon]) @ (1, 1j))
    angle = fitting_angle(hull, room)
    return None if angle is None else round((45 - math.degrees(angle)) % 90 - 45, 9)


def turned_to_table(drawing: Drawing, table: Size | None, margin: float) -> Drawing:
    """Turns a drawing so that its whole sheet or, failing that, its ink lies on the table."""
    for room in (room_on(table, margin), table) if table else ():
        if (turn := turn_to_fit(drawing, room)) is not None:
            return drawing.moved(Transform(angle=turn)) if turn else drawing
    return drawing
