"""A bridge's deck, with its steel arches, its wing walls and their shadows."""

from functools import lru_cache

import numpy as np

from trackforge.drawing.primitives import placed_at, rectangle, rounded_rect
from trackforge.drawing.scenery.circuit.palette import CONCRETE
from trackforge.drawing.scenery.light import SHADOW, TOWARDS_LIGHT, toned
from trackforge.drawing.scenery.palette import PALETTES, SCARLET, WHITE
from trackforge.drawing.scenery.sketch import Sketcher, heading, oblong
from trackforge.drawing.shapes import Figure, Line, Placed, Polygon, Shape
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import EDGE_MM, XY
from trackforge.geometry.pose import Pose
from trackforge.track.artwork import Landscape
from trackforge.track.ribbon import DECK_HALF_WIDTH, WING_WALL

_NEAR, _FAR = WING_WALL[0], EDGE_MM - WING_WALL[0]
_PIERS = 44.0, EDGE_MM - 44.0
_PARAPET = DECK_HALF_WIDTH - 2
_CLEARANCE, _ARCH_RISE = 13.0, 15.0
_DEEP_SHADOW = "#0a10246b"
"""It has to show on asphalt."""


def draw_deck(entry: Pose, theme: Theme) -> Placed:
    """Draws a bridge's deck, to lie between its two roads. Run-offs can pass its ends."""
    return placed_at(_outline(theme) if theme.outlined else _painted(entry.degrees), entry)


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


@lru_cache(maxsize=16)
def _painted(degrees: float) -> Figure:
    sketch = Sketcher(PALETTES[Landscape.PLAIN], TOWARDS_LIGHT / heading(degrees))
    for side in 1, -1:
        _paint_shadow(sketch, side)
    sketch.box(EDGE_MM / 2, _PIERS[1] - _PIERS[0], 2 * DECK_HALF_WIDTH, toned(CONCRETE, -0.08))
    slabs = np.arange(_PIERS[0], _PIERS[1], 5.75)
    sketch.strokes([(x - 36j, x + 36j) for x in slabs], toned(CONCRETE, -0.25), 0.3)
    for side in 1, -1:
        _paint_arch(sketch, side)
    return sketch.figure()


def _paint_shadow(sketch: Sketcher, side: int) -> None:
    """Paints the shade under one edge and, away from the light, the shape of the arch beyond it."""
    foot, *piers, other_foot = (complex(*at) for at in _wall(side))
    edge = np.linspace(piers[0], piers[1], 17) + 2j * side
    sketch.line(edge[[0, -1]], SHADOW, 3.4)
    if side * sketch.light.imag < 0:
        cast = edge + sketch.throw(_CLEARANCE)
        sketch.polygon([foot, *piers, other_foot, cast[-1], cast[0]], _DEEP_SHADOW)
        arch = cast + sketch.throw(_ARCH_RISE) * (1 - np.linspace(-1, 1, 17) ** 2)
        sketch.line(arch, _DEEP_SHADOW, 1.6)
        sketch.strokes(zip(cast[2:-1:2], arch[2:-1:2], strict=True), _DEEP_SHADOW, 0.6)


def _paint_arch(sketch: Sketcher, side: int) -> None:
    foot, *piers, other_foot = (complex(*at) for at in _wall(side))
    for wing in (foot, piers[0]), (other_foot, piers[1]):
        sketch.line(wing, toned(CONCRETE, -0.4), 3.8)
        sketch.line(np.array(wing) + 0.3 * sketch.light, CONCRETE, 2.8)
    span = np.linspace(piers[0], piers[1], 13, dtype=np.complex128)
    sketch.line(span[[0, -1]], toned(SCARLET, -0.55), 4.2)
    for index, slope in enumerate(np.linspace(-1, 1, 12)):
        tone = toned(SCARLET, round(0.3 * slope * sketch.light.real, 2))
        sketch.line(span[index : index + 2] + 0.25 * sketch.light, tone, 3)
    sketch.line(span[[0, -1]] + 1.1j * np.sign(sketch.light.imag), toned(SCARLET, 0.45), 0.4)
    for pier, size in (*((at, 6.4) for at in piers), (foot, 4.6), (other_foot, 4.6)):
        corners = oblong(pier, size, size)
        sketch.shadow(corners, 2)
        for one, other in zip(corners, np.roll(corners, -1), strict=True):
            sketch.polygon(
                [pier, one, other], sketch.tone(toned(WHITE, -0.06), one + other - 2 * pier)
            )
