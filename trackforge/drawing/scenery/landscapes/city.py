"""A city: blocks of roofs between streets, with squares, parks and a river."""

import numpy as np
import shapely
from shapely import affinity

from trackforge.drawing.scenery import countryside, streets, textures, water
from trackforge.drawing.scenery.city_blocks import build_block
from trackforge.drawing.scenery.leisure import people
from trackforge.drawing.scenery.light import SHADOW, toned, translucent
from trackforge.drawing.scenery.parcels import Lattice
from trackforge.drawing.scenery.plot import (
    Clearing,
    LandscapeArt,
    Level,
    Plot,
    Use,
    inside,
    rows_in,
)
from trackforge.drawing.scenery.sketch import (
    circle,
    degrees_of,
    heading,
    points_in,
    polygon_of,
    polygons_in,
)
from trackforge.geometry.polyline import resampled
from trackforge.track.artwork import SceneryKind

_RIVER_ROWS = 5
"""One row of parcels in so many is a river, which the streets cross on bridges."""
_PAVEMENT = 6.0


def paint(plot: Plot) -> None:
    block = streets.lay_streets(plot)
    is_river = (plot.parcel.row + plot.parcel.seed) % _RIVER_ROWS == 1
    use = _river if is_river else plot.use(_USES)
    inner = block.buffer(-_PAVEMENT, join_style="mitre")
    if use:
        for clearing in plot.clearings(2.5, block if is_river else inner.buffer(2.5)):
            (use if clearing.radius > 22 or is_river else _garden)(plot, clearing)
    else:
        build_block(plot, inner)
        for clearing in plot.clearings(3, inner.difference(plot.taken())):
            _garden(plot, clearing)
    _life_on_pavements(plot, block)


def _life_on_pavements(plot: Plot, block: shapely.Polygon) -> None:
    kerb = points_in(block.buffer(-2.5).exterior)
    stops = resampled(kerb, 28)[1:]
    avenue = (plot.noise("avenue", stops, 420) > 0.1) & (plot.distances_to_taken(stops) > 1)
    for at in stops[avenue]:
        plot.put(
            SceneryKind.TREE, at, 0, plot.random.uniform(0.42, 0.52), 6 * plot.random.randrange(4)
        )
    walkers = np.array(plot.random.sample(list(resampled(kerb, 240)), 22))
    people(plot.on(Level.PATHS, 3), walkers[~inside(plot.blocked, walkers)], plot.parcel.column)


def _lawn(plot: Plot, clearing: Clearing) -> shapely.Polygon | None:
    lawns = polygons_in(clearing.area.buffer(-4).buffer(4, quad_segs=4))
    for lawn in lawns:
        plot.on(Level.FIELDS).region(lawn, plot.palette.lawn, toned(plot.palette.lawn, -0.2), 0.7)
    return max(lawns, key=lambda lawn: lawn.area, default=None)


def _garden(plot: Plot, clearing: Clearing) -> None:
    """Plants a courtyard, or ground that is too small to build on."""
    if clearing.radius > 4.5:
        _lawn(plot, clearing)
        _trees(plot, clearing, 15, 0.75, scale=0.66)


def _trees(plot: Plot, clearing: Clearing, spacing: float, share: float, scale: float) -> None:
    spots = plot.spots(spacing)
    spots = spots[inside(clearing.area.buffer(-3), spots)]
    for at, free in zip(spots, plot.distances_to_taken(spots), strict=True):
        size = min(scale * plot.random.uniform(0.7, 1.15), free / 13)
        if (
            plot.random.random() < share
            and not (size > 0.4 and plot.put(SceneryKind.TREE, at, 0, size))
            and free > 3
        ):
            plot.put(SceneryKind.BUSH, at)


def _park(plot: Plot, clearing: Clearing) -> None:
    _lawn(plot, clearing)
    walk = water.blob_in(plot, clearing, 0.85)
    countryside.path(plot, polygon_of(walk).exterior, 4.5)
    gates = clearing.area.boundary
    for at in walk[plot.random.randrange(18) :: 18]:
        gate = shapely.shortest_line(shapely.Point(at.real, at.imag), gates)
        countryside.path(plot, gate, 4.5)
    plot.reserve(water.pond(plot, clearing.centre + 0.62 * (walk - clearing.centre)))
    _trees(plot, clearing, 16, 0.8, scale=0.85)


def _sports_club(plot: Plot, clearing: Clearing) -> None:
    _lawn(plot, clearing)
    degrees, surface = plot.parcel.degrees, plot.random.randrange(2)
    for at in sorted(rows_in(clearing, degrees, 60, 34), key=lambda at: abs(at - clearing.centre))[
        :4
    ]:
        plot.place(SceneryKind.TENNIS_COURT, at, degrees, 1, surface, clearing.area)
    for kind in SceneryKind.HOUSE, SceneryKind.SWIMMING_POOL:
        any(plot.place(kind, at, degrees, within=clearing.area) for at in plot.spots(18))
    _trees(plot, clearing, 16, 0.8, scale=0.75)


def _square(plot: Plot, clearing: Clearing) -> None:
    """Draws patterned paving round a fountain, with a church, cafés and rows of trees."""
    palette, sketch, degrees = plot.palette, plot.on(Level.FIELDS), plot.parcel.degrees
    sketch.region(clearing.area, palette.sand, toned(palette.stone, -0.05), 1.2)
    for turn in 45, -45:
        sketch.strokes(
            countryside.stripes(clearing.area, degrees + turn, 11),
            translucent(palette.stone, 0.5),
            0.7,
        )
    centre, shift = clearing.centre, 36 * heading(degrees)
    for side in 1, -1:
        if plot.place(
            SceneryKind.CHURCH,
            centre + side * shift,
            degrees + 90 - 90 * side,
            within=clearing.area,
        ):
            centre -= side * shift
            break
    if plot.place(SceneryKind.FOUNTAIN, centre, within=clearing.area):
        rose = polygon_of(centre + 24 * circle(48)).intersection(clearing.area)
        sketch.region(rose, toned(palette.sand, 0.35), palette.stone, 1.2)
        rays = [
            [centre + 11 * way * 1j, centre - 11j * way, centre + 22 * way] for way in circle(8)
        ]
        sketch.region(
            shapely.union_all([polygon_of(ray) for ray in rays]).intersection(rose),
            toned(palette.roofs[2], 0.35),
        )
    edge = resampled(
        points_in(clearing.area.buffer(-9).convex_hull), round(clearing.area.length / 13)
    )
    for index, at in enumerate(edge):
        if index // 5 % 2:
            plot.place(SceneryKind.PARASOL, at, variant=index // 10 % 6, within=clearing.area)
        else:
            plot.place(SceneryKind.TREE, at, 0, 0.55, 2 + 6 * (index % 4))
    crowd = plot.spots(11, 0.5)
    crowd = crowd[inside(clearing.area, crowd) & (plot.noise("crowd", crowd, 60) > 0.4)]
    people(plot.on(Level.BUILT), crowd, plot.parcel.row)


def _river(plot: Plot, clearing: Clearing) -> None:
    """Draws the water between two bridges, with yachts moored stern to the quays."""
    palette, sketch, random = plot.palette, plot.on(Level.WATER), plot.random
    basin = clearing.area.buffer(-7).buffer(5, quad_segs=4)
    sketch.region(basin, palette.water[1], toned(palette.stone, 0.5), 2.4)
    sketch.region(basin, palette.water[1])
    for depth, colour in zip((5, 13, 25), palette.water[2:], strict=True):
        sketch.region(basin.buffer(-depth - 10).buffer(10), colour)
    throw = sketch.throw(7)
    sketch.region(basin.difference(affinity.translate(basin, throw.real, throw.imag)), SHADOW)
    spots = plot.spots(45)
    textures.spread(plot, Level.SURF, textures.glints, spots[inside(basin.buffer(-36), spots)], 0)
    left, bottom, right, top = plot.parcel.box
    quay, way = random.choice([(bottom, 1j), (top, -1j)])
    turn, stern = heading(plot.parcel.degrees), streets.HALF_WIDTH + 7
    for x in np.arange(left, right, 4):
        scale = random.uniform(0.75, 1.2)
        at = (complex(x, quay) + way * (stern + 17 * scale)) * turn
        plot.place(SceneryKind.YACHT, at, degrees_of(way * turn), scale, within=basin)
    for kind in SceneryKind.SAILING_BOAT, SceneryKind.YACHT, SceneryKind.ROWING_BOAT:
        course = plot.parcel.degrees + random.choice((0, 180)) + random.uniform(-15, 15)
        plot.place(kind, random.choice([clearing.centre, *spots]), course, within=basin)


_USES: list[list[Use | None]] = [
    [None],
    [_square],
    [None],
    [None],
    [None],
    [_park, _park, _sports_club],
    [None],
]
"""What a block may be used for. None is buildings."""

ART = LandscapeArt(paint, Lattice(204, 156, 0, stagger=False))
