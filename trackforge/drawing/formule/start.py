"""Formule's start segment: the grid, the red row with its chequered line, and the pits."""

from collections.abc import Iterator
from functools import lru_cache

from trackforge.base.i18n import _, current_language
from trackforge.base.languages import Language
from trackforge.course.formule.course import FINISH_ROW, GRID, LANES
from trackforge.drawing.formule.pits import HALF_WIDTH, ROW_LENGTH, draw_pits
from trackforge.drawing.formule.road import CELL_LINE, EDGE_LINE
from trackforge.drawing.patterns import hatching
from trackforge.drawing.primitives import (
    chequers,
    moved,
    placed_at,
    readable_angle,
    rectangle,
    rounded_rect,
)
from trackforge.drawing.shapes import Figure, Line, Placed, Polygon, Shape, Text
from trackforge.drawing.theme import Theme
from trackforge.geometry.pose import Pose
from trackforge.track.formule.analysis import FORMULE_LANE_WIDTH

_CHEQUER = 3.0
_GRID_BOX = (-5, 6.4), (14, 6.4), (14, -6.4), (-5, -6.4)


def draw_start(pose: Pose, theme: Theme) -> Placed:
    return placed_at(_start(pose.degrees, theme, current_language()), pose)


@lru_cache(maxsize=64)
def _start(degrees: float, theme: Theme, _language: Language) -> Figure:
    angle = readable_angle(degrees) - degrees
    shapes = [*_finish_row(angle, theme), *draw_pits(degrees, angle, theme)]
    paint = theme.road_paint
    for place, (lane, row) in enumerate(GRID, 1):
        x, y = (row + 0.5) * ROW_LENGTH, HALF_WIDTH - (lane + 0.5) * FORMULE_LANE_WIDTH
        shapes.append(Line(moved(_GRID_BOX, (x, y), 0), paint, theme.weight(1)))
        if not theme.outlined:
            shapes.append(Line(((x + 11.4, y - 4.4), (x + 11.4, y + 4.4)), theme.yellow, 1.2))
        number = Text((x + 2, y), str(place), 11, paint, -degrees, bold=True, face="display")
        shapes.append(number)
    return Figure(tuple(shapes))


def _finish_row(angle: float, theme: Theme) -> Iterator[Shape]:
    fill, ink = theme.area(theme.red)
    left, middle, right = ((FINISH_ROW + share) * ROW_LENGTH for share in (0, 0.5, 1))
    for lane in range(LANES):
        top = HALF_WIDTH - lane * FORMULE_LANE_WIDTH
        cell = rectangle(left, top - FORMULE_LANE_WIDTH, right, top)
        yield Polygon(cell, fill, theme.road_paint, theme.weight(CELL_LINE))
    row = rectangle(left, -HALF_WIDTH, right, HALF_WIDTH)
    if theme.monochrome:
        yield from hatching(row, ink)
        yield Polygon(rounded_rect(ROW_LENGTH - 3, 10, 2, (middle, 0)), fill)
    if theme.outlined:
        yield Polygon(row, None, theme.red, EDGE_LINE)
    else:
        middle += _CHEQUER
        for square in chequers(2, int(2 * HALF_WIDTH / _CHEQUER), _CHEQUER, theme.ink, theme.paper):
            yield Polygon(moved(square.points, (left + _CHEQUER, 0), 0), square.fill)
    room = 2 * (right - middle) - 4
    yield Text((middle, 0), _("FINISH"), 7, ink, angle, bold=True, fit=room, face="display")
