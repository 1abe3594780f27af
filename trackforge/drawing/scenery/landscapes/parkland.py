"""Parkland: woods, lakes, fields, campsites and a manor, among winding lanes."""

import numpy as np

from trackforge.drawing.scenery import countryside, textures, water
from trackforge.drawing.scenery.landscapes import plain
from trackforge.drawing.scenery.leisure import people
from trackforge.drawing.scenery.light import SHADOW, shadow_of, toned, translucent
from trackforge.drawing.scenery.palette import ACCENTS, STRAW, TIMBER, WHITE
from trackforge.drawing.scenery.parcels import Lattice
from trackforge.drawing.scenery.plot import Clearing, LandscapeArt, Level, Plot, Use, inside
from trackforge.drawing.scenery.sketch import (
    circle,
    degrees_of,
    heading,
    oblong,
    points_in,
    polygon_of,
)
from trackforge.geometry.polyline import resampled
from trackforge.track.artwork import SceneryKind

_CROPS = "#d3bd6e", "#a9b85c", "#a68a62", "#c9c066", "#7fa458", "#dcc784"
_MIN_CLEARING = 24
"""A clearing of a smaller radius is left to the trees."""


def paint(plot: Plot) -> None:
    plain.paint(plot)
    unpaved = countryside.lanes(plot)
    use = plot.use(_USES)
    clearing = next(plot.clearings(9), None)
    if use and clearing and clearing.radius > _MIN_CLEARING:
        use(plot, clearing)
    if use in (_fields, _pasture, countryside.village):
        for border in unpaved:
            countryside.hedge(plot, border)
    _woods(plot, planted=use is None)


def _woods(plot: Plot, planted: bool) -> None:
    """Fills the free ground with trees where slow noise says so, and thins them out from there."""
    random, spots = plot.random, plot.spots(19)
    room = plot.distances_to_taken(spots)
    depth = plot.noise("wood", spots, 430) + 0.35 * plot.noise("glade", spots, 110) - 0.15
    if planted:
        middle = points_in(plot.outline.centroid)
        depth += 2.6 * (1 - np.abs(spots - middle) / 190).clip(0)
    species = plot.noise("species", spots, 230)
    floor = []
    for at, free, deep, stand in zip(spots.tolist(), room, depth, species, strict=True):
        if free < 5 or (deep < -0.3 and random.random() > 0.035):
            continue
        if deep < 0 and random.random() < 0.55:
            continue
        scale = min(random.uniform(0.68, 1.1) + 0.16 * min(abs(deep), 1.4), free / 14)
        kind = SceneryKind.CONIFER if stand + random.gauss(0, 0.3) > 0.85 else SceneryKind.TREE
        colour = (
            5 if random.random() < 0.025 else int(np.clip(2 - stand + random.gauss(0, 1), 0, 4))
        )
        variant = colour + 6 * random.randrange(4)
        if scale > 0.5 and any(plot.put(kind, at, 0, scale * s, variant) for s in (1, 0.65)):
            floor += [at + 19 * scale * circle(12)] * bool(deep > 0)
        else:
            plot.put(SceneryKind.BUSH, at, 0, random.uniform(0.8, 1.3), variant % 5)
    plot.on(Level.PATCHES, 1).patches(floor, translucent(toned(plot.palette.foliage[1], -0.2), 0.4))


def _fields(plot: Plot, clearing: Clearing) -> None:
    random, sketch = plot.random, plot.on(Level.FIELDS)
    degrees = plot.parcel.degrees + random.choice((0, 90))
    crops = random.sample(_CROPS, len(_CROPS))
    for index, field in enumerate(countryside.strips(clearing, degrees, random.uniform(75, 110))):
        crop, ploughed = crops[index % len(crops)], degrees + random.choice((0, 0, 90))
        sketch.region(field, crop, toned(crop, -0.12), 1)
        sown = field.buffer(-3)
        sketch.strokes(countryside.stripes(sown, ploughed, 18), translucent(WHITE, 0.1), 3)
        sketch.strokes(countryside.stripes(sown, ploughed, 3), toned(crop, -0.13), 0.9)
        middle = points_in(field.centroid)[0]
        if crop == _CROPS[2]:
            plot.place(SceneryKind.TRACTOR, middle, ploughed, within=field)
        elif crop in (_CROPS[0], _CROPS[-1]):
            spots = plot.spots(26)
            bales = [
                at + oblong(0, 4.4, 3.4, 0.8) * heading(random.uniform(0, 180))
                for at in spots[inside(field.buffer(-7), spots)][:9]
            ]
            plot.on(Level.BUILT).shadows((bale, 3) for bale in bales)
            plot.on(Level.BUILT).patches(bales, toned(STRAW, 0.4), toned(STRAW, -0.2), 0.3)
        plot.reserve(field)


def _pasture(plot: Plot, clearing: Clearing) -> None:
    """Draws a fenced meadow with a barn and a flock."""
    random, sketch = plot.random, plot.on(Level.BUILT)
    meadow = clearing.area.buffer(-20).buffer(17, quad_segs=2).simplify(2)
    plot.on(Level.FIELDS).region(meadow, translucent(toned(plot.palette.lawn, 0.15), 0.6))
    sketch.region(meadow, None, toned(TIMBER, -0.2), 0.5)
    corner = clearing.centre + 0.5 * clearing.radius * heading(random.uniform(0, 360))
    plot.place(SceneryKind.BARN, corner, plot.parcel.degrees, within=meadow)
    textures.spread(plot, Level.PATCHES, textures.flowers, np.array([clearing.centre]))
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
    spots = plot.spots(13)
    spots = spots[inside(camp, spots)]
    for at in spots:
        plot.place(
            SceneryKind.TENT, at, random.uniform(0, 360), random.uniform(0.8, 1.05), within=camp
        )
    people(plot.on(Level.BUILT), spots[plot.distances_to_taken(spots) > 1][:14], plot.parcel.row)
    plot.reserve(camp.buffer(-6))


def _manor(plot: Plot, clearing: Clearing) -> None:
    """Draws a manor, with a fountain and clipped beds before it, as large as there is room for."""
    scale, degrees = min(clearing.radius / 72, 1.05), countryside.facing_lane(plot)
    turn = scale * heading(degrees)
    grounds = polygon_of(clearing.centre + oblong(0, 118, 118, 16) * turn)
    if scale < 0.62 or not plot.put(
        SceneryKind.MANOR, clearing.centre + 30j * turn, degrees, scale
    ):
        _pasture(plot, clearing)
        return
    lawn = grounds.buffer(12).intersection(clearing.area)
    plot.on(Level.FIELDS).region(lawn, plot.palette.lawn)
    plot.on(Level.FIELDS).strokes(
        countryside.stripes(lawn.buffer(-3), degrees + 90, 10), translucent(WHITE, 0.13), 5
    )
    countryside.drive(plot, clearing.centre - 50j * turn, 8)
    for court in oblong(28j, 104, 54, 4), oblong(-26j, 84, 60, 3):
        countryside.yard(plot, polygon_of(clearing.centre + court * turn))
    basin = clearing.centre - 26j * turn
    walk = polygon_of(basin + 16 * scale * circle(32))
    sketch, box = plot.on(Level.BUILT), toned(plot.palette.foliage[1], -0.05)
    for corner in oblong(0, 42, 29):
        bed = polygon_of(basin + oblong(corner, 34, 22) * turn).difference(walk)
        sketch.region(shadow_of(bed, 2.5), SHADOW)
        sketch.region(bed, plot.palette.lawn, box, 1.6)
        sketch.region(bed.buffer(-5.5 * scale), toned(ACCENTS[5], 0.25), box, 0.9)
    plot.put(SceneryKind.FOUNTAIN, basin, 0, scale)
    for y in range(-52, 0, 12):
        for x in -50, 50:
            plot.put(SceneryKind.CONIFER, clearing.centre + complex(x, y) * turn, 0, 0.42 * scale)
    plot.reserve(grounds)


_USES: list[list[Use | None]] = [
    [water.lake],
    [None],
    [_fields],
    [_campsite, _campsite, countryside.car_park],
    [_manor, countryside.village],
    [None, water.lake],
    [_pasture, _fields],
]
"""What a parcel may be used for. None is a wood."""

ART = LandscapeArt(paint, Lattice(276, 216, 17, stagger=True))
