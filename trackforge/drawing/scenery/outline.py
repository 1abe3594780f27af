"""The shape of a board's ground. Lengths are mm at the default edge length."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.primitives import points_of
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.ribbon import PlacedRoad, to_board
from trackforge.track.table import table_fit

GROUND_REACH = 90.0
"""The ground holds this much on each side of the middle of every road."""

_MARGIN = 5.0
"""How much ground surrounds a panel, a run-off or one of the user's objects."""
_RUNOFF_SURROUND = 19.0
"""How far the gravel, the tyres and the rail round a run-off reach."""
_BAY_RADIUS = 150.0
"""The outline turns inwards no more tightly than this."""
_CORNER_RADIUS = 14.0
_TOLERANCE = 0.1


class Ground(StrEnum):
    """The shapes that a board's ground can have."""

    TILES = "tiles"
    """The segments' own cardboard, which matches in any arrangement. It has no landscape."""
    OUTLINE = "outline"
    """A smooth outline round the circuit, with the infield filled."""
    RECTANGLE = "rectangle"


def ground_outline(
    analysis: TrackAnalysis, cover: Sequence[tuple[XY, ...]], ground: Ground
) -> BaseGeometry:
    """Returns the ground under a road drawing's cover. It stays on a table that the board fits."""
    if ground is Ground.TILES or not cover:
        return shapely.union_all([shapely.Polygon(points) for points in cover])
    track = analysis.track
    tiles = {segment.outline_mm for segment in track.segments}
    beside = tuple(points for points in cover if points not in tiles)
    runoffs = tuple(each.area.buffer(_RUNOFF_SURROUND, quad_segs=4) for each in analysis.roadside)
    roads = tuple(road for segment in track.segments for road in analysis.placed_roads(segment))
    outline = _smooth_outline(roads, (*runoffs, *map(shapely.Polygon, beside)))
    table = table_fit(track)
    if ground is Ground.RECTANGLE:
        whole = shapely.GeometryCollection([outline, *map(shapely.Polygon, tiles)])
        outline = _rectangle_round(whole, table.degrees if table else 0)
    if table and table.fits:
        room = shapely.union_all([shapely.Polygon(each) for each in (table.corners, *beside)])
        outline = outline.intersection(room)
    return outline


def as_cover(ground: BaseGeometry) -> Iterator[tuple[XY, ...]]:
    """Yields the ground as polygons with no holes, by cutting it through each opening."""
    for part in shapely.get_parts(ground):
        if not isinstance(part, shapely.Polygon) or part.is_empty:
            continue
        if part.interiors:
            left, bottom, right, top = part.bounds
            cut = part.interiors[0].centroid.x
            for start, end in (left, cut), (cut, right):
                yield from as_cover(part.intersection(shapely.box(start, bottom, end, top)))
        else:
            yield points_of(part.exterior)[:-1]


@lru_cache(maxsize=4096)
def centre_line(road: PlacedRoad) -> shapely.LineString:
    steps = road.ribbon.steps(0, 1)
    return shapely.LineString([to_board(road.entry, road.ribbon.point(t)) for t in steps])


@lru_cache(maxsize=8)
def _smooth_outline(
    roads: tuple[PlacedRoad, ...], beside: tuple[shapely.Polygon, ...]
) -> BaseGeometry:
    held = [_ground_beside(road) for road in roads]
    held += (area.buffer(_MARGIN) for area in beside)
    swollen = shapely.union_all(held).simplify(_TOLERANCE).buffer(_BAY_RADIUS, quad_segs=24)
    # Filling before shrinking also fills the bays that are all but closed.
    solid = shapely.union_all(
        shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(swollen)))
    )
    outline = solid.buffer(-_BAY_RADIUS, quad_segs=24)
    rounded = outline.buffer(-_CORNER_RADIUS).buffer(_CORNER_RADIUS)
    return rounded.simplify(_TOLERANCE)


@lru_cache(maxsize=4096)
def _ground_beside(road: PlacedRoad) -> shapely.Polygon:
    return centre_line(road).buffer(GROUND_REACH, quad_segs=16)


def _rectangle_round(shape: BaseGeometry, degrees: float) -> BaseGeometry:
    upright = affinity.rotate(shape, -degrees, origin=(0, 0))
    return affinity.rotate(shapely.box(*upright.bounds), degrees, origin=(0, 0))
