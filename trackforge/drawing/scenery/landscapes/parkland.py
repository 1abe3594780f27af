"""Parkland: woods, lakes, fields, campsites and a manor, among winding lanes."""

from itertools import cycle
from random import Random

import numpy as np
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery import countryside, golf, lanes, textures, village, water
from trackforge.drawing.scenery.landscapes import plain
from trackforge.drawing.scenery.leisure import people
from trackforge.drawing.scenery.light import SHADOW, toned, translucent
from trackforge.drawing.scenery.palette import STRAW, TIMBER
from trackforge.drawing.scenery.parcels import Lattice
from trackforge.drawing.scenery.plants import ODD_COLOUR, leafy, tree_variant
from trackforge.drawing.scenery.plot import Clearing, LandscapeArt, Level, Plot, Use, inside
from trackforge.drawing.scenery.sketch import (
    degrees_of,
    heading,
    oblong,
    points_in,
    polygon_of,
    rings_of,
)
from trackforge.geometry.polyline import closed, resampled
from trackforge.track.artwork import SceneryKind

_PLOUGHED, _STUBBLE = "#a68a62", "#dcc784"
_CROPS = _PLOUGHED, _STUBBLE, "#d3bd6e", "#a9b85c", "#c9c066", "#b9a468"
_MIN_LAKE, _MIN_CLEARING = 28, 33
"""A clearing of a smaller radius is left to the trees."""


def paint(plot: Plot) -> None:
    plain.paint(plot)
    lanes.draw_lanes(plot)
    village.settle(plot, 0.55)
    # Farms lie together, and so do the woods with their lakes and lawns.
    is_farmed = plot.noise("farms", np.array([plot.parcel.middle]), 1500)[0] > 0.45
    use, clearing = None, next(plot.clearings(5), None)
    if clearing and clearing.radius > _MIN_LAKE and plot.hems_in(clearing):
        use = plot.use(_INFIELD_USES)
    elif clearing and clearing.radius > _MIN_CLEARING:
        use = plot.use(_FARM_USES if is_farmed else _PARK_USES)
    if use and clearing:
        use(plot, clearing)
    for border in plot.parcel.borders()[:2] if is_farmed else ():
        countryside.hedge(plot, border)
    _woods(plot, planted=not use)


def _woods(plot: Plot, planted: bool) -> None:
    """Fills the free ground with trees where slow noise says so, and thins them out from there."""
    random, spots = plot.random, plot.spots(20, 0.3)
    depth = plot.noise("wood", spots, 430) + 0.35 * plot.noise("glade", spots, 110) - 0.15
    if planted:
        depth += 2.6 * (1 - np.abs(spots - points_in(plot.outline.centroid)) / 190).clip(0)
    likelihood = np.interp(depth, (-0.5, 0.1), (0.035, 1))
    chosen = np.array([random.random() for _ in spots]) < likelihood
    spots, depth = spots[chosen], depth[chosen]
    room, stands = plot.distances_to_taken(spots), plot.noise("species", spots, 230)
    floor = []
    for at, free, deep, stand in zip(spots.tolist(), room, depth, stands, strict=True):
        scale = min(random.uniform(0.62, 1) + 0.16 * min(abs(deep), 1.3), free / 14)
        kind, variant = _species(random, stand)
        if scale > 0.5 and plot.put(kind, at, 0, scale, variant):
            floor += [leafy(random, at, 17 * scale)] * bool(deep > 0.2)
        elif free > 4 and not (free > 7 and plot.put(kind, at, 0, 0.5, variant)):
            plot.put(SceneryKind.BUSH, at, 0, random.uniform(0.8, 1.3), variant % 5)
    plot.on(Level.PATCHES, 1).patches(floor, translucent(plot.palette.foliage[1], 0.5))


def _species(random: Random, stand: float) -> tuple[SceneryKind, int]:
    """Picks a tree. Neighbours have much the same `stand`, so that species grow in groups."""
    stand += random.gauss(0, 0.3)
    colour = min(max(round(1.7 - stand + random.gauss(0, 0.8)), 0), ODD_COLOUR - 1)
    variant = tree_variant(random, ODD_COLOUR if random.random() < 0.025 else colour)
    return SceneryKind.CONIFER if stand > 0.85 else SceneryKind.TREE, variant


def _fields(plot: Plot, clearing: Clearing) -> None:
    random, sketch = plot.random, plot.on(Level.FIELDS)
    degrees = plot.parcel.degrees + random.choice((0, 90))
    fields = countryside.strips(clearing.area, degrees, random.uniform(75, 110))
    for field, crop in zip(fields, cycle(random.sample(_CROPS, len(_CROPS)))):
        rows, sown = degrees + random.choice((0, 0, 90)), field.buffer(-3)
        sketch.region(field, crop, toned(crop, -0.12), 1)
        sketch.strokes(countryside.stripes(sown, rows, 3.2), toned(crop, -0.11), 1.1)
        for size, tone in (60, 0.5), (34, -0.4):
            growth = leafy(random, random.choice(points_in(field).tolist()), size, 4)
            patch = polygon_of(growth).buffer(-14).buffer(20).intersection(field)
            sketch.region(patch, translucent(toned(crop, tone), 0.12))
        if crop == _PLOUGHED:
            plot.place(SceneryKind.TRACTOR, points_in(field.centroid)[0], rows, within=field)
        elif crop == _STUBBLE:
            _bales(plot, field)
        plot.reserve(field)
    if plot.takes_turn(7):
        plot.put(SceneryKind.BALLOON, clearing.centre + 0.5j * clearing.radius)


def _bales(plot: Plot, field: BaseGeometry) -> None:
    spots, sketch = plot.spots(24), plot.on(Level.BUILT)
    bales = [
        at + oblong(0, 4.4, 3.4, 0.8) * heading(plot.random.uniform(0, 180))
        for at in spots[inside(field.buffer(-7), spots)][:14]
    ]
    sketch.shadows((bale, 3) for bale in bales)
    sketch.patches(bales, toned(STRAW, 0.4), toned(STRAW, -0.2), 0.3)


def _pasture(plot: Plot, clearing: Clearing) -> None:
    """Draws a fenced meadow with a barn and a flock."""
    random, sketch = plot.random, plot.on(Level.BUILT)
    meadow = clearing.area.buffer(-20).buffer(17, quad_segs=2).simplify(2)
    plot.on(Level.FIELDS).region(meadow, translucent(toned(plot.palette.lawn, 0.15), 0.3))
    for fence in rings_of(meadow):
        rail = closed(fence)
        sketch.line(rail + sketch.throw(1.6), SHADOW, 0.6)
        sketch.line(rail, toned(TIMBER, 0.45), 0.6)
        sketch.line(rail, toned(TIMBER, -0.3), 1.2, (1.1, 5))
    corner = clearing.centre + 0.5 * clearing.radius * heading(random.uniform(0, 360))
    if plot.place(SceneryKind.BARN, corner, plot.parcel.degrees, within=meadow):
        turn = heading(plot.parcel.degrees)
        farmyard = polygon_of(corner + oblong(-8j, 62, 48, 14) * turn)
        countryside.yard(plot, farmyard.intersection(meadow))
        countryside.drive(plot, corner)
        plot.place(SceneryKind.TRACTOR, corner - (17 + 26j) * turn, plot.parcel.degrees)
    for at in plot.spots(60)[:4]:
        variant = tree_variant(random, random.randrange(ODD_COLOUR))
        plot.place(SceneryKind.TREE, at, 0, random.uniform(0.7, 1.2), variant, meadow)
    if clearing.radius > 45:
        textures.spread(plot, Level.SURF, textures.flowers, np.array([clearing.centre]))
    flock = 2 * clearing.centre - corner
    for _ in range(22):
        at = flock + complex(random.gauss(0, 24), random.gauss(0, 18))
        plot.place(SceneryKind.SHEEP, at, random.gauss(30, 60), within=meadow)
    plot.reserve(meadow)


def _campsite(plot: Plot, clearing: Clearing) -> None:
    """Draws a looped track with caravans outside it and tents all round."""
    random, loop = plot.random, water.blob_in(plot, clearing, 0.66)
    camp = polygon_of(loop).buffer(30).intersection(clearing.area)
    plot.on(Level.FIELDS).region(camp, translucent(toned(plot.palette.lawn, 0.2), 0.55))
    countryside.path(plot, polygon_of(loop).exterior, 5.5)
    lane = plot.parcel.borders()[2 * (plot.parcel.row % 2)]
    countryside.drive(plot, loop[np.abs(loop - lane[len(lane) // 2]).argmin()], 5.5)
    stops = resampled(loop, 40)
    for at, ahead in zip(stops, np.diff(stops), strict=False):
        way = ahead / abs(ahead)
        kind = random.choice(
            (SceneryKind.CARAVAN, SceneryKind.CARAVAN, SceneryKind.CAR, SceneryKind.TENT)
        )
        plot.place(
            kind, at - 19j * way, degrees_of(way) + random.uniform(60, 90), within=clearing.area
        )
    spots = plot.spots(16)
    spots = spots[inside(camp, spots)]
    for at in spots:
        plot.place(
            SceneryKind.TENT, at, random.uniform(16, 74), random.uniform(0.8, 1.05), within=camp
        )
    people(plot.on(Level.BUILT), spots[plot.distances_to_taken(spots) > 1][:14], plot.parcel.row)
    plot.reserve(camp.buffer(-6))


def _golf(plot: Plot, clearing: Clearing) -> None:
    (golf.hole if clearing.radius > golf.RADIUS else water.lake)(plot, clearing)


def _manor(plot: Plot, clearing: Clearing) -> None:
    if clearing.radius < countryside.MANOR_RADIUS or not plot.is_amid_circuit(clearing):
        _pasture(plot, clearing)
        return
    degrees = countryside.facing_lane(plot)
    countryside.drive(plot, clearing.centre - 30j * heading(degrees), 8)
    countryside.manor(plot, clearing, degrees)


_FARM_USES: list[list[Use | None]] = [
    [_fields],
    [_fields],
    [_pasture],
    [_fields],
    [_fields],
    [_fields],
    [None],
    [_fields],
]
_INFIELD_USES: list[list[Use | None]] = [[water.lake], [None], [_campsite], [_golf], [_manor, None]]
_PARK_USES: list[list[Use | None]] = [
    [water.lake],
    [None],
    [_golf],
    [None],
    [_campsite],
    [_fields],
    [water.lake],
    [_manor, _pasture],
    [None],
    [_pasture],
    [None, _fields],
]
"""What a parcel may be used for. None is a wood."""

ART = LandscapeArt(paint, Lattice(276, 216, 24, stagger=True), lanes.parcels_with_lanes)
