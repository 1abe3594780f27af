"""Villages, which line a lane wherever slow noise says that people have settled."""

import numpy as np

from trackforge.drawing.scenery import countryside
from trackforge.drawing.scenery.lanes import LANE_WIDTH
from trackforge.drawing.scenery.light import toned
from trackforge.drawing.scenery.plot import Level, Plot, inside
from trackforge.drawing.scenery.sketch import degrees_of, oblong, points_in, polygon_of
from trackforge.track.artwork import SceneryKind


def settle(plot: Plot, threshold: float) -> None:
    """Builds on a parcel's side of its lanes. The higher the threshold, the fewer the villages."""
    for lane in (way for way in plot.tract.ways if way.width == LANE_WIDTH):
        course = points_in(lane.course)
        for line in course, course[::-1]:
            ways = np.exp(1j * np.angle(np.gradient(line)))
            settled = plot.noise("village", line, 1100) - threshold
            chosen = (settled > 0) & inside(plot.outline, line + 25j * ways)
            if chosen.sum() > 30 and plot.parcel.column % 3 == plot.parcel.row % 2 == 0:
                _church(plot, line[chosen][15], ways[chosen][15])
            free_from = 0
            for step in np.flatnonzero(chosen).tolist():
                if step >= free_from and _home(plot, line[step], ways[step]):
                    free_from = step + plot.random.choice((7, 7, 8, 13))


def _church(plot: Plot, at: complex, way: complex) -> None:
    if plot.place(SceneryKind.CHURCH, at + 52j * way, degrees_of(way), 1.3):
        churchyard = polygon_of(at + oblong(43j, 104, 86, 10) * way)
        countryside.yard(plot, churchyard.difference(plot.blocked))
        plot.reserve(churchyard)


def _home(plot: Plot, at: complex, way: complex) -> bool:
    """Draws a house with a path to its door and a hedged garden behind it, if there is room."""
    random, lawn = plot.random, plot.palette.lawn
    house = at + 1j * random.uniform(26, 33) * way
    degrees, scale = degrees_of(way) + random.uniform(-4, 4), random.uniform(0.75, 1)
    if not plot.place(SceneryKind.HOUSE, house, degrees, scale):
        return False
    countryside.yard(plot, polygon_of(at + oblong(14j, 4.5, 26) * way))
    garden = polygon_of(at + oblong(41j, 39 * scale, 66, 2) * way)
    if not plot.blocked.intersects(garden):
        plot.on(Level.FIELDS).region(garden, toned(lawn, 0.06), plot.palette.foliage[0], 1.5)
        kind, size = random.choice(
            [(SceneryKind.SWIMMING_POOL, 0.65), *[(SceneryKind.TREE, 0.5)] * 2]
        )
        plot.put(kind, at + complex(random.uniform(-5, 5), 61) * way, degrees, size)
        plot.reserve(garden)
    return True
