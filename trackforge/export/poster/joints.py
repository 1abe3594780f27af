"""How a poster's sheets go together: where each is cut, and where it meets its neighbours.

A sheet is cut along its top and left, and glued on the overlaps of the sheets before it.
"""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from trackforge.drawing.shapes import XY, Box
from trackforge.export.page import BoxIndex
from trackforge.export.poster.ink import HAIR, Ink
from trackforge.export.poster.plan import PosterPlan, Sheet
from trackforge.export.poster.rows import HOLD

MARK = 2.5
"""How far an alignment mark reaches from the seam, in mm."""
SHORTEST = HOLD / 3 - HAIR
"""Two rows' own seams may cut the edge that they share in three. Shorter joints go unmarked."""
_LONG = 70.0
"""A joint of this length has room for a sentence between two marks."""
_SPOTS = 6


class Side(Enum):
    LEFT = auto()
    TOP = auto()
    RIGHT = auto()


class Mark(Enum):
    DIAMOND = auto()
    """Half on each sheet, on blank paper."""
    TICK = auto()
    """A fine line across the seam, where no diamond fixes the place along it."""
    ARROWHEAD = auto()
    """Only on the lower sheet, where it is glued over."""


class Joint(NamedTuple):
    under: Sheet
    over: Sheet
    strip: Box
    """The board that both carry, as far as the seam stays in sight."""
    side: Side
    """The side of the upper sheet that lies on the strip. Its cut edge is the seam."""

    @property
    def length(self) -> float:
        return self.strip.height if self.side is Side.LEFT else self.strip.width

    @property
    def note_room(self) -> float:
        """The length in the middle that is kept clear of marks."""
        return 36 if self.length >= _LONG else 8

    def at(self, along: float) -> XY:
        """The point of the seam that is so far from its middle."""
        left, _bottom, _right, top = self.strip
        along += self.length / 2
        return (left, top - along) if self.side is Side.LEFT else (left + along, top)


class Fitting(NamedTuple):
    sheet: Sheet
    cuts: tuple[Side, ...]
    joints: dict[Joint, list[tuple[XY, Mark]]]


def fit_together(plan: PosterPlan, ink: Ink) -> Iterator[Fitting]:
    sheets, faces = plan.sheets, _faces(plan.sheets)
    index = BoxIndex((sheet.area, number) for number, sheet in enumerate(sheets))
    joints: list[dict[Joint, list[tuple[XY, Mark]]]] = [{} for _sheet in sheets]
    for number, sheet in enumerate(sheets):
        near = index.touching(sheet.area.grown(plan.rim))
        later = [other for other in near if other > number]
        for other in later:
            if joint := _joint(sheet, sheets[other], _shared(faces[number], faces[other])):
                joints[number][joint] = joints[other][joint] = _marks(joint, ink)
        earlier = [sheets[other].area for other in near if other < number]
        covering = [sheets[other].area for other in later]
        cuts = _cuts(sheet.area, plan.rim, earlier, covering, ink)
        yield Fitting(sheet, cuts, joints[number])


def _in_one_row(one: Box, other: Box) -> bool:
    return one.top == other.top


def _shared(one: Box, other: Box) -> Box:
    """Its width or height is negative if they are apart."""
    return Box(*map(max, one[:2], other[:2]), *map(min, one[2:], other[2:]))


def _faces(sheets: tuple[Sheet, ...]) -> list[Box]:
    """Each sheet's area without the strip that the next in its row covers."""
    faces = [
        area._replace(right=min(area.right, after.left)) if _in_one_row(area, after) else area
        for area, after in pairwise(sheet.area for sheet in sheets)
    ]
    return [*faces, sheets[-1].area]


def _joint(under: Sheet, over: Sheet, faces: Box) -> Joint | None:
    if _in_one_row(under.area, over.area):
        strip = _shared(under.area, over.area)
        return Joint(under, over, strip, Side.LEFT) if strip.width > HAIR else None
    if faces.height > HAIR and faces.width >= SHORTEST:
        return Joint(under, over, faces, Side.TOP)
    return None


def _cuts(
    area: Box, rim: float, earlier: list[Box], later: list[Box], ink: Ink
) -> tuple[Side, ...]:
    """A rim stays on unless it would hide a seam, or board that no later sheet shows again."""
    paper = area.grown(rim)
    rims = {
        Side.LEFT: paper._replace(right=area.left, top=area.top),
        Side.TOP: paper._replace(bottom=area.top),
        Side.RIGHT: paper._replace(left=area.right, top=area.top),
    }
    seams = {Side.LEFT if _in_one_row(area, other) else Side.TOP for other in earlier}
    return tuple(side for side, box in rims.items() if side in seams or ink.within(box, but=later))


def _marks(joint: Joint, ink: Ink) -> list[tuple[XY, Mark]]:
    """One towards each end, on blank paper if there is any, and one only on a short joint."""
    nearest = joint.note_room / 2 + MARK + 0.5
    # The next row covers the lower end of an upright seam.
    clear = MARK + 8 + (joint.strip.width if joint.side is Side.LEFT else 0)
    steps = np.linspace(max(joint.length / 2 - clear, nearest), nearest, _SPOTS).tolist()
    ends = [[joint.at(way * step) for step in steps] for way in (-1, 1)]
    marks = [
        _best_mark(spots, ink) for spots in (ends if joint.length >= _LONG else [ends[0] + ends[1]])
    ]
    if all(mark is Mark.ARROWHEAD for _spot, mark in marks):
        marks[0] = marks[0][0], Mark.TICK
    return marks


def _best_mark(spots: list[XY], ink: Ink) -> tuple[XY, Mark]:
    for spot in spots:
        if not ink.within(Box.around([spot]).grown(MARK + 1)):
            return spot, Mark.DIAMOND
    return spots[0], Mark.ARROWHEAD
