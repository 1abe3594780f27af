"""The open sea, and the piers, lights and boats along its shore."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from math import ceil
from typing import NamedTuple

import numpy as np
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery import buildings, textures, water
from trackforge.drawing.scenery.kinds import footprint
from trackforge.drawing.scenery.light import SHADOW, toned, translucent
from trackforge.drawing.scenery.palette import AMBER, SCARLET, WHITE, Palette
from trackforge.drawing.scenery.plants import leafy
from trackforge.drawing.scenery.plot import Level, Plot, inside
from trackforge.drawing.scenery.sketch import (
    circle,
    degrees_of,
    heading,
    line_of,
    oblong,
    polygon_of,
)
from trackforge.drawing.scenery.surroundings import OVERHANG
from trackforge.drawing.scenery.terrain import Terrain, tapered
from trackforge.drawing.theme import blend
from trackforge.geometry.polyline import ComplexPoints, Floats
from trackforge.track.artwork import SceneryKind

_DEPTHS = 0, 4, 8, 12, 17, 22, 28, 35, 43, 53, 66, 84, 110
"""How far from the shore each tone of the water begins."""
WALL_FOOT = 7
"""Nothing that stands in the sea comes nearer to the shoreline, where a wall or a street runs."""
_SEA_ROOM = 14
"""The least gap between two boats under way."""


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
    """Paints water that darkens with its depth, with glints and waves."""
    bed = depth + terrain.noise("bed", (190, 0.16), (64, 0.06)) * depth.clip(0, 70)
    tones, least = _tones(plot.palette), bed.min()
    for order, (start, end) in enumerate(pairwise((*_DEPTHS, np.inf))):
        if least <= end:
            terrain.fill(Level.WATER, order, bed, start, tones[order])
    spots = plot.spots(58)
    deep, breeze = terrain.at(depth, spots), plot.noise("breeze", spots, 380)
    textures.spread(plot, Level.SURF, textures.glints, spots[(deep > 40) & (breeze < 0)], 0)
    textures.spread(plot, Level.SURF, textures.waves, spots[(deep > 62) & (breeze > -0.6)], -12)


@cache
def _tones(palette: Palette) -> list[str]:
    """Returns a tone for each depth, in steps through the palette that are too fine to show."""
    steps = np.linspace(0, len(palette.water) - 1, len(_DEPTHS)).tolist()
    return [blend(palette.water[int(at)], palette.water[ceil(at)], at % 1) for at in steps]


def reefs(plot: Plot, terrain: Terrain, depth: Floats) -> None:
    """Draws banks of coral, which show through the shallows here and there."""
    spots = plot.spots(24)
    spots = spots[np.abs(terrain.at(depth, spots) - 38) < 14]
    textures.spread(plot, Level.SURF, textures.coral, spots[plot.noise("reefs", spots, 330) > 0.6])


def _from_the_middle(shore: Shore) -> list[tuple[complex, complex]]:
    """Returns some of a shore's points, each with its seaward direction, the middle one first."""
    places = sorted(range(0, len(shore.points), 4), key=lambda at: abs(2 * at - len(shore.points)))
    return [(shore.points[at], shore.seaward[at]) for at in places]


def _landfall(plot: Plot, start: complex, seaward: complex, reach: float) -> complex:
    """Returns the point that lies so far inland of a start, or the foot of the wall before it."""
    assert plot.tract.shoreline
    steps = start - seaward * np.linspace(0, reach, 40)
    is_outside = plot.tract.shoreline.offshore(steps[1:]) > WALL_FOOT
    return complex(steps[is_outside.cumprod().sum()])


def marina(plot: Plot, shore: Shore, sea: BaseGeometry, ashore: float = 8) -> None:
    """Builds the longest pier that fits, from so far ashore, and moors yachts along its sides."""
    for length in 82, 60, 40:
        for at, way in _from_the_middle(shore):
            if sea.contains(polygon_of(at + oblong(length / 2 + 14, length - 12, 84) * way)):
                root = _landfall(plot, at, way, ashore) - way
                plot.reserve(water.pier(plot.on(Level.BUILT), root, at + length * way))
                for along in range(16, length, 11):
                    for side in plot.random.choice([(1j, -1j)] * 4 + [(1j,), (-1j,)]):
                        scale = plot.random.uniform(0.5, 0.65) + along / 520
                        berth = at + (along + side * (5 + 17.5 * scale)) * way
                        plot.place(
                            SceneryKind.YACHT, berth, degrees_of(side * way), scale, within=sea
                        )
                _breakwater(plot, at, way, length, sea)
                return


def _breakwater(plot: Plot, at: complex, way: complex, length: float, sea: BaseGeometry) -> None:
    """Shelters a pier with an arm of stone that ends in a light, on a side that has room."""
    bend = 30 * np.exp(0.5j * np.linspace(np.pi, 0, 7))
    arm = np.array([*(length - 6 + 24j + bend), length + 24 - 22j])
    for afloat in at + way * arm, at + way * arm.conj():
        course = np.append(_landfall(plot, afloat[0], way, length + 10), afloat)
        if sea.buffer(OVERHANG, 1).contains(line_of(course)) and plot.is_free(line_of(course[1:])):
            sketch, stone = plot.on(Level.BUILT), plot.palette.stone
            plot.on(Level.SURF).line(course, translucent(WHITE, 0.35), 15, round_caps=True)
            sketch.line(course + sketch.throw(4), SHADOW, 10, round_caps=True)
            sketch.line(course, toned(stone, -0.25), 8, round_caps=True)
            sketch.line(course, stone, 11.5, (3.1, 1.2, 2, 0.9, 3.8, 1.4))
            sketch.line(course, toned(stone, 0.6), 5.5, round_caps=True)
            sketch.disc(course[-1], 8, toned(stone, 0.6), toned(stone, -0.25), 1)
            buildings.dome(sketch, course[-1], 4, SCARLET)
            plot.reserve(line_of(course).buffer(8, quad_segs=2))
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
        end = at + 52 * way
        if sea.contains(polygon_of(end + 31 * circle(8))) and plot.place(
            SceneryKind.LIGHTHOUSE, end, scale=1.5
        ):
            edge = [at + (x + 6.5j * side) * way for x in range(5, 34, 5) for side in (1, -1)]
            sketch = plot.on(Level.BUILT)
            for boulder in *edge, *(end + 21 * circle(19)):
                plot.on(Level.SURF).polygon(leafy(random, boulder, 6.5), translucent(WHITE, 0.3))
                plot.put(SceneryKind.ROCK, boulder, 0, random.uniform(0.55, 0.8))
            sketch.line([_landfall(plot, at, way, 8) - way, end], stone, 6)
            plot.reserve(line_of([at, end]).buffer(12))
            return


def boats(plot: Plot, open_sea: BaseGeometry) -> None:
    """Sails a regatta round its buoys in a few parcels, and a boat or two in some others."""
    random, course = plot.random, plot.random.gauss(20, 25)
    count = plot.use([[6, 1], [1], [0], [2], [0], [1], [0]])
    if not count:
        return
    is_regatta, spots = count > 2, plot.spots(52, 0.22)
    # The next parcel keeps the other half of the gap.
    open_sea = open_sea.buffer(-_SEA_ROOM / 2, quad_segs=1)
    spots = spots[inside(open_sea, spots)]
    spots = spots[np.abs(spots - plot.parcel.middle).argsort()] if is_regatta else spots
    for at in spots[:count]:
        afloat = len(plot.objects)
        if is_regatta:
            scale = random.uniform(1.1, 1.3)
            plot.place(
                SceneryKind.SAILING_BOAT, at, random.gauss(course, 7), scale, within=open_sea
            )
        else:
            _cruise(plot, at, random.uniform(0, 360), open_sea)
        for boat in plot.objects[afloat:]:
            plot.reserve(footprint(boat, plot.landscape).buffer(_SEA_ROOM, quad_segs=2))
    for at in spots[count : count + 2 * is_regatta]:
        plot.on(Level.BUILT).disc(at, 2, AMBER, translucent(WHITE, 0.5), 1.6)


def _cruise(plot: Plot, at: complex, degrees: float, open_sea: BaseGeometry) -> None:
    """Draws a motor yacht with a long curved wake, or a sailing boat if that has no room."""
    along, way = np.linspace(0, 1, 12), heading(degrees)
    track = at + way * (14 - 100 * along + plot.random.uniform(-22, 22) * 1j * along**2)
    wake = line_of(track)
    if plot.random.random() < 0.3 or not (open_sea.contains(wake) and plot.is_free(wake)):
        plot.place(SceneryKind.SAILING_BOAT, at, degrees, 1.5, within=open_sea)
    elif plot.place(SceneryKind.YACHT, at, degrees, 1.3, 2 * plot.random.randrange(3), open_sea):
        plot.reserve(wake.buffer(_SEA_ROOM, quad_segs=1))
        for spread, width, opacity in (20, 4, 0.5), (3, 7, 0.22):
            for side in 1j * way, -1j * way:
                edge = track + side * spread * along**0.6
                foam = tapered(edge, -side * width * along**0.4 * (1 - along))
                plot.on(Level.SURF).patches(foam, translucent(WHITE, opacity))
