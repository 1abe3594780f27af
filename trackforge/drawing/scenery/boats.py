"""Boats. Each heads along the x axis."""

import numpy as np

from trackforge.drawing.scenery.light import SHADOW, toned, translucent
from trackforge.drawing.scenery.palette import ACCENTS, GLASS, POOL, STEEL, TIMBER, WHITE
from trackforge.drawing.scenery.sketch import Sketcher, mirrored, oblong
from trackforge.geometry.polyline import ComplexPoints

_TEAK = toned(TIMBER, 0.36)


def rowing_boat(sketch: Sketcher, variant: int) -> None:
    _hull(sketch, 12, 4.8, (WHITE, *ACCENTS)[variant], TIMBER)
    sketch.strokes([(x - 1.7j, x + 1.7j) for x in (-3.4, 0.4)], _TEAK, 1.1)


def sailing_boat(sketch: Sketcher, variant: int) -> None:
    """Draws a boat under sail, with its wake."""
    wake = translucent(WHITE, 0.4)
    for side in 1, -1:
        sketch.polygon([8 + 2j * side, -8 + 5.6j * side, -26 + 8j * side, -8 + 4j * side], wake)
    sketch.polygon([-11 + 2.4j, -27, -11 - 2.4j], wake)
    _hull(sketch, 24, 7.6, WHITE, _TEAK)
    sketch.box(-1, 8, 3.6, WHITE, 1.2)
    main = np.array([3, 1.6 + 4j, -2.6 + 7.4j, -10 + 8.4j])
    jib = np.array([12, 10.6 + 4j, 7 + 6.8j, 2.4 + 7j])
    sketch.patches([sail + sketch.throw(5) for sail in (main, jib)], SHADOW)
    sketch.polygon(main, WHITE, STEEL, 0.2)
    sketch.polygon(jib, ACCENTS[variant])
    sketch.disc(3, 0.55, GLASS)


def yacht(sketch: Sketcher, variant: int) -> None:
    """Draws a motor yacht or, for every other variant, a yacht with its sails furled."""
    trim = ACCENTS[2 * (variant // 2)]
    if variant % 2:
        _hull(sketch, 34, 9.4, WHITE, _TEAK)
        sketch.polygon(oblong(0, 13, 4.8, 1.8), WHITE, STEEL, 0.3)
        sketch.box(-11, 6, 4, toned(TIMBER, -0.1), 0.8)
        sketch.line([4, 4 + sketch.throw(14)], SHADOW, 0.6)
        sketch.line([4, -10], trim, 1.5)
        sketch.line([16.5, 4, 3 + 4.2j, 3 - 4.2j, 4], toned(STEEL, -0.3), 0.25)
        return
    _hull(sketch, 34, 10.6, WHITE if variant else GLASS, _TEAK)
    sketch.shadow(oblong(-1, 19, 7.6, 3), 2.5)
    sketch.box(-1, 19, 7.6, WHITE, 3)
    sketch.box(0, 13.5, 6.2, GLASS, 2.8)
    sketch.box(-2.8, 13, 5.2, WHITE, 1.8)
    sketch.box(-5.6, 3.6, 3.2, POOL if variant else trim, 0.8)
    sketch.box(-0.4, 1.2, 4, STEEL)


def _hull(sketch: Sketcher, length: float, beam: float, colour: str, deck: str) -> None:
    sketch.polygon(_waterline(length, beam) + sketch.throw(0.3 * beam), SHADOW)
    sketch.polygon(_waterline(length, beam), colour)
    sketch.polygon(_waterline(length - 2.2, beam - 1.4) - 0.3, deck)


def _waterline(length: float, beam: float) -> ComplexPoints:
    along = np.array([0.5, 0.42, 0.3, 0.15, -0.05, -0.3, -0.5])
    across = np.array([0, 0.18, 0.34, 0.45, 0.5, 0.48, 0.39])
    return mirrored(length * along + 1j * beam * across)
