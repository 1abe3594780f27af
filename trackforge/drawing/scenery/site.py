"""What scenery keeps off: the roads with their verges, and all that is printed beside them."""

from collections.abc import Sequence
from functools import lru_cache

import shapely

from trackforge.drawing.builder import LayerName
from trackforge.drawing.scenery.outline import centre_line
from trackforge.drawing.scenery.sketch import circle, polygons_in
from trackforge.drawing.shapes import (
    Area,
    Circle,
    Drawing,
    Figure,
    Line,
    Picture,
    Placed,
    Polygon,
    Shape,
    Text,
)
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.ribbon import PlacedRoad, paved_areas

VERGE_REACH = 55.0
"""The verge, which holds the kerbs and the numbers, ends this far from the middle of a road."""

_MARGIN = 3.0
_PRINTED = LayerName.VERGES, LayerName.MARKS, LayerName.LABELS


def obstacles(analysis: TrackAnalysis, roads: Drawing) -> list[shapely.Polygon]:
    """Returns the ground that a road drawing claims, apart from the user's own objects."""
    segments = analysis.track.segments
    claimed = [_corridor(road) for segment in segments for road in analysis.placed_roads(segment)]
    claimed += (_with_margin(each.area) for each in analysis.roadside)
    printed = [outline for name in _PRINTED for outline in outlines_in(roads, name)]
    if claimed and printed:
        on_verges = set(shapely.STRtree(claimed).query(printed, "covered_by")[0].tolist())
        printed = [outline for index, outline in enumerate(printed) if index not in on_verges]
    return claimed + printed


def outlines_in(drawing: Drawing, name: LayerName) -> list[shapely.Polygon]:
    """Returns the convex outline of each item of a layer, with a small margin."""
    items = (item for layer in drawing.layers if layer.name == name for item in layer.items)
    return [_item_outline(item) for item in items if item.figure.shapes]


def designers_prints(roads: Drawing) -> list[shapely.Polygon]:
    """Returns the outlines of the pictures, texts and panels that the designer has placed."""
    items = dict(roads.layers).get(LayerName.DECORATIONS, ())
    return [
        _item_outline(item)
        for item in items
        if any(isinstance(shape, Picture | Text) for shape in item.figure.shapes)
    ]


def shape_outline(shape: Shape) -> Sequence[XY]:
    """Returns points whose convex hull holds a shape."""
    if isinstance(shape, Polygon | Line):
        return shape.points
    if isinstance(shape, Area):
        return [point for ring in shape.rings for point in ring]
    if isinstance(shape, Circle):
        (x, y), reach = shape.centre, 1.04 * shape.radius + shape.width / 2
        return [(x + reach * way.real, y + reach * way.imag) for way in circle(12).tolist()]
    return Figure((shape,)).bounds.corners


@lru_cache(maxsize=4096)
def _corridor(road: PlacedRoad) -> shapely.Polygon:
    verges = centre_line(road).buffer(VERGE_REACH)
    return polygons_in(shapely.union_all([verges, *paved_areas(road)]).simplify(0.2))[0]


@lru_cache(maxsize=4096)
def _with_margin(area: shapely.Polygon) -> shapely.Polygon:
    return area.convex_hull.buffer(2 * _MARGIN, quad_segs=3)


@lru_cache(maxsize=8192)
def _item_outline(item: Placed) -> shapely.Polygon:
    points = [point for shape in item.figure.shapes for point in shape_outline(shape)]
    # A line through the points has the same hull as they have, and is far quicker to make.
    line = shapely.LineString(list(item.map([*points, points[0]])))
    return line.convex_hull.buffer(_MARGIN, quad_segs=2)
