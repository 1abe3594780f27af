"""Loose parts of GP corners. Lengths are mm at the default edge length."""

import math
from itertools import pairwise

import shapely

from trackforge.base.i18n import _
from trackforge.drawing.cutout import Cutout, bleed_fill, vertices_of
from trackforge.drawing.gp import runoff as gp_runoff
from trackforge.drawing.gp.corner import BAND_WIDTH
from trackforge.drawing.primitives import moved, rectangle
from trackforge.drawing.shapes import Figure, Placed, Shape, Text
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import EDGE_MM
from trackforge.geometry.pose import ORIGIN
from trackforge.track.gp.runoff import Runoff
from trackforge.track.gp.runoff_shapes import SHAPE_FOR_ANY_ROAD, loop_of
from trackforge.track.marks import DEFAULT_BRAKE_ZONE, DEFAULT_RETURN_LANE
from trackforge.track.ribbon import Ribbon, RoadSection

_RIM = 0.5
"""Keeps the whole of a run-off's border on its piece."""
_BAR = 5.0
_MAX_PART_LENGTH = 150.0
_NARROWEST_FIELD = 20.0
"""On the inside of a 60° bend."""


def runoff_parts(runoff: Runoff, brake_zone: int, label: str, theme: Theme) -> list[Cutout]:
    """In its place on the board. A long one is cut across, so that each part fits on a sheet."""
    whole = shapely.Polygon(runoff.outline).buffer(_RIM, quad_segs=2).simplify(0.02)
    (x, y), tip = runoff.axis
    length, degrees = math.dist((x, y), tip), math.degrees(math.atan2(tip[1] - y, tip[0] - x))
    count = math.ceil(length / _MAX_PART_LENGTH)
    cuts = [-EDGE_MM, *(length * part / count for part in range(1, count)), length + EDGE_MM]
    slices = (moved(rectangle(a, -length, b, length), (x, y), degrees) for a, b in pairwise(cuts))
    areas = [whole.intersection(shapely.Polygon(each)) for each in slices]
    artwork = gp_runoff.draw_runoff(runoff, brake_zone, theme), gp_runoff.door_arrows(runoff, theme)
    return [
        Cutout(label, outline, (bleed_fill(outline, theme.grass), *artwork))
        for outline in map(vertices_of, shapely.get_parts(areas))
    ]


def reversible_runoff(theme: Theme) -> Cutout:
    """For the right of the road on its front, and for the left on its back."""
    ribbon, field = Ribbon.even(0, 0), _NARROWEST_FIELD / EDGE_MM
    leaves, rejoins = RoadSection(ORIGIN, ribbon, -field, 0), RoadSection(ORIGIN, ribbon, 0, field)
    loop = loop_of(SHAPE_FOR_ANY_ROAD, DEFAULT_BRAKE_ZONE + DEFAULT_RETURN_LANE)
    assert loop is not None
    runoffs = (Runoff(loop, side, leaves, (rejoins,), overhangs=False) for side in (-1, 1))
    (right,), (left,) = (runoff_parts(r, DEFAULT_BRAKE_ZONE, _("Run-off"), theme) for r in runoffs)
    return right._replace(back=left.placed((0, 0), 180).items)


def corner_markers(half: float, theme: Theme) -> Cutout:
    """A bar to lay across the road at each end of one corner."""
    length = 2 * (half + BAND_WIDTH)
    outline = rectangle(0, -_BAR, length, _BAR)
    shapes: list[Shape] = []
    for y, words in (_BAR / 2, _("CORNER BEGINS")), (-_BAR / 2, _("CORNER ENDS")):
        shapes.append(Text((length / 2, y), words, 3.2, theme.ink, bold=True, fit=length - 6))
    between = (0, 0), (length, 0)
    items = bleed_fill(outline, theme.yellow), Placed(Figure(tuple(shapes)))
    return Cutout(_("Corner markers"), outline, items, (between,))
