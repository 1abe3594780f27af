"""What a GP board adds to its roads, and where on the verges it all finds room."""

from collections.abc import Iterator
from functools import lru_cache

import shapely

from trackforge.drawing import gp_corner, gp_road, gp_runoff, gp_start
from trackforge.drawing.easel import Easel, LayerName
from trackforge.drawing.gp_legend import PANEL, legend
from trackforge.drawing.obstacles import Obstacles
from trackforge.drawing.panels import title_panel
from trackforge.drawing.shapes import XY, Circle, Figure, Placed, Shape, Text
from trackforge.drawing.strokes import moved, readable, road_chevron, rounded
from trackforge.drawing.theme import Theme
from trackforge.track.faces import Role
from trackforge.track.marks import RoadId
from trackforge.track.ribbon import Ribbon, Sweep, spans
from trackforge.track.segment import Kind, Road
from trackforge.track.summary import corner_count, lap_length
from trackforge.track.survey import Survey

_PANEL_OFFSET = 68
_NUMBER_OUT = 9.5
_NUMBER_ROOM = rounded(11, 9, 4)
_SIGN_REACH = 180
"""No sign goes further from the middle of its corner."""


def road(survey: Survey, at: RoadId, theme: Theme) -> Placed:
    return gp_road.road(survey.track.road(at), survey.ribbon(at), theme)


def markings(easel: Easel) -> None:
    survey, theme = easel.survey, easel.theme
    signs = [_corner(easel, index) for index in range(len(survey.track.corners))]
    easel.add(LayerName.LABELS, *signs)
    if survey.track.route.lines and not easel.neutral:
        easel.add(LayerName.MARKS, *gp_start.grid(survey, theme))
        lines = survey.track.route.lines
        easel.add(LayerName.MARKS, *(gp_start.start_line(survey, line, theme) for line in lines))
        if easel.numbered:
            easel.add(LayerName.LABELS, *_numbers(survey, theme))
    if survey.lap.legs:
        _panels(easel, signs)


def _corner(easel: Easel, index: int) -> Placed:
    """Draws its band and its run-off, and returns its sign."""
    survey = easel.survey
    corner, runoff = survey.track.corners[index], survey.runoffs.get(index)
    in_use = easel.neutral or any(leg.road_id not in survey.unused for leg in corner.legs)
    theme = easel.theme if in_use else easel.theme.dimmed
    marks = LayerName.MARKS if in_use else LayerName.UNUSED
    runs = [survey.sweeps(run) for run in survey.runs[index]]
    for sweeps in runs:
        sides, ends = gp_corner.band(sweeps, theme)
        easel.add(LayerName.VERGES, sides)
        easel.add(marks, ends)
    if runoff:
        easel.add(LayerName.RUNOFFS, gp_runoff.fields(runoff, corner.brake_zone, theme))
        arrows = gp_runoff.door_arrows(runoff, theme)
        easel.add(LayerName.MARKS if in_use else LayerName.RUNOFFS, arrows)
    number = str(survey.corner_numbers.get(index, "")) if easel.numbered else ""
    run = survey.runs[index][0]
    x, y = survey.track.by_id[run[len(run) // 2].leg.segment].centre.mm
    near = survey.near((x - _SIGN_REACH, y - _SIGN_REACH, x + _SIGN_REACH, y + _SIGN_REACH))
    return gp_corner.sign(
        runs[0],
        -survey.outside(run),
        gp_corner.sign_figure(number, corner.name, theme),
        Obstacles.on(survey, near),
        frozenset(segment.outline_mm for segment in near),
    )


def _numbers(survey: Survey, theme: Theme) -> Iterator[Placed]:
    track, lap = survey.track, survey.lap
    numbers = {leg: [0] * track.road(leg).fields for leg in lap.legs}
    for number, (leg, place) in enumerate(lap.fields, 1):
        numbers[leg][place] = number
    for leg in lap.legs:
        segment = track.by_id[leg.segment]
        roads = survey.pavings(segment) if segment.kind.roads_meet else ()
        obstacles = Obstacles(survey.runoffs_on(segment), frozenset(roads))
        yield _road_numbers(
            track.road(leg), survey.ribbon(leg), leg.forward, tuple(numbers[leg]), obstacles, theme
        )


@lru_cache(maxsize=4096)
def _road_numbers(
    laid: Road,
    ribbon: Ribbon,
    forward: bool,
    numbers: tuple[int, ...],
    obstacles: Obstacles,
    theme: Theme,
) -> Placed:
    """On the driver's left where there is room, with an arrow across the road from them."""
    sweep, left = Sweep(laid.entry, ribbon, 0, 1), 1 if forward else -1
    on_deck = laid.role is Role.OVER
    middles = [sum(span) / 2 for span in spans(laid.fields, laid.role)]

    def beside(t: float, side: int) -> XY:
        return sweep.point(t, side * (ribbon.half_at(t) + (4.6 if on_deck else _NUMBER_OUT)))

    def is_clear(t: float, side: int, of: Obstacles = obstacles) -> bool:
        return not any(of) or of.are_clear_of(moved(_NUMBER_ROOM, beside(t, side), 0))

    clear = {side: [is_clear(t, side) for t in middles] for side in (left, -left)}
    sides = sorted(clear, key=lambda side: not all(clear[side]))
    shapes: list[Shape] = []
    for place, (t, number) in enumerate(zip(middles, numbers, strict=True)):
        if number:
            side = max(sides, key=lambda side: clear[side][place])
            if not clear[side][place]:
                # On a run-off it would be counted as that field's number; a barred road has none.
                side = max(sides, key=lambda side: is_clear(t, side, Obstacles(obstacles.runoffs)))
            shapes += _number(number, beside(t, side), on_deck or not clear[side][place], theme)
    if laid.role is Role.PLAIN and not laid.way.turn and all(clear[left] + clear[-left]):
        t, heading = middles[laid.fields // 2], sweep.degrees(0) + (0 if forward else 180)
        for shift in -0.016, 0.016:
            shapes.append(road_chevron(beside(t + shift, -left), heading, 7, theme.paper, theme))
    return Placed(Figure(tuple(shapes)))


def _number(number: int, at: XY, on_disc: bool, theme: Theme) -> Iterator[Shape]:
    if on_disc:
        yield Circle(at, 4.8, theme.paper, theme.ink, 0.4)
    yield Text(at, str(number), 5.2, theme.grass_ink, bold=True, fit=8.6 if on_disc else 11)


def _panels(easel: Easel, signs: list[Placed]) -> None:
    """Beside the straights nearest the start or, where none is free, below the board."""
    survey, theme = easel.survey, easel.theme
    figures = [legend(theme), title_panel(easel.title, _facts(easel), *PANEL, theme)]
    for at, degrees in _free_verges(survey, signs):
        easel.add(LayerName.LABELS, Placed(figures.pop(), at, degrees))
        if not figures:
            return
    left, bottom, _right, _top = survey.bounds
    width, height = PANEL
    for column, figure in enumerate(figures):
        panel = Placed(figure, (left + width / 2 + column * (width + 6), bottom - height))
        easel.add(LayerName.LABELS, panel)
        easel.cover.append(panel.bounds.corners)


def _free_verges(survey: Survey, signs: list[Placed]) -> Iterator[tuple[XY, float]]:
    """The middle and the angle of each place where a panel covers nothing."""
    track, legs = survey.track, survey.lap.legs
    start = legs.index(track.starts[0]) if track.starts else 0
    plates = shapely.STRtree([gp_corner.plate(sign) for sign in signs])
    for leg in legs[start:] + legs[:start]:
        segment = track.by_id[leg.segment]
        if segment.kind is Kind.SINGLE and not track.road(leg).way.turn:
            sweep = Sweep(track.road(leg).entry, survey.ribbon(leg), 0, 1)
            for side in 1, -1:
                at, degrees = sweep.point(0.5, side * _PANEL_OFFSET), readable(sweep.degrees(0))
                outline = moved(rounded(*PANEL, 3), at, degrees)
                hidden = plates.query(shapely.Polygon(outline), "intersects")
                if not hidden.size and Obstacles(survey.runoffs_on(segment)).are_clear_of(outline):
                    yield at, degrees


def _facts(easel: Easel) -> str:
    lap = easel.survey.lap
    if not (lap.closed and easel.numbered):
        return ""
    facts = [
        lap.track.route.name,
        lap.track.route.terms.sponsor,
        lap_length(easel.survey),
        corner_count(easel.survey),
    ]
    return " · ".join(filter(None, facts))
