"""Trees and other plants, seen from above."""

from random import Random

import numpy as np

from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.light import SHADOW, toned, translucent
from trackforge.drawing.scenery.sketch import Sketcher, circle, heading
from trackforge.geometry.polyline import ComplexPoints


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
