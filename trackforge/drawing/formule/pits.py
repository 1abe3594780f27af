"""Formule's pits: the six boxes of the pit lane in which cars really stand."""

from collections.abc import Iterator

from trackforge.base.i18n import _
from trackforge.course.formule.course import FINISH_ROW, LANES
from trackforge.drawing.primitives import arrow, plain_asphalt, rectangle, rounded_rect
from trackforge.drawing.scenery.circuit.palette import PIT_LANE
from trackforge.drawing.scenery.trackside.pit_lane import BOX_LENGTH, BOXES, GARAGES, LANE
from trackforge.drawing.shapes import Line, Polygon, Rect, Shape, Text
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import EDGE_MM
from trackforge.track.formule.analysis import FORMULE_LANE_WIDTH, FormuleAnalysis

ROW_LENGTH = EDGE_MM / 5
HALF_WIDTH = LANES * FORMULE_LANE_WIDTH / 2
_EDGE = HALF_WIDTH + FormuleAnalysis.roadside_style.shoulder
PITS = Rect(0.5, -_EDGE - GARAGES, EDGE_MM - 0.5, -_EDGE - LANE)
"""The lane and its boxes, in the start segment's own coordinates."""
PIT_BOXES = tuple(
    Rect(right - BOX_LENGTH, PITS.bottom, right, -_EDGE - BOXES)
    for right in (EDGE_MM - box * BOX_LENGTH for box in range(6))
)
"""The boxes in the order in which cars take them, from the way out backwards."""
GARAGE_OFFSET = -_EDGE - GARAGES - 10.5

_GATE_WIDTH = 17.0
_LANE_MIDDLE = -_EDGE - (LANE + BOXES) / 2


def draw_pits(angle: float, theme: Theme) -> Iterator[Shape]:
    """Draws the boxes, the way in from the red row and the way out to the row after it."""
    way_in, way_out = ((FINISH_ROW + rows) * ROW_LENGTH for rows in (0.5, 1.5))
    half, road = _GATE_WIDTH / 2, -HALF_WIDTH - 0.5
    gates = [rectangle(x - half, PITS.top - 1, x + half, road) for x in (way_in, way_out)]
    whole = rounded_rect(PITS.width, PITS.height, 1.5, PITS.centre)
    if theme.outlined:
        yield from plain_asphalt([*gates, whole], theme)
    else:
        yield Polygon(whole, PIT_LANE, theme.yellow, 0.9)
        for gate, x in zip(gates, (way_in, way_out), strict=True):
            yield Polygon(gate, PIT_LANE)
            for side in x - half, x + half:
                yield Line(((side, road), (side, PITS.top - 0.45)), theme.yellow, 0.9)
    for box in PIT_BOXES:
        outline = rounded_rect(box.width - 3, box.height - 2.6, 1, box.centre)
        if theme.outlined:
            yield Polygon(outline, None, theme.ink, 0.25)
        else:
            yield Polygon(outline, theme.asphalt, theme.yellow, 0.6)
    paint, width = theme.road_paint, theme.weight(1.9)
    yield from arrow(((way_in, road - 2), (way_in, _LANE_MIDDLE + 1.5)), width, paint)
    yield from arrow(((way_out, _LANE_MIDDLE - 3.5), (way_out, road - 7)), width, paint)
    size = 8.5 if theme.outlined else 11
    yield Text((60, _LANE_MIDDLE), _("PITS"), size, paint, angle, bold=True, fit=90, face="display")
