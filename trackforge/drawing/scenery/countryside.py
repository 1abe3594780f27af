"""The lanes, woods, fields and settlements that more than one landscape has."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.light import toned, translucent
from trackforge.drawing.scenery.palette import WHITE
from trackforge.drawing.scenery.plants import tree_variant
from trackforge.drawing.scenery.plot import Clearing, Level, Plot, inside, rows_in
from trackforge.drawing.scenery.sketch import (
    degrees_of,
    heading,
    line_of,
    oblong,
    points_in,
    polygon_of,
    polygons_in,
)
from trackforge.geometry.polyline import ComplexPoints
from trackforge.track.artwork import SceneryKind

LANE_WIDTH, FOOTPATH_WIDTH = 10.0, 4.5


def border_widths(plot: Plot) -> list[float]:
    """Returns the width of the way along each of a parcel's borders, or 0 where it has none.

    A lane follows every other row, and footpaths lead from one lane to the next.
    """
    _lattice, seed, column, row = plot.parcel
    left, right = (
        FOOTPATH_WIDTH * (chance(seed, "footpath", cut, row // 2).random() < 0.5)
        for cut in (column, column + 1)
    )
    return [LANE_WIDTH * (1 - row % 2), right, LANE_WIDTH * (row % 2), left]


def lanes(plot: Plot) -> list[ComplexPoints]:
    """Draws the ways along a parcel's borders, and returns the borders that have none."""
    borders = list(zip(plot.parcel.borders(), border_widths(plot), strict=True))
    for border, width in borders:
        if width:
            path(plot, line_of(border), width)
    return [border for border, width in borders if not width]


def path(plot: Plot, course: BaseGeometry, width: float) -> None:
    """Draws an unpaved way, which stops at obstacles and joins any other that it meets."""
    colour = plot.palette.path
    for part in shapely.get_parts(course.difference(plot.blocked)):
        # A short way from one barrier to another would lead nowhere.
        if part.length > 6 * width or (part.length and not _is_shut_in(plot, part)):
            way = part.simplify(0.1)
            for order, extra, tone in (0, 1.4, toned(colour, -0.2)), (1, 0, colour):
                plot.on(Level.PATHS, order).line(
                    points_in(way), tone, width + extra, round_caps=True
                )
            if width >= LANE_WIDTH:
                plot.on(Level.PATHS, 2).line(points_in(way), toned(colour, -0.06), 0.22 * width)
            plot.reserve(way.simplify(1).buffer(width / 2, quad_segs=1))


def _is_shut_in(plot: Plot, way: BaseGeometry) -> bool:
    return bool(shapely.dwithin(plot.blocked, shapely.get_parts(way.boundary), 0.1).all())


def yard(plot: Plot, area: BaseGeometry) -> None:
    """Draws bare ground, which joins the paths that meet it."""
    plot.on(Level.PATHS, 0).region(area, None, toned(plot.palette.path, -0.2), 1.4)
    plot.on(Level.PATHS, 1).region(area, plot.palette.path)


def drive(plot: Plot, start: complex, width: float = 6) -> None:
    """Draws a way from a point to the parcel's lane, unless something lies between."""
    lane = plot.parcel.borders()[2 * (plot.parcel.row % 2)]
    course = line_of([start, lane[np.abs(lane - start).argmin()]])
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
    """Divides an area into strips with round corners, and leaves out the slivers."""
    cuts = (line_of(ends).buffer(2) for ends in stripes(area, degrees, width))
    divided = area.difference(shapely.union_all(list(cuts)))
    return polygons_in(divided.buffer(-11).buffer(7, join_style="mitre").buffer(4, quad_segs=4))


def village(plot: Plot, clearing: Clearing, kind: SceneryKind = SceneryKind.HOUSE) -> None:
    """Draws houses on both sides of a street, with a church if there is room."""
    random, turn = plot.random, heading(plot.parcel.degrees + 90 * plot.random.randrange(2))
    along = np.linspace(-200, 200, 51)
    bend = random.uniform(-1, 1) / 700
    street = clearing.centre + turn * (along + 1j * bend * along**2)
    streets = shapely.get_parts(line_of(street).intersection(clearing.area.buffer(9)))
    path(plot, max(streets, key=lambda part: part.length), 8)
    if kind is SceneryKind.HOUSE and clearing.radius > 62:
        plot.place(
            SceneryKind.CHURCH,
            clearing.centre + 37j * turn,
            degrees_of(turn),
            0.9,
            within=clearing.area,
        )
    for back in 26, 64:
        for side in 1, -1:
            for x in sorted(range(-156, 157, 12), key=abs):
                way = turn * (1 + 2j * bend * x) / abs(1 + 2j * bend * x) * side
                at = (
                    clearing.centre
                    + turn * (x + 1j * bend * x * x)
                    + 1j * way * (back + random.uniform(0, 4))
                )
                if shapely.contains_xy(clearing.area, at.real, at.imag):
                    _home(plot, clearing, kind, at, way, by_street=back < 40)


def _home(
    plot: Plot, clearing: Clearing, kind: SceneryKind, at: complex, way: complex, by_street: bool
) -> None:
    random = plot.random
    if not by_street and random.random() < 0.6:
        return
    degrees = degrees_of(way) + random.uniform(-5, 5)
    if not by_street and kind is SceneryKind.HOUSE and random.random() < 0.3:
        plot.place(SceneryKind.SWIMMING_POOL, at - 6j * way, degrees, 0.85, within=clearing.area)
    elif plot.place(kind, at, degrees, random.uniform(0.85, 1.05), within=clearing.area):
        if kind is SceneryKind.HOUSE:
            plot.on(Level.FIELDS).polygon(at + oblong(0, 46, 42, 6) * way, plot.palette.lawn)
        if by_street:
            yard(plot, polygon_of(at + oblong(-17j, 5, 18) * way))


def car_park(plot: Plot, clearing: Clearing) -> None:
    """Draws rows of spectators' cars on trodden ground."""
    degrees, turn = plot.parcel.degrees, heading(plot.parcel.degrees)
    lot = clearing.area.intersection(polygon_of(clearing.centre + oblong(0, 150, 104) * turn))
    lot = lot.buffer(-12).buffer(12)
    drive(plot, clearing.centre + 26j * turn * (1 if plot.parcel.row % 2 else -1))
    yard(plot, lot)
    bays = lot.buffer(-9)
    for aisle in rows_in(clearing, degrees, 10, 52):
        for side in 1, -1:
            at = aisle + 10j * side * turn
            if inside(bays, np.array(at)):
                plot.on(Level.BUILT).line(
                    at + turn * np.array([5 - 8j, 5 + 8j]), translucent(WHITE, 0.8), 0.4
                )
                if plot.random.random() < 0.8:
                    plot.put(SceneryKind.CAR, at, degrees + 90 * side + plot.random.uniform(-3, 3))
    plot.reserve(lot)
