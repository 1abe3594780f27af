"""What a GP board adds to its roads, and where on the verges it all finds room."""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from trackforge.drawing import gp_corner, gp_road, gp_start
from trackforge.drawing.easel import Easel, LayerName
from trackforge.drawing.gp_legend import PANEL, legend
from trackforge.drawing.panels import title_panel
from trackforge.drawing.shapes import Circle, Figure, Placed, Shape, Text
from trackforge.drawing.strokes import readable, road_chevron
from trackforge.drawing.theme import Theme
from trackforge.track.faces import Role
from trackforge.track.marks import Field, Leg, RoadId
from trackforge.track.ribbon import Ribbon, Sweep, spans
from trackforge.track.runoff import Verge
from trackforge.track.segment import Kind, Road
from trackforge.track.summary import corner_count, lap_length
from trackforge.track.survey import Survey

_SLIP_FIELDS = 2
_PANEL_OFFSET = 68


class _Use(IntEnum):
    """What stands on a field's verge, by how much it is in the way of a number."""

    NOTHING = 0
    SIGN = 1
    SLIP_ROAD = 2
    RUNOFF = 3


_Verges = dict[tuple[int, int], _Use]
"""By field and side, both as the road was laid."""
_Taken = dict[RoadId, _Verges]


def road(survey: Survey, at: RoadId, theme: Theme) -> Placed:
    return gp_road.road(survey.track.road(at), survey.ribbon(at), theme)


def markings(easel: Easel) -> None:
    survey, theme = easel.survey, easel.theme
    taken: _Taken = {}
    for index in range(len(survey.track.corners)):
        _corner(easel, index, taken)
    if survey.track.route.lines and not easel.neutral:
        easel.add(LayerName.MARKS, *gp_start.grid(survey, theme))
        lines = survey.track.route.lines
        easel.add(LayerName.MARKS, *(gp_start.start_line(survey, line, theme) for line in lines))
        if easel.numbered:
            easel.add(LayerName.LABELS, *_numbers(survey, taken, theme))
    if survey.lap.legs:
        _panels(easel, taken)


def _corner(easel: Easel, index: int, taken: _Taken) -> None:
    survey = easel.survey
    corner, strip = survey.track.corners[index], survey.runoffs[index]
    in_use = easel.neutral or any(leg.road_id not in survey.unused for leg in corner.legs)
    theme = easel.theme if in_use else easel.theme.dimmed
    marks = LayerName.MARKS if in_use else LayerName.UNUSED
    run, *broken_off = survey.runs[index]
    for sweeps in strip.verge.sweeps, *map(survey.sweeps, broken_off):
        sides, ends = gp_corner.band(sweeps, theme)
        easel.add(LayerName.RUNOFFS, sides)
        easel.add(marks, ends)
    number = str(survey.corner_numbers.get(index, "")) if easel.numbered else ""
    easel.add(LayerName.LABELS, gp_corner.sign(strip.verge, number, corner.name, theme))
    side = strip.verge.side
    _take(taken, [run[len(run) // 2]], -side, _Use.SIGN)
    if not strip.fields:
        return
    easel.add(LayerName.RUNOFFS, gp_corner.runoff(strip, theme))
    easel.cover.append(strip.outline)
    before = [field.reversed() for field in _onward(survey, run[0].reversed())][::-1]
    after = _onward(survey, run[-1])
    _take(taken, run, side, _Use.RUNOFF)
    _take(taken, before + after, side, _Use.SLIP_ROAD)
    for fields, leaving in (before, True), (after, False):
        if fields:
            slip, outline = gp_corner.slip_road(Verge(survey.sweeps(fields), side), leaving, theme)
            easel.add(LayerName.VERGES, slip)
            easel.cover.append(outline)


def _take(taken: _Taken, fields: list[Field], side: int, use: _Use) -> None:
    for leg, place in fields:
        verges, key = taken.setdefault(leg.road_id, {}), (place, side if leg.forward else -side)
        verges[key] = max(use, verges.get(key, use))


def _onward(survey: Survey, field: Field) -> list[Field]:
    fields = [field]
    while len(fields) <= _SLIP_FIELDS and (following := survey.network.fields_after(fields[-1])):
        fields.append(min(following, key=lambda f: f.leg.road_id in survey.unused))
    return fields[1:]


def _numbers(survey: Survey, taken: _Taken, theme: Theme) -> Iterator[Placed]:
    track, lap = survey.track, survey.lap
    for leg in lap.legs:
        places = (lap.place_of[Field(leg, place)] for place in range(track.road(leg).fields))
        numbers = tuple(place + 1 if place < len(lap.fields) else 0 for place in places)
        busy = tuple(taken.get(leg.road_id, {}).items())
        # On bare paper a number would be lost among the lines of the other branch.
        discs = theme.outlined and track.by_id[leg.segment].kind.roads_meet
        yield _road_numbers(
            track.road(leg), survey.ribbon(leg), leg.forward, numbers, busy, discs, theme
        )


@lru_cache(maxsize=4096)
def _road_numbers(
    laid: Road,
    ribbon: Ribbon,
    forward: bool,
    numbers: tuple[int, ...],
    busy: tuple[tuple[tuple[int, int], _Use], ...],
    discs: bool,
    theme: Theme,
) -> Placed:
    """On the driver's left where there is room, with an arrow across the road from them."""
    sweep, left = Sweep(laid.entry, ribbon, 0, 1), 1 if forward else -1
    shapes: list[Shape] = []
    plain_straight = laid.role is Role.PLAIN and not laid.way.turn
    on_deck, verges = laid.role is Role.OVER, dict(busy)
    for place, span in enumerate(spans(laid.fields, laid.role)):
        t = sum(span) / 2
        use = {side: verges.get((place, side), _Use.NOTHING) for side in (left, -left)}
        if numbers[place]:
            side = min(use, key=lambda side: max(use[side], _Use.SIGN))
            at = sweep.point(t, side * (ribbon.half_at(t) + (4.6 if on_deck else 9.5)))
            if disc := discs or on_deck or use[side] > _Use.SIGN:
                shapes.append(Circle(at, 4.8, theme.paper, theme.ink, 0.4))
            shapes.append(
                Text(
                    at,
                    str(numbers[place]),
                    5.2,
                    theme.grass_ink,
                    bold=True,
                    fit=8.6 if disc else 11,
                )
            )
        if plain_straight and place == laid.fields // 2 and not any(use.values()):
            heading = sweep.degrees(t) + (0 if forward else 180)
            for shift in -0.016, 0.016:
                at = sweep.point(t + shift, -left * (ribbon.half + 9.5))
                shapes.append(road_chevron(at, heading, 7, theme.paper, theme))
    return Placed(Figure(tuple(shapes)))


def _panels(easel: Easel, taken: _Taken) -> None:
    """Beside the straights nearest the start or, where none is free, below the board."""
    survey, theme = easel.survey, easel.theme
    figures = [legend(theme), title_panel(easel.title, _facts(easel), *PANEL, theme)]
    for leg, side in _free_verges(survey, taken):
        sweep = Sweep(survey.track.road(leg).entry, survey.ribbon(leg), 0, 1)
        at = sweep.point(0.5, side * _PANEL_OFFSET)
        easel.add(LayerName.LABELS, Placed(figures.pop(), at, readable(sweep.degrees(0.5))))
        if not figures:
            return
    left, bottom, _right, _top = survey.bounds
    width, height = PANEL
    for column, figure in enumerate(figures):
        panel = Placed(figure, (left + width / 2 + column * (width + 6), bottom - height))
        easel.add(LayerName.LABELS, panel)
        easel.cover.append(panel.bounds.corners)


def _free_verges(survey: Survey, taken: _Taken) -> Iterator[tuple[Leg, int]]:
    track, legs = survey.track, survey.lap.legs
    start = legs.index(track.starts[0]) if track.starts else 0
    for leg in legs[start:] + legs[:start]:
        if track.by_id[leg.segment].kind is Kind.SINGLE and not track.road(leg).way.turn:
            busy = {side for _place, side in taken.get(leg.road_id, ())}
            yield from ((leg, side) for side in (1, -1) if side not in busy)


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
