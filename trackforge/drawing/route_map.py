"""A route as a bold line over its board, readable at the size of a thumbnail."""

from collections.abc import Iterator
from functools import lru_cache

from trackforge.drawing.gp_start import line_sweep
from trackforge.drawing.shapes import Circle, Drawing, Figure, Layer, Line, Placed, Polygon, Text
from trackforge.drawing.strokes import arrow, chequers
from trackforge.drawing.theme import FULL_COLOUR as THEME
from trackforge.drawing.theme import blend
from trackforge.track.faces import Role
from trackforge.track.marks import RoadId, StartLine
from trackforge.track.ribbon import Sweep
from trackforge.track.segment import Segment
from trackforge.track.survey import Survey

_ROAD = 44
_GROUND = blend(THEME.grass, THEME.paper, 0.6)
_UNUSED = blend(THEME.asphalt, _GROUND, 0.72)


def route_map(survey: Survey) -> Drawing:
    """At the default edge length: the route dark, its corners yellow and numbered."""
    track, lap = survey.track, survey.lap
    roads = {
        RoadId(segment.id, index): Sweep(road.entry, survey.ribbon(RoadId(segment.id, index)), 0, 1)
        for segment in track.segments
        for index, road in enumerate(segment.roads)
    }
    items = [_ground(segment) for segment in track.segments]
    items += (_stroke(sweep, _UNUSED, _ROAD) for at, sweep in roads.items() if at not in lap.driven)
    for at in sorted(lap.driven, key=lambda at: track.road(at).role is Role.OVER):
        if track.road(at).role is Role.OVER:
            items.append(_stroke(roads[at]._replace(start=0.2, end=0.8), _GROUND, 2 * _ROAD))
        items.append(_stroke(roads[at], THEME.asphalt, _ROAD))
    items += _corners(survey)
    for leg in track.starts:
        line = next((line for line in track.route.lines if line.leg == leg), StartLine(leg, 4))
        sweep, t = line_sweep(survey, line)
        items.append(Placed(_start(), sweep.point(t), sweep.degrees(t)))
    cover = tuple(segment.outline_mm for segment in track.segments)
    return Drawing(track.name, (Layer("map", tuple(items)),), cover)


def _corners(survey: Survey) -> Iterator[Placed]:
    for index, number in survey.corner_numbers.items():
        verge = survey.runoffs[index].verge
        yield from (_stroke(sweep, THEME.yellow, _ROAD - 14) for sweep in verge.sweeps)
        yield Placed(_badge(number), verge.point(0.5, 30))


@lru_cache(maxsize=4096)
def _ground(segment: Segment) -> Placed:
    return Placed(Figure((Polygon(segment.outline_mm, _GROUND, _GROUND, 1),)))


@lru_cache(maxsize=4096)
def _stroke(sweep: Sweep, colour: str, width: float) -> Placed:
    overshoot = 0.01 * sweep.sense  # or a hairline shows between two segments
    steps = sweep.ribbon.steps(sweep.start - overshoot, sweep.end + overshoot)
    return Placed(Figure((Line(tuple(map(sweep.point, steps)), colour, width),)))


@lru_cache(maxsize=256)
def _badge(number: int) -> Figure:
    text = Text((0, 0), str(number), 42, THEME.ink, bold=True, fit=48)
    return Figure((Circle((0, 0), 31, THEME.paper, THEME.ink, 3), text))


@lru_cache(maxsize=1)
def _start() -> Figure:
    flag = chequers(2, 7, 14, THEME.ink, THEME.paper)
    return Figure((*flag, *arrow(((26, 0), (90, 0)), 11, THEME.paper)))
