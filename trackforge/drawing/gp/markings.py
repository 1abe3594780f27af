"""What a GP board adds to its roads, and where on the verges it all finds room."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import shapely

from trackforge.base.limits import excerpt
from trackforge.drawing.builder import DrawingBuilder, LayerName
from trackforge.drawing.gp.corner import corner_band
from trackforge.drawing.gp.legend import legend
from trackforge.drawing.gp.runoff import door_arrows, draw_runoff
from trackforge.drawing.gp.start import draw_grid, draw_start_line
from trackforge.drawing.obstacles import LabelObstacles
from trackforge.drawing.panels.placing import add_panels
from trackforge.drawing.panels.signs import corner_sign, sign_figure
from trackforge.drawing.panels.title import title_block
from trackforge.drawing.primitives import moved, road_chevron, rounded_rect
from trackforge.drawing.shapes import Circle, Figure, Placed, Shape, Text
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.artwork import BoardPanel
from trackforge.track.faces import Role
from trackforge.track.gp.analysis import as_gp
from trackforge.track.gp.runoff import Runoff
from trackforge.track.gp.summary import corner_count_text
from trackforge.track.marks import Leg, RoadId
from trackforge.track.ribbon import Ribbon, RoadSection, spans
from trackforge.track.segment import Road
from trackforge.track.summary import lap_length_text

_NUMBER_OFFSET, _DECK_OFFSET = 8.1, 1.9
_DISC, _DECK_DISC = 4.8, 4.1
"""The radius of a number's disc. On a bridge it fits between the dice and the road below."""
_RAMP = 0.15
"""The share of a bridge at each end whose shoulders have room for a number."""
_NUMBER_OUTLINE = rounded_rect(9, 8, 4)


def add_markings(builder: DrawingBuilder) -> None:
    analysis, theme = builder.analysis, builder.theme
    signs = [_add_corner(builder, index) for index in range(len(analysis.track.corners))]
    builder.add(LayerName.LABELS, *signs)
    if analysis.track.route.lines and not builder.neutral:
        builder.add(LayerName.MARKS, *draw_grid(analysis, theme))
        lines = analysis.track.route.lines
        builder.add(LayerName.MARKS, *(draw_start_line(analysis, line, theme) for line in lines))
        if builder.numbered:
            builder.add(LayerName.LABELS, *_numbers(analysis, theme))
    if analysis.lap.legs:
        title = title_block(builder, _facts(analysis))
        add_panels(builder, {BoardPanel.LEGEND: legend(theme), BoardPanel.TITLE: title}, signs)


def _add_corner(builder: DrawingBuilder, index: int) -> Placed:
    """Adds a corner's band and its run-off, and returns its sign."""
    analysis = builder.analysis
    corner, runoff = analysis.track.corners[index], as_gp(analysis).runoffs.get(index)
    in_use = builder.neutral or any(leg.road_id not in analysis.unused for leg in corner.legs)
    theme = builder.theme if in_use else builder.theme.dimmed
    marks = LayerName.MARKS if in_use else LayerName.UNUSED
    runs = [analysis.sections(run) for run in analysis.runs[index]]
    if runoff:
        surface = draw_runoff(runoff, corner.brake_zone, theme)
        builder.add(LayerName.RUNOFFS if in_use else LayerName.UNUSED, surface)
    # In colour the band runs on across the run-off's mouth, so that the outline is closed.
    band = LayerName.RUNOFFS if theme.painted else LayerName.VERGES
    for sections in runs:
        sides, ends = corner_band(sections, theme)
        builder.add(band if in_use else LayerName.UNUSED, sides)
        builder.add(marks, ends)
    if runoff:
        builder.add(marks, door_arrows(runoff, theme))
    number = str(analysis.corner_numbers.get(index, "")) if builder.numbered else ""
    run = analysis.runs[index][0]
    figure = sign_figure(number, corner.name, builder.theme)
    return corner_sign(builder, runs[0], -analysis.outside(run), figure)


class _Shoulders(NamedTuple):
    """The room for numbers beside a road. Side 1 is the driver's left, and -1 the right."""

    road: Road
    ribbon: Ribbon
    forward: bool
    obstacles: LabelObstacles

    @property
    def middles(self) -> list[float]:
        return [sum(span) / 2 for span in spans(self.road.fields, self.road.role)]

    @property
    def section(self) -> RoadSection:
        return RoadSection(self.road.entry, self.ribbon, 0, 1)

    def on_deck(self, t: float) -> bool:
        return self.road.role is Role.OVER and _RAMP < t < 1 - _RAMP

    def point(self, t: float, side: int) -> XY:
        out = self.ribbon.half_at(t) + (_DECK_OFFSET if self.on_deck(t) else _NUMBER_OFFSET)
        return self.section.point(t, out * (side if self.forward else -side))


def _numbers(analysis: TrackAnalysis, theme: Theme) -> Iterator[Placed]:
    """Numbers the lap. A whole straight or bend takes the freer side, or else keeps the last."""
    track, lap = analysis.track, analysis.lap
    numbers = {leg: [0] * track.road(leg).fields for leg in lap.legs}
    for number, (leg, place) in enumerate(lap.fields, 1):
        numbers[leg][place] = number
    roads = [(leg, _shoulders(analysis, leg, theme)) for leg in lap.legs]
    groups = groupby(roads, lambda each: each[1].road.way.face.is_straight)
    stretches = [list(stretch) for _straight, stretch in groups]
    if len(stretches) > 1 and len(stretches) % 2:  # the lap ends on the stretch where it began
        stretches[0] += stretches.pop()
    side = 1
    for stretch in stretches:
        kept, other = (sum(sum(_clear(each, s)) for _leg, each in stretch) for s in (side, -side))
        side = side if kept >= other else -side
        for leg, shoulders in stretch:
            yield _road_numbers(shoulders, tuple(numbers[leg]), side, theme)


def _shoulders(analysis: TrackAnalysis, leg: Leg, theme: Theme) -> _Shoulders:
    segment = analysis.track.by_id[leg.segment]
    # In colour, the route's shoulders run on across a closed road and carry the numbers.
    crossed = segment.kind.roads_meet and (
        theme.outlined or RoadId(leg.segment, 1 - leg.road) not in analysis.unused
    )
    roads = analysis.placed_roads(segment) if crossed else ()
    obstacles = LabelObstacles(analysis.roadside_on(segment), frozenset(roads))
    return _Shoulders(analysis.track.road(leg), analysis.ribbon(leg), leg.forward, obstacles)


def _clear(shoulders: _Shoulders, side: int) -> tuple[bool, ...]:
    """Tells for each field whether its number has room on a side."""
    return (
        _unobstructed(shoulders, side)
        if any(shoulders.obstacles)
        else (True,) * shoulders.road.fields
    )


@lru_cache(maxsize=4096)
def _unobstructed(shoulders: _Shoulders, side: int) -> tuple[bool, ...]:
    obstacles = shoulders.obstacles
    outlines = (moved(_NUMBER_OUTLINE, shoulders.point(t, side), 0) for t in shoulders.middles)
    return tuple(
        obstacles.are_clear_of(outline) and not _in_a_mouth(outline, obstacles)
        for outline in outlines
    )


@lru_cache(maxsize=4096)
def _road_numbers(
    shoulders: _Shoulders, numbers: tuple[int, ...], usual: int, theme: Theme
) -> Placed:
    """Numbers a road's fields, on the usual side if there is room, with an arrow opposite."""
    road, middles = shoulders.road, shoulders.middles
    clear = {side: _clear(shoulders, side) for side in (usual, -usual)}
    shapes: list[Shape] = []
    for place, (t, number) in enumerate(zip(middles, numbers, strict=True)):
        if number:
            side = max(clear, key=lambda side: clear[side][place])
            if not clear[side][place]:
                # On a run-off it would be counted as that field's number; a barred road has none.
                runoffs = shoulders._replace(obstacles=LabelObstacles(shoulders.obstacles.roadside))
                side = max(clear, key=lambda side: _clear(runoffs, side)[place])
            disc = _DECK_DISC if shoulders.on_deck(t) else 0 if clear[side][place] else _DISC
            shapes += _number(number, shoulders.point(t, side), disc, theme)
    if road.role is Role.PLAIN and road.way.face.is_straight and all(clear[1] + clear[-1]):
        t = middles[road.fields // 2]
        heading = shoulders.section.degrees(0) + (0 if shoulders.forward else 180)
        for shift in -0.016, 0.016:
            at = shoulders.point(t + shift, -usual)
            shapes.append(road_chevron(at, heading, 6, theme.paper, theme))
    return Placed(Figure(tuple(shapes)))


def _in_a_mouth(outline: tuple[XY, ...], obstacles: LabelObstacles) -> bool:
    """Tells whether a number lies where a run-off flares out to the road, beyond its `area`."""
    runoffs = (each for each in obstacles.roadside if isinstance(each, Runoff))
    ends = [field for runoff in runoffs for field in _end_fields(runoff)]
    return bool(ends and shapely.intersects(ends, shapely.Polygon(outline)).any())


@lru_cache(maxsize=4096)
def _end_fields(runoff: Runoff) -> list[shapely.Polygon]:
    return [shapely.Polygon(runoff.field_outlines[field]) for field in (0, -1)]


def _number(number: int, at: XY, disc: float, theme: Theme) -> Iterator[Shape]:
    """Draws a field's number, on a disc of this radius unless it is 0."""
    if disc:
        yield Circle(at, disc, theme.asphalt, theme.road_paint, 0.4)
    fit = 1.7 * (disc or _DISC)
    yield Text(at, str(number), 5.2, theme.road_paint, bold=True, fit=fit, face="display")


def _facts(analysis: TrackAnalysis) -> str:
    lap = analysis.lap
    facts = [
        excerpt(lap.track.route.name),
        excerpt(lap.track.route.terms.sponsor),
        lap_length_text(analysis),
        corner_count_text(analysis),
    ]
    return " · ".join(filter(None, facts))
