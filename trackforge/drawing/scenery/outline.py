"""The shape of a board's ground. Lengths are mm at the default edge length."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import chain

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.primitives import points_of
from trackforge.drawing.shapes import Rect
from trackforge.geometry.point import XY
from trackforge.geometry.polyline import Floats
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.ribbon import PlacedRoad, to_board
from trackforge.track.table import TableFit, table_holding, table_top

GROUND_REACH = 90.0
"""The ground holds this much on each side of the middle of every road."""

OBJECT_MARGIN = 5.0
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
    """Returns the ground under a road drawing's cover. It ends at a table that the road fits."""
    if ground is Ground.TILES or not cover:
        return shapely.union_all([shapely.Polygon(points) for points in cover])
    table, beside = table_under(analysis, cover), _beside(analysis, cover)
    if ground is Ground.RECTANGLE:
        outline = _rectangle(analysis, beside, table)
    else:
        runoffs = (each.area.buffer(_RUNOFF_SURROUND, quad_segs=4) for each in analysis.roadside)
        outline = _smooth_outline(_roads(analysis), (*runoffs, *map(shapely.Polygon, beside)))
    return outline.intersection(top) if (top := table_top(table)) else outline


def table_under(analysis: TrackAnalysis, cover: Sequence[tuple[XY, ...]]) -> TableFit | None:
    """Returns the table as it lies under a road drawing's cover, for the screen and for print."""
    track = analysis.track
    return table_holding(track, _beside(analysis, cover)) if track.table_mm else None


def upright_turn(table: TableFit | None) -> float:
    """Returns the turn, of at most 45°, that sets a board's rectangle upright."""
    return round((45 - table.degrees) % 90 - 45, 9) if table and table.fits else 0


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
    held += (area.buffer(OBJECT_MARGIN) for area in beside)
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


def _roads(analysis: TrackAnalysis) -> tuple[PlacedRoad, ...]:
    return tuple(road for each in analysis.track.segments for road in analysis.placed_roads(each))


def _beside(analysis: TrackAnalysis, cover: Sequence[tuple[XY, ...]]) -> tuple[tuple[XY, ...], ...]:
    tiles = {segment.outline_mm for segment in analysis.track.segments}
    return tuple(points for points in cover if points not in tiles)


def _rectangle(
    analysis: TrackAnalysis, beside: Sequence[tuple[XY, ...]], table: TableFit | None
) -> BaseGeometry:
    """Is as large as the segments lie, with the circuit in its middle, and grows for the rest."""
    turn = upright_turn(table)

    def box(points: Sequence[XY] | Floats, margin: float = 0) -> Rect:
        upright = np.asarray(points) @ (1, 1j) * np.exp(1j * np.radians(turn))
        xs, ys = upright.real, upright.imag
        return Rect(*map(float, (xs.min(), ys.min(), xs.max(), ys.max()))).grown(margin)

    if not analysis.track.segments:
        return shapely.box(*box(list(chain(*beside)), OBJECT_MARGIN))
    roads = shapely.get_coordinates([centre_line(road) for road in _roads(analysis)])
    circuit = box(roads, GROUND_REACH)
    if analysis.roadside:
        runoffs = shapely.get_coordinates([each.area for each in analysis.roadside])
        circuit = Rect.holding([circuit, box(runoffs, _RUNOFF_SURROUND + OBJECT_MARGIN)])
    tiles = box([point for segment in analysis.track.segments for point in segment.outline_mm])
    size = Rect.holding([circuit, tiles])
    centre, half = np.array(circuit.centre), np.array([size.width, size.height]) / 2
    if table and table.fits:
        room = box(table.corners)
        leeway = np.maximum(np.array([room.width, room.height]) / 2 - half, 0)
        centre = np.clip(centre, room.centre - leeway, room.centre + leeway)
    boxes = [Rect(*(centre - half), *(centre + half))]
    if beside:
        boxes.append(box(list(chain(*beside)), OBJECT_MARGIN))
    return affinity.rotate(shapely.box(*Rect.holding(boxes)), -turn, origin=(0, 0))
