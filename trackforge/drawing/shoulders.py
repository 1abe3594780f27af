"""The asphalt on each side of a road's lanes, which sets them off from any ground."""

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
from trackforge.track.roadside import RoadsideStyle
from trackforge.track.segment import Segment, SegmentKind


def add_shoulders(builder: DrawingBuilder) -> None:
    analysis, theme = builder.analysis, builder.theme
    unused = frozenset() if builder.neutral else analysis.unused
    for segment in () if theme.outlined else analysis.track.segments:
        # Wide shoulders overhang the long side of a half square, and would stain its neighbour.
        narrow = builder.tiled and segment.roads[0].way.face.shape is SegmentShape.HALF_SQUARE
        for index in range(len(segment.roads)):
            closed = bool(unused) and RoadId(segment.id, index) in unused
            item = draw_shoulders(analysis, segment, index, theme.dimmed if closed else theme)
            if narrow:
                item = item._replace(clip=_within(segment.outline_mm))
            builder.add(LayerName.UNUSED if closed else LayerName.VERGES, item)


def draw_shoulders(analysis: TrackAnalysis, segment: Segment, index: int, theme: Theme) -> Placed:
    road, alone = analysis.placed_roads(segment)[index], segment.kind is SegmentKind.SINGLE
    return _shoulders(road.entry, road.ribbon, analysis.roadside_style, alone, theme)


@lru_cache(maxsize=1024)
def _within(outline: tuple[XY, ...]) -> Clip:
    return Clip((outline,))


@lru_cache(maxsize=4096)
def _shoulders(
    entry: Pose, ribbon: Ribbon, style: RoadsideStyle, alone: bool, theme: Theme
) -> Placed:
    return placed_at(_figure(ribbon, style, alone, theme), entry)


@lru_cache(maxsize=256)
def _figure(ribbon: Ribbon, style: RoadsideStyle, alone: bool, theme: Theme) -> Figure:
    """Draws both shoulders. Wide ones carry the kerbs, unless they would cross another road."""
    shapes: list[Shape] = []
    out, ends = style.kerb_offset, (-JOINT_OVERLAP, 1 + JOINT_OVERLAP)
    if out and alone:
        paved = ribbon.widened(out)
        for arc in ribbon.arcs:
            shapes += (shape for side in (1, -1) for shape in kerb(paved, arc, side, theme))
    for side in 1, -1:
        shapes.append(Polygon(roadside(ribbon, *ends, side, -1, style.shoulder), theme.asphalt))
        if out and alone:
            shapes.append(Line(along(ribbon, *ends, side, side * (out - 0.3)), theme.paper, 0.6))
    return Figure(tuple(shapes))
