"""A GP corner's escape road: its brake zone and its return lane."""

from collections.abc import Iterator
from functools import lru_cache

from trackforge.base.colours import LaneColour
from trackforge.drawing.gp.road import lane_die
from trackforge.drawing.patterns import hatching
from trackforge.drawing.primitives import chevron, moved
from trackforge.drawing.scenery.trackside.traps import RUNOFF_SHOULDER
from trackforge.drawing.shapes import Area, Figure, Placed, Polygon, Shape, Text
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import XY
from trackforge.track.gp.runoff import Runoff
from trackforge.track.gp.runoff_shapes import RUNOFF_WIDTH

_DOOR_ARROW = (4, 0), (-0.4, 4), (-0.4, 1.7), (-4, 1.7), (-4, -1.7), (-0.4, -1.7), (-0.4, -4)
_DOOR_SHIFT = 2.6
"""An arrow stands mostly in the run-off, clear of the die in the road's outer lane."""


@lru_cache(maxsize=4096)
def draw_runoff(runoff: Runoff, brake_zone: int, theme: Theme) -> Placed:
    shapes: list[Shape] = [Polygon(runoff.island, theme.paper if theme.outlined else theme.gravel)]
    if not theme.outlined:  # like the road, it has shoulders
        shapes.append(Area(tuple(runoff.field_outlines), None, theme.asphalt, 2 * RUNOFF_SHOULDER))
    for field in range(runoff.fields):
        shapes += _field(runoff, field, field < brake_zone, theme)
    return Placed(Figure(tuple(shapes)))


def runoff_colours(braking: bool, theme: Theme) -> tuple[str, str]:
    """Returns the fill of the brake zone or of the return lane, and the colour of its marks."""
    if braking:
        return theme.lane_ground((LaneColour.BLUE,)), theme.area(theme.blue)[1]
    return theme.asphalt, theme.blue if theme.outlined else theme.paper


def _field(runoff: Runoff, field: int, braking: bool, theme: Theme) -> Iterator[Shape]:
    fill, ink = runoff_colours(braking, theme)
    degrees = runoff.degrees(field)
    yield Polygon(runoff.field_outlines[field], fill, theme.road_paint, theme.weight(0.9))
    if braking and theme.monochrome:
        yield from hatching(runoff.band(field, 0, 3), ink, degrees + 45, 1.6)
    at, size = runoff.point(field, out=RUNOFF_WIDTH - 4.6), 1 if theme.outlined else 0.6
    yield from lane_die(LaneColour.BLUE, at, degrees, size, theme)
    at = runoff.point(field, out=RUNOFF_WIDTH / 2 - 1.5)
    if braking:
        yield Text(at, f"+{field + 1}", 7.5, ink, bold=True, fit=15, face="display")
    else:
        yield chevron(at, degrees, 8, ink)


@lru_cache(maxsize=4096)
def door_arrows(runoff: Runoff, theme: Theme) -> Placed:
    """Draws arrows across the road's edge: out of the corner's last field, and into the next."""

    def arrow(entrance: tuple[XY, float], shift: float) -> Polygon:
        outline = moved(((x + shift, y) for x, y in _DOOR_ARROW), *entrance)
        return Polygon(outline, theme.yellow, theme.ink, 0.5)

    return Placed(Figure(tuple(map(arrow, runoff.entrances, (_DOOR_SHIFT, -_DOOR_SHIFT)))))
