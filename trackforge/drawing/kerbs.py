"""The striped kerbs beside a road that bends."""

from collections.abc import Iterator
from itertools import pairwise

from trackforge.drawing.primitives import along, roadside
from trackforge.drawing.shapes import Line, Polygon, Shape
from trackforge.drawing.theme import FULL_COLOUR, Theme
from trackforge.track.ribbon import Ribbon, RoadArc, evenly_spaced

KERB_WIDTH = 4.5
KERB_PERIOD = 14.0
"""The length of a red stripe and a white one."""
KERB_RIM = 0.5
"""The width of the dark line behind a kerb, which holds its white stripes off pale gravel."""
JOINT_OVERLAP = 0.0015
"""A road's edges run on by this share of its length, or a hairline shows at each joint."""


def kerb(
    ribbon: Ribbon, arc: RoadArc, side: int, theme: Theme, period: float = KERB_PERIOD
) -> Iterator[Shape]:
    """Draws a kerb on an arc's left (1) or right (-1), with a red stripe every `period` mm."""
    first, last = arc.start, arc.end
    ends = first - JOINT_OVERLAP, last + JOINT_OVERLAP
    theme = FULL_COLOUR if theme.worn else theme  # a closed road keeps its kerbs
    yield Polygon(roadside(ribbon, *ends, side, -1, KERB_WIDTH), theme.paper)
    count = round(ribbon.length_at(side * ribbon.half, first, last) / period)
    # White quarters at both ends make the pattern run on across the joint.
    stripes = tuple(
        roadside(ribbon, start + (end - start) / 4, end - (end - start) / 4, side, 0, KERB_WIDTH)
        for start, end in pairwise(evenly_spaced(first, last, count))
    )
    back = along(ribbon, first, last, side, side * KERB_WIDTH)
    if theme.outlined:
        yield from (Polygon(stripe, None, theme.seam, 0.2) for stripe in stripes)
        yield Line(back, theme.seam, 0.2, theme.dash)
    else:
        yield from (Polygon(stripe, theme.red) for stripe in stripes)
        yield Line(back, theme.asphalt, KERB_RIM)
