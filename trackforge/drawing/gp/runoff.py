"""A GP corner's escape road: its brake zone and its return lane."""

from collections.abc import Iterator
from functools import lru_cache

from trackforge.drawing.patterns import hatching
from trackforge.drawing.primitives import chevron, moved, pips
from trackforge.drawing.scenery.trackside.traps import RUNOFF_SHOULDER
from trackforge.drawing.shapes import Area, Figure, Placed, Polygon, Shape, Text
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import XY
from trackforge.track.gp.runoff import Runoff
from trackforge.track.gp.runoff_shapes import RUNOFF_WIDTH

_DOOR_ARROW = (4.6, 0), (-0.4, 4.6), (-0.4, 2), (-4.6, 2), (-4.6, -2), (-0.4, -2), (-0.4, -4.6)


@lru_cache(maxsize=4096)
def draw_runoff(runoff: Runoff, brake_zone: int, theme: Theme) -> Placed:
    shapes: list[Shape] = [Polygon(runoff.island, theme.paper if theme.outlined else theme.gravel)]
    if not theme.outlined:  # like the road, it has shoulders
        shapes.append(Area(tuple(runoff.field_outlines), None, theme.asphalt, 2 * RUNOFF_SHOULDER))
    for field in range(runoff.fields):
        shapes += _field(runoff, field, field < brake_zone, theme)
    return Placed(Figure(tuple(shapes)))


def _field(runoff: Runoff, field: int, braking: bool, theme: Theme) -> Iterator[Shape]:
    fill, ink = theme.area(theme.blue) if braking else (theme.pale_blue, theme.ink)
    yield Polygon(runoff.field_outlines[field], fill, theme.ink, theme.weight(0.9))
    if braking and theme.monochrome:
        yield from hatching(runoff.band(field, 0, 3), ink, runoff.degrees(field) + 45, 1.6)
    yield from pips(1, runoff.point(field, out=RUNOFF_WIDTH - 3.6), 0, ink)
    at = runoff.point(field, out=RUNOFF_WIDTH / 2 - 0.5)
    if braking:
        yield Text(at, f"+{field + 1}", 7.5, ink, bold=True, fit=15, face="display")
    else:
        yield chevron(at, runoff.degrees(field), 8, theme.blue)


@lru_cache(maxsize=4096)
def door_arrows(runoff: Runoff, theme: Theme) -> Placed:
    """Draws arrows across the road's edge: out of the corner's last field, and into the next."""

    def arrow(at: XY, degrees: float) -> Polygon:
        return Polygon(moved(_DOOR_ARROW, at, degrees), theme.yellow, theme.ink, 0.5)

    return Placed(Figure(tuple(arrow(*entrance) for entrance in runoff.entrances)))
