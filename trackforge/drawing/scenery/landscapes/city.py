"""A city: blocks of roofs between streets, with squares, parks and a river."""

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery import buildings, countryside, streets, textures, water
from trackforge.drawing.scenery.city_blocks import build_block
from trackforge.drawing.scenery.leisure import people
from trackforge.drawing.scenery.light import SHADOW, toned, translucent
from trackforge.drawing.scenery.palette import ACCENTS
from trackforge.drawing.scenery.parcels import Lattice
from trackforge.drawing.scenery.plants import ODD_COLOUR, tree_variant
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
    oblong,
    points_in,
    polygon_of,
)
from trackforge.geometry.polyline import ComplexPoints, resampled
from trackforge.track.artwork import SceneryKind

_RIVER_ROWS = 9
"""One row of parcels in so many is a river, which the streets cross on bridges."""
_PAVEMENT = 6.0


def paint(plot: Plot) -> None:
    block = streets.lay_streets(plot)
    is_river = (plot.parcel.row + plot.parcel.seed % 3) % _RIVER_ROWS == 1
    inner = block.buffer(-_PAVEMENT, join_style="mitre")
    if is_river:
        _river(plot)
    elif use := plot.use(_USES):
        for clearing in plot.clearings(2.5, inner.buffer(2.5)):
            (use if clearing.radius > 22 else _garden)(plot, clearing)
    else:
        build_block(plot, inner)
        for clearing in plot.clearings(3, inner.difference(plot.taken())):
            _garden(plot, clearing)
    kerb = points_in(block.buffer(-2.5).exterior)
    if not is_river:
        _avenue(plot, resampled(kerb, 26)[1:])
    walkers = np.array(plot.random.sample(list(resampled(kerb, 240)), 16))
    people(plot.on(Level.PATHS, 3), walkers[~inside(plot.blocked, walkers)], plot.parcel.column)


def _avenue(plot: Plot, stops: ComplexPoints) -> None:
    for at in stops[plot.noise("avenue", stops, 520) > 0.6]:
        variant = tree_variant(plot.random, 0)
        plot.put(SceneryKind.TREE, at, 0, plot.random.uniform(0.36, 0.44), variant)


def _lawn(plot: Plot, clearing: Clearing) -> None:
    lawn, green = clearing.area.buffer(-4).buffer(4, quad_segs=4), plot.palette.lawn
    plot.on(Level.FIELDS).region(lawn, green, toned(green, -0.2), 0.7)
    if clearing.radius > 22:
        mown = countryside.stripes(lawn.buffer(-3), plot.parcel.degrees, 9)
        plot.on(Level.FIELDS).strokes(mown, toned(green, 0.08), 4.5)


def _garden(plot: Plot, clearing: Clearing) -> None:
    """Plants a courtyard, or ground that is too small to build on."""
    if clearing.radius > 4.5:
        _lawn(plot, clearing)
        _trees(plot, clearing, 17, scale=0.62)


def _trees(plot: Plot, clearing: Clearing, spacing: float, scale: float) -> None:
    random, spots = plot.random, plot.spots(spacing)
    spots = spots[inside(clearing.area.buffer(-4), spots)]
    for at, free in zip(spots, plot.distances_to_taken(spots), strict=True):
        size = min(scale * random.uniform(0.7, 1.15), free / 12)
        colour = ODD_COLOUR if random.random() < 0.07 else random.randrange(ODD_COLOUR)
        variant = tree_variant(random, colour)
        if not (size > 0.4 and plot.put(SceneryKind.TREE, at, 0, size, variant)) and free > 3:
            plot.put(SceneryKind.BUSH, at, variant=variant)


def _park(plot: Plot, clearing: Clearing) -> None:
    _lawn(plot, clearing)
    walk = water.blob_in(plot, clearing, 0.85)
    countryside.path(plot, polygon_of(walk).exterior, 4.5)
    gates = clearing.area.boundary
    for at in walk[plot.random.randrange(27) :: 27]:
        gate = shapely.shortest_line(shapely.Point(at.real, at.imag), gates)
        countryside.path(plot, gate, 4.5)
    plot.reserve(water.pond(plot, clearing.centre + 0.62 * (walk - clearing.centre)))
    _trees(plot, clearing, 19, scale=0.8)


def _sports_club(plot: Plot, clearing: Clearing) -> None:
    _lawn(plot, clearing)
    degrees, surface = plot.parcel.degrees, plot.random.randrange(2)
    courts = sorted(rows_in(clearing, degrees, 60, 34), key=lambda at: abs(at - clearing.centre))
    for at in courts[: plot.random.randint(2, 4)]:
        plot.place(SceneryKind.TENNIS_COURT, at, degrees, 1, surface, clearing.area)
    for kind in SceneryKind.HOUSE, SceneryKind.SWIMMING_POOL:
        any(plot.place(kind, at, degrees, within=clearing.area) for at in plot.spots(18))
    _trees(plot, clearing, 19, scale=0.7)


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
            plot.place(SceneryKind.TREE, at, 0, 0.55, tree_variant(plot.random, 2))
    crowd = plot.spots(11, 0.5)
    crowd = crowd[inside(clearing.area, crowd) & (plot.noise("crowd", crowd, 60) > 0.4)]
    people(plot.on(Level.BUILT), crowd, plot.parcel.row)


def _market(plot: Plot, clearing: Clearing) -> None:
    """Draws rows of striped stalls, with shoppers between them."""
    random, sketch, degrees = plot.random, plot.on(Level.BUILT), plot.parcel.degrees
    plot.on(Level.FIELDS).region(clearing.area, plot.palette.path, plot.palette.stone, 1.2)
    stalls = rows_in(clearing._replace(area=clearing.area.buffer(-11)), degrees, 16, 23)
    aisles = np.repeat(stalls, 2) + 11j * heading(degrees)
    shoppers = aisles + [complex(random.uniform(-7, 7), random.uniform(-3, 3)) for _ in aisles]
    people(sketch, shoppers[inside(clearing.area, shoppers)], plot.parcel.row)
    for at in stalls:
        if random.random() < 0.85:
            buildings.awning(sketch.moved(at, degrees), 14.3, 9, random.choice(ACCENTS))


def _football_ground(plot: Plot, clearing: Clearing) -> None:
    middle, degrees = points_in(clearing.area.centroid)[0], plot.parcel.degrees
    ground = polygon_of(middle + oblong(0, 124, 80) * heading(degrees))
    if not clearing.area.contains(ground):
        _park(plot, clearing)
        return
    _lawn(plot, clearing)
    plot.put(SceneryKind.FOOTBALL_PITCH, middle, degrees)
    plot.reserve(ground)
    _trees(plot, clearing, 17, scale=0.6)


def _river(plot: Plot) -> None:
    """Draws the water between two bridges. Its deeper bands run on under them."""
    palette, sketch, turn = plot.palette, plot.on(Level.WATER), heading(plot.parcel.degrees)
    box, bank = plot.parcel.box, streets.HALF_WIDTH + _PAVEMENT
    centre, width = complex(*box.centre), box.height - 2 * bank
    reach, between = (
        polygon_of(oblong(centre, length, width) * turn)
        for length in (box.width + 60, box.width - 2 * streets.HALF_WIDTH - 7)
    )
    river = reach.difference(plot.blocked).buffer(-12).buffer(8, quad_segs=4).intersection(reach)
    basin = river.intersection(between)
    if basin.is_empty:
        return
    sketch.region(basin, None, toned(palette.stone, 0.55), 2.4)
    sketch.region(basin, palette.water[1])
    for depth, colour in zip((5, 13, 25), palette.water[2:], strict=True):
        sketch.region(river.buffer(-depth - 6).buffer(6).intersection(between), colour)
    throw = sketch.throw(9)
    sketch.region(basin.difference(affinity.translate(basin, throw.real, throw.imag)), SHADOW)
    spots = plot.spots(45)
    textures.spread(plot, Level.SURF, textures.glints, spots[inside(basin.buffer(-36), spots)], 0)
    _moorings(plot, basin, centre, width / 2 - 5)
    for kind, at in zip((SceneryKind.SAILING_BOAT, SceneryKind.YACHT), spots, strict=False):
        course = plot.parcel.degrees + plot.random.choice((0, 180)) + plot.random.uniform(-15, 15)
        plot.place(kind, (at + centre * turn) / 2, course, within=basin)


def _moorings(plot: Plot, basin: BaseGeometry, centre: complex, quay: float) -> None:
    """Moors yachts stern to one quay, and small boats alongside the other."""
    random, turn, way = plot.random, heading(plot.parcel.degrees), plot.random.choice((1j, -1j))
    along = random.uniform(-85, -30)
    while along < 85:
        scale = random.uniform(0.7, 1.3)
        at = centre + along + 6.6 * scale - way * (quay - 17.5 * scale)
        plot.place(SceneryKind.YACHT, at * turn, degrees_of(way * turn), scale, within=basin)
        along += 13.2 * scale + random.choice((1, 1, 1, 1, 15))
    for along in random.sample(range(-72, 73, 16), 4):
        at = centre + along + way * (quay - 5)
        plot.place(SceneryKind.ROWING_BOAT, at * turn, plot.parcel.degrees, within=basin)


_USES: list[list[Use | None]] = [
    [None],
    [_square, _square, _market, countryside.car_park],
    [None],
    [None],
    [None],
    [_park, _park, _park, _sports_club, _football_ground],
    [None],
    [None],
]
"""What a block may be used for. None is buildings."""

ART = LandscapeArt(paint, Lattice(204, 156, 0, stagger=True))
