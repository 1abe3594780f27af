"""The asphalt on each side of a road's lanes, which sets them off from any ground."""

from collections.abc import Container
from functools import lru_cache

from trackforge.drawing.builder import DrawingBuilder, LayerName
from trackforge.drawing.kerbs import JOINT_OVERLAP, kerb
from trackforge.drawing.primitives import along, placed_at, roadside
from trackforge.drawing.shapes import Clip, Figure, Line, Placed, Polygon, Shape
from trackforge.drawing.theme import Theme
from trackforge.geometry.outline import SegmentShape
from trackforge.geometry.point import XY
from trackforge.geometry.pose import Pose
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.marks import RoadId
from trackforge.track.ribbon import Ribbon
from trackforge.track.segment import Segment

_LEAST_LINED = 5.0
"""A shoulder this wide has a white line along its outer edge."""


def add_shoulders(builder: DrawingBuilder) -> None:
    analysis, theme = builder.analysis, builder.theme
    unused = frozenset() if builder.neutral else analysis.unused
    for segment in () if theme.outlined else analysis.track.segments:
        # Wide shoulders overhang the long side of a half square, and would stain its neighbour.
        narrow = builder.tiled and segment.roads[0].way.face.shape is SegmentShape.HALF_SQUARE
        for index in range(len(segment.roads)):
            closed = bool(unused) and RoadId(segment.id, index) in unused
            edged = has_kerbs(segment, index, unused)
            look = theme.dimmed if closed else theme
            item = draw_shoulders(analysis, segment, index, look, edged=edged)
            if narrow:
                item = item._replace(clip=_within(segment.outline_mm))
            builder.add(LayerName.UNUSED if closed else LayerName.VERGES, item)


def has_kerbs(segment: Segment, index: int, unused: Container[RoadId]) -> bool:
    """Where roads meet, only the route's has kerbs, and they run across the other's mouth."""
    if not segment.kind.roads_meet:
        return True
    return RoadId(segment.id, index) not in unused and RoadId(segment.id, 1 - index) in unused


def draw_shoulders(
    analysis: TrackAnalysis, segment: Segment, index: int, theme: Theme, *, edged: bool
) -> Placed:
    """Draws a road's shoulders. If `edged`, they have their kerbs and white lines."""
    road, width = analysis.placed_roads(segment)[index], analysis.roadside_style.shoulder
    return _shoulders(road.entry, road.ribbon, width, edged and not road.on_deck, theme)


@lru_cache(maxsize=1024)
def _within(outline: tuple[XY, ...]) -> Clip:
    return Clip((outline,))


@lru_cache(maxsize=4096)
def _shoulders(entry: Pose, ribbon: Ribbon, width: float, edged: bool, theme: Theme) -> Placed:
    return placed_at(_figure(ribbon, width, edged, theme), entry)


@lru_cache(maxsize=256)
def _figure(ribbon: Ribbon, width: float, edged: bool, theme: Theme) -> Figure:
    shapes: list[Shape] = []
    paved, ends = ribbon.widened(width), (-JOINT_OVERLAP, 1 + JOINT_OVERLAP)
    for side in 1, -1:
        for arc in ribbon.arcs if edged else ():
            shapes += kerb(paved, arc, side, theme)
        shapes.append(Polygon(roadside(ribbon, *ends, side, -1, width), theme.asphalt))
        if edged and width > _LEAST_LINED:
            shapes.append(Line(along(ribbon, *ends, side, side * (width - 0.7)), theme.paper, 0.4))
    return Figure(tuple(shapes))
