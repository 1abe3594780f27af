"""Formule's road: cells, kerbs, safe-speed signs and direction arrows."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from trackforge.course.formule.course import LANES
from trackforge.drawing.primitives import (
    across,
    along,
    lane_sides,
    placed_at,
    road_chevron,
    road_line,
    road_patch,
    roadside,
)
from trackforge.drawing.shapes import Circle, Figure, Line, Placed, Polygon, Shape, Text
from trackforge.drawing.theme import Theme, blend
from trackforge.geometry import outline as outlines
from trackforge.geometry.point import XY
from trackforge.track.faces import Face, PerLane, Role
from trackforge.track.formule.analysis import FORMULE_LANE_WIDTH
from trackforge.track.ribbon import Ribbon, evenly_spaced, smoothstep, spans
from trackforge.track.segment import Road

CELL_LINE = 0.7
EDGE_LINE = 1.4
KERB_WIDTH = 4.5
_GRAVEL_WIDTH = 24.0


@lru_cache(maxsize=4096)
def draw_road(road: Road, theme: Theme) -> Placed:
    pose = road.entrances[road.way.right]  # faces are drawn as driven to the left
    upright = -pose.degrees if road.safe_speeds else 0
    return placed_at(_face(road.way.face, road.safe_speeds, upright, theme), pose)


@lru_cache(maxsize=4096)
def draw_gravel(road: Road, theme: Theme) -> Placed | None:
    """Draws the verge of a bend, where a car that goes off stands."""
    face = road.way.face
    if theme.outlined or not face.turn or face.shape is outlines.SegmentShape.HALF_SQUARE:
        return None
    return placed_at(_gravel(face.turn, theme), road.entrances[road.way.right])


@lru_cache(maxsize=4096)
def draw_direction(road: Road, forward: bool, theme: Theme) -> Placed | None:
    face = road.way.face
    if face.turn or face.role is not Role.PLAIN:
        return None
    return placed_at(_direction(face.cells[1], theme), road.entrances[not forward])


def _ribbon(turn: int) -> Ribbon:
    return Ribbon.even(turn, LANES * FORMULE_LANE_WIDTH / 2)


@lru_cache(maxsize=1024)
def _face(face: Face, speeds: PerLane | None, upright: float, theme: Theme) -> Figure:
    ribbon = _ribbon(face.turn)
    shapes: list[Shape] = [*_kerbs(ribbon, theme), Polygon(road_patch(ribbon, 0, 1), theme.asphalt)]
    signs: list[Shape] = []
    for lane, cells in enumerate(face.cells):
        left, right = lane_sides(lane, LANES)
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


def _kerbs(ribbon: Ribbon, theme: Theme) -> Iterator[Shape]:
    for side in (1, -1) if ribbon.turn else ():
        yield Polygon(roadside(ribbon, 0, 1, side, -1, KERB_WIDTH), theme.paper)
        stripes = round(ribbon.length_at(side * ribbon.half) / 20)
        # White quarters at both ends make the pattern run on across the joint.
        for start, end in pairwise(evenly_spaced(0, 1, stripes)):
            quarter = (end - start) / 4
            stripe = roadside(ribbon, start + quarter, end - quarter, side, 0, KERB_WIDTH)
            if theme.outlined:
                yield Polygon(stripe, None, theme.seam, 0.2)
            else:
                yield Polygon(stripe, theme.red)
        if theme.outlined:
            yield Line(along(ribbon, 0, 1, side, side * KERB_WIDTH), theme.seam, 0.2, theme.dash)


def _sign(at: XY, speed: int, upright: float, theme: Theme) -> list[Shape]:
    return [
        Circle(at, 7.1, theme.paper, theme.red, theme.weight(1.7)),
        Text(at, str(speed), 6.2, theme.ink, upright, bold=True, fit=10.4),
    ]


@lru_cache(maxsize=16)
def _gravel(turn: int, theme: Theme) -> Figure:
    ribbon = _ribbon(turn)

    def rim(t: float, out: float) -> XY:
        return ribbon.point(t, -ribbon.half - KERB_WIDTH - out * smoothstep(min(t, 1 - t) * 4))

    trap = (*(rim(t, _GRAVEL_WIDTH) for t in evenly_spaced(0, 1, 40)), *along(ribbon, 1, 0, -1))
    wall = evenly_spaced(
        0.24, 0.76, round(0.52 * ribbon.length_at(-ribbon.half - _GRAVEL_WIDTH) / 5.2)
    )
    tyres = (
        Circle(rim(t, _GRAVEL_WIDTH + 1), 1.8, theme.concrete, theme.asphalt, 1.7) for t in wall
    )
    return Figure((Polygon(trap, theme.gravel), *tyres))


@lru_cache(maxsize=64)
def _direction(cells: int, theme: Theme) -> Figure:
    x, y = _ribbon(0).point((cells // 2 + 0.5) / cells)
    colour = blend(theme.asphalt, theme.paper, 0.55)
    return Figure(tuple(road_chevron((x + shift, y), 0, 8, colour, theme) for shift in (-3, 3)))
