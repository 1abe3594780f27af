"""Country lanes. Each runs off the board, or ends in a car park by the circuit or the beach."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery import countryside
from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.parcels import Parcel, parcel_outline
from trackforge.drawing.scenery.plot import Plot, inside
from trackforge.drawing.scenery.sketch import degrees_of, line_of, oblong, points_in, polygon_of
from trackforge.drawing.scenery.surroundings import Surroundings, Thoroughfare, Tract
from trackforge.geometry.polyline import ComplexPoints
from trackforge.track.artwork import SceneryKind

LANE_WIDTH, _FOOTPATH_WIDTH = 9.0, 4.0

_LEAST_STEPS = 70
"""A lane that the circuit stops at both ends is left out if it has fewer steps of the grid."""
_PLANNED = 420
"""Lanes are planned this far beyond the ground, so that its shape changes none of them."""
_CAR_PARK = 33
"""A lane ends this far from what stops it, in the middle of its car park."""


def parcels_with_lanes(
    surroundings: Surroundings, barred: BaseGeometry | None = None
) -> list[Tract]:
    """Lays a lane along every other row of parcels, and some footpaths from one to the next."""
    barred = surroundings.blocked if barred is None else surroundings.blocked.union(barred)
    shapely.prepare(barred)
    parcels = surroundings.around(_PLANNED)
    lanes = [lane for row in _rows(parcels) for lane in _open_stretches(row, barred)]
    ways = [*lanes, *_footpaths(parcels, lanes, barred)]
    return [
        Tract(parcel, outline, tuple(_near(ways, outline)))
        for parcel in surroundings.parcels()
        for outline in [parcel_outline(parcel)]
    ]


def draw_lanes(plot: Plot) -> None:
    for way in plot.tract.ways:
        countryside.path(plot, way.course, way.width)
        course = points_in(way.course)
        for line, is_dead in zip((course[::-1], course), way.dead_ends, strict=True):
            if is_dead:
                _car_park(plot, line[-1], np.exp(1j * np.angle(line[-1] - line[-2])))


def _rows(parcels: Sequence[Parcel]) -> Iterator[ComplexPoints]:
    """Yields the lower border of each unbroken run of parcels in every other row."""
    even = enumerate(parcel for parcel in parcels if parcel.row % 2 == 0)
    for _key, run in groupby(even, lambda each: (each[1].row, each[1].column - each[0])):
        yield np.concatenate([parcel.borders()[0][:-1] for _index, parcel in run])


def _open_stretches(row: ComplexPoints, barred: BaseGeometry) -> Iterator[Thoroughfare]:
    points = np.asarray(shapely.points(row.real, row.imag))
    is_open = ~shapely.dwithin(barred, points, LANE_WIDTH)
    for first, end in np.flatnonzero(np.diff(is_open, prepend=False, append=False)).reshape(-1, 2):
        roomy = first + np.flatnonzero(~shapely.dwithin(barred, points[first:end], _CAR_PARK))
        if len(roomy) > _LEAST_STEPS:
            course = line_of(row[roomy[0] : roomy[-1] + 1].round(1))
            yield Thoroughfare(course, LANE_WIDTH, (bool(first > 0), bool(end < len(row))))


def _footpaths(
    parcels: Sequence[Parcel], lanes: list[Thoroughfare], barred: BaseGeometry
) -> Iterator[Thoroughfare]:
    network = shapely.MultiLineString([lane.course for lane in lanes])
    for parcel in parcels:
        _lattice, seed, column, row = parcel
        if row % 2 == 0 and chance(seed, "footpath", column, row).random() < 0.5:
            above = parcel._replace(row=row + 1)
            course = line_of(np.append(above.borders()[3], parcel.borders()[3][1:]).round(1))
            is_joined = shapely.dwithin(network, shapely.get_parts(course.boundary), 1).all()
            if is_joined and not shapely.dwithin(barred, course, _FOOTPATH_WIDTH):
                yield Thoroughfare(course, _FOOTPATH_WIDTH)


def _near(ways: list[Thoroughfare], outline: shapely.Polygon) -> Iterator[Thoroughfare]:
    """Yields the part of each way that runs in or beside a parcel."""
    around = outline.buffer(_CAR_PARK, quad_segs=1)
    for way in ways:
        course = points_in(way.course)
        within = np.flatnonzero(inside(around, course))
        if len(within) > 1:
            first, last = within[[0, -1]].tolist()
            ends = way.dead_ends[0] and first == 0, way.dead_ends[1] and last == len(course) - 1
            yield Thoroughfare(line_of(course[first : last + 1]), way.width, ends)


def _car_park(plot: Plot, at: complex, way: complex) -> None:
    """Draws a lane's end. Only the parcel that holds it fills it, but its neighbours keep off."""
    lot = polygon_of(at + oblong(-4, 56, 50, 9) * way)
    plot.reserve(lot)
    # A lane runs along a border, so its end belongs to the parcel on its left.
    if inside(plot.outline, np.array(at + 3j * way)):
        countryside.yard(plot, lot)
        for bay in (x + 15j * side for x in range(-22, 20, 9) for side in (1, -1)):
            if plot.random.random() < 0.7:
                degrees = degrees_of(way) + 90 + plot.random.uniform(-5, 5)
                plot.put(SceneryKind.CAR, at + bay * way, degrees, 0.9)
