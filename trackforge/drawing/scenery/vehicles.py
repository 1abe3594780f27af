"""Vehicles of the land and the air. Each heads along the x axis."""

import numpy as np

from trackforge.drawing.scenery.light import SHADOW, toned, translucent
from trackforge.drawing.scenery.palette import (
    ACCENTS,
    AMBER,
    GLASS,
    PAINTWORK,
    RUBBER,
    SCARLET,
    STEEL,
    WHITE,
)
from trackforge.drawing.scenery.sketch import Sketcher, circle, mirrored, oblong


def car(sketch: Sketcher, variant: int) -> None:
    colour, estate = PAINTWORK[variant % len(PAINTWORK)], variant % 2
    _body(sketch, 16, 7, 2.2, colour)
    sketch.box(-1.2 - 0.8 * estate, 9 + 1.6 * estate, 5.6, GLASS, 1.7)
    sketch.box(-1.6 - 1.1 * estate, 4.8 + 2.6 * estate, 4.9, toned(colour, 0.16), 0.9)


def bus(sketch: Sketcher, variant: int) -> None:
    colour = ACCENTS[variant]
    _body(sketch, 38, 9, 1.6, colour)
    sketch.box(17, 2.4, 7.4, GLASS, 0.8)
    sketch.box(-1, 33, 6.6, WHITE, 1)
    sketch.patches((oblong(x, length, 4) for x, length in ((9, 3), (0, 8), (-11, 3))), STEEL)


def caravan(sketch: Sketcher, variant: int) -> None:
    colour = toned(ACCENTS[variant], 0.15)
    sketch.line([9 + 2j, 13, 9 - 2j], RUBBER, 0.6)
    sketch.shadow(oblong(-1 - 7j, 13, 7), 3.5)
    sketch.box(-1 - 7j, 13, 7, colour)
    sketch.line([-7.5 - 7j, 5.5 - 7j], WHITE, 7, (1, 1.4))
    _body(sketch, 20, 8.6, 2.2, WHITE)
    sketch.patches([oblong(-3, 3, 3), oblong(3, 2, 2)], STEEL)
    sketch.box(8, 1.2, 5.6, GLASS, 0.5)


def tractor(sketch: Sketcher, variant: int) -> None:
    colour = ACCENTS[2 * variant]
    sketch.shadow(oblong(0, 14, 8, 2), 4)
    for side in 1, -1:
        sketch.box(-3.5 + 3.7j * side, 7, 2.4, RUBBER, 0.7)
        sketch.box(4.6 + 2.9j * side, 4, 1.6, RUBBER, 0.5)
    sketch.box(1, 12.5, 4, colour, 1)
    sketch.polygon(oblong(-3, 5, 5, 0.8), WHITE, GLASS, 0.7)


def aeroplane(sketch: Sketcher, variant: int) -> None:
    colour = ACCENTS[variant]
    body = mirrored([16, 14.5 + 1.7j, 8 + 2.5j, 1 + 2.2j, -16 + 0.5j])
    wing = mirrored([9, 8.6 + 19j, 7 + 21j, 4 + 21j, 2.2 + 8j, 2.2])
    tail = mirrored([-11.5, -13 + 7j, -15.8 + 7j, -16])
    sketch.patches((part + sketch.throw(5) for part in (body, wing, tail)), SHADOW)
    sketch.polygon(tail, colour)
    sketch.polygon(body, toned(WHITE, -0.08))
    sketch.box(10, 3.6, 3.6, GLASS, 1.2)
    sketch.polygon(wing, WHITE)
    sketch.patches((oblong(5.9 + 17j * side, 5.4, 2.6) for side in (1, -1)), colour)
    sketch.line([1, -16], colour, 0.9)
    sketch.line([16.2 - 4j, 16.2 + 4j], RUBBER, 0.5)


def balloon(sketch: Sketcher, variant: int) -> None:
    """Draws a hot-air balloon in flight, well clear of its shadow."""
    colours = ((SCARLET, WHITE), (AMBER, ACCENTS[2]), (ACCENTS[4], WHITE))[variant]
    sketch.disc(sketch.throw(36), 15, SHADOW)
    rim = 18 * circle(64) * np.tile((0.965, 0.992, 1, 0.992), 16)
    gores = [[0j, *np.roll(rim, -4 * gore)[:5]] for gore in range(16)]
    for gore, outline in enumerate(gores):
        sketch.polygon(outline, sketch.tone(colours[gore % 2], outline[3]))
    for radius in 13, 9:
        sketch.disc(3 * sketch.light, radius, translucent(WHITE, 0.13))
    sketch.disc(0, 3, colours[0], WHITE, 0.5)


def _body(sketch: Sketcher, length: float, width: float, radius: float, colour: str) -> None:
    outline = oblong(0, length, width, radius)
    sketch.shadow(outline, 0.4 * width)
    sketch.polygon(outline, toned(colour, -0.25))
    sketch.box(0.3 * sketch.light, length - 0.7, width - 0.7, colour, radius - 0.3)
