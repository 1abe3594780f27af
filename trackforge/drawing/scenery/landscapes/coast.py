"""A coast. The open sea lies on one side of the circuit, and groves and villages on the other."""

from functools import partial

import numpy as np
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery import countryside, golf, lanes, sea, textures, village, water
from trackforge.drawing.scenery.leisure import people
from trackforge.drawing.scenery.light import SHADOW, toned, translucent
from trackforge.drawing.scenery.palette import ACCENTS, WHITE
from trackforge.drawing.scenery.parcels import Lattice
from trackforge.drawing.scenery.plants import ODD_COLOUR, leafy, tree_variant
from trackforge.drawing.scenery.plot import (
    Clearing,
    LandscapeArt,
    Level,
    Plot,
    Use,
    inside,
    rows_in,
)
from trackforge.drawing.scenery.shoreline import ShoreShape
from trackforge.drawing.scenery.sketch import (
    heading,
    oblong,
    polygon_of,
)
from trackforge.drawing.scenery.surroundings import MAX_DISTANCE, Surroundings, Tract
from trackforge.drawing.scenery.terrain import Terrain, tapered
from trackforge.drawing.theme import blend
from trackforge.geometry.polyline import ComplexPoints, Floats
from trackforge.track.artwork import SceneryKind

SHORE = ShoreShape(headland=0, bay_radius=60)
"""It keeps close, or a board that is trimmed to the circuit would show no sea."""

_SEA_WALL = 5
"""The beach begins this far beyond the shoreline, so that it never meets the circuit's gravel."""
_OLIVE = 4
"""The colour of foliage that olive trees have."""


def divide(surroundings: Surroundings) -> list[Tract]:
    shoreline = surroundings.shoreline(SHORE)
    tracts = lanes.parcels_with_lanes(surroundings, shoreline.side(MAX_DISTANCE).buffer(20, 1))
    return [tract._replace(shoreline=shoreline.near(tract.outline)) for tract in tracts]


def paint(plot: Plot) -> None:
    assert plot.tract.shoreline
    terrain = Terrain(plot)
    sandy = 0.5 - 0.5 * np.tanh(2 * (_rockiness(plot, terrain.nodes) - 0.3))
    coves = terrain.noise("coves", (170, 5), (55, 1.2)) * (1.5 - 0.8 * sandy)
    offshore = terrain.offshore(plot.tract.shoreline)
    spits = 15 * np.logaddexp(0, terrain.noise("spits", (400, 1.8)))
    depth = offshore - _SEA_WALL - 3 - (5 + spits) * sandy + coves.clip(max=2)
    depth = np.minimum(depth, _off_islands(terrain, depth) + coves)
    behind_wall = _SEA_WALL - offshore
    inland = np.maximum(-depth - 3 - 34 * sandy, np.minimum(behind_wall, 4 * behind_wall))
    if depth.min() < 0:
        _ground(plot, terrain, depth, inland)
        _sea_wall(plot, terrain, offshore)
    lanes.draw_lanes(plot)
    if depth.max() > 0:
        _sea(plot, terrain, depth, inland)
    if inland.max() > 0:
        village.settle(plot, -0.3)
        clearing = next(plot.clearings(3, terrain.above(inland, 6)), None)
        if clearing:
            uses = _INFIELD_USES if plot.hems_in(clearing) else _LAND_USES
            (plot.use(uses) if clearing.radius > 28 else _palms)(plot, clearing)
        _plants(plot, terrain, inland)


def _off_islands(terrain: Terrain, depth: Floats) -> Floats:
    """Returns about the distance to an island. They rise only well clear of the shore."""
    return np.asarray(
        75 * (1.45 - terrain.noise("islands", (480, 1))) + 40 * np.logaddexp(0, (150 - depth) / 40)
    )


def _rockiness(plot: Plot, points: ComplexPoints) -> Floats:
    return plot.noise("rocks", points, 420)


def _ground(plot: Plot, terrain: Terrain, depth: Floats, inland: Floats) -> None:
    palette = plot.palette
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


def _sea_wall(plot: Plot, terrain: Terrain, offshore: Floats) -> None:
    stone = plot.palette.stone
    for wall in terrain.lines(offshore, _SEA_WALL):
        sketch = plot.on(Level.SHORE, 5)
        plot.on(Level.SHORE, 4).line(wall + sketch.throw(2.5), SHADOW, 4.4)
        sketch.line(wall, toned(stone, -0.2), 4.4)
        sketch.line(wall, toned(stone, 0.55), 3.2, (7, 0.4))


def _sea(plot: Plot, terrain: Terrain, depth: Floats, inland: Floats) -> None:
    sea.open_water(plot, terrain, depth)
    sea.reefs(plot, terrain, depth)
    if shores := sea.shores(terrain, depth):
        if feature := plot.use(_SHORE_USES):
            feature(plot, shores[0], terrain.above(depth, 4))
        beach = terrain.above(np.minimum(-depth - 4, -inland), 0)
        for shore in shores:
            _surf(plot, shore)
            _rocks_and_bathers(plot, shore, beach)
    sea.boats(plot, terrain.above(depth, 45))
    for start in 6, 13, 22:
        for line, seaward in sea.shores(terrain, depth, start):
            crest = (plot.noise(f"wave {start}", line, 75) + 0.9 - start / 20).clip(0, 2.2)
            for reach, opacity in (2.4, 0.2), (0.8, 0.9 - start / 60):
                foam = tapered(line, seaward * crest * reach)
                plot.on(Level.SURF).patches(foam, translucent(WHITE, opacity))


def _surf(plot: Plot, shore: sea.Shore) -> None:
    froth = 1.5 + 0.7 * plot.noise("froth", shore.points, 30).clip(-1.5, 2)
    for reach, opacity in (2, 0.3), (0.8, 0.9):
        foam = tapered(shore.points, shore.seaward * froth * reach)
        plot.on(Level.SURF).patches(foam, translucent(WHITE, opacity))


def _rocks_and_bathers(plot: Plot, shore: sea.Shore, beach: BaseGeometry) -> None:
    assert plot.tract.shoreline
    random, sketch = plot.random, plot.on(Level.BUILT)
    widths = plot.tract.shoreline.offshore(shore.points) - sea.WALL_FOOT
    rocky, busy = _rockiness(plot, shore.points), plot.noise("bathers", shore.points, 260)
    free, bathers, wash = plot.distances_to_taken(shore.points), [], []
    for at, seaward, rock, crowd, room, width in zip(
        *shore, rocky, busy, free, widths, strict=True
    ):
        if rock > 0.6 and room > 7:
            out = random.gauss(0, 4 + 3 * rock)
            scale = random.uniform(0.6, 1.5) / (1 + abs(out) / 14)
            # A boulder that would lie on the sea wall goes as far to seaward of it.
            out += 2 * max(7 * scale - width - out, 0)
            if room < abs(out) + 6 * scale:
                continue
            if plot.put(SceneryKind.ROCK, at + out * seaward, 0, scale) and out > 0:
                wash.append(leafy(random, at + out * seaward, 7.2 * scale))
        elif rock < 0.3 and crowd > random.uniform(-0.6, 0.8):
            spot = at - random.uniform(9, 20) * seaward
            if plot.place(SceneryKind.PARASOL, spot, random.choice((0, 30)), within=beach):
                towel = spot + oblong(4 + 4.5j, 6, 2.8) * seaward * heading(random.uniform(-20, 20))
                sketch.polygon(towel, toned(random.choice(ACCENTS), 0.2))
                bathers.append(at + random.uniform(-7, 7) * seaward)
    plot.on(Level.SURF).patches(wash, translucent(WHITE, 0.4))
    people(sketch, bathers, plot.parcel.column)


def _lagoon(plot: Plot, clearing: Clearing) -> None:
    """Draws shallow water in a ring of sand and palms, which no ship could reach."""
    shore = water.blob_in(plot, clearing)
    beach = polygon_of(shore)
    for reach, opacity in (16, 0.35), (11, 0.5), (6, 1):
        sand = translucent(plot.palette.sand, opacity)
        plot.on(Level.SHORE, 4).region(beach.buffer(reach).simplify(0.2), sand)
    plot.reserve(water.pond(plot, shore, depths=3))
    shore = np.roll(shore, plot.random.randrange(len(shore)))
    water.reeds(plot, shore[:12], clearing.centre)
    outwards = np.exp(1j * np.angle(shore - clearing.centre))
    for at in (shore + 7 * outwards)[24:44:3]:
        plot.place(SceneryKind.PARASOL, at, within=clearing.area.buffer(9))
    for at in plot.random.sample(list((shore + 11 * outwards)[50::3]), 12):
        plot.put(SceneryKind.PALM, at, 0, plot.random.uniform(0.6, 1))
    plot.reserve(beach.buffer(8, 2))


def _resort(plot: Plot, clearing: Clearing) -> None:
    """Draws a hotel round a pool, with parasols and palms on its terrace."""
    scale, degrees = min(clearing.radius / 58, 1.3), plot.parcel.degrees
    centre, turn = clearing.centre, scale * heading(degrees)
    if scale < 0.8 or not plot.put(SceneryKind.MANOR, centre + 16j * turn, degrees, scale, 1):
        _groves(plot, clearing)
        return
    terrace = polygon_of(centre + oblong(-2j, 100, 84, 12) * turn)
    plot.on(Level.FIELDS).region(terrace.buffer(8).intersection(clearing.area), plot.palette.lawn)
    countryside.yard(plot, terrace)
    countryside.drive(plot, centre)
    plot.put(SceneryKind.SWIMMING_POOL, centre - 19j * turn, degrees, 1.7 * scale, 1)
    for x in -31, 31:
        for y in -13, -24, -35:
            plot.put(SceneryKind.PARASOL, centre + complex(x, y) * turn, 0, scale, 2)
            plot.put(SceneryKind.PALM, centre + complex(1.5 * x, 1.5 * y + 10) * turn, 0, 0.65)
    plot.reserve(terrace)


def _golf(plot: Plot, clearing: Clearing) -> None:
    (golf.hole if clearing.radius > golf.RADIUS else _groves)(plot, clearing)


def _palms(plot: Plot, clearing: Clearing) -> None:
    """Draws a few palms on a patch of sand."""
    if clearing.radius < 12:
        return
    patch, spots = polygon_of(water.blob_in(plot, clearing)).buffer(5), plot.spots(15)
    for reach in 6, 2, -3:
        plot.on(Level.SHORE, 4).region(
            patch.buffer(reach).simplify(0.3), translucent(plot.palette.sand, 0.35)
        )
    for at in spots[inside(patch, spots)][:12]:
        plot.put(SceneryKind.PALM, at, 0, plot.random.uniform(0.55, 1))
    plot.reserve(patch)


def _pinewood(plot: Plot, clearing: Clearing) -> None:
    wood, spots = polygon_of(water.blob_in(plot, clearing)).buffer(8), plot.spots(21)
    for at in spots[inside(wood.intersection(clearing.area), spots)]:
        variant = tree_variant(plot.random, plot.random.choice((0, 1, 1, 3)))
        plot.put(SceneryKind.TREE, at, 0, plot.random.uniform(0.7, 1.1), variant)
    plot.reserve(wood)


def _groves(plot: Plot, clearing: Clearing) -> None:
    """Draws a villa among vineyards and rows of olive trees."""
    degrees, sketch, palette = plot.parcel.degrees, plot.on(Level.FIELDS), plot.palette
    plot.place(SceneryKind.HOUSE, clearing.centre, degrees, 1.45, within=clearing.area)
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
    heights, thick = terrain.at(inland, spots), plot.noise("pines", spots, 300)
    for at, height, wood, free in zip(
        spots, heights, thick, plot.distances_to_taken(spots), strict=True
    ):
        if free < 4:
            continue
        if height < 14 and random.random() < 0.6:
            plot.put(SceneryKind.PALM, at, 0, random.uniform(0.7, 1.05))
        elif wood < -0.5 and random.random() < 0.35:
            plot.put(SceneryKind.PALM, at, 0, random.uniform(0.6, 1))
        elif height > 10 and wood > 0.3 and free > 7:
            variant = tree_variant(random, random.randrange(_OLIVE))
            plot.put(SceneryKind.TREE, at, 0, min(random.uniform(0.6, 1), free / 13), variant)
        elif height > 6 and random.random() < 0.16 + 0.3 * wood:
            colour = ODD_COLOUR if random.random() < 0.05 else random.randrange(ODD_COLOUR)
            plot.put(
                SceneryKind.BUSH, at, 0, random.uniform(0.6, 1.3), tree_variant(random, colour)
            )


_marina = partial(sea.marina, ashore=20)
_SHORE_USES: list[list[sea.ShoreUse | None]] = [
    [_marina],
    [None],
    [sea.lighthouse],
    [None],
    [None],
    [_marina, None],
    [None],
    [None],
]
_LAND_USES: list[list[Use]] = [
    [_groves],
    [_resort, _groves, _pinewood],
    [_pinewood],
    [_groves],
    [_pinewood],
    [_golf],
    [_groves],
    [_pinewood],
    [_lagoon],
    [_pinewood, _groves],
    [_groves],
]
_INFIELD_USES: list[list[Use]] = [
    [_lagoon],
    [_palms],
    [_groves],
    [_lagoon],
    [_resort, _groves],
    [_palms],
    [_pinewood],
]

ART = LandscapeArt(paint, Lattice(276, 228, 18, stagger=True), divide)
