"""GP's road: fields of painted lanes, each with a die that shows how many dice it throws."""

from collections.abc import Iterator
from functools import lru_cache

from trackforge.base.colours import Lane, LaneColour
from trackforge.drawing.kerbs import kerb
from trackforge.drawing.primitives import (
    across,
    along,
    lane_sides,
    moved,
    pips,
    placed_at,
    road_line,
    road_patch,
)
from trackforge.drawing.shapes import Circle, Figure, Line, Placed, Polygon, Shape
from trackforge.drawing.theme import Theme
from trackforge.drawing.wear import TYRE_MARK, grain
from trackforge.geometry.point import XY
from trackforge.track.faces import Role
from trackforge.track.ribbon import Ribbon, evenly_spaced, spans
from trackforge.track.segment import Road

LANE_LINE = 0.5
_PART_LINE = 0.35
_DIE_CORNER = (5.3, 4.1), (4.95, 4.95), (4.1, 5.3)
_DIE = tuple(point for turn in range(0, 360, 90) for point in moved(_DIE_CORNER, (0, 0), turn))
_DIE_RIM = "#0a0c1248"
_CASING = 0.7
"""How much wider than a white line the dark one beneath it is, which shows it on a white lane."""
_WHEEL_TRACK = 3.6
_KERB_PERIOD = 8.0
"""Where there is no shoulder, a chicane's kerbs have short stripes, unlike any lane."""

_Span = tuple[float, float]


@lru_cache(maxsize=4096)
def draw_road(road: Road, ribbon: Ribbon, theme: Theme) -> Placed:
    return placed_at(_road(road.colours, road.role, ribbon, theme), road.entry)


@lru_cache(maxsize=1024)
def _road(fields: tuple[tuple[Lane, ...], ...], role: Role, ribbon: Ribbon, theme: Theme) -> Figure:
    field_spans = spans(len(fields), role)
    shapes: list[Shape] = []
    for arc in ribbon.arcs if ribbon.swing and theme.outlined else ():
        shapes += kerb(ribbon, arc, arc.inner_side, theme, _KERB_PERIOD)
    shapes.append(Polygon(road_patch(ribbon, 0, 1), theme.asphalt))
    cells = [
        (span, lane_sides(lane, len(lanes)), colours)
        for span, lanes in zip(field_spans, fields, strict=True)
        for lane, colours in enumerate(lanes)
    ]
    shapes += (shape for cell in cells for shape in lane_paint(ribbon, *cell, theme))
    if not theme.outlined:
        shapes += _wear(ribbon, len(fields[0]))
    shapes += (shape for cell in cells for shape in lane_dice(ribbon, *cell, theme))
    lines: list[Line] = []
    for share in evenly_spaced(1, -1, len(fields[0])):
        line = along(ribbon, 0, 1, share)
        inner = road_line(line, theme.road_paint, LANE_LINE, theme)
        lines.append(field_line(line, theme) if abs(share) == 1 else inner)
    ends = sorted({t for span in field_spans for t in span})
    lines += (field_line(across(ribbon, t), theme) for t in ends)
    return Figure((*shapes, *cased(lines, theme)))


def cased(lines: list[Line], theme: Theme) -> list[Line]:
    """Lays dark lines beneath white ones, where the lanes are painted."""
    if not theme.painted:
        return lines
    return [*(Line(line.points, theme.asphalt, line.width + _CASING) for line in lines), *lines]


def field_line(points: tuple[XY, ...], theme: Theme) -> Line:
    """Draws a field's border. Fields are what players count, so it is bolder than a lane's."""
    return road_line(points, theme.road_paint, 1.3 if theme.outlined else 0.9, theme)


def _wear(ribbon: Ribbon, lanes: int) -> Iterator[Shape]:
    for lane in range(lanes):
        middle = sum(lane_sides(lane, lanes)) / 2
        for wheel in _WHEEL_TRACK, -_WHEEL_TRACK:
            yield Line(along(ribbon, 0, 1, middle, wheel), TYRE_MARK, 2.6)
    yield from grain(ribbon, 100)


def lane_cell(
    ribbon: Ribbon, span: _Span, sides: _Span, colours: Lane, theme: Theme
) -> Iterator[Shape]:
    """Draws one lane of one field."""
    yield from lane_paint(ribbon, span, sides, colours, theme)
    yield from lane_dice(ribbon, span, sides, colours, theme)


def lane_paint(
    ribbon: Ribbon, span: _Span, sides: _Span, colours: Lane, theme: Theme
) -> Iterator[Polygon]:
    """Paints a lane. A faster colour is a stripe down its middle, the same from either end."""
    stripes = [(colour,) for colour in reversed(colours)] if theme.painted else [colours]
    left, right = sides
    for index, stripe in enumerate(stripes):
        inset = (left - right) / 2 * index / len(stripes)
        patch = road_patch(ribbon, *span, left - inset, right + inset)
        yield Polygon(patch, theme.lane_ground(stripe))


def lane_dice(
    ribbon: Ribbon, span: _Span, sides: _Span, colours: Lane, theme: Theme
) -> Iterator[Shape]:
    """Draws a die for each of a lane's colours. On bare paper a stroke parts their pips."""
    (start, end), (left, right) = span, sides
    cuts = evenly_spaced(start, end, len(colours))
    middle = (left + right) / 2
    room = ribbon.length_at(middle * ribbon.half, start, end) / len(colours)
    size = min(1, room / 14, (left - right) * ribbon.half / 12.4)

    def place(t: float) -> tuple[XY, float]:
        return ribbon.point(t, middle * ribbon.half_at(t)), ribbon.degrees(t)

    for part, colour in enumerate(colours):
        if part and theme.outlined:
            stroke = moved([(-1.5 * size, -5 * size), (1.5 * size, 5 * size)], *place(cuts[part]))
            yield road_line(stroke, theme.ink, _PART_LINE, theme)
        yield from lane_die(colour, *place((cuts[part] + cuts[part + 1]) / 2), size, theme)


def lane_die(
    colour: LaneColour, at: XY, degrees: float, size: float, theme: Theme
) -> Iterator[Shape]:
    """Draws a die in a lane's colour or, on bare paper and on unused road, only its pips."""
    fill, ink = theme.lane(colour)
    if theme.painted:
        outline = moved(((x * size, y * size) for x, y in _DIE), at, degrees)
        yield Polygon(outline, fill, _DIE_RIM, 0.5 * size)
    hollow = theme.monochrome and colour is LaneColour.WHITE
    for pip in pips(colour.dice, at, degrees, ink, size if theme.outlined else 0.86 * size):
        yield Circle(pip.centre, pip.radius, None, ink, 0.45 * size) if hollow else pip
