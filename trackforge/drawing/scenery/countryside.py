"""The paths, hedges, fields and gardens that more than one landscape has."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery.light import SHADOW, shadow_of, toned, translucent
from trackforge.drawing.scenery.palette import ACCENTS, WHITE
from trackforge.drawing.scenery.plants import tree_variant
from trackforge.drawing.scenery.plot import Clearing, Level, Plot
from trackforge.drawing.scenery.sketch import (
    circle,
    heading,
    line_of,
    oblong,
    points_in,
    polygon_of,
    polygons_in,
)
from trackforge.geometry.polyline import ComplexPoints
from trackforge.track.artwork import SceneryKind

MANOR_RADIUS = 45
"""A manor needs a clearing of this radius."""

_LEAST_STRIP = 2200


def path(plot: Plot, course: BaseGeometry, width: float) -> None:
    """Draws an unpaved way, which joins any other that it meets."""
    colour, way = plot.palette.path, course.simplify(0.1)
    for order, extra, tone in (0, 1.4, toned(colour, -0.2)), (1, 0, colour):
        plot.on(Level.PATHS, order).line(points_in(way), tone, width + extra, round_caps=True)
    plot.reserve(way.simplify(1).buffer(width / 2, quad_segs=1))


def yard(plot: Plot, area: BaseGeometry) -> None:
    """Draws bare ground, which joins the paths that meet it."""
    plot.on(Level.PATHS, 0).region(area, None, toned(plot.palette.path, -0.2), 1.4)
    plot.on(Level.PATHS, 1).region(area, plot.palette.path)


def drive(plot: Plot, start: complex, width: float = 6) -> None:
    """Draws a way from a point to the nearest lane or path, if there is one and nothing between."""
    ways = shapely.MultiLineString([way.course for way in plot.tract.ways])
    if not ways.is_empty:
        course = shapely.shortest_line(shapely.Point(start.real, start.imag), ways)
        if not plot.blocked.intersects(course):
            path(plot, course, width)


def facing_lane(plot: Plot) -> float:
    """Returns the angle of a building whose front is towards the parcel's lane."""
    return plot.parcel.degrees + 180 * (plot.parcel.row % 2)


def hedge(plot: Plot, line: ComplexPoints) -> None:
    """Plants bushes along a line, with gaps and the odd tree."""
    random, places = plot.random, line[plot.noise("gaps", line, 240) > -0.5]
    for at in places[plot.distances_to_taken(places) > 4]:
        at += complex(random.uniform(-1, 1), random.uniform(-1, 1))
        if random.random() < 0.07:
            plot.put(SceneryKind.TREE, at, scale=random.uniform(0.6, 0.95))
        else:
            variant = tree_variant(random, random.randrange(2))
            plot.put(SceneryKind.BUSH, at, scale=random.uniform(0.85, 1.25), variant=variant)


def stripes(area: BaseGeometry, degrees: float, spacing: float) -> ComplexPoints:
    """Returns both ends of each of the parallel lines that fill an area."""
    if area.is_empty:
        return np.empty((0, 2), complex)
    turn = heading(degrees)
    corners = points_in(area) / turn
    levels = np.arange(corners.imag.min() + spacing / 2, corners.imag.max(), spacing)
    ends = (np.array([corners.real.min(), corners.real.max()]) + 1j * levels[:, None]) * turn
    lines = shapely.intersection(shapely.linestrings(ends.real, ends.imag), area)
    parts = shapely.get_parts(lines)
    straight = parts[shapely.get_num_coordinates(parts) == 2]
    return shapely.get_coordinates(straight).view(complex).reshape(-1, 2)


def strips(area: BaseGeometry, degrees: float, width: float) -> list[shapely.Polygon]:
    """Divides an area into strips with round corners, and leaves out the slivers and offcuts."""
    cuts = (line_of(ends).buffer(2) for ends in stripes(area, degrees, width))
    divided = area.difference(shapely.union_all(list(cuts)))
    rounded = divided.buffer(-11).buffer(7, join_style="mitre").buffer(4, quad_segs=4)
    return [strip for strip in polygons_in(rounded) if strip.area > _LEAST_STRIP]


def manor(plot: Plot, clearing: Clearing, degrees: float) -> None:
    """Draws a manor, with a fountain and clipped beds before it, as large as there is room for."""
    scale = min(clearing.radius / 72, 1.5)
    turn = scale * heading(degrees)
    grounds = polygon_of(clearing.centre + oblong(0, 118, 118, 16) * turn)
    plot.put(SceneryKind.MANOR, clearing.centre + 30j * turn, degrees, scale)
    lawn = grounds.buffer(12).intersection(clearing.area)
    plot.on(Level.FIELDS).region(lawn, plot.palette.lawn)
    plot.on(Level.FIELDS).strokes(
        stripes(lawn.buffer(-3), degrees + 90, 10), translucent(WHITE, 0.13), 5
    )
    for court in oblong(28j, 104, 54, 4), oblong(-26j, 84, 60, 3):
        yard(plot, polygon_of(clearing.centre + court * turn))
    basin = clearing.centre - 26j * turn
    walk = polygon_of(basin + 16 * scale * circle(32))
    sketch, box = plot.on(Level.BUILT), toned(plot.palette.foliage[1], -0.05)
    for corner in oblong(0, 42, 29):
        bed = polygon_of(basin + oblong(corner, 34, 22) * turn).difference(walk)
        sketch.region(shadow_of(bed, 2.5), SHADOW)
        sketch.region(bed, plot.palette.lawn, box, 1.6)
        flowers = bed.buffer(-5 * scale)
        sketch.region(flowers, plot.palette.foliage[0])
        for index, row in enumerate(stripes(flowers.buffer(-1), degrees, 2)):
            sketch.line(row, toned(ACCENTS[5], 0.2 + index % 2 * 0.4), 1.5, (0.1, 1.9), True)
    plot.put(SceneryKind.FOUNTAIN, basin, 0, scale)
    for y in range(-52, 0, 12):
        for x in -50, 50:
            plot.put(SceneryKind.CONIFER, clearing.centre + complex(x, y) * turn, 0, 0.42 * scale)
    plot.reserve(grounds)
