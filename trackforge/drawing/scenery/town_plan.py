"""A city's streets and blocks, which are laid out from the circuit as if it had always been there.

A belt of blocks fronts the circuit, with a street behind it. A grid of streets begins there.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery.parcels import Parcel
from trackforge.drawing.scenery.shoreline import Shoreline
from trackforge.drawing.scenery.sketch import line_of, lines_in, points_in, polygons_in
from trackforge.drawing.scenery.surroundings import (
    MAX_DISTANCE,
    OVERHANG,
    Surroundings,
    Thoroughfare,
    Tract,
    snapped,
)

STREET_WIDTH = 19.0

_BELT = 92
_PLANNED = 360
"""Streets are planned this far beyond the ground, so that every block on it is whole."""
_LEAST_GAP = 85
"""No two streets cross the belt closer together."""
_OVERSHOOT = 0.5
"""Lines run this far past those that they meet, so that rounding cannot part them."""


def plan_town(
    surroundings: Surroundings, shoreline: Shoreline | None
) -> tuple[list[Tract], list[Thoroughfare]]:
    """Returns the blocks that show, each with the streets round it, and all the streets."""
    parcels = surroundings.around(_PLANNED)
    circuit = surroundings.blocked.buffer(30, quad_segs=3).buffer(-27, quad_segs=3)
    belt = circuit.buffer(_BELT + 36, quad_segs=6).buffer(-36, quad_segs=4)
    land = (
        shoreline.side(-2 * MAX_DISTANCE) if shoreline else belt.envelope.buffer(2 * MAX_DISTANCE)
    )
    town, outskirts = land.difference(circuit), land.difference(belt)
    edges = _grid_edges(parcels)
    grid = _grid_streets(edges, outskirts)
    behind = lines_in(belt.boundary.intersection(land.buffer(_OVERSHOOT)))
    sides = _spread_out([*_side_streets(grid, belt, circuit)])
    alleys = _spread_out([*_alleys(edges, town.difference(outskirts.buffer(_BELT)), town)])
    lines = shapely.union_all([*grid, *behind, *sides, *alleys, town.boundary], grid_size=0.1)
    faces = polygons_in(shapely.polygonize([lines]))
    shapely.prepare(town)
    faces = [face for face in faces if town.contains(face.representative_point())]
    # A street that parts no two blocks would lead nowhere.
    borders = shapely.STRtree(shapely.boundary(faces))
    parting = np.unique(borders.query(_middles(grid), "dwithin", 0.2)[0])
    quay = lines_in(line_of(shoreline.points()).difference(circuit.buffer(9))) if shoreline else []
    quay = [line for line in quay if belt.boundary.intersects(line)]
    streets = _joined([*(grid[at] for at in parting), *behind, *sides, *quay])
    # The gaps among the stands, posts and panels are too cramped for streets, but not for gardens.
    faces += polygons_in(circuit.difference(surroundings.blocked).buffer(-7, 2).buffer(7, 2))
    return [*_blocks(surroundings, parcels, faces, streets)], streets


def _grid_edges(parcels: Sequence[Parcel]) -> list[shapely.LineString]:
    corners = ([border[0] for border in parcel.borders()] for parcel in parcels)
    return [line_of(ends) for each in corners for ends in pairwise([each[3], *each[:2]])]


def _grid_streets(
    edges: Sequence[shapely.LineString], outskirts: BaseGeometry
) -> list[shapely.LineString]:
    """Cuts the grid to the outskirts, without the streets that would only shave off a sliver."""
    pieces = _within(edges, outskirts.buffer(_OVERSHOOT))
    gaps = shapely.distance(outskirts.boundary, _middles(pieces))
    return [
        line for line, gap in zip(pieces, gaps, strict=True) if gap > min(52, 0.33 * line.length)
    ]


def _side_streets(
    grid: Sequence[shapely.LineString], belt: BaseGeometry, circuit: BaseGeometry
) -> Iterator[shapely.LineString]:
    """Carries the grid's streets on across the belt, square to the barriers."""
    ends = shapely.get_parts(shapely.boundary(grid))
    shapely.prepare(belt)
    for line in shapely.shortest_line(ends[shapely.contains(belt, ends)], circuit):
        start, end = points_in(line).tolist()
        if line.length < 1.15 * _BELT:
            beyond = 3 * _OVERSHOOT * (end - start) / line.length
            yield line_of([start - beyond, end + beyond])


def _alleys(
    edges: Sequence[shapely.LineString], narrows: BaseGeometry, town: BaseGeometry
) -> Iterator[shapely.LineString]:
    """Cuts across the ground between two stretches of the circuit, where no street has room."""
    pieces = [line for line in _within(edges, narrows) if line.length > 20]
    room = town.buffer(_OVERSHOOT)
    for line in shapely.shortest_line(_middles(pieces), town.boundary):
        middle, side = points_in(line).tolist()
        reach = 2.4 * _BELT * np.exp(1j * np.angle(side - middle))
        cuts = lines_in(line_of([middle - reach, middle + reach]).intersection(room))
        yield from (cut for cut in cuts if cut.distance(line) < 0.1 and cut.length < 2.2 * _BELT)


def _spread_out(lines: list[shapely.LineString]) -> list[shapely.LineString]:
    """Leaves out each line that has a shorter one close by."""
    lines = sorted(lines, key=lambda line: (round(line.length), line.bounds))
    one, other = shapely.STRtree(lines).query(np.array(lines, object), "dwithin", _LEAST_GAP)
    crowded = set(one[other < one].tolist())
    return [line for index, line in enumerate(lines) if index not in crowded]


def _joined(lines: list[shapely.LineString]) -> list[Thoroughfare]:
    """Returns the streets from one junction or dead end to the next."""
    network = shapely.line_merge(shapely.union_all(lines, grid_size=0.1))
    courses = [snapped(line) for line in lines_in(network) if line.length > 6 * _OVERSHOOT]
    ends = shapely.points([line.coords[end] for line in courses for end in (0, -1)])
    meeting = Counter(shapely.STRtree(ends).query(ends, "dwithin", 8)[0].tolist())
    return [
        Thoroughfare(line, STREET_WIDTH, (meeting[2 * at] == 1, meeting[2 * at + 1] == 1))
        for at, line in enumerate(courses)
    ]


def _blocks(
    surroundings: Surroundings,
    parcels: list[Parcel],
    faces: list[shapely.Polygon],
    streets: list[Thoroughfare],
) -> Iterator[Tract]:
    middles = np.array([parcel.middle for parcel in parcels])
    index = shapely.STRtree([street.course for street in streets])
    for face in faces:
        # A face that runs on beyond the plan is the bare ground round the city.
        if face.length < 4 * MAX_DISTANCE and shapely.dwithin(surroundings.ground, face, OVERHANG):
            home = parcels[np.abs(middles - points_in(face.centroid)).argmin()]
            near = [streets[at] for at in index.query(face, "dwithin", STREET_WIDTH)]
            yield Tract(home, snapped(face), tuple(sorted(near, key=lambda way: way.course.bounds)))


def _within(lines: Sequence[shapely.LineString], area: BaseGeometry) -> list[shapely.LineString]:
    shapely.prepare(area)
    touching = np.array(lines, object)[shapely.intersects(area, lines)]
    whole = shapely.contains(area, touching)
    return lines_in(
        shapely.GeometryCollection(
            [*touching[whole], *shapely.get_parts(shapely.intersection(area, touching[~whole]))]
        )
    )


def _middles(lines: Sequence[shapely.LineString]) -> NDArray[np.object_]:
    return shapely.line_interpolate_point(np.array(lines, object), 0.5, normalized=True)
