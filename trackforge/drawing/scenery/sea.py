"""The open sea, and the piers, lights and boats along its shore."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery import textures, water
from trackforge.drawing.scenery.light import toned, translucent
from trackforge.drawing.scenery.palette import WHITE
from trackforge.drawing.scenery.plants import leafy
from trackforge.drawing.scenery.plot import Level, Plot
from trackforge.drawing.scenery.sketch import circle, degrees_of, line_of, oblong, polygon_of
from trackforge.drawing.scenery.terrain import Terrain
from trackforge.geometry.polyline import ComplexPoints, Floats
from trackforge.track.artwork import SceneryKind

_DEPTHS = 0, 5, 12, 22, 36, 54, 76
"""How far from the shore each of the palette's colours of water begins."""


class Shore(NamedTuple):
    """Points along the waterline, and the direction of the sea at each."""

    points: ComplexPoints
    seaward: ComplexPoints


ShoreUse = Callable[[Plot, Shore, BaseGeometry], None]
"""It builds something from a shore out into an area of water."""


def shores(terrain: Terrain, depth: Floats, value: float = 0) -> list[Shore]:
    """Returns the contours at a depth, from the longest down."""
    lines = sorted(terrain.lines(depth, value), key=len, reverse=True)
    return [
        Shore(line, 1j * np.exp(1j * np.angle(np.gradient(line))))
        for line in lines
        if len(line) > 2
    ]


def open_water(plot: Plot, terrain: Terrain, depth: Floats) -> None:
    """Paints water that darkens with its depth, with a slow swell and glints."""
    bed = depth + terrain.noise("bed", (170, 0.13), (64, 0.04)) * depth.clip(0, 50)
    for order, (start, colour) in enumerate(zip(_DEPTHS, plot.palette.water, strict=False)):
        deeper = _DEPTHS[order + 1 : len(plot.palette.water)]
        if not any(bed.min() > each for each in deeper):
            terrain.fill(Level.WATER, order, bed, start, colour)
    swell = np.minimum(terrain.noise("swell", (420, 1), (110, 0.25)), (depth - _DEPTHS[-2]) / 45)
    for value in 0.1, 0.7:
        terrain.fill(Level.WATER, len(_DEPTHS), swell, value, translucent(plot.palette.rim, 0.06))
    spots = plot.spots(58)
    ruffled = (terrain.at(depth, spots) > 40) & (plot.noise("breeze", spots, 380) > -0.2)
    textures.spread(plot, Level.SURF, textures.glints, spots[ruffled], 0)


def _from_the_middle(shore: Shore) -> list[tuple[complex, complex]]:
    """Returns some of a shore's points, each with its seaward direction, the middle one first."""
    places = sorted(range(0, len(shore.points), 4), key=lambda at: abs(2 * at - len(shore.points)))
    return [(shore.points[at], shore.seaward[at]) for at in places]


def marina(plot: Plot, shore: Shore, sea: BaseGeometry) -> None:
    """Builds the longest pier that fits, and moors yachts along both its sides."""
    for length in (104, 78, 52)[plot.random.randrange(2) :]:
        for at, way in _from_the_middle(shore):
            if sea.contains(polygon_of(at + oblong(length / 2 + 12, length - 16, 62) * way)):
                plot.reserve(water.pier(plot.on(Level.BUILT), at - 8 * way, at + length * way))
                for along in range(16, length, 11):
                    for side in plot.random.choice([(1j, -1j)] * 4 + [(1j,), (-1j,)]):
                        scale = plot.random.uniform(0.5, 0.65) + along / 520
                        berth = at + (along + side * (5 + 17.5 * scale)) * way
                        plot.place(
                            SceneryKind.YACHT, berth, degrees_of(side * way), scale, within=sea
                        )
                return


def moorings(plot: Plot, shore: Shore, sea: BaseGeometry) -> None:
    """Moors yachts of all sizes stern to a quay."""
    for at, way in zip(shore.points[::2], shore.seaward[::2], strict=True):
        scale = plot.random.uniform(0.7, 1.5)
        berth = at + (5 + 17.5 * scale) * way
        plot.place(SceneryKind.YACHT, berth, degrees_of(way), scale, within=sea)


def lighthouse(plot: Plot, shore: Shore, sea: BaseGeometry) -> None:
    """Builds a mole of boulders out to sea, with a lighthouse at its end."""
    random, stone = plot.random, toned(plot.palette.stone, 0.45)
    for at, way in _from_the_middle(shore):
        end = at + 44 * way
        if sea.contains(polygon_of(end + 26 * circle(8))) and plot.place(
            SceneryKind.LIGHTHOUSE, end
        ):
            edge = [at + (x + 6.5j * side) * way for x in range(0, 34, 5) for side in (1, -1)]
            sketch = plot.on(Level.BUILT)
            for boulder in *edge, *(end + 14.5 * circle(14)):
                plot.on(Level.SURF).polygon(leafy(random, boulder, 6.5), translucent(WHITE, 0.3))
                plot.put(SceneryKind.ROCK, boulder, 0, random.uniform(0.55, 0.8))
            sketch.line([at - 8 * way, end], stone, 6)
            plot.reserve(line_of([at, end]).buffer(12))
            return


def boats(plot: Plot, open_sea: BaseGeometry) -> None:
    """Sails a regatta in a few parcels, and a lone boat in a few more."""
    random, course = plot.random, plot.random.gauss(20, 25)
    count = plot.use([[6], [0], [1], [0], [0, 1], [0], [0], [1], [0], [0, 1], [0]])
    kind = SceneryKind.YACHT if count == 1 and random.random() < 0.5 else SceneryKind.SAILING_BOAT
    spots = sorted(plot.spots(52, 0.5), key=lambda at: abs(at - plot.parcel.middle))
    for at in spots[:count]:
        scale = random.uniform(0.9, 1.1) if count > 1 else random.uniform(1.2, 1.6)
        plot.place(kind, at, course + random.gauss(0, 7), scale, within=open_sea)
