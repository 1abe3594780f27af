"""The tones and small marks that keep open ground from being one flat colour."""

from collections.abc import Callable
from functools import lru_cache
from random import Random

import numpy as np

from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.light import toned, translucent
from trackforge.drawing.scenery.palette import AMBER, WHITE, Palette
from trackforge.drawing.scenery.plot import Level, Plot
from trackforge.drawing.scenery.sketch import Sketcher, circle, heading
from trackforge.drawing.scenery.terrain import Terrain
from trackforge.drawing.shapes import Figure
from trackforge.geometry.polyline import ComplexPoints

Texture = Callable[[Sketcher, Random], None]
"""It draws a round patch of marks, which thin out towards its edge."""

_PATCH_RADIUS = 52
_VARIANTS = 3


def mottle(terrain: Terrain, dark: str, light: str, strength: float = 0.085) -> None:
    """Paints soft patches of a darker and a lighter tone, in several faint steps."""
    field = terrain.noise("mottle", (380, 0.8), (120, 0.42), (42, 0.2))
    for side, colour in (field, dark), (-field, light):
        for value in 0.25, 0.9:
            terrain.fill(Level.PATCHES, 0, side, value, translucent(colour, strength))


def spread(
    plot: Plot, level: Level, texture: Texture, places: ComplexPoints, degrees: float | None = None
) -> None:
    """Stamps a texture at each place, at any angle unless one is given."""
    for at in places:
        figure = _patch(texture, plot.palette, plot.random.randrange(_VARIANTS))
        plot.stamp(level, figure, at, plot.random.uniform(0, 360) if degrees is None else degrees)


def grass(sketch: Sketcher, random: Random) -> None:
    ground = sketch.palette.ground
    for tone in -0.45, 0.6:
        blotches = (_blotch(random, at, random.uniform(2, 7)) for at in _scatter(random, 16))
        sketch.patches(blotches, translucent(toned(ground, tone), 0.06))
    tuft = np.array([-0.5, 0.5, 1.1 + 1.4j, 0.3 + 0.6j, 1.9j, -0.3 + 0.6j, -1.1 + 1.3j])
    for colour, opacity in (sketch.palette.foliage[0], 0.5), (toned(ground, 0.55), 0.5):
        tufts = (at + tuft * random.uniform(0.8, 1.4) for at in _scatter(random, 34, clumps=9))
        sketch.patches(tufts, translucent(colour, opacity))


def flowers(sketch: Sketcher, random: Random) -> None:
    for colour in WHITE, AMBER:
        heads = (0.6 * at + 0.5 * circle(5) for at in _scatter(random, 40, clumps=4))
        sketch.patches(heads, translucent(colour, 0.85))


def grit(sketch: Sketcher, random: Random) -> None:
    stone = sketch.palette.stone
    blotches = (_blotch(random, at, random.uniform(2, 7)) for at in _scatter(random, 16))
    sketch.patches(blotches, translucent(stone, 0.07))
    for colour in toned(stone, -0.2), WHITE:
        places = _scatter(random, 60, clumps=10)
        stones = (at + random.uniform(0.25, 0.7) * circle(5) for at in places)
        sketch.patches(stones, translucent(colour, 0.36))


def ripples(sketch: Sketcher, random: Random) -> None:
    """Draws the small ridges that wind leaves in sand."""
    marks = [
        at + 1.7j * row + random.uniform(-2, 2) + _wavelet(random.uniform(7, 15))
        for at in _scatter(random, 9)
        for row in range(random.randint(3, 6))
    ]
    sketch.patches(marks, translucent(sketch.palette.stone, 0.22))


def glints(sketch: Sketcher, random: Random) -> None:
    for colour, opacity in (WHITE, 0.34), (toned(sketch.palette.water[-1], -0.3), 0.16):
        places = 0.7 * _scatter(random, 14, clumps=5)
        marks = (at + _wavelet(random.uniform(3, 9)) for at in places)
        sketch.patches(marks, translucent(colour, opacity))


def waves(sketch: Sketcher, random: Random) -> None:
    """Draws a few long crests, each with a dark trough before it. Some have broken."""
    along = np.linspace(-1, 1, 13)
    crests = [
        at + random.uniform(10, 22) * along + 2j * along**2 + 0.7j * np.sin(7 * along + at.real)
        for at in 0.7 * _scatter(random, 4)
    ]
    trough, water = toned(sketch.palette.water[-1], -0.4), sketch.palette.water[1]
    for some, reach, colour in (
        (crests, -3.6, translucent(trough, 0.17)),
        (crests, 3.6, translucent(water, 0.2)),
        (crests, 1.3, translucent(water, 0.35)),
        (crests[:1], 0.9, translucent(WHITE, 0.8)),
    ):
        bands = (np.append(each, (each + 1j * reach * (1 - along**2))[::-1]) for each in some)
        sketch.patches(bands, colour)


def coral(sketch: Sketcher, random: Random) -> None:
    water, heads = sketch.palette.water, 0.36 * _scatter(random, 30, clumps=5)
    sketch.patches((_blotch(random, at, 5) for at in heads[::2]), translucent(water[0], 0.2))
    for some, colour, largest in (
        (heads, toned(water[-1], -0.35), 2.8),
        (heads[::2] + sketch.light, water[0], 1.3),
    ):
        blotches = (_blotch(random, at, largest * random.uniform(0.4, 1)) for at in some)
        sketch.patches(blotches, translucent(colour, 0.3))


@lru_cache(maxsize=256)
def _patch(texture: Texture, palette: Palette, variant: int) -> Figure:
    sketch = Sketcher(palette)
    texture(sketch, chance("texture", variant))
    return sketch.figure()


def _scatter(random: Random, count: int, clumps: int = 0) -> ComplexPoints:
    if clumps:
        centres = list(0.85 * _scatter(random, clumps))
        return np.array([random.choice(centres) + 0.2 * at for at in _scatter(random, count)])
    ways = np.array([heading(random.uniform(0, 360)) for _ in range(count)])
    return np.asarray(_PATCH_RADIUS * ways * [random.random() ** 0.55 for _ in ways])


def _blotch(random: Random, at: complex, radius: float) -> ComplexPoints:
    ring = circle(12)
    lumps = 1 + 0.25 * (ring**2 * heading(random.uniform(0, 360))).real
    lumps += 0.15 * (ring**3 * heading(random.uniform(0, 360))).real
    return np.asarray(at + radius * ring * lumps)


def _wavelet(length: float) -> ComplexPoints:
    along = np.array([-0.5, -0.25, 0, 0.25, 0.5, 0.25, 0, -0.25])
    lift = np.array([0, 0.25, 0.1, -0.25, 0, 0.1, 0.65, 0.65])
    return np.asarray(length * along + 1j * lift)
