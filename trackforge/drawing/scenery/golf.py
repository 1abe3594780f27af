"""A hole of a golf course."""

import numpy as np
import shapely

from trackforge.drawing.scenery import countryside, water
from trackforge.drawing.scenery.leisure import people
from trackforge.drawing.scenery.light import SHADOW, toned, translucent
from trackforge.drawing.scenery.palette import SCARLET, WHITE
from trackforge.drawing.scenery.plot import Clearing, Level, Plot
from trackforge.drawing.scenery.sketch import circle, degrees_of, heading, oblong, polygon_of
from trackforge.geometry.polyline import ComplexPoints

RADIUS = 48
"""A hole needs a clearing of this radius."""


def hole(plot: Plot, clearing: Clearing) -> None:
    """Draws a tee, a bent fairway and a green with its bunkers, along the length of a clearing."""
    random, sketch, lawn = plot.random, plot.on(Level.FIELDS), plot.palette.lawn
    spokes = water.blob_in(plot, clearing) - clearing.centre
    longest = int(np.abs(spokes - np.roll(spokes, len(spokes) // 2)).argmax())
    green, tee = 0.72 * spokes[longest], 0.85 * spokes[longest - len(spokes) // 2]
    way, along = (green - tee) / abs(green - tee), np.linspace(0.24, 1, 14)
    dogleg = 0.3j * way * clearing.radius * random.choice((1, -1))
    line = clearing.centre + tee + (green - tee) * along + dogleg * np.sin(np.pi * along)
    widths = 0.27 * min(clearing.radius, 75) * (1 + 0.22 * np.cos(11 * (1 - along)))
    swathes = [polygon_of(at + width * circle(16)) for at, width in zip(line, widths, strict=True)]
    fairway = shapely.union_all(swathes).buffer(12).buffer(-12)
    start = polygon_of(clearing.centre + tee + oblong(0, 16, 10, 3) * way)
    rough = fairway.union(start).buffer(30).buffer(-22).simplify(0.2)
    sketch.region(rough, toned(lawn, -0.13))
    sketch.region(fairway.union(start).simplify(0.1), toned(lawn, 0.18))
    mown = countryside.stripes(fairway.buffer(-2), degrees_of(way) + 55, 9)
    sketch.strokes(mown, translucent(WHITE, 0.11), 4.5)
    flag, size = line[-1], widths[-1]
    sketch.polygon(flag + _kidney(0.75 * size) * way, toned(lawn, 0.34), toned(lawn, -0.1), 1.2)
    for at, turn in (flag, 75), (flag, -110), (line[5], 90):
        side = way * heading(turn + random.uniform(-20, 20))
        bunker = at + side * (1.08 * size + 1j * _kidney(0.36 * size))
        sketch.polygon(bunker, toned(plot.palette.sand, -0.25))
        sketch.polygon(bunker + sketch.throw(1), toned(plot.palette.sand, 0.45))
    sketch.line([flag, flag + sketch.throw(8)], SHADOW, 0.5)
    sketch.polygon(flag + np.array([0, 3.6 + 1.3j, 2.6j]), SCARLET)
    people(sketch, [line[4], line[4] + 5, flag - 6 * way], plot.parcel.row)
    plot.reserve(rough)


def _kidney(radius: float) -> ComplexPoints:
    ring = circle(28)
    return np.asarray(radius * ring * (1 + 0.22 * (ring**2).real + 0.12 * (ring**3).imag))
