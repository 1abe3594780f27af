"""Where the grandstands go: opposite the pits, and round the best corner."""

import math
from collections.abc import Callable
from itertools import groupby, islice

import numpy as np
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery.circuit.stands import CURVE_RADIUS, STAND_DEPTH, STAND_LENGTH
from trackforge.drawing.scenery.objects import SceneryObject
from trackforge.drawing.scenery.trackside.bends import Bend
from trackforge.drawing.scenery.trackside.claims import Claims, beside
from trackforge.drawing.scenery.trackside.home_straight import HomeStraight
from trackforge.drawing.scenery.trackside.path import steps
from trackforge.geometry.point import EDGE_MM
from trackforge.track.artwork import SceneryKind
from trackforge.track.ribbon import RADIUS

STAND_OFFSET = 72.0
"""The offset of a stand's middle, which leaves room for hoardings in front of it."""

_PITCH = STAND_LENGTH + 2
_GANTRY_GAP = 11.0
_CROWDS = 2
"""So many crowds take turns in the main stands, because each is slow to draw."""
_MAX_MAIN_STANDS = 4
_MAX_CORNER_STANDS = 4
_CURVED_PITCH = RADIUS * math.radians(30.5)
_BEHIND_THE_GRAVEL = 1.16
"""A curved stand that is this much larger has the radius to stand behind a whole trap."""


def add_main_stands(claims: Claims, straight: HomeStraight) -> None:
    """Lines the straight opposite the pits with stands, as near to the start as there is room."""
    line = straight.start + EDGE_MM / 2 if straight.line is None else straight.line
    slots = (
        line + way * (_GANTRY_GAP + _PITCH * (row + 0.5)) for row in range(5) for way in (-1, 1)
    )
    within = (at for at in slots if straight.first + 40 < at < straight.last - 40)
    offset = -straight.pit_side * STAND_OFFSET
    crowds = ((at, round((at - line) / _PITCH + 0.5) % _CROWDS) for at in within)
    stands = (beside(straight.path, at, offset, SceneryKind.GRANDSTAND, n) for at, n in crowds)
    claims.add(list(islice(filter(claims.fits, stands), _MAX_MAIN_STANDS)))


def corner_stands(
    bend: Bend, is_free: Callable[[BaseGeometry], bool], *, close: bool
) -> tuple[list[SceneryObject], tuple[float, float]]:
    """Returns the longest row of stands that fits round a bend, and the distances of its ends.

    A close row stands where the gravel would be. The other stands behind the gravel.
    """
    scale = 1 if close else _BEHIND_THE_GRAVEL
    offset = bend.outside * (CURVE_RADIUS * scale - RADIUS)
    count = int((bend.end - bend.start) / _CURVED_PITCH + 0.2)
    slots = (bend.middle + _CURVED_PITCH * (np.arange(count) - (count - 1) / 2)).tolist()

    def has_room(at: float) -> bool:
        along = steps(at - half, at + half)
        return is_free(bend.path.band(along, offset - depth, offset + depth))

    half, depth = STAND_LENGTH / 2 * RADIUS / CURVE_RADIUS + 2, STAND_DEPTH / 2 * scale + 4
    rows = [list(row) for free, row in groupby(slots, has_room) if free]
    row = max(rows, key=len, default=[])[: _MAX_CORNER_STANDS - close]
    stands = [
        beside(bend.path, at, offset, SceneryKind.CURVED_STAND, index, scale=scale)
        for index, at in enumerate(row)
    ]
    return stands, (row[0] - half - 3, row[-1] + half + 3) if row else (0, 0)
