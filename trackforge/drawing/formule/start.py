"""Formule's start segment: the grid, the red row, the pits and the tyre tables."""

from collections.abc import Iterator
from functools import lru_cache

from trackforge.base.footnotes import footnote, footnote_mark
from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.i18n import _, current_language
from trackforge.base.languages import Language
from trackforge.base.speeds import SPEED_STEP
from trackforge.course.formule.course import FINISH_ROW, GRID, LANES
from trackforge.drawing.footnote_marks import footnoted
from trackforge.drawing.formule.road import CELL_LINE, EDGE_LINE
from trackforge.drawing.patterns import hatching
from trackforge.drawing.primitives import (
    arrow,
    moved,
    placed_at,
    plain_asphalt,
    readable_angle,
    rectangle,
    rounded_rect,
)
from trackforge.drawing.shapes import Figure, Line, Placed, Polygon, Rect, Shape, Text
from trackforge.drawing.theme import Theme, blend
from trackforge.drawing.title_panel import title_panel
from trackforge.geometry.point import EDGE_MM
from trackforge.geometry.pose import Pose
from trackforge.track.formule.analysis import FORMULE_LANE_WIDTH

_ROW_LENGTH = EDGE_MM / 5
_HALF_WIDTH = LANES * FORMULE_LANE_WIDTH / 2
PITS = Rect(92, -86, 176, -_HALF_WIDTH - 12)
"""Where cars in the pits stand, in the start segment's own coordinates."""
TYRE_TABLES_SIZE = 172, 54
"""The width and height of the tyre tables, in mm."""


def draw_start(pose: Pose, theme: Theme) -> Placed:
    return placed_at(_start(pose.degrees, theme, current_language()), pose)


def start_panels(
    pose: Pose, title: str, facts: str, rules: FormuleRules, theme: Theme
) -> list[Placed]:
    tables_at, title_at = moved([(EDGE_MM / 2, 59), (46, -59)], pose.point.mm, pose.degrees)
    angle = readable_angle(pose.degrees)
    return [
        Placed(tyre_tables(rules, theme), tables_at, angle),
        Placed(title_panel(title, facts, 82, 50, theme), title_at, angle),
    ]


@lru_cache(maxsize=64)
def _start(degrees: float, theme: Theme, _language: Language) -> Figure:
    angle = readable_angle(degrees) - degrees
    shapes = [*_pits(angle, theme), *_finish_row(angle, theme)]
    bracket_paint = theme.ink if theme.outlined else theme.yellow
    for place, (lane, row) in enumerate(GRID, 1):
        x, y = (row + 0.5) * _ROW_LENGTH, _HALF_WIDTH - (lane + 0.5) * FORMULE_LANE_WIDTH
        bracket = (x + 6, y + 6), (x + 14, y + 6), (x + 14, y - 6), (x + 6, y - 6)
        shapes.append(Line(bracket, bracket_paint, theme.weight(1.2)))
        shapes.append(Text((x - 1, y), str(place), 11, theme.road_paint, -degrees, bold=True))
    return Figure(tuple(shapes))


def _finish_row(angle: float, theme: Theme) -> Iterator[Shape]:
    fill, ink = theme.area(theme.red)
    left, middle, right = ((FINISH_ROW + share) * _ROW_LENGTH for share in (0, 0.5, 1))
    for lane in range(LANES):
        top = _HALF_WIDTH - lane * FORMULE_LANE_WIDTH
        cell = rectangle(left, top - FORMULE_LANE_WIDTH, right, top)
        yield Polygon(cell, fill, theme.road_paint, theme.weight(CELL_LINE))
    row = rectangle(left, -_HALF_WIDTH, right, _HALF_WIDTH)
    if theme.monochrome:
        yield from hatching(row, ink)
        yield Polygon(rounded_rect(_ROW_LENGTH - 3, 10, 2, (middle, 0)), fill)
    if theme.outlined:
        yield Polygon(row, None, theme.red, EDGE_LINE)
    yield Text((middle, 0), _("FINISH"), 6.5, ink, angle, bold=True, fit=_ROW_LENGTH - 6)


def _pits(angle: float, theme: Theme) -> Iterator[Shape]:
    way_in, way_out = (FINISH_ROW + 0.5) * _ROW_LENGTH, (FINISH_ROW + 1.5) * _ROW_LENGTH
    centre = PITS.centre
    edge = -_HALF_WIDTH - theme.weight(EDGE_LINE) / 2
    asphalt = [rectangle(x - 10, PITS.top - 1, x + 10, edge) for x in (way_in, way_out)]
    asphalt.append(rounded_rect(PITS.width, PITS.height, 4, centre))
    yield from plain_asphalt(asphalt, theme)
    if not theme.outlined:
        yield Polygon(
            rounded_rect(PITS.width - 5, PITS.height - 5, 2.5, centre), None, theme.yellow, 0.7
        )
    paint, width = theme.road_paint, theme.weight(1.6)
    yield from arrow(((way_in, -_HALF_WIDTH - 2.5), (way_in, PITS.top + 3)), width, paint)
    yield from arrow(((way_out, PITS.top - 1.5), (way_out, -_HALF_WIDTH - 7)), width, paint)
    yield Text(centre, _("PITS"), 15, paint, angle, bold=not theme.outlined, fit=PITS.width - 14)


def tyre_tables(rules: FormuleRules, theme: Theme) -> Figure:
    """Draws the cost in tyres of each change of speed, about the origin."""
    return _tyre_tables(rules, theme, current_language())


@lru_cache(maxsize=16)
def _tyre_tables(rules: FormuleRules, theme: Theme, _language: Language) -> Figure:
    changes = range(SPEED_STEP, rules.top_speed + 1, SPEED_STEP)
    pink = theme.paper if theme.outlined else blend(theme.red, theme.paper, 0.8)
    green = blend(theme.grass, theme.paper, 0.55)
    faster, slower = (
        [footnote_mark(rules, field, index) for index in range(len(changes))]
        for field in ("speeding_up", "braking")
    )
    rows = [
        (_("Change, km/h"), changes, [""] * len(changes), theme.asphalt, theme.road_paint),
        (_("Speeding up"), rules.speeding_up, faster, green, theme.ink),
        (_("Braking"), rules.braking, slower, pink, theme.ink),
    ]
    column = 124 / len(changes)
    shapes: list[Shape] = [
        Polygon(rounded_rect(*TYRE_TABLES_SIZE, 3), theme.paper, theme.ink, 0.5),
        Text((0, 21.3), _("Tyres to pay"), 6.5, theme.ink, bold=True, fit=160),
        Text((-82, -23), footnote(faster + slower), 3.6, theme.soft_ink, anchor="start", fit=164),
    ]
    for y, (heading, values, signs, fill, ink) in zip((10.5, -1.5, -13.5), rows, strict=True):
        top, bottom = y + 5.75, y - 5.75
        shapes.append(Polygon(rectangle(-82, bottom, 82, top), fill))
        shapes.append(Text((-80, y), heading, 4.8, ink, anchor="start", bold=True, fit=36))
        for index, (value, sign) in enumerate(zip(values, signs, strict=True)):
            left = -42 + index * column
            shapes.append(Line(((left, bottom), (left, top)), theme.road_paint, theme.weight(0.5)))
            number = Text((left + column / 2, y), str(value), 6.2, ink, bold=True, fit=column - 3.5)
            shapes += footnoted(number, sign, min(column / 3.2, 5.5))
    if theme.outlined:
        shapes += (
            Line(((-82, y), (82, y)), theme.ink, width) for y, width in ((4.5, 0.8), (-7.5, 0.3))
        )
    return Figure(tuple(shapes))
