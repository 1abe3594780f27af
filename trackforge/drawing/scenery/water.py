"""Lakes and ponds, and the piers that stand in any water."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery import textures
from trackforge.drawing.scenery.chance import drift
from trackforge.drawing.scenery.light import SHADOW, toned, translucent
from trackforge.drawing.scenery.palette import TIMBER, WHITE
from trackforge.drawing.scenery.plot import Clearing, Level, Plot, inside
from trackforge.drawing.scenery.sketch import (
    Sketcher,
    circle,
    degrees_of,
    heading,
    oblong,
    points_in,
    polygon_of,
)
from trackforge.geometry.polyline import ComplexPoints
from trackforge.track.artwork import SceneryKind

_SPOKES = 108


def blob_in(
    plot: Plot, clearing: Clearing, share: float = 1, spokes: int = _SPOKES
) -> ComplexPoints:
    """Returns a smooth, uneven outline about a clearing's centre, which follows its shape."""
    ways, steps = circle(spokes), np.arange(0, 3 * clearing.radius, 2)
    within = inside(clearing.area, clearing.centre + ways[:, None] * steps)
    room = 2.0 * (within.cumprod(axis=1).sum(axis=1) - 1).clip(1)
    window = range(-spokes // 18, spokes // 18 + 1)
    least = np.min([np.roll(room, shift) for shift in window], axis=0)
    smooth = np.mean([np.roll(least, shift) for shift in window], axis=0)
    bays = sum(
        depth * (1 + (ways**count * heading(plot.random.uniform(0, 360))).real)
        for count, depth in ((2, 0.06), (3, 0.1), (4, 0.045), (7, 0.014))
    )
    return np.asarray(clearing.centre + ways * smooth * share * (1 - bays))


def pond(plot: Plot, shore: ComplexPoints, depths: int = 4) -> shapely.Polygon:
    """Draws still water that deepens from its bank, and returns its surface."""
    palette, sketch, surface = plot.palette, plot.on(Level.WATER), polygon_of(shore)
    plot.on(Level.SHORE).region(surface.buffer(7), translucent(palette.foliage[0], 0.22))
    plot.on(Level.SHORE).region(surface.buffer(2.6), palette.sand)
    sketch.region(surface, palette.water[0], translucent(WHITE, 0.5), 0.5)
    for depth, colour in zip((3, 8, 16, 27)[:depths], palette.water[1:], strict=False):
        bed = shore + 0.2 * depth * drift(plot.parcel.seed, f"bed {depth}", shore, 110)
        rounding = 3 + 0.4 * depth
        band = polygon_of(bed).buffer(-depth - rounding).buffer(rounding)
        sketch.region(band.intersection(surface).simplify(0.05), colour)
    middle = surface.centroid
    if surface.exterior.distance(middle) > 36:
        textures.spread(plot, Level.SURF, textures.glints, points_in(middle), 0)
    return surface


def lake(plot: Plot, clearing: Clearing) -> None:
    """Draws a lake with reeds, water lilies, a jetty and a few boats."""
    shore, random = blob_in(plot, clearing), plot.random
    surface = pond(plot, shore)
    landing = random.randrange(_SPOKES)
    for bay in 22, 50, 78:
        reeds(plot, np.roll(shore, -landing - bay)[: random.randint(6, 12)], clearing.centre)
    if clearing.radius > 66:
        _island(plot, (2 * clearing.centre + shore[landing - _SPOKES // 2]) / 3)
    if clearing.radius > 40:
        way = (clearing.centre - shore[landing]) / abs(clearing.centre - shore[landing])
        plot.reserve(
            pier(plot.on(Level.BUILT), shore[landing] - 5 * way, shore[landing] + 18 * way)
        )
        plot.place(SceneryKind.ROWING_BOAT, shore[landing] + (12 + 7j) * way, degrees_of(way))
        for _ in range(2):
            at = clearing.centre + (random.choice(list(shore)) - clearing.centre) * 0.45
            plot.place(SceneryKind.ROWING_BOAT, at, random.uniform(0, 360), 0.9, within=surface)
    plot.reserve(surface.buffer(1, quad_segs=1))


def pier(sketch: Sketcher, start: complex, end: complex, width: float = 5) -> BaseGeometry:
    """Draws a walkway of planks, and returns its outline."""
    deck = (start + end) / 2 + oblong(0, abs(end - start), width) * (end - start) / abs(end - start)
    sketch.polygon(deck + sketch.throw(2.5), SHADOW)
    sketch.polygon(deck, toned(TIMBER, 0.3))
    sketch.line([start, end], toned(TIMBER, -0.05), width, (0.25, 1.3))
    return polygon_of(deck)


def _island(plot: Plot, at: complex) -> None:
    land = polygon_of(blob_in(plot, Clearing(polygon_of(at + oblong(0, 46, 32, 15)), at, 16)))
    sketch, palette = plot.on(Level.WATER), plot.palette
    for reach, colour in zip((12, 7, 4, 1.8), (*palette.water[2::-1], palette.sand), strict=True):
        sketch.region(land.buffer(reach), colour)
    sketch.region(land, palette.ground)
    for offset, scale in (-4 + 2j, 0.62), (7, 0.45):
        plot.put(SceneryKind.TREE, at + offset, 0, scale)
    plot.reserve(land.buffer(4))


def reeds(plot: Plot, bank: ComplexPoints, centre: complex) -> None:
    random, sketch, green = plot.random, plot.on(Level.SURF), plot.palette.foliage[2]
    roots = [
        at + random.uniform(0, 3.5) * heading(random.uniform(0, 360)) for at in np.repeat(bank, 8)
    ]
    stems = [(at, at + random.uniform(2, 4) * heading(random.uniform(60, 120))) for at in roots]
    sketch.strokes(stems[::2], toned(green, -0.25), 0.45)
    sketch.strokes(stems[1::2], toned(green, 0.25), 0.45)
    raft = bank[0] + 0.2 * (centre - bank[0])
    pads = [raft + random.uniform(1, 6) * heading(random.uniform(0, 360)) for _ in range(7)]
    sketch.patches((at + random.uniform(0.7, 1.3) * circle(7) for at in pads), toned(green, 0.15))
