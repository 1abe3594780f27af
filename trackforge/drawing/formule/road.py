"""Formule's road: cells, kerbs, safe-speed signs and direction arrows."""

from functools import lru_cache
from itertools import chain

from trackforge.course.formule.course import LANES
from trackforge.drawing.kerbs import KERB_WIDTH, kerb
from trackforge.drawing.primitives import (
    across,
    along,
    lane_sides,
    placed_at,
    road_chevron,
    road_line,
    road_patch,
)
from trackforge.drawing.shapes import Circle, Figure, Placed, Polygon, Shape, Text
from trackforge.drawing.theme import Theme, blend
from trackforge.geometry import outline as outlines
from trackforge.geometry.point import XY
from trackforge.track.faces import Face, PerLane, Role, Way
from trackforge.track.formule.analysis import FORMULE_LANE_WIDTH
from trackforge.track.ribbon import Ribbon, evenly_spaced, smoothstep, spans
from trackforge.track.segment import Road

CELL_LINE = 0.7
EDGE_LINE = 1.4
_GRAVEL_WIDTH = 24.0
_CHICANE_GRAVEL_WIDTH = 17.0
"""As much as fits between a chicane and the edge of its square."""


@lru_cache(maxsize=4096)
def draw_road(road: Road, theme: Theme) -> Placed:
    pose = road.entrances[road.way.right]  # faces are drawn as driven to the left
    upright = -pose.degrees if road.safe_speeds else 0
    return placed_at(_face(road.way.face, road.safe_speeds, upright, theme), pose)


@lru_cache(maxsize=4096)
def draw_gravel(road: Road, theme: Theme) -> Placed | None:
    """Draws the verge of a bend or chicane, where a car that goes off stands."""
    face = road.way.face
    if theme.outlined or face.is_straight or face.shape is outlines.SegmentShape.HALF_SQUARE:
        return None
    return placed_at(_gravel(_ribbon(face), theme), road.entrances[road.way.right])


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
    kerbs = (kerb(ribbon, arc, side, theme) for arc in ribbon.arcs for side in (1, -1))
    shapes: list[Shape] = [*chain(*kerbs), Polygon(road_patch(ribbon, 0, 1), theme.asphalt)]
    signs: list[Shape] = []
    for lane, cells in enumerate(face.cells):
        left, right = lane_sides(lane if Way(face).inner_side >= 0 else LANES - 1 - lane, LANES)
        cell_spans = spans(cells, face.role)
        for t in sorted({t for span in cell_spans for t in span}):
            shapes.append(
                road_line(across(ribbon, t, left, right), theme.road_paint, CELL_LINE, theme)
            )
        if face.marked and speeds:
            middle = sum(cell_spans[face.marked[lane] - 1]) / 2
            at = ribbon.point(middle, (left + right) / 2 * ribbon.half)
            signs += _sign(at, speeds[lane], upright, theme)
    for share in evenly_spaced(1, -1, LANES):
        width = EDGE_LINE if abs(share) == 1 else CELL_LINE
        shapes.append(road_line(along(ribbon, 0, 1, share), theme.road_paint, width, theme))
    return Figure((*shapes, *signs))


def _sign(at: XY, speed: int, upright: float, theme: Theme) -> list[Shape]:
    return [
        Circle(at, 7.1, theme.paper, theme.red, theme.weight(1.7)),
        Text(at, str(speed), 6.2, theme.ink, upright, bold=True, fit=10.4),
    ]


@lru_cache(maxsize=16)
def _gravel(ribbon: Ribbon, theme: Theme) -> Figure:
    """Draws gravel and a wall of tyres outside a bend, or outside a chicane's middle bend."""
    start, end, inner = ribbon.arcs[len(ribbon.arcs) // 2]
    width = _CHICANE_GRAVEL_WIDTH if ribbon.swing else _GRAVEL_WIDTH

    def rim(share: float, out: float) -> XY:
        offset = ribbon.half + KERB_WIDTH + out * smoothstep(min(share, 1 - share) * 4)
        return ribbon.point(start + (end - start) * share, -inner * offset)

    edge = along(ribbon, end, start, -inner)
    trap = (*(rim(share, width) for share in evenly_spaced(0, 1, 40)), *edge)
    length = ribbon.length_at(-inner * (ribbon.half + width), start, end)
    wall = evenly_spaced(0.24, 0.76, round(0.52 * length / 5.2))
    tyres = (Circle(rim(at, width + 1), 1.8, theme.concrete, theme.asphalt, 1.7) for at in wall)
    return Figure((Polygon(trap, theme.gravel), *tyres))


@lru_cache(maxsize=64)
def _direction(face: Face, theme: Theme) -> Figure:
    cells = face.cells[1]
    x, y = _ribbon(face).point((cells // 2 + 0.5) / cells)
    colour = blend(theme.asphalt, theme.paper, 0.55)
    return Figure(tuple(road_chevron((x + shift, y), 0, 8, colour, theme) for shift in (-3, 3)))
