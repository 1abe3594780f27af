"""Formule's start segment: the grid, the red row, the pits and the tyre tables."""

from collections.abc import Iterator
from functools import lru_cache

from trackforge.base.house_rules import SPEED_STEP, FormuleRules
from trackforge.base.i18n import _
from trackforge.course.formule import FINISH_ROW, GRID, LANES
from trackforge.drawing.panels import title_panel
from trackforge.drawing.shapes import Box, Figure, Line, Placed, Polygon, Shape, Text
from trackforge.drawing.strokes import arrow, lay, moved, readable, rectangle, rounded
from trackforge.drawing.theme import Theme, blend
from trackforge.geometry.point import EDGE_MM
from trackforge.geometry.pose import Pose
from trackforge.track.ribbon import FORMULE_LANE

_ROW = EDGE_MM / 5
_HALF = LANES * FORMULE_LANE / 2
PITS = Box(92, -86, 176, -_HALF - 12)
"""Where cars in the pits stand, in the start segment's own coordinates."""


def start(pose: Pose, theme: Theme) -> Placed:
    return lay(_start(pose.degrees, theme), pose)


def panels(pose: Pose, title: str, facts: str, rules: FormuleRules, theme: Theme) -> list[Placed]:
    tables_at, title_at = moved([(EDGE_MM / 2, 59), (46, -59)], pose.point.mm, pose.degrees)
    angle = readable(pose.degrees)
    return [
        Placed(tyre_tables(rules, theme), tables_at, angle),
        Placed(title_panel(title, facts, 82, 50, theme), title_at, angle),
    ]


@lru_cache(maxsize=64)
def _start(degrees: float, theme: Theme) -> Figure:
    shapes: list[Shape] = []
    for lane in range(LANES):
        top = _HALF - lane * FORMULE_LANE
        cell = rectangle(FINISH_ROW * _ROW, top - FORMULE_LANE, (FINISH_ROW + 1) * _ROW, top)
        shapes.append(Polygon(cell, theme.red, theme.paper, 0.7))
    angle = readable(degrees) - degrees
    finish = ((FINISH_ROW + 0.5) * _ROW, 0)
    shapes.append(Text(finish, _("FINISH"), 6.5, theme.paper, angle, bold=True, fit=_ROW - 6))
    for place, (lane, row) in enumerate(GRID, 1):
        x, y = (row + 0.5) * _ROW, _HALF - (lane + 0.5) * FORMULE_LANE
        bracket = (x + 6, y + 6), (x + 14, y + 6), (x + 14, y - 6), (x + 6, y - 6)
        shapes.append(Line(bracket, theme.yellow, 1.2))
        shapes.append(Text((x - 1, y), str(place), 11, theme.paper, -degrees, bold=True))
    return Figure((*_pits(angle, theme), *shapes))


def _pits(angle: float, theme: Theme) -> Iterator[Shape]:
    way_in, way_out = (FINISH_ROW + 0.5) * _ROW, (FINISH_ROW + 1.5) * _ROW
    centre = (PITS.left + PITS.right) / 2, (PITS.bottom + PITS.top) / 2
    for x in way_in, way_out:
        yield Polygon(rectangle(x - 10, PITS.top - 1, x + 10, -_HALF - 0.7), theme.asphalt)
    yield Polygon(rounded(PITS.width, PITS.height, 4, centre), theme.asphalt)
    yield Polygon(rounded(PITS.width - 5, PITS.height - 5, 2.5, centre), None, theme.yellow, 0.7)
    yield from arrow(((way_in, -_HALF - 2.5), (way_in, PITS.top + 3)), 1.6, theme.paper)
    yield from arrow(((way_out, PITS.top - 1.5), (way_out, -_HALF - 7)), 1.6, theme.paper)
    yield Text(centre, _("PITS"), 15, theme.paper, angle, bold=True, fit=PITS.width - 14)


@lru_cache(maxsize=16)
def tyre_tables(rules: FormuleRules, theme: Theme) -> Figure:
    """172 × 54 mm, centred on the origin."""
    changes = range(SPEED_STEP, rules.top_speed + 1, SPEED_STEP)
    rows = [
        (_("Change, km/h"), changes, theme.asphalt, theme.paper),
        (_("Speeding up"), rules.speeding_up, blend(theme.grass, theme.paper, 0.55), theme.ink),
        (_("Braking"), rules.braking, blend(theme.red, theme.paper, 0.8), theme.ink),
    ]
    column = 124 / len(changes)
    shapes: list[Shape] = [
        Polygon(rounded(172, 54, 3), theme.paper, theme.ink, 0.5),
        Text((0, 20), _("Tyres to pay"), 6.5, theme.ink, bold=True, fit=160),
    ]
    for y, (heading, values, fill, ink) in zip((8, -4.5, -17), rows, strict=True):
        shapes.append(Polygon(rectangle(-82, y - 6, 82, y + 6), fill))
        shapes.append(Text((-80, y), heading, 4.8, ink, anchor="start", bold=True, fit=36))
        for index, value in enumerate(values):
            left = -42 + index * column
            shapes.append(Line(((left, y - 6), (left, y + 6)), theme.paper, 0.5))
            shapes.append(
                Text((left + column / 2, y), str(value), 6.2, ink, bold=True, fit=column - 3)
            )
    return Figure(tuple(shapes))
