"""What a GP board adds to its roads, and where on the verges it all finds room."""

from collections.abc import Iterator
from functools import lru_cache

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
from trackforge.track.marks import RoadId
from trackforge.track.ribbon import Ribbon, RoadSection, spans
from trackforge.track.segment import Road
from trackforge.track.summary import lap_length_text

_NUMBER_OFFSET, _PARAPET_OFFSET = 8.1, 4.6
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
    for sections in runs:
        sides, ends = corner_band(sections, theme)
        builder.add(LayerName.VERGES if in_use else LayerName.UNUSED, sides)
        builder.add(marks, ends)
    if runoff:
        surface = draw_runoff(runoff, corner.brake_zone, theme)
        builder.add(LayerName.RUNOFFS if in_use else LayerName.UNUSED, surface)
        builder.add(marks, door_arrows(runoff, theme))
    number = str(analysis.corner_numbers.get(index, "")) if builder.numbered else ""
    run = analysis.runs[index][0]
    figure = sign_figure(number, corner.name, builder.theme)
    return corner_sign(builder, runs[0], -analysis.outside(run), figure)


def _numbers(analysis: TrackAnalysis, theme: Theme) -> Iterator[Placed]:
    track, lap = analysis.track, analysis.lap
    numbers = {leg: [0] * track.road(leg).fields for leg in lap.legs}
    for number, (leg, place) in enumerate(lap.fields, 1):
        numbers[leg][place] = number
    for leg in lap.legs:
        segment = track.by_id[leg.segment]
        # In colour, the route's shoulders run on across a closed road and carry the numbers.
        crossed = segment.kind.roads_meet and (
            theme.outlined or RoadId(leg.segment, 1 - leg.road) not in analysis.unused
        )
        roads = analysis.placed_roads(segment) if crossed else ()
        obstacles = LabelObstacles(analysis.roadside_on(segment), frozenset(roads))
        yield _road_numbers(
            track.road(leg),
            analysis.ribbon(leg),
            leg.forward,
            tuple(numbers[leg]),
            obstacles,
            theme,
        )


@lru_cache(maxsize=4096)
def _road_numbers(
    road: Road,
    ribbon: Ribbon,
    forward: bool,
    numbers: tuple[int, ...],
    obstacles: LabelObstacles,
    theme: Theme,
) -> Placed:
    """Numbers a road's fields, on the driver's left if there is room, with an arrow opposite."""
    section, left = RoadSection(road.entry, ribbon, 0, 1), 1 if forward else -1
    middles = [sum(span) / 2 for span in spans(road.fields, road.role)]

    def on_deck(t: float) -> bool:
        return road.role is Role.OVER and _RAMP < t < 1 - _RAMP

    def beside(t: float, side: int) -> XY:
        out = _PARAPET_OFFSET if on_deck(t) else _NUMBER_OFFSET
        return section.point(t, side * (ribbon.half_at(t) + out))

    def is_clear(t: float, side: int, of: LabelObstacles = obstacles) -> bool:
        if not any(of):
            return True
        outline = moved(_NUMBER_OUTLINE, beside(t, side), 0)
        return of.are_clear_of(outline) and not _in_a_mouth(outline, of)

    clear = {side: [is_clear(t, side) for t in middles] for side in (left, -left)}
    sides = sorted(clear, key=lambda side: not all(clear[side]))
    shapes: list[Shape] = []
    for place, (t, number) in enumerate(zip(middles, numbers, strict=True)):
        if number:
            side = max(sides, key=lambda side: clear[side][place])
            if not clear[side][place]:
                # On a run-off it would be counted as that field's number; a barred road has none.
                side = max(
                    sides, key=lambda side: is_clear(t, side, LabelObstacles(obstacles.roadside))
                )
            shapes += _number(number, beside(t, side), on_deck(t) or not clear[side][place], theme)
    if road.role is Role.PLAIN and road.way.face.is_straight and all(clear[left] + clear[-left]):
        t, heading = middles[road.fields // 2], section.degrees(0) + (0 if forward else 180)
        for shift in -0.016, 0.016:
            shapes.append(road_chevron(beside(t + shift, -left), heading, 6, theme.paper, theme))
    return Placed(Figure(tuple(shapes)))


def _in_a_mouth(outline: tuple[XY, ...], obstacles: LabelObstacles) -> bool:
    """Tells whether a number lies where a run-off flares out to the road, beyond its `area`."""
    runoffs = (each for each in obstacles.roadside if isinstance(each, Runoff))
    ends = [field for runoff in runoffs for field in _end_fields(runoff)]
    return bool(ends and shapely.intersects(ends, shapely.Polygon(outline)).any())


@lru_cache(maxsize=4096)
def _end_fields(runoff: Runoff) -> list[shapely.Polygon]:
    return [shapely.Polygon(runoff.field_outlines[field]) for field in (0, -1)]


def _number(number: int, at: XY, on_disc: bool, theme: Theme) -> Iterator[Shape]:
    if on_disc:
        yield Circle(at, 4.8, theme.asphalt, theme.road_paint, 0.4)
    yield Text(at, str(number), 5.2, theme.road_paint, bold=True, fit=8.2, face="display")


def _facts(analysis: TrackAnalysis) -> str:
    lap = analysis.lap
    facts = [
        excerpt(lap.track.route.name),
        excerpt(lap.track.route.terms.sponsor),
        lap_length_text(analysis),
        corner_count_text(analysis),
    ]
    return " · ".join(filter(None, facts))
