"""Boulders and the flat-topped hills of a desert."""

from random import Random

import numpy as np

from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.light import SHADOW, shadow_of, toned, translucent
from trackforge.drawing.scenery.roofs import faceted
from trackforge.drawing.scenery.sketch import Sketcher, circle, heading, polygon_of
from trackforge.drawing.theme import blend
from trackforge.geometry.polyline import ComplexPoints, Floats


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
    for share in 1.08, 0.98, 0.9:
        scree = spokes * _jagged(random, len(foot), 0.12) * share
        sketch.polygon(centre + scree, translucent(stone, 0.16))
    cliffs = 0.8 * spokes * _jagged(random, len(foot), 0.36)
    apron = 0.5 * (spokes + cliffs) * _jagged(random, len(foot), 0.05)
    faceted(sketch, centre + 1.04 * apron, centre + 0.9 * cliffs, blend(ground, stone, 0.5), 0.5)
    summit = centre + 0.3 * max(cliffs.tolist(), key=abs)
    butte = 0.42 * np.minimum(1, np.abs(cliffs).mean() / np.abs(cliffs)) * cliffs
    butte *= _jagged(random, len(foot), 0.25)
    for at, rim, height, tone in (centre, cliffs, 15, 0.2), (summit, butte, 11, 0.34):
        sketch.region(shadow_of(polygon_of(at + rim), height, sketch.light), SHADOW)
        faceted(sketch, at + rim, at + 0.86 * rim, toned(stone, -0.2))
        sketch.polygon(at + 0.93 * rim, None, translucent(ground, 0.4), 0.5)
        sketch.polygon(at + 0.86 * rim, toned(stone, tone), toned(stone, tone + 0.22), 0.6)
        for share in 0.76, 0.55:
            ledge = at + share * rim * _jagged(random, len(foot), 0.2)
            sketch.polygon(ledge, translucent(toned(stone, tone + 0.25), 0.3))


def _jagged(random: Random, count: int, depth: float) -> Floats:
    """Returns shares of a radius that make buttresses and clefts, no deeper than `depth`."""
    shares: list[float] = []
    while len(shares) < count:
        level = 1 - depth * random.random() ** 1.5
        shares += (level - 0.1 * depth * random.random() for _ in range(random.randint(2, 5)))
    return np.array(shares[:count])
