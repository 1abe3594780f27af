"""GP's start line and the grid behind it."""

from collections.abc import Iterator
from functools import lru_cache

from trackforge.base.colours import Lane, fastest_first
from trackforge.base.gp.house_rules import GpRules
from trackforge.drawing.gp.road import LANE_LINE, cased, field_line, lane_dice, lane_paint
from trackforge.drawing.obstacles import LabelObstacles
from trackforge.drawing.primitives import (
    across,
    along,
    chequers,
    lane_sides,
    placed_at,
    start_line_position,
)
from trackforge.drawing.shapes import Circle, Figure, Line, Placed, Shape, Text
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.gp.course import lanes_of
from trackforge.track.marks import StartLine
from trackforge.track.ribbon import RoadSection

_NUMBER_SHARE = 0.3
"""The share of a field's length that carries a grid place's number."""
_CHEQUER = 3.2
"""The side of the start line's squares, of which one lies on each side of the line."""


def draw_start_line(analysis: TrackAnalysis, line: StartLine, theme: Theme) -> Placed:
    """Draws a start line, which reaches past the road's edges unless a run-off lies there."""
    section, t = start_line_position(analysis, line)
    half = section.ribbon.half_at(t)
    whole = Placed(chequered_line(half, theme), section.point(t), section.degrees(t))
    runoffs = analysis.roadside_on(analysis.track.by_id[line.leg.segment])
    if LabelObstacles(runoffs).are_clear_of(whole.map(whole.figure.bounds.corners)):
        return whole
    return whole._replace(figure=chequered_line(half - 2 * _CHEQUER, theme))


@lru_cache(maxsize=64)
def chequered_line(half: float, theme: Theme) -> Figure:
    return Figure(
        tuple(chequers(2, round(half * 2 / _CHEQUER) + 4, _CHEQUER, theme.ink, theme.paper))
    )


def draw_grid(analysis: TrackAnalysis, theme: Theme) -> Iterator[Placed]:
    rules = analysis.track.house_rules
    assert isinstance(rules, GpRules)
    places = range(1, rules.grid_places + 1)
    for first, field in zip(places[::2], analysis.lap.behind_line, strict=False):
        (section,) = analysis.sections([field])
        yield _grid_row(
            section, lanes_of(analysis.track, field), places[first - 1 : first + 1], theme
        )


@lru_cache(maxsize=256)
def _grid_row(section: RoadSection, lanes: tuple[Lane, ...], places: range, theme: Theme) -> Placed:
    """Each place's lane is drawn again, with its dice moved back for a number at the front."""
    ribbon, start, end = section.ribbon, section.start, section.end
    hidden = _CHEQUER if 1 in places else 0  # by the start line
    shapes: list[Shape] = []
    lines: list[Line] = []
    for place, lane in zip(places, fastest_first(lanes), strict=False):
        sides = lane_sides(lane if section.sense > 0 else len(lanes) - 1 - lane, len(lanes))
        middle = sum(sides) / 2
        length = ribbon.length_at(middle * ribbon.half, start, end) / abs(end - start)
        front = end - section.sense * hidden / length
        box = front - (end - start) * _NUMBER_SHARE
        shapes += lane_paint(ribbon, (min(start, end), max(start, end)), sides, lanes[lane], theme)
        shapes += lane_dice(ribbon, (min(start, box), max(start, box)), sides, lanes[lane], theme)
        lines += (
            Line(along(ribbon, start, end, side), theme.road_paint, theme.weight(LANE_LINE))
            for side in sides
        )
        t = (box + front) / 2
        at = ribbon.point(t, middle * ribbon.half_at(t))
        room = abs(front - box) * length - 1.5
        shapes += grid_number(place, at, room, -section.entry.degrees, theme)
    borders: list[tuple[XY, ...]] = [across(ribbon, t) for t in (start, end)]
    borders += (along(ribbon, start, end, side) for side in (1, -1))
    lines += (field_line(border, theme) for border in borders)
    return placed_at(Figure((*shapes, *cased(lines, theme))), section.entry)


def grid_number(place: int, at: XY, room: float, degrees: float, theme: Theme) -> Iterator[Shape]:
    """Draws a grid place's number on a disc."""
    radius = min(room, 10) / 2
    size, room = 1.25 * radius, 1.6 * radius
    yield Circle(at, radius, theme.ink)
    yield Text(at, str(place), size, theme.yellow, degrees, bold=True, fit=room, face="display")
