"""Where the grandstands go: opposite the pits, and round the best corner."""

import math
from collections.abc import Callable
from itertools import groupby

import numpy as np

from trackforge.drawing.scenery.circuit.stands import CURVE_RADIUS, STAND_LENGTH
from trackforge.drawing.scenery.objects import SceneryObject
from trackforge.drawing.scenery.trackside.bends import Bend
from trackforge.drawing.scenery.trackside.claims import Claims, beside
from trackforge.drawing.scenery.trackside.home_straight import HomeStraight
from trackforge.geometry.point import EDGE_MM
from trackforge.track.artwork import SceneryKind
from trackforge.track.ribbon import RADIUS

STAND_OFFSET = 72.0
"""The offset of a stand's middle, which leaves room for hoardings in front of it."""

_PITCH = EDGE_MM / 2
_MAX_MAIN_STANDS = 5
_MAX_CORNER_STANDS = 4
_CURVED_PITCH = RADIUS * math.radians(30.5)
_BEHIND_THE_GRAVEL = 1.16
"""A curved stand that is this much larger has the radius to stand behind a whole trap."""


def add_main_stands(claims: Claims, straight: HomeStraight) -> None:
    """Lines the straight opposite the pits with stands, as near to the start as there is room."""
    slots = np.arange(straight.first + _PITCH / 2, straight.last, _PITCH).tolist()
    slots.sort(key=lambda distance: abs(distance - straight.start - EDGE_MM / 2 + 1))
    offset = -straight.pit_side * STAND_OFFSET
    stands = (
        beside(
            straight.path, at, offset, SceneryKind.GRANDSTAND, int((at - straight.start) // _PITCH)
        )
        for at in slots
    )
    claims.add(list(filter(claims.fits, stands))[:_MAX_MAIN_STANDS])


def corner_stands(
    bend: Bend, fits: Callable[[SceneryObject], bool], *, close: bool
) -> tuple[list[SceneryObject], tuple[float, float]]:
    """Returns the longest row of stands that fits round a bend, and the distances of its ends.

    A close row stands where the gravel would be. The other stands behind the gravel.
    """
    scale = 1 if close else _BEHIND_THE_GRAVEL
    offset = bend.outside * (CURVE_RADIUS * scale - RADIUS)
    count = int((bend.end - bend.start) / _CURVED_PITCH + 0.2)
    slots = (bend.middle + _CURVED_PITCH * (np.arange(count) - (count - 1) / 2)).tolist()
    stands = {
        at: beside(bend.path, at, offset, SceneryKind.CURVED_STAND, index, scale=scale)
        for index, at in enumerate(slots)
    }
    rows = [list(row) for free, row in groupby(slots, lambda at: fits(stands[at])) if free]
    row = max(rows, key=len, default=[])[: _MAX_CORNER_STANDS - close]
    half = STAND_LENGTH / 2 * RADIUS / CURVE_RADIUS + 5
    return [stands[at] for at in row], (row[0] - half, row[-1] + half) if row else (0, 0)
