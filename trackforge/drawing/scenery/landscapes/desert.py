"""A desert: tablelands, open plains and seas of dunes in turn, which a dry river crosses."""

from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery import buildings, cliffs, dunes, textures, water
from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.leisure import people
from trackforge.drawing.scenery.light import TOWARDS_LIGHT, toned, translucent
from trackforge.drawing.scenery.palette import ACCENTS, AMBER, SCARLET, STEEL, WHITE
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
    oblong,
    polygon_of,
)
from trackforge.drawing.scenery.terrain import Terrain
from trackforge.drawing.theme import blend
from trackforge.geometry.polyline import ComplexPoints, Floats
from trackforge.track.artwork import SceneryKind

_RIVER_SPACING, _BELT_SPACING = 1050, 1250
_CLEARANCE = 130
"""Rock rises no further at this many mm from the circuit."""


def paint(plot: Plot) -> None:
    terrain = Terrain(plot)
    belt = _belt(plot, terrain.nodes)
    textures.mottle(terrain, plot.palette.stone, dunes.LIGHT, 0.06)
    spots = plot.spots(64)
    sandy = _dune_height(plot, spots) > 0.3
    textures.spread(plot, Level.TEXTURE, textures.grit, spots[~sandy])
    textures.spread(
        plot, Level.TEXTURE, textures.ripples, spots[sandy], degrees_of(dunes.DOWNWIND) + 90
    )
    for value in 0.05, 0.2, 0.35, 0.5:
        terrain.fill(Level.PATCHES, 0, -belt, value, translucent(dunes.GOLD, 0.13))
    _riverbeds(plot, terrain)
    rise = _rise(plot, terrain, belt)
    if rise.max() > -5:
        cliffs.tableland(plot, terrain, rise)
        textures.spread(plot, Level.SURF, textures.grit, spots[terrain.at(rise, spots) > 45])
    open_ground = terrain.above(-rise, 2)
    clearing = next(plot.clearings(4, open_ground), None)
    if clearing and clearing.radius > 30:
        uses = _SAND_USES if belt.mean() < -0.6 else _USES
        if use := plot.use(_INFIELD_USES if plot.hems_in(clearing) else uses):
            use(plot, clearing)
    if belt.min() < 0:
        dunes.scatter(plot, _dune_height)
    if belt.max() < -0.3 and plot.takes_turn(2):
        _caravan(plot, open_ground, plot.parcel.middle, heading(plot.random.uniform(20, 70)))
    _scrub(plot, terrain, rise)


def _across_belts(plot: Plot, points: ComplexPoints) -> ComplexPoints:
    """Returns points in a frame whose x axis crosses the belts, and whose origin is by chance."""
    random = chance(plot.parcel.seed, "belts")
    origin = complex(_BELT_SPACING * random.random(), _RIVER_SPACING * random.random())
    return points * heading(random.uniform(-35, 35)) + origin


def _belt(plot: Plot, points: ComplexPoints) -> Floats:
    """Returns about 1 in the tablelands, 0 on the plains and -1 among the dunes."""
    phase = 2 * np.pi * _across_belts(plot, points).real / _BELT_SPACING
    return np.asarray(np.sin(phase + 0.35 * plot.noise("belts", points, 800)))


def _river(plot: Plot, points: ComplexPoints) -> Floats:
    """Returns a value that is 0 along the dry riverbeds, and about 0.1 at their banks."""
    across = (_across_belts(plot, points) * heading(-55)).real / _RIVER_SPACING
    bends = 0.15 * plot.noise("river", points, 900) + 0.035 * plot.noise("meander", points, 240)
    return np.asarray(1.7 * np.sin(np.pi * across + bends))


def _rise(plot: Plot, terrain: Terrain, belt: Floats) -> Floats:
    """Returns about how far each node is inside the rock, which the circuit and the river cut."""
    rise = 250 * (belt - 0.55) + terrain.noise("mesas", (330, 36))
    if rise.max() < -10:
        return rise
    canyon = 300 * (np.abs(_river(plot, terrain.nodes)) - 0.07)
    rise = np.minimum(np.minimum(rise, canyon), 1.25 * terrain.clearance(_CLEARANCE) - 2)
    gullies = np.abs(terrain.noise("gullies", (150, 1))).clip(max=0.9) - 0.9
    return np.asarray(
        rise
        + np.interp(rise, (45, 85), (15, 5)) * gullies
        + terrain.noise("crags", (48, 2.2), (19, 1.1))
    )


def _dune_height(plot: Plot, points: ComplexPoints) -> Floats:
    """Returns a share from 0 to 1. Dunes die away towards the riverbeds and the plains."""
    banks = (np.abs(_river(plot, points)) - 0.15) * 4
    return np.asarray(np.minimum(banks, -2.2 * (_belt(plot, points) + 0.1)).clip(0, 1))


def _riverbeds(plot: Plot, terrain: Terrain) -> None:
    river, palette = _river(plot, terrain.nodes), plot.palette
    if (np.abs(river) > 0.2).all():
        return
    width = 0.085 + terrain.noise("bank", (120, 0.018), (40, 0.007))
    bed = width - np.abs(river)
    beyond_shade = width - np.abs(_river(plot, terrain.nodes + 2 * TOWARDS_LIGHT))
    terrain.fill(Level.SHORE, 0, bed, -0.04, translucent(palette.stone, 0.13))
    terrain.fill(Level.SHORE, 1, bed, 0, blend(palette.ground, dunes.SHADE, 0.4))
    terrain.fill(Level.SHORE, 2, np.minimum(bed, beyond_shade), 0, palette.path)
    for braid in range(3):
        for line in terrain.lines(river + terrain.noise(f"braid {braid}", (110, 0.02)), 0):
            plot.on(Level.SHORE, 3).line(line, translucent(palette.stone, 0.22), 0.6 + 0.5 * braid)


def _scrub(plot: Plot, terrain: Terrain, rise: Floats) -> None:
    """Puts bushes along the riverbeds, boulders under the cliffs and a few stands of cacti."""
    random, spots = plot.random, plot.spots(13, 0.5)
    banks, height = np.abs(_river(plot, spots)), terrain.at(rise, spots)
    clumps, on_top = plot.noise("scrub", spots, 260), (np.abs(height - 90) < 16) | (height > 142)
    open_ground = (_dune_height(plot, spots) < 0.2) & ((height < 4) | on_top) & (banks > 0.07)
    for kind, where, share, least in (
        (SceneryKind.ROCK, np.abs(height) < 12, 0.35, 0.3),
        (SceneryKind.BUSH, on_top & (clumps > -0.3), 0.3, 0.4),
        (SceneryKind.ROCK, on_top & (clumps < 0), 0.25, 0.4),
        (SceneryKind.PALM, (banks < 0.2) & (clumps > 0.3) & (height < -8), 0.4, 0.6),
        (SceneryKind.BUSH, banks < 0.15, 0.35, 0.5),
        (SceneryKind.CACTUS, (clumps < -1.1) & (height < -12), 0.2, 0.8),
    ):
        places = spots[open_ground & where & (plot.dice.rand(len(spots)) < share)]
        for at in places[plot.distances_to_taken(places) > 5]:
            plot.put(kind, at, 0, least + 0.6 * random.random() ** 2)


def _level_ground(plot: Plot, area: BaseGeometry) -> None:
    """Covers the dunes with packed sand that fades out at its edge."""
    sketch = plot.on(Level.SHORE, 4)
    for reach in 9, 6, 3, 0:
        sketch.region(area.buffer(reach).simplify(0.2), translucent(plot.palette.sand, 0.45))


def _oasis(plot: Plot, clearing: Clearing) -> None:
    """Draws a spring in a grove of palms and, if there is room, a village beside it."""
    random, edge = plot.random, water.blob_in(plot, clearing)
    far = max((edge - clearing.centre).tolist(), key=abs)
    is_settled = clearing.radius > 58
    spring = clearing.centre - 0.3 * clearing.radius * is_settled * far / abs(far)
    spokes = (edge - clearing.centre) * (1 - 0.2 * is_settled)
    grove = polygon_of(spring + spokes).intersection(clearing.area)
    _level_ground(plot, grove)
    for reach in 6, 1, -4, -10:
        plot.on(Level.SHORE, 5).region(grove.buffer(reach), translucent(plot.palette.lawn, 0.45))
    plot.reserve(water.pond(plot, spring + 0.55 * np.roll(spokes, 3) * heading(15)))
    if is_settled:
        centre = clearing.centre + 0.6 * far
        area = clearing.area.difference(grove.buffer(-14))
        _village(plot, Clearing(area, centre, 0.8 * clearing.radius))
    spots = plot.spots(13)
    spots = spots[inside(grove, spots)]
    for at in spots[plot.distances_to_taken(spots) > 4]:
        kind = SceneryKind.PALM if random.random() < 0.65 else SceneryKind.BUSH
        plot.put(kind, at, 0, random.uniform(0.6, 1.05))
    plot.reserve(grove)


def _caravan(plot: Plot, ground: BaseGeometry, head: complex, way: complex) -> None:
    """Draws a line of camels and the track that they have left, as far as some ground goes."""
    trail = head - way * np.cumsum(15 * np.exp(0.06j * np.arange(11)))
    trail = trail[np.logical_and.accumulate(inside(ground, trail) & ~inside(plot.blocked, trail))]
    if len(trail) < 3:
        return
    for at, behind in pairwise(trail[:7]):
        plot.place(SceneryKind.CAMEL, at, degrees_of(at - behind), within=ground)
    plot.on(Level.SHORE, 6).line(trail, translucent(dunes.SHADE, 0.35), 1.1, (0.1, 2.2), True)


def _camp(plot: Plot, clearing: Clearing) -> None:
    """Draws tents round a fire, and a line of camels on its way there."""
    random, centre, radius = plot.random, clearing.centre, min(clearing.radius - 14, 38)
    _level_ground(
        plot, polygon_of(water.blob_in(plot, clearing._replace(radius=radius * 0.7), 0.95))
    )
    for way in circle(7)[1:]:
        at = centre + radius * way * random.uniform(0.95, 1.15)
        plot.place(SceneryKind.NOMAD_TENT, at, degrees_of(way) - 90, 0.9)
    sketch = plot.on(Level.BUILT)
    sketch.disc(centre, 2.4, SCARLET, toned(plot.palette.stone, -0.4), 1.2)
    sketch.disc(centre, 1, AMBER)
    people(sketch, centre + 7 * circle(9)[:6], plot.parcel.row)
    _caravan(plot, clearing.area, centre + radius - 8, -1)
    plot.reserve(polygon_of(centre + radius * circle(12)))


def _village(plot: Plot, clearing: Clearing) -> None:
    """Packs flat-roofed houses along narrow alleys, round a domed hall and its market."""
    random, degrees, centre = plot.random, plot.parcel.degrees, clearing.centre
    turn, built = heading(degrees), []
    hall = polygon_of(centre + oblong(0, 40, 50) * turn)
    if clearing.area.contains(hall):
        buildings.domed_hall(plot.on(Level.BUILT).moved(centre + 8j * turn, degrees))
        for x in -11, 0, 11:
            stall = plot.on(Level.BUILT).moved(centre + (x - 18j) * turn, degrees)
            buildings.awning(stall, 9, 6, random.choice(ACCENTS))
        plot.reserve(hall)
        built.append(hall)
    places = rows_in(clearing, degrees, 8, 8)
    places = places[np.abs(places - centre) < min(1.1 * clearing.radius, 62)]
    places = places[np.abs(places - centre).argsort()]
    while len(places := places[plot.distances_to_taken(places) > 12.5]):
        at, places = places[0], places[1:]
        angle = degrees + 90 * random.randrange(2)
        if plot.put(SceneryKind.ADOBE_HOUSE, at, angle, random.uniform(0.8, 0.95)):
            built.append(polygon_of(at + oblong(0, 25, 20) * heading(angle)))
            plot.reserve(built[-1])
    ground = shapely.union_all(built).buffer(12, 2).buffer(-9, 2)
    _level_ground(plot, ground)
    plot.on(Level.SHORE, 6).region(ground, blend(plot.palette.stone, plot.palette.sand, 0.6))


def _solar_farm(plot: Plot, clearing: Clearing) -> None:
    degrees = plot.parcel.degrees
    site = polygon_of(clearing.centre + oblong(0, 106, 84) * heading(degrees)).intersection(
        clearing.area
    )
    panels = [
        polygon_of(at + oblong(0, 40, 20) * heading(degrees))
        for at in rows_in(clearing, degrees, 33, 13)
        if plot.place(SceneryKind.SOLAR_PANELS, at, degrees, within=site)
    ]
    yard = shapely.union_all(panels).simplify(0.5)
    _level_ground(plot, yard)
    plot.on(Level.BUILT).region(yard, None, toned(STEEL, -0.25), 0.4)
    plot.reserve(yard)


def _airstrip(plot: Plot, clearing: Clearing) -> None:
    """Draws a strip of graded earth with a hangar and aeroplanes, or else a solar farm."""
    if not plot.is_amid_circuit(clearing):
        return
    for degrees in range(0, 180, 15):
        ground = polygon_of(clearing.centre + oblong(0, 190, 84, 30) * heading(degrees))
        if clearing.area.contains(ground):
            break
    else:
        _solar_farm(plot, clearing)
        return
    turn, sketch = heading(degrees), plot.on(Level.BUILT).moved(clearing.centre, degrees)
    _level_ground(plot, ground.buffer(-6))
    graded = blend(toned(STEEL, -0.2), plot.palette.stone, 0.45)
    sketch.patches([oblong(-22j, 186, 26, 3), oblong(16j, 96, 46, 5), oblong(-8j, 20, 10)], graded)
    sketch.line([-70 - 22j, 72 - 22j], WHITE, 0.9, (8, 6))
    for end in -83, 83:
        sketch.line([end - 31j, end - 13j], WHITE, 10, (1.6, 1.65))
    plot.put(SceneryKind.BARN, clearing.centre + (-66 + 18j) * turn, degrees + 180, 0.9, 1)
    for x in -18, 24:
        plot.put(
            SceneryKind.AEROPLANE, clearing.centre + (x + 17j) * turn, degrees - 80 - x / 2, 0.85
        )
    plot.reserve(ground)


_USES: list[list[Use | None]] = [[_oasis], [_camp], [None], [_village], [_airstrip], [None], [None]]
"""What a parcel may be used for. None is open ground."""
_INFIELD_USES: list[list[Use | None]] = [
    [_oasis],
    [_camp],
    [None],
    [_oasis],
    [None],
    [None],
    [None],
]
_SAND_USES: list[list[Use | None]] = [[_oasis], [None], [None], [None], [None], [None], [None]]

ART = LandscapeArt(paint, Lattice(288, 228, 0, stagger=True), reach=_CLEARANCE + 70)
