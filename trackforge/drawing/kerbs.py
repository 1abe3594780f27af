"""The striped kerbs beside a road that bends."""

from collections.abc import Iterator
from itertools import pairwise

from trackforge.drawing.primitives import along, roadside
from trackforge.drawing.shapes import Line, Polygon, Shape
from trackforge.drawing.theme import Theme
from trackforge.track.ribbon import Ribbon, RoadArc, evenly_spaced

KERB_WIDTH = 4.5
JOINT_OVERLAP = 0.002
"""A road's edges run on by this share of its length, or a hairline shows at each joint."""


def kerb(
    ribbon: Ribbon, arc: RoadArc, side: int, theme: Theme, period: float = 20
) -> Iterator[Shape]:
    """Draws a kerb on an arc's left (1) or right (-1), with a red stripe every `period` mm."""
    first, last = arc.start, arc.end
    ends = first - JOINT_OVERLAP, last + JOINT_OVERLAP
    yield Polygon(roadside(ribbon, *ends, side, -1, KERB_WIDTH), theme.paper)
    stripes = round(ribbon.length_at(side * ribbon.half, first, last) / period)
    # White quarters at both ends make the pattern run on across the joint.
    for start, end in pairwise(evenly_spaced(first, last, stripes)):
        quarter = (end - start) / 4
        stripe = roadside(ribbon, start + quarter, end - quarter, side, 0, KERB_WIDTH)
        if theme.outlined:
            yield Polygon(stripe, None, theme.seam, 0.2)
        else:
            yield Polygon(stripe, theme.red)
    if theme.outlined:
        yield Line(along(ribbon, first, last, side, side * KERB_WIDTH), theme.seam, 0.2, theme.dash)
