"""What people put up for a day out or a holiday."""

import numpy as np

from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.circuit.people import paint_people
from trackforge.drawing.scenery.light import SHADOW, toned, translucent
from trackforge.drawing.scenery.palette import ACCENTS, CANVAS, CLAY, GLASS, POOL, TIMBER, WHITE
from trackforge.drawing.scenery.roofs import faceted
from trackforge.drawing.scenery.sketch import Points, Sketcher, circle, heading, mirrored, oblong

_GOAL_AREAS = (46.5, (17, 40)), (52, (6, 18)), (56.2, (2.4, 9))


def tent(sketch: Sketcher, variant: int) -> None:
    """Draws a dome tent or, for every other variant, a ridge tent."""
    colour = toned(ACCENTS[variant // 2], 0.08)
    foot = oblong(0, 13, 9) if variant % 2 else oblong(0, 11, 11, 2.6)
    sketch.strokes([(0j, corner) for corner in oblong(0, 15, 12.5)], translucent(WHITE, 0.7), 0.2)
    sketch.shadow(foot, 4)
    faceted(sketch, foot, oblong(0, 10, 0.1) if variant % 2 else 0.05 * foot, colour)


def nomad_tent(sketch: Sketcher, variant: int) -> None:
    """Draws cloth stretched over poles, with a rug before it."""
    colour = (CANVAS, toned(TIMBER, -0.45), WHITE)[variant % 3]
    sketch.polygon(oblong(-10j, 11, 7), toned(ACCENTS[variant], -0.1), CANVAS, 0.5)
    sketch.strokes([(0j, peg) for peg in oblong(0, 32, 21)], toned(TIMBER, -0.3), 0.25)
    foot = mirrored([13, 13.8 + 8.6j, 5 + 7.4j, -5 + 7.4j, -13.8 + 8.6j, -13])
    sketch.shadow(foot, 6)
    faceted(sketch, foot, foot.real.clip(-5, 5) + 0.01j * foot.imag, colour)
    for y in -5j, 5j:
        sketch.line([y - 13, y + 13], translucent(ACCENTS[0], 0.6), 0.9)


def parasol(sketch: Sketcher, variant: int) -> None:
    rim = 4.5 * circle(8)
    sketch.polygon(rim + sketch.throw(4), SHADOW)
    for panel in range(8):
        colour = WHITE if panel % 2 else ACCENTS[variant]
        sketch.polygon([0, rim[panel - 1], rim[panel]], sketch.tone(colour, rim[panel]))


def fountain(sketch: Sketcher, _variant: int) -> None:
    stone = toned(sketch.palette.stone, 0.55)
    sketch.shadow(11 * circle(24), 2)
    sketch.disc(0, 11, stone)
    sketch.disc(0, 9.4, toned(POOL, -0.3))
    sketch.disc(sketch.throw(0.7), 8.9, toned(POOL, -0.08))
    sketch.disc(0, 6.4, None, translucent(WHITE, 0.45), 0.5)
    sketch.shadow(3.4 * circle(12), 3)
    sketch.disc(0, 3.4, POOL, stone, 0.9)
    sketch.strokes([(1.2 * way, 6 * way) for way in circle(10)], translucent(WHITE, 0.75), 0.4)
    sketch.disc(0, 1.2, WHITE)


def swimming_pool(sketch: Sketcher, variant: int) -> None:
    radius = 0.6 + 3.6 * variant
    sketch.box(0, 28, 20, toned(sketch.palette.path, 0.45), 1)
    sketch.polygon(oblong(2.5j, 22, 10.5, radius), toned(POOL, -0.22), WHITE, 0.8)
    sketch.box(2.5j + sketch.throw(0.6), 20.6, 9.1, POOL, radius)
    sketch.line([-6 + 3j, -3 + 4j, 2j, 3 + 3j, 6 + 1.6j], translucent(WHITE, 0.4), 0.4)
    loungers = [oblong(x - 6.6j, 2, 4.6) for x in (-9, -5.4, 1, 4.6)]
    sketch.shadows((each, 1) for each in loungers)
    sketch.patches(loungers, ACCENTS[1 + variant])


def tennis_court(sketch: Sketcher, variant: int) -> None:
    surround = toned(sketch.palette.foliage[1], 0.18)
    sketch.polygon(oblong(0, 56, 30), surround, toned(surround, -0.35), 0.5)
    sketch.polygon(oblong(0, 44, 20), (CLAY, toned(surround, 0.18))[variant], WHITE, 0.4)
    sketch.patches([oblong(0, 44, 15), oblong(0, 24, 15)], None, WHITE, 0.35)
    sketch.line([-12, 12], WHITE, 0.35)
    sketch.shadow(oblong(0, 0.3, 23), 2.5)
    sketch.line([-11.5j, 11.5j], GLASS, 0.5)
    people(sketch, [-19 + 4j, 15 - 3j], variant)


def football_pitch(sketch: Sketcher, variant: int) -> None:
    random, turf = chance("football", variant), toned(sketch.palette.foliage[2], 0.06)
    sketch.polygon(oblong(0, 120, 76, 2), turf, toned(turf, -0.3), 0.6)
    sketch.line([-55, 55], toned(turf, 0.1), 68, (10, 10))
    boxes = [oblong(side * x, *size) for side in (1, -1) for x, size in _GOAL_AREAS]
    sketch.patches([oblong(0, 110, 68), *boxes, 9 * circle(24)], None, WHITE, 0.5)
    sketch.line([-34j, 34j], WHITE, 0.5)
    players = [complex(random.gauss(8, 20), random.gauss(0, 14)) for _ in range(16)]
    people(sketch, [at for at in players if abs(at.real) < 52 and abs(at.imag) < 32], variant)


def people(sketch: Sketcher, places: Points, seed: int) -> None:
    """Draws a person at each place, each dressed and turned by chance."""
    random, count = chance("people", seed), len(places)
    facing = np.array([heading(random.uniform(0, 360)) for _ in places])
    shirts = random.choices(random.sample((WHITE, *ACCENTS), 4), k=count)
    paint_people(sketch, np.array(places), facing, shirts, [toned(TIMBER, -0.5)] * count)
