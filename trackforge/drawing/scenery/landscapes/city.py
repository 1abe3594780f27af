"""A city whose houses front the circuit, with squares, parks and mostly a harbour."""

from collections import defaultdict
from itertools import product

import numpy as np
import shapely

from trackforge.drawing.scenery import buildings, countryside, roofs, sea, town_houses, water
from trackforge.drawing.scenery.city_blocks import lots_round
from trackforge.drawing.scenery.leisure import people
from trackforge.drawing.scenery.light import SHADOW, toned, translucent
from trackforge.drawing.scenery.palette import ACCENTS, AMBER
from trackforge.drawing.scenery.parcels import Lattice, parcel_outline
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
from trackforge.drawing.scenery.shoreline import Shoreline, ShoreShape
from trackforge.drawing.scenery.sketch import (
    circle,
    degrees_of,
    heading,
    oblong,
    points_in,
    polygon_of,
)
from trackforge.drawing.scenery.streets import draw_street
from trackforge.drawing.scenery.surroundings import Surroundings, Tract
from trackforge.drawing.scenery.terrain import Terrain
from trackforge.drawing.scenery.town_plan import plan_town
from trackforge.geometry.polyline import ComplexPoints, length, resampled
from trackforge.track.artwork import SceneryKind

SHORE = ShoreShape(headland=70, bay_radius=170)

_PAVEMENT = 4.5
_LONGEST_STREET = 420
_PROMENADE = 23
"""The water begins this far beyond the shoreline, along which a street runs."""


def divide(surroundings: Surroundings) -> list[Tract]:
    """Returns the blocks, and the parcels, which draw the sea and the streets."""
    is_inland = surroundings.seed % 3 == 2
    shoreline = None if is_inland else surroundings.shoreline(SHORE)
    blocks, streets = plan_town(surroundings, shoreline)
    parcels, shown = surroundings.parcels(), defaultdict(list)
    around = surroundings.around(_LONGEST_STREET)
    middles = np.array([parcel.middle for parcel in around])
    for street in sorted(streets, key=lambda way: way.course.bounds):
        if shapely.dwithin(surroundings.ground, street.course, street.width):
            home = np.abs(middles - points_in(street.course.centroid)).argmin()
            shown[around[home]].append(street)
    return blocks + [
        Tract(parcel, outline, tuple(shown[parcel]), shoreline and shoreline.near(outline))
        for parcel in sorted({*parcels, *shown})
        for outline in [parcel_outline(parcel)]
    ]


def paint(plot: Plot) -> None:
    if not plot.tract.is_parcel:
        _block(plot)
        return
    for street in plot.tract.ways:
        draw_street(plot, street)
    if plot.tract.shoreline:
        _harbour(plot, plot.tract.shoreline)


def _block(plot: Plot) -> None:
    paved = [way.course.buffer(way.width / 2 + _PAVEMENT, quad_segs=2) for way in plot.tract.ways]
    block = plot.outline.buffer(-3, join_style="mitre").difference(shapely.union_all(paved))
    use = plot.use(_USES)
    for clearing in plot.clearings(0, block):
        if clearing.radius < 15 or clearing.area.area < 2400:
            _garden(plot, clearing)
        else:
            (use if clearing.radius > 32 else _houses)(plot, clearing)


def _houses(plot: Plot, clearing: Clearing) -> None:
    """Builds round a block. Each district has mostly its own kind of roof, and its own scale."""
    random, block = plot.random, clearing.area
    newness = plot.noise("district", np.array([clearing.centre]), 1000)[0]
    lots, court = lots_round(plot, block, np.interp(newness, (0, 1), (30, 42)), 26)
    outlines = [outline for lot in lots for outline in lot.outlines()]
    plot.on(Level.BUILT, -1).shadows((outline, 9) for outline in outlines)
    for outline in outlines:
        plot.reserve(polygon_of(outline))
    for lot in random.sample(lots, len(lots)):
        style = newness + random.gauss(0, 0.5)
        roof = _ROOFS[np.searchsorted((0.35, 1.1), style)]
        town_houses.build(plot.on(Level.BUILT), random, lot, roof)
    for yard in plot.clearings(1, court.buffer(-4).buffer(4, join_style="mitre")):
        uses = _LARGE_COURT_USES if yard.radius > 46 else _COURT_USES
        (random.choice(uses) if yard.radius > 28 else _garden)(plot, yard)


def _harbour(plot: Plot, shoreline: Shoreline) -> None:
    """Draws the sea, and a quay with palms along it and yachts moored stern to it."""
    if shoreline.offshore(points_in(plot.outline)[::5]).max() < 0:
        return
    terrain = Terrain(plot)
    depth = terrain.offshore(shoreline) - _PROMENADE
    sea.open_water(plot, terrain, depth)
    afloat, quays = terrain.above(depth, 1), sea.shores(terrain, depth)
    for quay in quays:
        plot.on(Level.SURF, 0).line(quay.points + plot.on(Level.SURF).throw(3), SHADOW, 3.4)
        plot.on(Level.SURF, 1).line(quay.points, toned(plot.palette.stone, 0.6), 3)
    for walk in sea.shores(terrain, depth, -8):
        _promenade(plot, walk.points)
    if quays and (use := plot.use(_QUAY_USES)):
        use(plot, quays[0], afloat)
    sea.boats(plot, terrain.above(depth, 70))


def _promenade(plot: Plot, walk: ComplexPoints) -> None:
    """Draws a walk of pink paving with strollers, and by turns palms and cafés."""
    plot.on(Level.SHORE).line(walk, toned(plot.palette.roofs[2], 0.5), 9)
    stops = resampled(walk, 2 * max(round(length(walk) / 23), 1))
    palms, between = stops[1::2], stops[2:-1:2]
    for at, busy in zip(palms, plot.noise("cafés", palms, 330), strict=True):
        if busy < 0.7:
            plot.put(SceneryKind.PALM, at, 0, plot.random.uniform(0.55, 0.7))
        else:
            for offset in 5.5 * circle(3)[:2]:
                plot.put(SceneryKind.PARASOL, at + offset, variant=plot.parcel.column % 6)
    strollers = np.repeat(between, 2) + plot.dice.uniform(-3, 3, 4 * len(between)).view(complex)
    people(plot.on(Level.PATHS, 3), strollers, plot.parcel.column)


def _lawn(plot: Plot, clearing: Clearing) -> None:
    """Draws a bed with straight sides, a stone kerb and a clipped hedge."""
    palette, sketch = plot.palette, plot.on(Level.FIELDS)
    core = clearing.area.buffer(-7, join_style="mitre").simplify(3.5)
    lawn = core.buffer(5.5, join_style="mitre", mitre_limit=1.5).intersection(clearing.area)
    sketch.region(lawn, palette.lawn, toned(palette.stone, 0.65), 3.6)
    sketch.region(lawn, None, palette.foliage[1], 1.4)
    if clearing.radius > 22:
        mown = countryside.stripes(lawn.buffer(-3), _facing(clearing), 9)
        sketch.strokes(mown, toned(palette.lawn, 0.08), 4.5)


def _garden(plot: Plot, clearing: Clearing) -> None:
    """Plants a courtyard. Ground too small or ragged for a lawn has trees in the pavement."""
    is_oblong = clearing.area.area > 0.75 * clearing.area.minimum_rotated_rectangle.area
    if clearing.radius > (11 if is_oblong else 20):
        _lawn(plot, clearing)
        _trees(plot, clearing, 17, 0.62)
    elif clearing.radius > 3.5:
        places = rows_in(clearing, _facing(clearing), 14, 14)
        for at in places[plot.distances_to_taken(places) > 4]:
            if plot.put(SceneryKind.TREE, at, 0, 0.36, tree_variant(plot.random, 2)):
                plot.on(Level.FIELDS).disc(at, 6.4, plot.palette.lawn, plot.palette.path, 1.2)


def _trees(plot: Plot, clearing: Clearing, spacing: float, scale: float) -> None:
    random, spots = plot.random, plot.spots(spacing)
    spots = spots[inside(clearing.area.buffer(-2.5), spots)]
    for at, free in zip(spots, plot.distances_to_taken(spots), strict=True):
        size = min(scale * random.uniform(0.6, 1.2), free / 12)
        colour = ODD_COLOUR if random.random() < 0.07 else random.randrange(ODD_COLOUR)
        variant = tree_variant(random, colour)
        if not (size > 0.3 and plot.put(SceneryKind.TREE, at, 0, size, variant)) and free > 3:
            plot.put(SceneryKind.BUSH, at, variant=variant)


def _park(plot: Plot, clearing: Clearing) -> None:
    _lawn(plot, clearing)
    walk = water.blob_in(plot, clearing, 0.85)
    stops = walk[plot.random.randrange(27) :: 27]
    gates = [
        shapely.shortest_line(shapely.Point(at.real, at.imag), clearing.area.boundary)
        for at in stops
    ]
    # A gate that a house stands behind would lead nowhere.
    for course in polygon_of(walk).exterior, *(g for g in gates if plot.is_free(g.buffer(5))):
        countryside.path(plot, course, 4.5)
    plot.reserve(water.pond(plot, clearing.centre + 0.62 * (walk - clearing.centre)))
    _trees(plot, clearing, 19, scale=0.8)


def _sports_club(plot: Plot, clearing: Clearing) -> None:
    _lawn(plot, clearing)
    degrees, surface = _facing(clearing), plot.random.randrange(2)
    courts = sorted(rows_in(clearing, degrees, 60, 34), key=lambda at: abs(at - clearing.centre))
    for at in courts[: plot.random.randint(2, 4)]:
        plot.place(SceneryKind.TENNIS_COURT, at, degrees, 1, surface, clearing.area)
    for kind in SceneryKind.HOUSE, SceneryKind.SWIMMING_POOL:
        any(plot.place(kind, at, degrees, within=clearing.area) for at in plot.spots(18))
    _trees(plot, clearing, 19, scale=0.7)


def _pave(plot: Plot, clearing: Clearing) -> None:
    sketch, stone = plot.on(Level.FIELDS), plot.palette.stone
    colour = plot.random.choice((plot.palette.sand, toned(plot.palette.roofs[2], 0.5)))
    sketch.region(clearing.area, colour, toned(stone, -0.05), 1.2)
    for turn in 45, -45:
        joints = countryside.stripes(clearing.area, _facing(clearing) + turn, 11)
        sketch.strokes(joints, translucent(stone, 0.5), 0.7)


def _square(plot: Plot, clearing: Clearing) -> None:
    """Draws patterned paving round a fountain, with a church, cafés and rows of trees."""
    palette, sketch, degrees = plot.palette, plot.on(Level.FIELDS), _facing(clearing)
    _pave(plot, clearing)
    centre = _church(plot, clearing, degrees)
    if plot.random.random() < 0.5 and clearing.area.contains(polygon_of(centre + 18 * circle(8))):
        _monument(plot, centre)
    elif plot.place(SceneryKind.FOUNTAIN, centre, within=clearing.area):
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


def _church(plot: Plot, clearing: Clearing, degrees: float) -> complex:
    """Builds the largest church that fits, if any does, and returns the middle of the square."""
    for scale, facing in product((1.9, 1.5, 1.2), (degrees, degrees + 180)):
        way = heading(facing)
        at = clearing.centre + 22 * way
        if plot.place(SceneryKind.CHURCH, at, facing, scale, within=clearing.area):
            return at - (35 * scale + 19) * way
    return clearing.centre


def _monument(plot: Plot, at: complex) -> None:
    """Draws a column on steps in a round bed of flowers. It is its shadow that shows its height."""
    sketch, palette = plot.on(Level.BUILT).moved(at), plot.palette
    sketch.disc(0, 17, palette.lawn, palette.foliage[1], 1.4)
    sketch.disc(0, 13, None, toned(plot.random.choice(ACCENTS), 0.2), 2.2)
    for side, tone in (12, 0.3), (9, 0.5), (6, 0.7):
        roofs.block(sketch, 0, side, side, toned(palette.stone, tone))
    sketch.shadow(1.6 * circle(8), 36)
    buildings.dome(sketch, 0, 2.2, AMBER)
    plot.reserve(polygon_of(at + 18 * circle(12)))


def _market(plot: Plot, clearing: Clearing) -> None:
    """Draws rows of striped stalls, with shoppers between them."""
    random, sketch, degrees = plot.random, plot.on(Level.BUILT), _facing(clearing)
    _pave(plot, clearing)
    stalls = rows_in(clearing._replace(area=clearing.area.buffer(-11)), degrees, 16, 23)
    stalls = stalls[np.abs(stalls - clearing.centre) < 48]
    plot.reserve(polygon_of(clearing.centre + 58 * circle(12)))
    _trees(plot, clearing, 24, scale=0.62)
    aisles = np.repeat(stalls, 2) + 11j * heading(degrees)
    shoppers = aisles + [complex(random.uniform(-7, 7), random.uniform(-3, 3)) for _ in aisles]
    people(sketch, shoppers[inside(clearing.area, shoppers)], plot.parcel.row)
    for at in stalls:
        if random.random() < 0.85:
            buildings.awning(sketch.moved(at, degrees), 14.3, 9, random.choice(ACCENTS))


def _football_ground(plot: Plot, clearing: Clearing) -> None:
    middle, degrees = points_in(clearing.area.centroid)[0], _facing(clearing)
    ground = polygon_of(middle + oblong(0, 124, 80) * heading(degrees))
    if not clearing.area.contains(ground):
        _park(plot, clearing)
        return
    _lawn(plot, clearing)
    plot.put(SceneryKind.FOOTBALL_PITCH, middle, degrees)
    plot.reserve(ground)
    _trees(plot, clearing, 17, scale=0.6)


def _palace(plot: Plot, clearing: Clearing) -> None:
    """Draws a palace with formal gardens, or else a square."""
    if clearing.radius < countryside.MANOR_RADIUS:
        _square(plot, clearing)
        return
    _lawn(plot, clearing)
    countryside.manor(plot, clearing, _facing(clearing))
    _trees(plot, clearing, 17, scale=0.66)


def _facing(clearing: Clearing) -> float:
    """Returns the direction of a clearing's longer sides."""
    sides = np.diff(points_in(clearing.area.minimum_rotated_rectangle))
    return degrees_of(max(sides.tolist(), key=abs))


_ROOFS = town_houses.tiled, town_houses.mansard, town_houses.flat
_QUAY_USES: list[list[sea.ShoreUse | None]] = [
    [sea.marina],
    [sea.moorings],
    [None],
    [sea.marina, sea.moorings],
    [sea.lighthouse, sea.moorings],
    [sea.moorings],
    [None],
]
_COURT_USES: list[Use] = [_garden, _garden, _houses, _houses, _square]
_LARGE_COURT_USES: list[Use] = [_square, _park, _palace]
_USES: list[list[Use]] = [
    [_houses],
    [_square, _square, _houses],
    [_houses],
    [_palace, _houses, _houses],
    [_houses],
    [_houses],
    [_park, _park, _sports_club, _football_ground, _houses],
    [_houses],
    [_market, _football_ground, _houses, _houses],
    [_houses],
    [_houses],
]

ART = LandscapeArt(paint, Lattice(204, 156, 13, stagger=False), divide)
