"""Boulders and the flat-topped hills of a desert."""

from random import Random

import numpy as np

from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.light import SHADOW, shadow_of, toned, translucent
from trackforge.drawing.scenery.roofs import faceted
from trackforge.drawing.scenery.sketch import Sketcher, circle, heading, polygon_of
from trackforge.drawing.theme import blend
from trackforge.geometry.polyline import ComplexPoints


def rock(sketch: Sketcher, variant: int) -> None:
    """Draws a boulder with one or two smaller ones at its foot."""
    random = chance("rock", variant)
    colour = toned(sketch.palette.stone, random.uniform(-0.12, 0.12))
    stones = [(4.6 * heading(random.uniform(0, 360)), random.uniform(1.6, 3)) for _ in range(2)]
    for at, radius in *stones[: 1 + variant % 2], (0j, 5):
        ways = circle(7) * [heading(random.uniform(-16, 16)) for _ in range(7)]
        foot = radius * ways * [random.uniform(0.75, 1.1) for _ in ways]
        top = at + 0.5 * foot + 0.15 * radius * heading(random.uniform(0, 360))
        sketch.shadow(at + foot, 0.7 * radius)
        faceted(sketch, at + foot, top, colour)
        sketch.polygon(top, toned(colour, 0.14))


def mesa(sketch: Sketcher, random: Random, centre: complex, foot: ComplexPoints) -> None:
    """Draws a slope of scree inside an outline, and then cliffs in steps up to a flat top."""
    stone, ground = sketch.palette.stone, sketch.palette.ground
    spokes = foot - centre
    gullies = np.array([random.uniform(0.9, 1.04) for _ in spokes])
    gullies[:: random.randint(5, 7)] -= 0.08
    sketch.polygon(foot, translucent(stone, 0.16))
    rough = np.array([random.uniform(0.9, 0.98) for _ in spokes])
    faceted(
        sketch, centre + spokes * rough, centre + 0.7 * spokes * gullies, blend(ground, stone, 0.45)
    )
    summit = centre + 0.22 * random.choice(list(spokes))
    for at, base, top, tone in (centre, 0.76, 0.66, 0.1), (summit, 0.36, 0.29, 0.24):
        cliff, plateau = (at + share * spokes * gullies for share in (base, top))
        sketch.region(shadow_of(polygon_of(cliff), 16 * base + 4, sketch.light), SHADOW)
        faceted(sketch, cliff, plateau, toned(stone, -0.1))
        sketch.polygon((cliff + plateau) / 2, None, translucent(ground, 0.35), 0.5)
        sketch.polygon(plateau, toned(stone, tone + 0.08), toned(stone, tone + 0.26), 0.6)
        sketch.polygon(at + 0.8 * (plateau - at) * rough, toned(stone, tone + 0.14))
        gullies = np.roll(gullies, 11)
