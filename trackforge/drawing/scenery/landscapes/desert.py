"""A desert: dunes, stony flats and dry riverbeds, with mesas, oases and camps."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery import countryside, rocks, textures, water
from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.leisure import people
from trackforge.drawing.scenery.light import TOWARDS_LIGHT, toned, translucent
from trackforge.drawing.scenery.palette import AMBER, SCARLET, STEEL, WHITE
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
from trackforge.drawing.scenery.terrain import Terrain, tapered
from trackforge.drawing.theme import blend
from trackforge.geometry.polyline import ComplexPoints, Floats
from trackforge.track.artwork import SceneryKind

_DUNE_SPACING, _RIVER_SPACING = 58, 900
_DOWNWIND = -TOWARDS_LIGHT * heading(-12)
"""The wind blows about from the light, so that the steep side of every dune is in shade."""
_DUNE_LIGHT, _DUNE_SHADE = "#fdebbd", "#9a5a3c"


def paint(plot: Plot) -> None:
    terrain = Terrain(plot)
    textures.mottle(terrain, plot.palette.stone, _DUNE_LIGHT, 0.08)
    spots = plot.spots(60)
    sandy = _dune_height(plot, spots) > 0.3
    textures.spread(plot, Level.TEXTURE, textures.grit, spots[~sandy])
    textures.spread(plot, Level.TEXTURE, textures.ripples, spots[sandy], degrees_of(_DOWNWIND) + 90)
    _dunes(plot, terrain)
    _riverbeds(plot, terrain)
    _tyre_tracks(plot)
    use, clearing = plot.use(_USES), next(plot.clearings(6), None)
    if use and clearing and clearing.radius > 26:
        use(plot, clearing)
    _scrub(plot)


def _river(plot: Plot, points: ComplexPoints) -> Floats:
    """Returns a value that is 0 along the dry riverbeds, and about 0.1 at their banks."""
    random = chance(plot.parcel.seed, "river")
    across = (points * heading(random.uniform(-30, 70))).real / _RIVER_SPACING + random.random()
    bends = 0.2 * plot.noise("river", points, 760) + 0.05 * plot.noise("meander", points, 210)
    return np.asarray(1.7 * np.sin(np.pi * across + bends))


def _dune_height(plot: Plot, points: ComplexPoints) -> Floats:
    """Returns a share from 0 to 1. Dunes die away towards the riverbeds and on the flats."""
    banks = (np.abs(_river(plot, points)) - 0.2) * 3.5
    return np.asarray(np.minimum(banks, 1.1 + 0.9 * plot.noise("sand", points, 700)).clip(0, 1))


def _dunes(plot: Plot, terrain: Terrain) -> None:
    """Draws each crest with a long lit slope before it and a short steep one behind."""
    count = (terrain.nodes / _DOWNWIND).real / _DUNE_SPACING
    count += terrain.noise("crests", (330, 0.42), (115, 0.13))
    sketch = plot.on(Level.PATCHES, 1)
    for number in range(int(np.floor(count.min())), int(count.max()) + 1):
        for crest in terrain.lines(count, number):
            swell = 0.75 + 0.45 * plot.noise(f"dune {number % 7}", crest, 190)
            rise = _DOWNWIND * _dune_height(plot, crest) * swell.clip(0, 1.3)
            for reach in 28, 16, 6:
                sketch.patches(tapered(crest, -reach * rise), translucent(_DUNE_LIGHT, 0.21))
            for reach, opacity in (18, 0.12), (12, 0.28):
                sketch.patches(tapered(crest, reach * rise), translucent(_DUNE_SHADE, opacity))


def _riverbeds(plot: Plot, terrain: Terrain) -> None:
    river, palette = _river(plot, terrain.nodes), plot.palette
    if (np.abs(river) > 0.2).all():
        return
    width = 0.085 + terrain.noise("bank", (120, 0.018), (40, 0.007))
    bed = width - np.abs(river)
    beyond_shade = width - np.abs(_river(plot, terrain.nodes + 2 * TOWARDS_LIGHT))
    terrain.fill(Level.SHORE, 0, bed, -0.04, translucent(palette.stone, 0.13))
    terrain.fill(Level.SHORE, 1, bed, 0, blend(palette.ground, _DUNE_SHADE, 0.4))
    terrain.fill(Level.SHORE, 2, np.minimum(bed, beyond_shade), 0, palette.path)
    for braid in range(3):
        for line in terrain.lines(river + terrain.noise(f"braid {braid}", (110, 0.02)), 0):
            plot.on(Level.SHORE, 3).line(line, translucent(palette.stone, 0.22), 0.6 + 0.5 * braid)


def _tyre_tracks(plot: Plot) -> None:
    """Draws the ruts of a few vehicles, which weave along every other row's border."""
    if plot.parcel.row % 2:
        return
    border, across = plot.parcel.borders()[0], 1j * heading(plot.parcel.degrees)
    for vehicle in range(2):
        course = border + 9 * across * plot.noise(f"ruts {vehicle}", border, 330)
        for wheel in -2.2, 2.2:
            ruts = translucent(_DUNE_SHADE, 0.26 - 0.1 * vehicle)
            plot.on(Level.SHORE, 3).line(course + wheel * across, ruts, 0.9)


def _scrub(plot: Plot) -> None:
    """Puts bushes along the riverbeds, and clumps of cacti and boulders on the flats."""
    random, spots = plot.random, plot.spots(15, 0.5)
    spots = spots[_dune_height(plot, spots) < 0.3]
    banks, clumps = np.abs(_river(plot, spots)), plot.noise("scrub", spots, 130)
    for at, bank, clump, free in zip(
        spots, banks, clumps, plot.distances_to_taken(spots), strict=True
    ):
        if free < 5 or bank < 0.07 or random.random() > 0.3 * abs(clump) + 0.3 * (bank < 0.16):
            continue
        if bank < 0.16 or random.random() < 0.3:
            plot.put(SceneryKind.BUSH, at, 0, random.uniform(0.5, 1.2))
        elif clump > 0:
            plot.put(SceneryKind.CACTUS, at, 0, random.uniform(0.8, 1.3))
        else:
            plot.put(SceneryKind.ROCK, at, 0, random.uniform(0.4, 1.3))


def _level_ground(plot: Plot, area: BaseGeometry) -> None:
    """Covers the dunes with packed sand that fades out at its edge."""
    sketch = plot.on(Level.SHORE, 4)
    for reach in 9, 6, 3, 0:
        sketch.region(area.buffer(reach).simplify(0.2), translucent(plot.palette.sand, 0.45))


def _mesa(plot: Plot, clearing: Clearing) -> None:
    foot = water.blob_in(plot, clearing, spokes=72)
    rocks.mesa(plot.on(Level.BUILT), plot.random, clearing.centre, foot)
    for at in plot.random.sample(list(foot), 16):
        plot.put(SceneryKind.ROCK, at, 0, plot.random.uniform(0.35, 1))
    for at in plot.random.sample(list(foot), 6):
        plot.put(SceneryKind.BUSH, (at + clearing.centre) / 2, 0, plot.random.uniform(0.4, 0.7))
    plot.reserve(polygon_of(foot))


def _oasis(plot: Plot, clearing: Clearing) -> None:
    random, edge = plot.random, water.blob_in(plot, clearing)
    grove = polygon_of(edge)
    _level_ground(plot, grove)
    for reach in 4, -2, -7, -12:
        plot.on(Level.SHORE, 5).region(grove.buffer(reach), translucent(plot.palette.lawn, 0.4))
    shore = clearing.centre + 0.56 * (np.roll(edge, 3) - clearing.centre) * heading(15)
    plot.reserve(water.pond(plot, shore))
    for at in edge[:30:6]:
        way = (at - clearing.centre) / abs(at - clearing.centre)
        plot.place(SceneryKind.ADOBE_HOUSE, at + 4 * way, degrees_of(way) - 90)
    spots = plot.spots(17)
    spots = spots[inside(grove, spots)]
    for at in spots[plot.distances_to_taken(spots) > 4]:
        kind = SceneryKind.PALM if random.random() < 0.6 else SceneryKind.BUSH
        plot.put(kind, at, 0, random.uniform(0.7, 1.15))
    plot.reserve(grove)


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
    for step in range(6):
        way = heading(4 * step)
        plot.place(SceneryKind.CAMEL, centre + (radius + 17 * step) * way, 180 + 8 * step)
    plot.reserve(polygon_of(centre + radius * circle(12)))


def _village(plot: Plot, clearing: Clearing) -> None:
    first = len(plot.objects)
    countryside.village(plot, clearing, SceneryKind.ADOBE_HOUSE)
    homes = [complex(*home.at) for home in plot.objects[first:]]
    _level_ground(plot, shapely.union_all([polygon_of(at + 26 * circle(16)) for at in homes]))
    for at in homes:
        plot.place(SceneryKind.PALM, at + 24 * heading(plot.random.uniform(0, 360)), 0, 0.7)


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


_USES: list[list[Use | None]] = [
    [_mesa],
    [None],
    [_oasis],
    [None],
    [_mesa, None],
    [_camp, _village],
    [None],
    [_airstrip, None],
]
"""What a parcel may be used for. None is open sand."""

ART = LandscapeArt(paint, Lattice(288, 228, 12, stagger=True))
