"""A coast. The circuit runs on land of changing width, and all the rest is sea."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery import countryside, textures, water
from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.leisure import people
from trackforge.drawing.scenery.light import SHADOW, toned, translucent
from trackforge.drawing.scenery.palette import ACCENTS, PALETTES, WHITE
from trackforge.drawing.scenery.parcels import Lattice
from trackforge.drawing.scenery.plants import ODD_COLOUR, leafy, tree_variant
from trackforge.drawing.scenery.plot import Clearing, LandscapeArt, Level, Plot, Use, rows_in
from trackforge.drawing.scenery.sketch import (
    circle,
    degrees_of,
    heading,
    line_of,
    oblong,
    polygon_of,
)
from trackforge.drawing.scenery.terrain import Terrain, tapered
from trackforge.drawing.theme import blend
from trackforge.geometry.polyline import ComplexPoints, Floats
from trackforge.track.artwork import Landscape, SceneryKind

_NARROWEST, _WIDEST = 8, 170
"""How far the land reaches beyond the obstacles, in mm."""
_DEPTHS = 0, 5, 12, 22, 36, 54, 76
"""How far from the shore each of the palette's colours of water begins."""
_FURTHEST = 300
_BAY_SPACING = 1150
_OLIVE = 4
"""The colour of foliage that olive trees have."""


class _Shore(NamedTuple):
    """Points along the waterline, and the direction of the sea at each."""

    points: ComplexPoints
    seaward: ComplexPoints


def paint(plot: Plot) -> None:
    terrain = Terrain(plot)
    mainland = _mainland(plot, terrain)
    width = _NARROWEST + (_WIDEST - _NARROWEST) * mainland
    coves = terrain.noise("coves", (150, 1), (55, 0.3)) * (1.6 + 6 * mainland)
    depth = terrain.clearance(_FURTHEST) - width + coves
    sandy = 0.5 - 0.5 * np.tanh(2 * (_rockiness(plot, terrain.nodes) - 0.3))
    inland = -depth - 3 - sandy * (13 + 28 * np.sqrt(mainland))
    _ground(plot, terrain, depth, inland)
    _sea(plot, terrain, depth)
    land, sea = terrain.above(inland, 2), terrain.above(depth, 4)
    shores = [_shore(line) for line in terrain.lines(depth, 0) if len(line) > 2]
    for shore in shores:
        _surf(plot, shore)
    feature = plot.use(_SHORE_USES)
    if feature and shores:
        feature(plot, max(shores, key=lambda shore: len(shore.points)), sea)
    beach = terrain.above(np.minimum(-depth - 4, -inland), 0)
    for shore in shores:
        _rocks_and_bathers(plot, shore, beach)
    _boats(plot, terrain.above(depth, 16))
    clearing = next(plot.clearings(3, land), None)
    if clearing and clearing.radius > 26:
        plot.use(_LAND_USES)(plot, clearing)
    _plants(plot, terrain, inland)


def _mainland(plot: Plot, terrain: Terrain) -> Floats:
    """Returns 1 where the land is widest, and 0 where the sea comes up to the barriers.

    The two take turns in broad, bent bands, so that every circuit meets both.
    """
    random = chance(plot.parcel.seed, "mainland")
    across = (terrain.nodes * heading(random.uniform(-40, 40))).real / _BAY_SPACING
    phase = 2 * np.pi * (across + random.random()) + terrain.noise("mainland", (700, 0.5))
    return np.asarray(0.5 + 0.5 * np.tanh(2.6 * (np.sin(phase) - 0.25)))


def _rockiness(plot: Plot, points: ComplexPoints) -> Floats:
    return plot.noise("rocks", points, 420)


def _ground(plot: Plot, terrain: Terrain, depth: Floats, inland: Floats) -> None:
    palette = plot.palette
    if depth.min() > 0:
        return
    terrain.fill(Level.GROUND, 0, -depth, -8, palette.ground)
    spots = plot.spots(62)
    textures.spread(plot, Level.TEXTURE, textures.grass, spots[terrain.at(inland, spots) > -20], 0)
    textures.mottle(terrain, palette.foliage[0], palette.sand, 0.11)
    sand = spots[np.abs(terrain.at(inland, spots) + 20) < 25]
    textures.spread(plot, Level.FIELDS, textures.grit, sand)
    dunes = terrain.noise("dunes", (46, 2)) - inland
    terrain.fill(Level.SHORE, 0, dunes, -6, translucent(palette.sand, 0.45))
    terrain.fill(Level.SHORE, 1, dunes, 0, toned(palette.sand, -0.04))
    terrain.fill(Level.SHORE, 2, dunes, 5, palette.sand)
    terrain.fill(Level.SHORE, 3, depth, -4, blend(palette.sand, palette.stone, 0.35))


def _sea(plot: Plot, terrain: Terrain, depth: Floats) -> None:
    bed = depth + terrain.noise("bed", (170, 0.13), (64, 0.04)) * depth.clip(0, 50)
    for order, (start, colour) in enumerate(zip(_DEPTHS, plot.palette.water, strict=True)):
        is_covered = any(bed.min() > deeper for deeper in _DEPTHS[order + 1 :])
        if not is_covered:
            terrain.fill(Level.WATER, order, bed, start, colour)
    swell = np.minimum(terrain.noise("swell", (260, 1), (90, 0.35)), (depth - _DEPTHS[-2]) / 25)
    for value in 0.1, 0.7:
        terrain.fill(Level.WATER, len(_DEPTHS), swell, value, translucent(plot.palette.rim, 0.07))
    spots = plot.spots(58)
    textures.spread(plot, Level.SURF, textures.glints, spots[terrain.at(depth, spots) > 40], 0)
    for start in 6, 13:
        for line in terrain.lines(depth, start):
            crest = (plot.noise(f"wave {start}", line, 75) + 0.5 - start / 20).clip(0, 1.6)
            foam = tapered(line, _shore(line).seaward * crest)
            plot.on(Level.SURF).patches(foam, translucent(WHITE, 0.85 - start / 40))


def _shore(line: ComplexPoints) -> _Shore:
    return _Shore(line, 1j * np.exp(1j * np.angle(np.gradient(line))))


def _surf(plot: Plot, shore: _Shore) -> None:
    froth = 1.5 + 0.7 * plot.noise("froth", shore.points, 30).clip(-1.5, 2)
    for reach, opacity in (2, 0.3), (0.8, 0.9):
        foam = tapered(shore.points, shore.seaward * froth * reach)
        plot.on(Level.SURF).patches(foam, translucent(WHITE, opacity))


def _rocks_and_bathers(plot: Plot, shore: _Shore, beach: BaseGeometry) -> None:
    random, sketch = plot.random, plot.on(Level.BUILT)
    rocky, busy = _rockiness(plot, shore.points), plot.noise("bathers", shore.points, 260)
    free, bathers, wash = plot.distances_to_taken(shore.points), [], []
    for at, seaward, rock, crowd, room in zip(*shore, rocky, busy, free, strict=True):
        if rock > 0.6 and room > 7:
            out = random.gauss(0, 4 + 3 * rock)
            scale = random.uniform(0.6, 1.5) / (1 + abs(out) / 14)
            if plot.put(SceneryKind.ROCK, at + out * seaward, 0, scale) and out > 0:
                wash.append(leafy(random, at + out * seaward, 7.2 * scale))
        elif rock < 0.3 and crowd > random.uniform(-0.6, 0.8):
            spot = at - random.uniform(9, 26) * seaward
            if plot.place(SceneryKind.PARASOL, spot, random.choice((0, 30)), within=beach):
                towel = spot + oblong(4 + 4.5j, 6, 2.8) * seaward * heading(random.uniform(-20, 20))
                sketch.polygon(towel, toned(random.choice(ACCENTS), 0.2))
                bathers.append(at + random.uniform(-7, 7) * seaward)
    plot.on(Level.SURF).patches(wash, translucent(WHITE, 0.4))
    people(sketch, bathers, plot.parcel.column)


def _from_the_middle(shore: _Shore) -> list[tuple[complex, complex]]:
    """Returns some of a shore's points, each with its seaward direction, the middle one first."""
    places = sorted(range(0, len(shore.points), 4), key=lambda at: abs(2 * at - len(shore.points)))
    return [(shore.points[at], shore.seaward[at]) for at in places]


def _marina(plot: Plot, shore: _Shore, sea: BaseGeometry) -> None:
    """Builds the longest pier that fits, and moors yachts along both its sides."""
    for length in (104, 78, 52)[plot.random.randrange(2) :]:
        for at, way in _from_the_middle(shore):
            if sea.contains(polygon_of(at + oblong(length / 2 + 12, length - 16, 62) * way)):
                plot.reserve(water.pier(plot.on(Level.BUILT), at - 8 * way, at + length * way))
                for along in plot.random.sample(range(14, length, 4), length // 6):
                    for side in 1j, -1j:
                        scale = plot.random.uniform(0.6, 0.7) + along / 380
                        berth = at + (along + side * (5 + 17.5 * scale)) * way
                        plot.place(
                            SceneryKind.YACHT, berth, degrees_of(side * way), scale, within=sea
                        )
                return


def _lighthouse(plot: Plot, shore: _Shore, sea: BaseGeometry) -> None:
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


def _boats(plot: Plot, open_sea: BaseGeometry) -> None:
    for at in plot.spots(70)[:3]:
        kind = plot.random.choice(
            [SceneryKind.SAILING_BOAT] * 3 + [SceneryKind.YACHT, SceneryKind.ROWING_BOAT]
        )
        plot.place(
            kind, at, plot.random.gauss(20, 30), plot.random.uniform(0.9, 1.2), within=open_sea
        )


def _groves(plot: Plot, clearing: Clearing) -> None:
    """Draws a villa among vineyards and rows of olive trees."""
    degrees, sketch, palette = plot.parcel.degrees, plot.on(Level.FIELDS), plot.palette
    plot.place(SceneryKind.HOUSE, clearing.centre, degrees, 1.1, within=clearing.area)
    fields = clearing.area.difference(plot.taken().buffer(5))
    for index, field in enumerate(countryside.strips(fields, degrees, 80)):
        sketch.region(
            field, blend(palette.path, palette.stone, 0.4), toned(palette.stone, -0.1), 0.8
        )
        if index % 2:
            for at in rows_in(clearing._replace(area=field.buffer(-6)), degrees, 15, 15):
                plot.put(
                    SceneryKind.TREE,
                    at,
                    0,
                    plot.random.uniform(0.36, 0.46),
                    tree_variant(plot.random, _OLIVE),
                )
        else:
            vines = countryside.stripes(field.buffer(-3), degrees + 90, 5.5)
            sketch.strokes(vines + sketch.throw(1.6), SHADOW, 2.2)
            sketch.strokes(vines, palette.foliage[0], 2.2)
            for row in vines:
                sketch.line(
                    row + 0.4 * sketch.light, toned(palette.foliage[0], 0.22), 1.5, (0.6, 2.3), True
                )
        plot.reserve(field)


def _plants(plot: Plot, terrain: Terrain, inland: Floats) -> None:
    """Plants palms behind the beach, and pines and scrub further inland."""
    random, spots = plot.random, plot.spots(16)
    spots = spots[terrain.at(inland, spots) > -3]
    heights, thick = terrain.at(inland, spots), plot.noise("pines", spots, 210)
    for at, height, wood, free in zip(
        spots, heights, thick, plot.distances_to_taken(spots), strict=True
    ):
        if free < 4:
            continue
        if height < 14 and random.random() < 0.6:
            plot.put(SceneryKind.PALM, at, 0, random.uniform(0.7, 1.05))
        elif height > 10 and wood > 0 and free > 7:
            variant = tree_variant(random, random.randrange(_OLIVE))
            plot.put(SceneryKind.TREE, at, 0, min(random.uniform(0.6, 1), free / 13), variant)
        elif random.random() < 0.45 + 0.3 * wood:
            colour = ODD_COLOUR if random.random() < 0.05 else random.randrange(ODD_COLOUR)
            plot.put(
                SceneryKind.BUSH, at, 0, random.uniform(0.6, 1.3), tree_variant(random, colour)
            )


_SHORE_USES: list[list[Callable[[Plot, _Shore, BaseGeometry], None] | None]] = [
    [_marina],
    [None],
    [_lighthouse],
    [None],
    [None],
    [_marina, None],
    [None],
    [None],
]
_LAND_USES: list[list[Use]] = [[countryside.village], [countryside.village, _groves]]

ART = LandscapeArt(
    paint,
    Lattice(300, 252, 0, stagger=True),
    reach=_FURTHEST + 70,
    distance=PALETTES[Landscape.COAST].water[-1],
)
