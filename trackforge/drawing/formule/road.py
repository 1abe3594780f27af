"""Formule's road: cells, kerbs, safe-speed signs and direction arrows."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from trackforge.course.formule.course import LANES
from trackforge.drawing.kerbs import kerb
from trackforge.drawing.primitives import (
    across,
    along,
    lane_sides,
    placed_at,
    road_chevron,
    road_line,
    road_patch,
)
from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.shapes import Circle, Figure, Line, Placed, Polygon, Shape, Text
from trackforge.drawing.theme import Theme, blend
from trackforge.drawing.wear import TYRE_MARK, grain
from trackforge.geometry.point import XY
from trackforge.track.faces import Face, PerLane, Role, Way
from trackforge.track.formule.analysis import FORMULE_LANE_WIDTH
from trackforge.track.ribbon import Ribbon, evenly_spaced, spans
from trackforge.track.segment import Road

CELL_LINE = 0.7
EDGE_LINE = 1.4
_RUBBER_STEPS = 5
_SKIDS = 3
_SKID = "#0a0c1240"
_KERB_PERIOD = 20.0
"""On bare paper a kerb has fewer stripes, which saves ink."""


@lru_cache(maxsize=4096)
def draw_road(road: Road, theme: Theme) -> Placed:
    pose = road.entrances[road.way.right]  # faces are drawn as driven to the left
    upright = -pose.degrees if road.safe_speeds else 0
    return placed_at(_face(road.way.face, road.safe_speeds, upright, theme), pose)


@lru_cache(maxsize=4096)
def draw_direction(road: Road, forward: bool, theme: Theme) -> Placed | None:
    face = road.way.face
    if not face.is_straight or face.role is not Role.PLAIN:
        return None
    return placed_at(_direction(face, theme), road.entrances[not forward])


def _ribbon(face: Face) -> Ribbon:
    return Ribbon.of(Way(face), LANES * FORMULE_LANE_WIDTH / 2)


@lru_cache(maxsize=1024)
def _face(face: Face, speeds: PerLane | None, upright: float, theme: Theme) -> Figure:
    ribbon = _ribbon(face)
    arcs = ribbon.arcs if theme.outlined else ()  # in colour, the shoulders carry the kerbs
    kerbs = (kerb(ribbon, arc, side, theme, _KERB_PERIOD) for arc in arcs for side in (1, -1))
    shapes: list[Shape] = [*chain(*kerbs), Polygon(road_patch(ribbon, 0, 1), theme.asphalt)]
    if not theme.outlined:
        shapes += _wear(ribbon, theme)
    signs: list[Shape] = []
    for lane, cells in enumerate(face.cells):
        left, right = lane_sides(lane if Way(face).inner_side >= 0 else LANES - 1 - lane, LANES)
        cell_spans = spans(cells, face.role)
        for t in sorted({t for span in cell_spans for t in span}):
            shapes.append(
                road_line(across(ribbon, t, left, right), theme.cell_paint, CELL_LINE, theme)
            )
        if face.marked and speeds:
            middle = sum(cell_spans[face.marked[lane] - 1]) / 2
            at = ribbon.point(middle, (left + right) / 2 * ribbon.half)
            signs += _sign(at, speeds[lane], upright, theme)
    for share in evenly_spaced(1, -1, LANES):
        edge = abs(share) == 1
        paint, width = (theme.road_paint, EDGE_LINE) if edge else (theme.cell_paint, CELL_LINE)
        shapes.append(road_line(along(ribbon, 0, 1, share), paint, width, theme))
    return Figure((*shapes, *signs))


def _sign(at: XY, speed: int, upright: float, theme: Theme) -> list[Shape]:
    return [
        Circle(at, 7.1, theme.paper, theme.red, theme.weight(1.7)),
        Text(at, str(speed), 6.6, theme.ink, upright, bold=True, fit=10.4, face="display"),
    ]


def _wear(ribbon: Ribbon, theme: Theme) -> Iterator[Shape]:
    """Draws the rubbered line, which meets every joint in the middle, with tyre marks along it."""
    apex = 13 * (ribbon.arcs[len(ribbon.arcs) // 2].inner_side if ribbon.arcs else 0)

    def line(out: float, start: float = 0, end: float = 1, drift: float = 0) -> tuple[XY, ...]:
        return tuple(
            ribbon.point(t, apex * math.sin(math.pi * t) ** 2 + out + drift * (t - start))
            for t in ribbon.steps(start, end)
        )

    for step in range(1, _RUBBER_STEPS + 1):
        half = 15.5 - 1.9 * step
        yield Polygon(line(half) + line(-half)[::-1], blend(theme.asphalt, theme.ink, 0.08 * step))
    yield from (Line(line(wheel), TYRE_MARK, 2.4) for wheel in (4, -4))
    random = chance("tyre marks", ribbon.turn, ribbon.swing)
    for _skid in range(_SKIDS if apex else 0):
        start, out = random.uniform(0.02, 0.55), random.uniform(-9, -2) * apex / 13
        end, drift = start + random.uniform(0.25, 0.42), -apex * random.uniform(0.5, 2)
        for wheel in 3.4, -3.4:
            yield Line(line(out + wheel, start, end, drift), _SKID, 1.3, round_caps=True)
    yield from grain(ribbon, 180)


@lru_cache(maxsize=64)
def _direction(face: Face, theme: Theme) -> Figure:
    cells = face.cells[1]
    x, y = _ribbon(face).point((cells // 2 + 0.5) / cells)
    colour = blend(theme.asphalt, theme.paper, 0.55)
    return Figure(tuple(road_chevron((x + shift, y), 0, 8, colour, theme) for shift in (-3, 3)))
