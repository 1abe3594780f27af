"""How a poster's sheets go together: where each is cut, and where it meets its neighbours.

A sheet is cut along its top and left, and glued on the overlaps of the sheets before it.
"""

import math
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from trackforge.drawing.shapes import XY, Box
from trackforge.export.page import BoxIndex
from trackforge.export.poster.ink import Ink
from trackforge.export.poster.plan import PosterPlan, Sheet

MARK = 2.5
"""How far an alignment mark reaches from the seam, in mm."""
_SPOTS = 8
_CLEAR_OF_CORNERS = 20.0


class Side(Enum):
    LEFT = auto()
    TOP = auto()
    RIGHT = auto()


class Joint(NamedTuple):
    under: Sheet
    over: Sheet
    strip: Box
    """The board that both carry."""
    side: Side
    """The side of the upper sheet that lies on the strip. Its cut edge is the seam."""
    marks: tuple[tuple[XY, bool], ...]
    """Two points on the seam, and for each whether the paper around it is blank."""


class Fitting(NamedTuple):
    sheet: Sheet
    cuts: tuple[Side, ...]
    joints: tuple[Joint, ...]


def fit_together(plan: PosterPlan, ink: Ink) -> Iterator[Fitting]:
    rim = plan.frame.left
    index = BoxIndex((sheet.area, number) for number, sheet in enumerate(plan.sheets))
    onto_earlier: list[list[Joint]] = [[] for _sheet in plan.sheets]
    for number, sheet in enumerate(plan.sheets):
        later = [other for other in index.touching(sheet.area.grown(rim)) if other > number]
        joints = list(onto_earlier[number])
        for other in later:
            if joint := _joint(sheet, plan.sheets[other], plan.overlap, ink):
                joints.append(joint)
                onto_earlier[other].append(joint)
        # A rim that stays on must not hide any board, unless a later sheet shows it again.
        glued = {joint.side for joint in onto_earlier[number]}
        covering = [plan.sheets[other].area for other in later]
        cuts = (
            side
            for side, box in _rims(sheet.area, rim).items()
            if side in glued or ink.within(box, but=covering)
        )
        yield Fitting(sheet, tuple(cuts), tuple(joints))


def _rims(area: Box, rim: float) -> dict[Side, Box]:
    paper = area.grown(rim)
    return {
        Side.LEFT: paper._replace(right=area.left, top=area.top),
        Side.TOP: paper._replace(bottom=area.top),
        Side.RIGHT: paper._replace(left=area.right, top=area.top),
    }


def _joint(under: Sheet, over: Sheet, overlap: float, ink: Ink) -> Joint | None:
    one, other = under.area, over.area
    strip = Box(
        max(one.left, other.left),
        max(one.bottom, other.bottom),
        min(one.right, other.right),
        min(one.top, other.top),
    )
    length = max(strip.width, strip.height)
    inset = overlap + _CLEAR_OF_CORNERS
    if min(strip.width, strip.height) <= 0 or length <= 2 * inset:
        return None  # they meet at a corner at most
    steps = [inset + (length - 2 * inset) * index / (_SPOTS - 1) for index in range(_SPOTS)]
    if math.isclose(length, strip.height):
        side, spots = Side.LEFT, [(strip.left, strip.top - step) for step in steps]
    else:
        side, spots = Side.TOP, [(strip.left + step, strip.top) for step in steps]
    halves = spots[: _SPOTS // 2], spots[: _SPOTS // 2 - 1 : -1]
    return Joint(under, over, strip, side, tuple(_best_spot(half, ink) for half in halves))


def _best_spot(spots: list[XY], ink: Ink) -> tuple[XY, bool]:
    for spot in spots:
        if not ink.within(Box.around([spot]).grown(MARK + 1)):
            return spot, True
    return spots[0], False
