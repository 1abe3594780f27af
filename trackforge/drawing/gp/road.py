"""GP's road: fields of coloured lanes, each with the pips of its dice."""

from collections.abc import Iterator
from functools import lru_cache

from trackforge.base.colours import Lane, LaneColour
from trackforge.drawing.kerbs import kerb
from trackforge.drawing.primitives import (
    across,
    along,
    lane_sides,
    pips,
    placed_at,
    road_line,
    road_patch,
)
from trackforge.drawing.shapes import Circle, Figure, Placed, Polygon, Shape
from trackforge.drawing.theme import Theme
from trackforge.track.faces import Role
from trackforge.track.ribbon import Ribbon, evenly_spaced, spans
from trackforge.track.segment import Road

LANE_LINE = 0.5
FIELD_LINE = 1.3
_PART_LINE = 0.35
_KERB_PERIOD = 8.0
"""Where there is no shoulder, a chicane's kerbs have short stripes, unlike any lane."""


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
    for span, lanes in zip(field_spans, fields, strict=True):
        for lane, colours in enumerate(lanes):
            shapes += lane_cell(ribbon, span, lane_sides(lane, len(lanes)), colours, theme)
    for share in evenly_spaced(1, -1, len(fields[0])):
        width = FIELD_LINE if abs(share) == 1 else LANE_LINE
        shapes.append(road_line(along(ribbon, 0, 1, share), theme.ink, width, theme))
    for t in sorted({t for span in field_spans for t in span}):
        shapes.append(road_line(across(ribbon, t), theme.ink, FIELD_LINE, theme))
    return Figure(tuple(shapes))


def lane_cell(
    ribbon: Ribbon,
    span: tuple[float, float],
    sides: tuple[float, float],
    colours: Lane,
    theme: Theme,
) -> Iterator[Shape]:
    """Draws one lane of one field.

    A combined lane is cut on the slant, so that its parts do not pass for fields.
    """
    (start, end), (left, right) = span, sides
    cuts = evenly_spaced(start, end, len(colours))
    slant = (end - start) / len(colours) / 4
    middle = (left + right) / 2
    room = ribbon.length_at(middle * ribbon.half, start, end) / len(colours)
    size = min(1, room / 14, (left - right) * ribbon.half / 12)
    for part, colour in enumerate(colours):
        fill, ink = theme.lane(colour)
        lean = slant if part else 0
        # Each part runs to the cell's end and the next covers it, which leaves no hairline between.
        rim = along(ribbon, cuts[part] + lean, end, left) + along(
            ribbon, end, cuts[part] - lean, right
        )
        yield Polygon(rim, fill)
        if part and theme.outlined:
            yield road_line((rim[0], rim[-1]), theme.ink, _PART_LINE, theme)
        t = (cuts[part] + cuts[part + 1]) / 2
        at = ribbon.point(t, middle * ribbon.half_at(t))
        hollow = theme.monochrome and colour is LaneColour.WHITE
        for pip in pips(colour.dice, at, ribbon.degrees(t), ink, size):
            yield Circle(pip.centre, pip.radius, None, ink, 0.45 * size) if hollow else pip
