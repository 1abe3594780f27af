"""Buildings that stand by themselves. Each faces down the y axis."""

import numpy as np

from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.light import SHADOW, toned
from trackforge.drawing.scenery.palette import (
    ACCENTS,
    ADOBE,
    AMBER,
    CANVAS,
    COPPER,
    GLASS,
    SCARLET,
    SLATE,
    STEEL,
    TIMBER,
    WHITE,
)
from trackforge.drawing.scenery.roofs import (
    GABLE,
    HIP,
    VALLEY,
    block,
    chimney,
    faceted,
    flat_roof,
    pitched_roof,
    skylights,
)
from trackforge.drawing.scenery.sketch import Sketcher, circle, convex_hull, oblong


def house(sketch: Sketcher, variant: int) -> None:
    """Draws a house. Most have a wing, and a terrace in its angle."""
    random, roofs = chance("house", variant), sketch.palette.roofs
    colour, end = roofs[variant % len(roofs)], random.choice((HIP, HIP, GABLE))
    length, width, side = random.uniform(32, 38), random.uniform(18, 21), random.choice((1, -1))
    main = 5j
    wing = side * (length / 2 - 10) + main - 0.5j * width - 5j
    terrace = main - 0.5j * width - 4j - side * 7
    sketch.box(terrace, 19, 9, toned(sketch.palette.path, 0.25))
    winged = variant % 4 > 0
    sketch.shadows([(oblong(main, length, width), 11), *[(oblong(wing, 14, 10), 8)] * winged])
    if random.random() < 0.6:
        awning(sketch.moved(terrace + 1.2j), 11, 5.5, random.choice(ACCENTS))
    pitched_roof(sketch.moved(main), length, width, colour, (end, end))
    if winged:
        pitched_roof(sketch.moved(wing, -90), 10, 14, colour, (VALLEY, end))
    chimney(sketch, main - side * 5 + 3j)
    skylights(sketch, [main + side * 3 + 5j][: variant % 3])


def barn(sketch: Sketcher, variant: int) -> None:
    colour = (toned(SCARLET, -0.22), toned(STEEL, -0.2), toned(TIMBER, -0.15))[variant]
    silo = 20 + 4j
    sketch.shadows([(oblong(-5, 38, 22), 11), (silo + 5.5 * circle(16), 16)])
    pitched_roof(sketch.moved(-5), 38, 22, colour, (GABLE, GABLE))
    for vent in -15, -5, 5:
        block(sketch, vent, 3, 2, STEEL)
    faceted(sketch, silo + 5.5 * circle(16), silo + 0.8 * circle(16), toned(STEEL, 0.2))


def manor(sketch: Sketcher, variant: int) -> None:
    """Draws a country house with two wings round a forecourt."""
    colour = (toned(SLATE, 0.12), sketch.palette.roofs[0])[variant]
    wings = [side * 33 - 9j for side in (1, -1)]
    sketch.shadows([(oblong(10j, 90, 22), 14), *((oblong(at, 18, 18), 12) for at in wings)])
    pitched_roof(sketch.moved(10j), 90, 22, colour)
    for at in wings:
        pitched_roof(sketch.moved(at - 1j, -90), 18, 18, colour, (VALLEY, HIP))
    pitched_roof(sketch.moved(-3.5j, -90), 5, 16, colour, (VALLEY, GABLE))
    for x in -28, -15, 15, 28:
        chimney(sketch, x + 12j)
    skylights(sketch, [x + 3j for x in (-18, -12, 12, 18)])
    dome(sketch, 10j, 5.5, COPPER)


def church(sketch: Sketcher, variant: int) -> None:
    """Draws a nave with transepts, a spire at one end and a dome over the crossing."""
    colour, tower = sketch.palette.roofs[variant], oblong(-27, 15, 15)
    apse = 24 + 9 * circle(12)
    sketch.shadows([(oblong(0, 48, 21), 13), (oblong(10, 17, 42), 12), (tower, 24), (apse, 9)])
    faceted(sketch, apse, 24 + 0.1 * circle(12), colour)
    pitched_roof(sketch, 48, 21, colour, (GABLE, GABLE))
    for side in 1, -1:
        pitched_roof(sketch.moved(10 + 15.75j * side, 90 * side), 10.5, 17, colour, (VALLEY, GABLE))
    dome(sketch, 10, 8, COPPER)
    sketch.shadow(tower, 9)
    sketch.polygon(tower, toned(sketch.palette.stone, 0.5))
    faceted(sketch, oblong(-27, 12, 12), oblong(-27, 0.1, 0.1), COPPER)
    sketch.disc(-27, 0.8, AMBER)


def adobe_house(sketch: Sketcher, variant: int) -> None:
    """Draws flat roofs on two levels. Some have a rug, an awning or a dome."""
    random, colour = chance("adobe", variant), ADOBE[variant % len(ADOBE)]
    side, length, width = random.choice((1, -1)), random.uniform(11, 16), random.uniform(12, 17)
    low = -side * 5 + 1j, 18, random.uniform(15, 21)
    high = side * (14 - length / 2) + 1j * random.uniform(-4, 8), length, width
    if variant % 2:
        awning(sketch.moved(low[0] - 1j * (low[2] / 2 + 2)), 11, 6, random.choice(ACCENTS))
    for (at, length, width), tone in (low, -0.04), (high, 0.16):
        outline = oblong(at, length, width, 1)
        sketch.shadow(outline, 8)
        flat_roof(sketch, outline, oblong(at, length - 2.4, width - 2.4), toned(colour, tone))
    if variant % 3 == 1:
        rug = toned(random.choice(ACCENTS), -0.1)
        sketch.polygon(oblong(-side * 8 + 1j, 4.5, 7), rug, CANVAS, 0.4)
    if variant % 5:
        block(sketch, high[0] + 2j, 4, 3, toned(colour, 0.4))
    else:
        dome(sketch, high[0], 4, WHITE)


def domed_hall(sketch: Sketcher) -> None:
    """Draws a whitewashed hall with a glazed dome and a tower."""
    walls, tower = oblong(0, 32, 26), oblong(-13 + 11j, 8, 8)
    sketch.shadows([(walls, 9), (tower, 26)])
    flat_roof(sketch, walls, oblong(0, 29, 23), ADOBE[1])
    dome(sketch, 2, 8.5, ACCENTS[4])
    sketch.shadow(tower, 10)
    sketch.polygon(tower, WHITE)
    dome(sketch, -13 + 11j, 2.6, AMBER)


def lighthouse(sketch: Sketcher, _variant: int) -> None:
    """Draws a banded tower, which leans a little away from the viewer so that its bands show."""
    sketch.disc(0, 13, toned(sketch.palette.stone, 0.45), toned(sketch.palette.stone, -0.2), 0.9)
    top = sketch.throw(44)
    sketch.polygon(convex_hull(np.append(8 * circle(16), top + 4.6 * circle(16))), SHADOW)
    for band in range(5):
        at, radius, colour = 2j * band, 8.4 - 0.7 * band, (SCARLET, WHITE)[band % 2]
        sketch.disc(at, radius, toned(colour, -0.25))
        sketch.disc(at + 0.7 * sketch.light, radius - 0.7, colour)
    sketch.disc(10j, 5.6, WHITE, GLASS, 0.5)
    sketch.disc(10j, 4, AMBER)
    dome(sketch, 10.5j, 3.1, SCARLET)


def solar_panels(sketch: Sketcher, _variant: int) -> None:
    sketch.shadow(oblong(0, 30, 8), 4)
    sketch.polygon(oblong(0, 30, 8), toned(GLASS, 0.06), STEEL, 0.4)
    sketch.box(2j, 29.6, 3.6, toned(GLASS, 0.16))
    sketch.line([-15, 15], STEEL, 8, (0.2, 2.8))
    sketch.line([-15, 15], STEEL, 0.2)


def dome(sketch: Sketcher, at: complex, radius: float, colour: str) -> None:
    sketch.shadow(at + radius * circle(16), 0.8 * radius)
    for share, tone in (1, -0.3), (0.86, -0.1), (0.66, 0.08), (0.4, 0.3):
        sketch.disc(
            at + 0.7 * (1 - share) * radius * sketch.light, share * radius, toned(colour, tone)
        )
    sketch.disc(at, 0.13 * radius, AMBER)


def awning(sketch: Sketcher, length: float, width: float, colour: str) -> None:
    sketch.shadow(oblong(0, length, width), 2.5)
    sketch.box(0, length, width, WHITE)
    sketch.line([-length / 2, length / 2], colour, width, (1.1, 1.1))
