"""Formule's pits: the six boxes of the pit lane in which cars really stand."""

from collections.abc import Iterator

import numpy as np

from trackforge.base.i18n import _
from trackforge.course.formule.course import FINISH_ROW, LANES
from trackforge.drawing.primitives import arrow, moved, plain_asphalt, rectangle, rounded_rect
from trackforge.drawing.scenery.circuit.palette import APRON, PIT_LANE
from trackforge.drawing.scenery.circuit.people import paint_people
from trackforge.drawing.scenery.light import TOWARDS_LIGHT, toned
from trackforge.drawing.scenery.palette import PALETTES, WHITE
from trackforge.drawing.scenery.sketch import Sketcher, heading, oblong
from trackforge.drawing.scenery.trackside import pit_lane
from trackforge.drawing.scenery.trackside.pit_lane import BOX_LENGTH, BOXES, GARAGES, LANE
from trackforge.drawing.shapes import Line, Polygon, Rect, Shape, Text
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import EDGE_MM, XY
from trackforge.track.artwork import Landscape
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

_GATE_WIDTH = 22.0
_GATES = _WAY_IN, _WAY_OUT = tuple((FINISH_ROW + rows) * ROW_LENGTH for rows in (0.5, 1.5))
_ROAD_EDGE = -HALF_WIDTH - 0.7
_LANE_MIDDLE = -_EDGE - (LANE + BOXES) / 2
_ARROW_IN, _ARROW_OUT = ((-6, -1.8), (1.5, -7.4)), ((-6, -10), (1.5, -4.4))
"""Both lean the way that the race goes."""


def draw_pits(degrees: float, angle: float, theme: Theme) -> Iterator[Shape]:
    """Draws the boxes, the way in from the red row and the way out to the row after it.

    The segment is turned by `degrees`, and the lettering on it by `angle`.
    """
    yield from _outlined(theme) if theme.outlined else _painted(degrees, theme)
    paint, width = theme.road_paint, theme.weight(1.6)
    for x, word, way in (_WAY_IN, _("IN"), _ARROW_IN), (_WAY_OUT, _("OUT"), _ARROW_OUT):
        # The road's edge line is broken where cars may cross it.
        gap = tuple((x + side * _GATE_WIDTH / 2, -HALF_WIDTH - 0.2) for side in (-1, 1))
        yield Line(gap, theme.asphalt, 2, (3.6, 2.5))
        yield from arrow(moved(way, (x, _ROAD_EDGE), 0), width, paint)
        at = x, _LANE_MIDDLE - 1.8
        yield Text(at, word, 6, paint, angle, bold=True, fit=28, face="display")
    size = 8.5 if theme.outlined else 11
    yield Text((56, _LANE_MIDDLE), _("PITS"), size, paint, angle, bold=True, fit=90, face="display")


def _gate(x: float) -> tuple[XY, ...]:
    return rectangle(x - _GATE_WIDTH / 2, PITS.top - 1, x + _GATE_WIDTH / 2, _ROAD_EDGE)


def _outlined(theme: Theme) -> Iterator[Shape]:
    whole = rounded_rect(PITS.width, PITS.height, 1.5, PITS.centre)
    yield from plain_asphalt([*map(_gate, _GATES), whole], theme)
    for box in PIT_BOXES:
        outline = rounded_rect(box.width - 3, box.height - 2.6, 1, box.centre)
        yield Polygon(outline, None, theme.ink, 0.25)


def _painted(degrees: float, theme: Theme) -> list[Shape]:
    """Paints the lane in the road's own asphalt, with each box marked in its garage's colour."""
    sketch = Sketcher(PALETTES[Landscape.PLAIN], TOWARDS_LIGHT / heading(degrees))
    sketch.shapes.append(Polygon(rectangle(0, PITS.bottom, EDGE_MM, -_EDGE), APRON))
    sketch.shapes += plain_asphalt([*map(_gate, _GATES), PITS.corners], theme)
    sketch.line([complex(x, -_EDGE - BOXES) for x in (2, EDGE_MM - 2)], WHITE, 0.4, (3, 2))
    for number, box in enumerate(PIT_BOXES[::-1]):
        frame = sketch.moved(complex(box.centre[0], -_EDGE), 180)
        _paint_box(frame, pit_lane.team_colour(number, -1))
    wall = sketch.moved(-1j * _EDGE, 180)
    gaps = [x + side * _GATE_WIDTH / 2 for x in _GATES for side in (-1, 1)]
    for first, last in zip([0, *gaps[1::2]], [*gaps[::2], EDGE_MM], strict=True):
        pit_lane.paint_wall(wall, -first, -last)
    for x in 1.2, EDGE_MM - 1.2:
        end = sketch.moved(complex(x + pit_lane.WALL, -_EDGE), 90)
        pit_lane.paint_wall(end, -BOXES, -pit_lane.WALL)
    for number in range(3):
        stand = wall.moved(-(number + 0.5) * BOX_LENGTH)
        pit_lane.paint_wall_stand(stand, pit_lane.team_colour(number, -1))
    pit_lane.paint_gantry_foot(wall.moved(complex(-FINISH_ROW * ROW_LENGTH, pit_lane.WALL + 0.3)))
    return sketch.shapes


def _paint_box(sketch: Sketcher, colour: str) -> None:
    """Paints a box with its crew at the corners, where they leave room for a car."""
    middle = 1j * (BOXES + GARAGES) / 2
    sketch.polygon(oblong(middle, BOX_LENGTH - 3, 12.6, 1.2), PIT_LANE, WHITE, 0.7)
    sketch.box(middle + 11.6, 1.8, 9.6, toned(colour, 0.1), 0.5)
    sketch.strokes([(middle + y - 8, middle + y + 8) for y in (3j, -3j)], "#14161c40", 1.3)
    sketch.line([middle - 10.5 - 3.5j, middle - 10.5 + 3.5j], WHITE, 0.9)
    spots = np.array([6 + 6.3j, -5.5 + 6.3j, 10 + 6.6j])
    paint_people(sketch, middle + spots, np.full(3, -1j), [colour] * 3, [WHITE] * 3)
