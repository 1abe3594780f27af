"""Trees and other plants, seen from above."""

from random import Random

import numpy as np

from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.light import SHADOW, toned, translucent
from trackforge.drawing.scenery.palette import STRAW
from trackforge.drawing.scenery.sketch import (
    Sketcher,
    circle,
    convex_hull,
    degrees_of,
    heading,
    oblong,
)
from trackforge.geometry.polyline import ComplexPoints

ODD_COLOUR = 5
"""The last colour of foliage is autumn's or a blossom's, and is for few trees."""


def tree_variant(random: Random, colour: int) -> int:
    """Picks a shape of tree or bush in one of the palette's colours of foliage."""
    return colour + (ODD_COLOUR + 1) * random.randrange(4)


def tree(sketch: Sketcher, variant: int) -> None:
    """Draws a broadleaved tree as two tiers of leafy clumps. The variant picks its species."""
    random, foliage = chance("tree", variant), sketch.palette.foliage
    colour = foliage[variant % len(foliage)]
    count = random.randint(6, 8)
    lower = [
        (way * heading(random.uniform(-12, 12)) * random.uniform(8, 10.4), random.uniform(5, 6.8))
        for way in circle(count) * heading(random.uniform(0, 60))
    ]
    upper = [
        (way * random.uniform(3, 4.6) + 1.6 * sketch.light, random.uniform(4.2, 5.6))
        for way in circle(3) * heading(random.uniform(0, 120))
    ]
    crown = [leafy(random, at, radius) for at, radius in lower] + [9 * circle(8)]
    sketch.patches((ring + sketch.throw(9) for ring in crown), SHADOW)
    sketch.patches(crown, toned(colour, -0.34))
    _light_clumps(sketch, random, lower, toned(colour, -0.08))
    shade = (leafy(random, at - 1.1 * sketch.light, radius) for at, radius in upper)
    sketch.patches(shade, translucent(toned(colour, -0.5), 0.45))
    _light_clumps(sketch, random, upper, toned(colour, 0.07))
    flecks = (
        at + radius * (0.45 * sketch.light + 0.4 * heading(random.uniform(0, 360)))
        for at, radius in 2 * upper + [each for each in lower if (each[0] / sketch.light).real > 0]
    )
    sketch.patches((at + random.uniform(0.5, 1) * circle(5) for at in flecks), toned(colour, 0.36))


def conifer(sketch: Sketcher, variant: int) -> None:
    """Draws whorls of branches, each smaller and lighter than the one below."""
    random = chance("conifer", variant)
    colour = toned(sketch.palette.foliage[1], 0.04 - 0.05 * (variant % 3))
    for tier, (radius, count) in enumerate([(12, 15), (9.2, 12), (6.4, 9), (3.5, 6)]):
        ways = circle(2 * count) * heading(random.uniform(0, 360))
        reach = [random.uniform(0.85, 1.05) * share for _ in range(count) for share in (1, 0.74)]
        star = radius * ways * reach
        if not tier:
            tip = [*(0.7 * radius * circle(6) + sketch.throw(6)), sketch.throw(30)]
            sketch.patches([star + sketch.throw(4), convex_hull(np.array(tip))], SHADOW)
        sketch.polygon(star - 0.7 * sketch.light, toned(colour, -0.4 + 0.06 * tier))
        sketch.polygon(star, toned(colour, -0.2 + 0.07 * tier))
        branches = zip(star[::2], star[1::2], np.roll(star[1::2], 1), strict=True)
        lit = [
            (0j, b, tip, a) for tip, a, b in branches if (tip / sketch.light).real > -0.2 * radius
        ]
        sketch.patches(lit, toned(colour, 0.03 + 0.09 * tier))


def bush(sketch: Sketcher, variant: int) -> None:
    random, foliage = chance("bush", variant), sketch.palette.foliage
    colour = foliage[variant % len(foliage)]
    clumps = [
        (way * random.uniform(1.4, 2.4), random.uniform(2.2, 3.2))
        for way in circle(3) * heading(random.uniform(0, 120))
    ]
    rings = [leafy(random, at, radius, 5) for at, radius in clumps]
    sketch.patches((ring + sketch.throw(2.6) for ring in rings), SHADOW)
    sketch.patches(rings, toned(colour, -0.3))
    _light_clumps(sketch, random, clumps, colour)


def palm(sketch: Sketcher, variant: int) -> None:
    """Draws two tiers of feathered fronds, whose shadow falls at the end of the trunk's."""
    random, colour = chance("palm", variant), sketch.palette.foliage[variant % 2]
    tiers = [
        [
            _frond(way * heading(random.uniform(-9, 9)), length * random.uniform(0.85, 1.1), bend)
            for way in circle(count) * heading(random.uniform(0, 60))
            for bend in [random.uniform(-0.3, 0.3)]
        ]
        for count, length in ((8, 13), (5, 9.5))
    ]
    throw = sketch.throw(13)
    trunk = oblong(abs(throw) / 2, abs(throw), 1.4) * throw / abs(throw)
    sketch.patches([trunk, *(0.9 * half + throw for pair in tiers[0] for half in pair)], SHADOW)
    for fronds, tone in zip(tiers, (-0.06, 0.14), strict=True):
        sketch.patches((half for pair in fronds for half in pair), toned(colour, tone - 0.2))
        lit = (max(pair, key=lambda half: (half.mean() / sketch.light).real) for pair in fronds)
        sketch.patches(lit, toned(colour, tone + 0.1))
    sketch.disc(0, 0.9, STRAW)


def cactus(sketch: Sketcher, variant: int) -> None:
    """Draws a saguaro. From above it is its shadow that shows its arms."""
    random, colour = chance("cactus", variant), sketch.palette.foliage[1]
    fall = sketch.moved(0, degrees_of(-sketch.light))
    limbs, tops = [oblong(5.5, 13, 2.2, 1)], [(0j, 1.7)]
    for side in (1, -1)[: 1 + bool(variant % 3)]:
        fork = random.uniform(3.5, 6)
        limbs += oblong(fork + 1.5j * side, 1.4, 3), oblong(fork + 1.8 + 2.7j * side, 5, 1.5, 0.7)
        tops.append((2.7j * side, 1.15))
    fall.patches(limbs, SHADOW)
    fall.line([at for at, _radius in tops], toned(colour, -0.2), 1.2)
    for at, radius in tops:
        fall.disc(at, radius, toned(colour, -0.2))
        fall.disc(at + 0.25 * radius * fall.light, 0.62 * radius, toned(colour, 0.22))


def _frond(way: complex, length: float, bend: float) -> tuple[ComplexPoints, ComplexPoints]:
    """Returns the two halves of a frond, each anticlockwise."""
    along = np.linspace(0, 1, 12)
    rib = length * along * np.exp(1j * bend * along)
    leaflets = length * np.sin(np.pi * along**0.9) * np.tile((0.115, 0.165), 6)
    left, right = (rib + leaflets * (0.5 + 1j * side) for side in (1, -1))
    return way * np.append(rib[::4], left[::-1]), way * np.append(right, rib[8::-4])


def leafy(random: Random, at: complex, radius: float, lobes: int = 6) -> ComplexPoints:
    """Returns a round outline with uneven lobes."""
    swell = np.array([random.uniform(0.86, 1.1) for _ in range(lobes)])[:, None]
    reach = (swell * (0.84, 1, 1.02)).ravel()
    return np.asarray(at + radius * reach * circle(3 * lobes) * heading(random.uniform(0, 360)))


def _light_clumps(
    sketch: Sketcher, random: Random, clumps: list[tuple[complex, float]], colour: str
) -> None:
    """Paints the body of each clump, and then the cap that faces the light."""
    light = sketch.light
    sketch.patches((leafy(random, at + 0.15 * r * light, 0.84 * r) for at, r in clumps), colour)
    caps = (
        leafy(random, at + 0.36 * r * light, r * (0.42 + 0.018 * (at / light).real), 5)
        for at, r in clumps
    )
    sketch.patches(caps, toned(colour, 0.16))
