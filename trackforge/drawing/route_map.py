"""A route as a bold line over its board, readable at the size of a thumbnail."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress

from trackforge.drawing.games import GAME_DRAWINGS
from trackforge.drawing.obstacles import LabelObstacles
from trackforge.drawing.overlays import branch_name
from trackforge.drawing.primitives import arrow, chequers, moved, rounded_rect, start_line_position
from trackforge.drawing.shapes import (
    Circle,
    Drawing,
    Figure,
    Layer,
    Line,
    Placed,
    Polygon,
    Rect,
    Text,
)
from trackforge.drawing.theme import FULL_COLOUR as THEME
from trackforge.drawing.theme import blend
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.faces import Role
from trackforge.track.marks import RoadId, StartLine
from trackforge.track.ribbon import RoadSection

_ROAD_WIDTH = 44
_BADGE_RADIUS = 31
_LEGIBLE_BADGE = 2.0
"""The smallest radius of a badge that can be read on paper, in mm."""
_MAX_GROWTH = 2.2
"""Labels any larger would run into those of the next segment."""
_GROUND = blend(THEME.grass, THEME.paper, 0.6)
_UNUSED = blend(THEME.asphalt, _GROUND, 0.72)


def route_map(analysis: TrackAnalysis) -> Drawing:
    """Draws the route dark and its corners yellow and numbered, at the default edge length."""
    items = (*_roads(analysis), *_corner_badges(analysis, 1), *_starts(analysis))
    cover = *(segment.outline_mm for segment in analysis.track.segments), *analysis.aprons
    return Drawing(analysis.track.name, (Layer("map", items),), cover)


def printed_route_map(analysis: TrackAnalysis, width: float, height: float) -> tuple[Placed, ...]:
    """Draws the map about the origin, with its overlays named.

    It is turned if that makes it much larger.
    """
    ground = Rect(*analysis.bounds)
    scale, _angle = _fitted(ground, width, height)
    growth = min(max(_LEGIBLE_BADGE / (_BADGE_RADIUS * scale), 1), _MAX_GROWTH)
    starts = [start._replace(scale=growth) for start in _starts(analysis)]
    labels = [*_overlay_tags(analysis, growth), *_corner_badges(analysis, growth)]
    boxes = ground.grown(2), *(item.bounds for item in starts + labels)
    board = Rect.holding(boxes)
    scale, angle = _fitted(board, width, height)
    x, y = board.centre

    def on_page(item: Placed, turn: float) -> Placed:
        (at,) = moved([((item.at[0] - x) * scale, (item.at[1] - y) * scale)], (0, 0), angle)
        return Placed(item.figure, at, item.angle + turn, item.scale * scale)

    return (
        *(on_page(item, angle) for item in (*_roads(analysis), *starts)),
        *(on_page(label, 0) for label in labels),
    )


def _fitted(board: Rect, width: float, height: float) -> tuple[float, float]:
    """Returns the scale and the angle at which the board fills that room."""
    level = min(width / board.width, height / board.height)
    upright = min(width / board.height, height / board.width)
    return (upright, 90) if upright > 1.15 * level else (level, 0)


def _roads(analysis: TrackAnalysis) -> list[Placed]:
    track, lap = analysis.track, analysis.lap
    roads = {
        RoadId(segment.id, index): RoadSection(
            road.entry, analysis.ribbon(RoadId(segment.id, index)), 0, 1
        )
        for segment in track.segments
        for index, road in enumerate(segment.roads)
    }
    items = [_ground(segment.outline_mm) for segment in track.segments]
    items += map(_ground, analysis.aprons)
    items += GAME_DRAWINGS[track.game].route_map_roadside(analysis)
    items += (
        _stroke(section, _UNUSED, _ROAD_WIDTH)
        for at, section in roads.items()
        if at not in lap.driven
    )
    for at in sorted(lap.driven, key=lambda at: track.road(at).role is Role.OVER):
        if track.road(at).role is Role.OVER:
            items.append(_stroke(roads[at]._replace(start=0.2, end=0.8), _GROUND, 2 * _ROAD_WIDTH))
        items.append(_stroke(roads[at], THEME.asphalt, _ROAD_WIDTH))
    for index in lap.corners:
        sections = analysis.sections(analysis.runs[index][0])
        items += (_stroke(section, THEME.yellow, _ROAD_WIDTH - 14) for section in sections)
    return items


def _starts(analysis: TrackAnalysis) -> Iterator[Placed]:
    track = analysis.track
    for leg in track.starts:
        line = next((line for line in track.route.lines if line.leg == leg), StartLine(leg, 4))
        section, t = start_line_position(analysis, line)
        yield Placed(_start(), section.point(t), section.degrees(t))


def _corner_badges(analysis: TrackAnalysis, growth: float) -> Iterator[Placed]:
    for index, number in analysis.corner_numbers.items():
        _side, at = _badge_place(analysis, index, growth)
        yield Placed(_badge(number), at, scale=growth)


def _badge_place(analysis: TrackAnalysis, index: int, growth: float) -> tuple[int, XY]:
    """Returns a side and a point: outside the corner, unless a badge would hide a run-off there."""
    run = analysis.runs[index][0]
    middle = run[len(run) // 2]
    (section,) = analysis.sections([middle])
    t = (section.start + section.end) / 2 if len(run) % 2 else section.start
    outside, radius = analysis.outside(run), _BADGE_RADIUS * growth
    places = [
        (s, section.point(t, s * (section.ribbon.half + radius))) for s in (outside, -outside)
    ]
    runoffs = LabelObstacles(analysis.roadside_on(analysis.track.by_id[middle.leg.segment]))
    discs = (rounded_rect(2 * radius, 2 * radius, radius, at) for _side, at in places)
    return next(compress(places, map(runoffs.are_clear_of, discs)), places[0])


def _overlay_tags(analysis: TrackAnalysis, growth: float) -> Iterator[Placed]:
    """Puts each overlay's name across the road from where a corner on it has its number."""
    track = analysis.track
    sides = {
        leg: _badge_place(analysis, index, growth)[0]
        for index in analysis.lap.corners
        for leg in track.corners[index].legs
    }
    for leg in analysis.lap.legs:
        if track.by_id[leg.segment].kind.roads_meet:
            (section,) = analysis.sections(track.fields(leg))
            out = -sides.get(leg, 0) * _BADGE_RADIUS * growth
            name = Text(
                (0, 0), branch_name(analysis, leg.road_id), 36, THEME.paper, bold=True, fit=60
            )
            tag = Figure((Polygon(rounded_rect(70, 48, 7), THEME.ink, THEME.paper, 3), name))
            yield Placed(tag, section.point(0.5, out), scale=growth)


@lru_cache(maxsize=4096)
def _ground(outline: tuple[XY, ...]) -> Placed:
    return Placed(Figure((Polygon(outline, _GROUND, _GROUND, 1),)))


@lru_cache(maxsize=4096)
def _stroke(section: RoadSection, colour: str, width: float) -> Placed:
    overshoot = 0.01 * section.sense  # or a hairline shows between two segments
    steps = section.ribbon.steps(section.start - overshoot, section.end + overshoot)
    return Placed(Figure((Line(tuple(map(section.point, steps)), colour, width),)))


@lru_cache(maxsize=256)
def _badge(number: int) -> Figure:
    text = Text((0, 0), str(number), 42, THEME.ink, bold=True, fit=48)
    return Figure((Circle((0, 0), _BADGE_RADIUS, THEME.paper, THEME.ink, 3), text))


@lru_cache(maxsize=1)
def _start() -> Figure:
    flag = chequers(2, 7, 14, THEME.ink, THEME.paper)
    # The arrow has a dark rim, for where it is drawn larger than the road.
    rim = arrow(((22, 0), (85, 0)), 15, THEME.asphalt)
    return Figure((*rim, *flag, *arrow(((26, 0), (90, 0)), 10, THEME.paper)))
