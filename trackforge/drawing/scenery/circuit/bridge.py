"""A bridge: its embankments with their retaining walls, and its deck with its shadow."""

from functools import lru_cache
from itertools import pairwise, product

import numpy as np
import shapely

from trackforge.drawing.primitives import placed_at, rectangle, rounded_rect
from trackforge.drawing.scenery.circuit.palette import CONCRETE, SURFACES
from trackforge.drawing.scenery.light import SHADOW, TOWARDS_LIGHT, toned
from trackforge.drawing.scenery.palette import PALETTES, SLATE, WHITE
from trackforge.drawing.scenery.sketch import (
    Sketcher,
    convex_hull,
    heading,
    mirrored,
    oblong,
    polygon_of,
)
from trackforge.drawing.shapes import Figure, Line, Placed, Polygon, Shape
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import EDGE_MM, XY
from trackforge.geometry.polyline import ComplexPoints, Floats
from trackforge.geometry.pose import Pose
from trackforge.track.artwork import Landscape
from trackforge.track.ribbon import DECK_HALF_WIDTH, WING_WALL

_NEAR, _FAR = WING_WALL[0], EDGE_MM - WING_WALL[0]
_PIERS = 44.0, EDGE_MM - 44.0
_PARAPET = DECK_HALF_WIDTH - 2
_HEIGHT = 24.0
_ABUTMENT = 39.0
"""How far from the joint an embankment ends, which is behind the lower road's verge."""
_TOE = 86.0
"""How far from the middle of the upper road an embankment spreads."""
_FACETS = 18
_GLOOM, _CAST = "#0a102422", "#0a102458"
"""Shades that show on asphalt."""
_QUARTERS = tuple(product((1, -1), repeat=2))


def draw_deck(entry: Pose, edge: float, below: float, theme: Theme) -> Placed:
    """Draws a bridge's deck, to lie between its two roads. Run-offs can pass its ends.

    `edge` is the offset at which the upper road's asphalt ends, and `below` that at which the
    lower road's lanes do.
    """
    figure = _outline(theme) if theme.outlined else _deck(entry.degrees, edge, below)
    return placed_at(figure, entry)


def draw_ramps(entry: Pose, edge: float, landscape: Landscape) -> Placed:
    """Draws the embankments that carry the upper road to the deck, to lie under any run-off."""
    return placed_at(_ramps(entry.degrees, edge, landscape), entry)


@lru_cache(maxsize=256)
def bridge_ground(entry: Pose) -> shapely.Polygon:
    """Returns the ground that a bridge takes, with its embankments."""
    toes = _toe(_PARAPET + 12) - EDGE_MM / 2
    rim = np.concatenate([_in_quarter(toes, *quarter) for quarter in _QUARTERS])
    hull = convex_hull(rim) + EDGE_MM / 2
    return polygon_of(hull * heading(entry.degrees) + complex(*entry.point.mm))


def _wall(side: int) -> tuple[XY, ...]:
    foot, top = side * (DECK_HALF_WIDTH + WING_WALL[1]), side * _PARAPET
    return (_NEAR, foot), (_PIERS[0], top), (_PIERS[1], top), (_FAR, foot)


@lru_cache(maxsize=8)
def _outline(theme: Theme) -> Figure:
    deck = rectangle(_NEAR, -DECK_HALF_WIDTH, _FAR, DECK_HALF_WIDTH)
    shapes: list[Shape] = [Polygon(deck, theme.concrete)]
    for wall in _wall(1), _wall(-1):
        shapes += Line(wall, theme.ink, 4.6), Line(wall, theme.concrete, 3.4)
        shapes += (
            Polygon(rounded_rect(5.4, 5.4, 1, at), theme.paper, theme.ink, 0.6) for at in wall
        )
    return Figure(tuple(shapes))


def _sketcher(degrees: float) -> Sketcher:
    """Returns a sketch about the middle of a bridge, whose upper road runs along the x axis."""
    sketch = Sketcher(PALETTES[Landscape.PLAIN], TOWARDS_LIGHT / heading(degrees))
    return sketch.moved(EDGE_MM / 2)


def _in_quarter(points: ComplexPoints, end: int, side: int) -> ComplexPoints:
    return np.asarray(end * points.real + 1j * side * points.imag)


def _crest(edge: float) -> float:
    """Returns the offset of the wall along the top of an embankment."""
    return max(edge + 2.5, _PARAPET)


def _toe(crest: float) -> ComplexPoints:
    """Returns the foot of one embankment, from the joint to the end of its retaining wall."""
    turns = np.linspace(0, np.pi / 2, _FACETS + 1)
    return np.asarray(
        _ABUTMENT - (_ABUTMENT - 1) * np.cos(turns) + 1j * (crest + (_TOE - crest) * np.sin(turns))
    )


@lru_cache(maxsize=64)
def _ramps(degrees: float, edge: float, landscape: Landscape) -> Figure:
    sketch, crest, turf = _sketcher(degrees), _crest(edge), SURFACES[landscape].verge
    for end, side in _QUARTERS:
        corners = np.array([_ABUTMENT + 1j * crest, _ABUTMENT + 1j * edge, 1 + 1j * edge])
        top, *verge = _in_quarter(corners - EDGE_MM / 2, end, side).tolist()
        toe = _in_quarter(_toe(crest) - EDGE_MM / 2, end, side)
        sketch.polygon([top, *verge, toe[0]], toned(CONCRETE, -0.15))
        _paint_slope(sketch, top, toe, turf)
        # Each wall rises to the deck, so its shadow is a wedge.
        if side * sketch.light.imag < 0:
            sketch.polygon([toe[0], top, top + sketch.throw(_HEIGHT / 2)], SHADOW)
        if end * sketch.light.real > 0:
            sketch.polygon([toe[-1], top, top + sketch.throw(_HEIGHT)], SHADOW)
        _paint_wall(sketch, np.array([top, toe[-1]]), 3.4)
        _paint_wall(sketch, np.array([top, toe[0]]), 2.8)
    return sketch.figure()


def _paint_slope(sketch: Sketcher, top: complex, toe: ComplexPoints, turf: str) -> None:
    """Paints a quarter of a cone, with a kerb of stones round its foot."""
    sketch.line(toe + sketch.throw(2), SHADOW, 3)
    for one, other in pairwise(toe.tolist()):
        facing = (one + other) / 2 - top
        lit = (facing / abs(facing) / sketch.light).real
        colour = toned(turf, round(0.2 * lit - 0.1, 2))
        sketch.polygon([top, one, other], colour, colour, 0.2)
    sketch.line(toe, toned(CONCRETE, -0.4), 2)
    sketch.line(toe, CONCRETE, 1.3, (2.6, 0.4))


def _paint_wall(sketch: Sketcher, points: ComplexPoints, width: float) -> None:
    sketch.line(points, toned(CONCRETE, -0.5), width)
    sketch.line(points + 0.2 * sketch.light, WHITE, width - 0.9, (7.2, 0.35))


@lru_cache(maxsize=64)
def _deck(degrees: float, edge: float, below: float) -> Figure:
    sketch, span = _sketcher(degrees), EDGE_MM / 2 - _ABUTMENT
    for end, side in _QUARTERS:
        _paint_deck_shadow(sketch, end * np.array([below + 0.7, span]), side)
    parapet = np.array([span + 1j * _crest(edge), span - 7 + 1j * _PARAPET])
    parapet = np.append(parapet, -parapet[::-1].conj())
    sketch.polygon(mirrored(parapet), toned(CONCRETE, -0.15))
    slabs = np.linspace(-span, span, 18)
    sketch.strokes([(x - 36j, x + 36j) for x in slabs], toned(CONCRETE, -0.32), 0.3)
    for side in 1, -1:
        _paint_wall(sketch, _in_quarter(parapet, 1, side), 4)
        rail = np.array([-1, 1]) * (span - 8) + 1j * side * _PARAPET
        sketch.line(rail, SLATE, 0.6)
        sketch.line(rail, SLATE, 1.7, (1.2, 5.87))
        for at in _in_quarter(parapet[[0, -1]], 1, side).tolist():
            _paint_pier(sketch, at)
    return sketch.figure()


def _paint_deck_shadow(sketch: Sketcher, verge: Floats, side: int) -> None:
    """Paints the gloom and the shadow of the deck's edge across a verge. The lanes get none."""
    edge = verge + 1j * side * DECK_HALF_WIDTH
    for depth in 1.5, 3, 4.5, 6.5:
        sketch.polygon([*edge, *(edge[::-1] + 1j * side * depth)], _GLOOM)
    if side * sketch.light.imag < 0:
        drop = 1j * sketch.throw(_HEIGHT).imag + 3j * side
        sketch.polygon([*edge, *(edge[::-1] + drop)], _CAST)


def _paint_pier(sketch: Sketcher, at: complex) -> None:
    corners = oblong(at, 7.4, 7.4)
    sketch.shadow(corners, 7)
    sketch.polygon(corners, None, toned(CONCRETE, -0.5), 0.8)
    for one, other in zip(corners, np.roll(corners, -1), strict=True):
        sketch.polygon([at, one, other], sketch.tone(toned(WHITE, -0.06), one + other - 2 * at))
