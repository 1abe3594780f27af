"""The asphalt on each side of a road's lanes, which sets them off from any ground."""

from functools import lru_cache

from trackforge.drawing.builder import DrawingBuilder, LayerName
from trackforge.drawing.kerbs import JOINT_OVERLAP, kerb
from trackforge.drawing.primitives import along, placed_at, roadside
from trackforge.drawing.shapes import Figure, Line, Placed, Polygon, Shape
from trackforge.drawing.theme import Theme
from trackforge.geometry.pose import Pose
from trackforge.track.marks import RoadId
from trackforge.track.ribbon import Ribbon
from trackforge.track.roadside import RoadsideStyle
from trackforge.track.segment import SegmentKind


def add_shoulders(builder: DrawingBuilder) -> None:
    analysis, theme = builder.analysis, builder.theme
    if theme.outlined:
        return
    unused = frozenset() if builder.neutral else analysis.unused
    for segment in analysis.track.segments:
        for index, road in enumerate(analysis.placed_roads(segment)):
            closed = bool(unused) and RoadId(segment.id, index) in unused
            item = _shoulders(
                road.entry,
                road.ribbon,
                analysis.roadside_style,
                segment.kind is SegmentKind.SINGLE,
                theme.dimmed if closed else theme,
            )
            builder.add(LayerName.UNUSED if closed else LayerName.VERGES, item)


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
