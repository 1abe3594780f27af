"""The whole board on one sheet, as SVG, PNG and a print shop's PDF show it."""

import math
from collections.abc import Callable

import numpy as np

from trackforge.base.units import Size
from trackforge.drawing.shapes import Drawing, Layer, Transform
from trackforge.export.options import ExportOptions
from trackforge.export.page import require_content
from trackforge.export.printers_marks import marks_reach
from trackforge.export.rulers import BORDER_BAND, RULER_LENGTH, rulers
from trackforge.track.table import fitting_angle, hull_of

_ROUNDING = 1e-6


def on_one_sheet(drawing: Drawing, margin: float) -> Drawing:
    """Adds check rulers, if the drawing is as large as they are, and makes the paper its cover."""
    require_content(drawing)
    board, layers = drawing.bounds, drawing.layers
    if min(board.width, board.height) >= RULER_LENGTH:
        layers += (Layer("check-rulers", rulers(board)),)
        margin += BORDER_BAND
    return Drawing(drawing.title, layers, (board.grown(margin).corners,))


def has_marks(options: ExportOptions) -> bool:
    """Whether the sheet is for a print shop, and so has crop marks."""
    return options.bleed is not None or options.panels is not None


def sheet_rim(options: ExportOptions) -> float:
    """Returns the width of the paper round the board."""
    return options.margin + (marks_reach(options.bleed or 0) if has_marks(options) else BORDER_BAND)


def has_tray(options: ExportOptions) -> bool:
    """Whether overlays lie below the board. A print shop would trim them off, or fold them in."""
    return options.neutral and not has_marks(options)


def room_on(table: Size, rim: float) -> Size:
    """Returns the room that is left for the board on a sheet of the table's size."""
    return max(table[0] - 2 * rim, 0), max(table[1] - 2 * rim, 0)


def turn_to_fit(drawing: Drawing, room: Size) -> float | None:
    """Finds a turn of at most 45° after which the drawing fits the room, along or across it."""
    hull = hull_of(np.array([xy for polygon in drawing.cover for xy in polygon]) @ (1, 1j))
    angle = fitting_angle(hull, room)
    return None if angle is None else round((45 - math.degrees(angle)) % 90 - 45, 9)


def turn_above_tray(
    roads: Drawing, add_tray: Callable[[Drawing], Drawing], room: Size
) -> float | None:
    """Finds a turn after which the roads fit the room with a level tray of overlays below them."""
    width, height = room
    depth = add_tray(roads).bounds.height - roads.bounds.height
    for less in (max(width - depth, 0), height), (width, max(height - depth, 0)), room:
        if (turn := turn_to_fit(roads, less)) is not None:
            box = add_tray(roads.moved(Transform(angle=turn))).bounds
            if np.all(np.sort([box.width, box.height]) <= np.sort(room) + _ROUNDING):
                return turn
    return None
