"""A route as a bold line over its board, readable at the size of a thumbnail."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress

from trackforge.drawing.gp_start import line_sweep
from trackforge.drawing.obstacles import Obstacles
from trackforge.drawing.overlays import branch_name
from trackforge.drawing.shapes import (
    XY,
    Box,
    Circle,
    Drawing,
    Figure,
    Layer,
    Line,
    Placed,
    Polygon,
    Text,
)
from trackforge.drawing.strokes import arrow, chequers, moved, rounded
from trackforge.drawing.theme import FULL_COLOUR as THEME
from trackforge.drawing.theme import blend
from trackforge.track.faces import Role
from trackforge.track.marks import RoadId, StartLine
from trackforge.track.ribbon import Sweep, spread
from trackforge.track.runoff import Runoff
from trackforge.track.survey import Survey

_ROAD = 44
_BADGE = 31
_LEGIBLE_BADGE = 2.0
"""Its radius on paper, in mm."""
_MOST_GROWTH = 2.2
"""Labels any larger would run into those of the next segment."""
_GROUND = blend(THEME.grass, THEME.paper, 0.6)
_UNUSED = blend(THEME.asphalt, _GROUND, 0.72)


def route_map(survey: Survey) -> Drawing:
    """At the default edge length: the route dark, its corners yellow and numbered."""
    items = (*_roads(survey), *_corner_badges(survey, 1), *_starts(survey))
    cover = *(segment.outline_mm for segment in survey.track.segments), *survey.aprons
    return Drawing(survey.track.name, (Layer("map", items),), cover)


def printed_route_map(survey: Survey, width: float, height: float) -> tuple[Placed, ...]:
    """Centred on the origin, turned if that makes it much larger, with the overlays named."""
    ground = Box(*survey.bounds)
    scale, _angle = _fitted(ground, width, height)
    growth = min(max(_LEGIBLE_BADGE / (_BADGE * scale), 1), _MOST_GROWTH)
    starts = [start._replace(scale=growth) for start in _starts(survey)]
    labels = [*_overlay_tags(survey, growth), *_corner_badges(survey, growth)]
    boxes = ground.grown(2), *(item.bounds for item in starts + labels)
    board = Box.holding(boxes)
    scale, angle = _fitted(board, width, height)
    x, y = board.centre

    def on_page(item: Placed, turn: float) -> Placed:
        (at,) = moved([((item.at[0] - x) * scale, (item.at[1] - y) * scale)], (0, 0), angle)
        return Placed(item.figure, at, item.angle + turn, item.scale * scale)

    return (
        *(on_page(item, angle) for item in (*_roads(survey), *starts)),
        *(on_page(label, 0) for label in labels),
    )


def _fitted(board: Box, width: float, height: float) -> tuple[float, float]:
    """The scale and the angle at which it fills that room."""
    level = min(width / board.width, height / board.height)
    upright = min(width / board.height, height / board.width)
    return (upright, 90) if upright > 1.15 * level else (level, 0)


def _roads(survey: Survey) -> list[Placed]:
    track, lap = survey.track, survey.lap
    roads = {
        RoadId(segment.id, index): Sweep(road.entry, survey.ribbon(RoadId(segment.id, index)), 0, 1)
        for segment in track.segments
        for index, road in enumerate(segment.roads)
    }
    items = [_ground(segment.outline_mm) for segment in track.segments]
    items += map(_ground, survey.aprons)
    items += (_runoff(survey.runoffs[index]) for index in lap.corners if index in survey.runoffs)
    items += (_stroke(sweep, _UNUSED, _ROAD) for at, sweep in roads.items() if at not in lap.driven)
    for at in sorted(lap.driven, key=lambda at: track.road(at).role is Role.OVER):
        if track.road(at).role is Role.OVER:
            items.append(_stroke(roads[at]._replace(start=0.2, end=0.8), _GROUND, 2 * _ROAD))
        items.append(_stroke(roads[at], THEME.asphalt, _ROAD))
    for index in lap.corners:
        sweeps = survey.sweeps(survey.runs[index][0])
        items += (_stroke(sweep, THEME.yellow, _ROAD - 14) for sweep in sweeps)
    return items


def _starts(survey: Survey) -> Iterator[Placed]:
    track = survey.track
    for leg in track.starts:
        line = next((line for line in track.route.lines if line.leg == leg), StartLine(leg, 4))
        sweep, t = line_sweep(survey, line)
        yield Placed(_start(), sweep.point(t), sweep.degrees(t))


def _corner_badges(survey: Survey, growth: float) -> Iterator[Placed]:
    for index, number in survey.corner_numbers.items():
        _side, at = _badge_place(survey, index, growth)
        yield Placed(_badge(number), at, scale=growth)


def _badge_place(survey: Survey, index: int, growth: float) -> tuple[int, XY]:
    """A side of the road and a point: outside the corner, unless it would hide a run-off there."""
    run = survey.runs[index][0]
    middle = run[len(run) // 2]
    (sweep,) = survey.sweeps([middle])
    t = (sweep.start + sweep.end) / 2 if len(run) % 2 else sweep.start
    outside, radius = survey.outside(run), _BADGE * growth
    places = [(s, sweep.point(t, s * (sweep.ribbon.half + radius))) for s in (outside, -outside)]
    runoffs = Obstacles(survey.runoffs_on(survey.track.by_id[middle.leg.segment]))
    discs = (rounded(2 * radius, 2 * radius, radius, at) for _side, at in places)
    return next(compress(places, map(runoffs.are_clear_of, discs)), places[0])


def _overlay_tags(survey: Survey, growth: float) -> Iterator[Placed]:
    """Each stands across the road from where a corner on that overlay has its number."""
    track = survey.track
    sides = {
        leg: _badge_place(survey, index, growth)[0]
        for index in survey.lap.corners
        for leg in track.corners[index].legs
    }
    for leg in survey.lap.legs:
        if track.by_id[leg.segment].kind.roads_meet:
            (sweep,) = survey.sweeps(track.fields(leg))
            out = -sides.get(leg, 0) * _BADGE * growth
            name = Text(
                (0, 0), branch_name(survey, leg.road_id), 36, THEME.paper, bold=True, fit=60
            )
            tag = Figure((Polygon(rounded(70, 48, 7), THEME.ink, THEME.paper, 3), name))
            yield Placed(tag, sweep.point(0.5, out), scale=growth)


@lru_cache(maxsize=4096)
def _ground(outline: tuple[XY, ...]) -> Placed:
    return Placed(Figure((Polygon(outline, _GROUND, _GROUND, 1),)))


@lru_cache(maxsize=4096)
def _stroke(sweep: Sweep, colour: str, width: float) -> Placed:
    overshoot = 0.01 * sweep.sense  # or a hairline shows between two segments
    steps = sweep.ribbon.steps(sweep.start - overshoot, sweep.end + overshoot)
    return Placed(Figure((Line(tuple(map(sweep.point, steps)), colour, width),)))


@lru_cache(maxsize=4096)
def _runoff(runoff: Runoff) -> Placed:
    """A thin line that comes out from under the road's and goes back."""
    loop = (runoff.point(f, share, 17) for f in range(runoff.fields) for share in spread(0, 1, 12))
    leaves, rejoins = (
        sweep.point((sweep.start + sweep.end) / 2) for sweep in (runoff.leaves, runoff.rejoins[0])
    )
    return Placed(Figure((Line((leaves, *loop, rejoins), THEME.blue, 12),)))


@lru_cache(maxsize=256)
def _badge(number: int) -> Figure:
    text = Text((0, 0), str(number), 42, THEME.ink, bold=True, fit=48)
    return Figure((Circle((0, 0), _BADGE, THEME.paper, THEME.ink, 3), text))


@lru_cache(maxsize=1)
def _start() -> Figure:
    flag = chequers(2, 7, 14, THEME.ink, THEME.paper)
    # The arrow has a dark rim, for where it is drawn larger than the road.
    rim = arrow(((22, 0), (85, 0)), 15, THEME.asphalt)
    return Figure((*rim, *flag, *arrow(((26, 0), (90, 0)), 10, THEME.paper)))
