"""How a poster's sheets go together: where each is cut, and where it meets its neighbours.

A sheet is cut along its top and left, and glued on the overlaps of the sheets before it.
"""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from trackforge.drawing.shapes import Rect
from trackforge.export.page import RectIndex
from trackforge.export.poster.cover import EPSILON, CoverIndex
from trackforge.export.poster.plan import PosterPlan, PosterSheet
from trackforge.export.poster.rows import MIN_SHARED_EDGE
from trackforge.geometry.point import XY

MARK_RADIUS = 2.5
"""How far an alignment mark reaches from the seam, in mm."""
_MIN_JOINT_LENGTH = MIN_SHARED_EDGE / 3 - EPSILON
"""Two rows' own seams may cut the edge that they share in three. Shorter joints go unmarked."""
_LONG_JOINT = 70.0
"""A joint of this length has room for a sentence between two marks."""
_MARK_CANDIDATES = 6


class SheetSide(Enum):
    """A side of a sheet that may have to be cut."""

    LEFT = auto()
    TOP = auto()
    RIGHT = auto()


class AlignmentMark(Enum):
    """A kind of mark that shows where one sheet lies on another."""

    DIAMOND = auto()
    """A diamond on blank paper, half on each sheet."""
    TICK = auto()
    """A fine line across the seam, where no diamond fixes the place along it."""
    ARROWHEAD = auto()
    """An arrowhead on the lower sheet alone, where it is glued over."""


class SheetJoint(NamedTuple):
    """The place where one sheet of a poster is glued on another."""

    under: PosterSheet
    over: PosterSheet
    strip: Rect
    """The board that both carry, as far as the seam stays in sight."""
    side: SheetSide
    """The side of the upper sheet that lies on the strip. Its cut edge is the seam."""

    @property
    def length(self) -> float:
        return self.strip.height if self.side is SheetSide.LEFT else self.strip.width

    @property
    def note_room(self) -> float:
        """The length in the middle that is kept clear of marks."""
        return 36 if self.length >= _LONG_JOINT else 8

    def at(self, along: float) -> XY:
        """Returns the point of the seam that is so far from its middle."""
        left, _bottom, _right, top = self.strip
        along += self.length / 2
        return (left, top - along) if self.side is SheetSide.LEFT else (left + along, top)


class SheetAssembly(NamedTuple):
    """How one sheet joins the poster: the sides to cut, and its joints with their marks."""

    sheet: PosterSheet
    cuts: tuple[SheetSide, ...]
    joints: dict[SheetJoint, list[tuple[XY, AlignmentMark]]]


def sheet_assemblies(plan: PosterPlan, cover: CoverIndex) -> Iterator[SheetAssembly]:
    sheets, visible = plan.sheets, _visible_areas(plan.sheets)
    index = RectIndex((sheet.area, number) for number, sheet in enumerate(sheets))
    joints: list[dict[SheetJoint, list[tuple[XY, AlignmentMark]]]] = [{} for _sheet in sheets]
    for number, sheet in enumerate(sheets):
        near = index.touching(sheet.area.grown(plan.rim))
        later = [other for other in near if other > number]
        for other in later:
            if joint := _joint(sheet, sheets[other], _shared(visible[number], visible[other])):
                joints[number][joint] = joints[other][joint] = _marks(joint, cover)
        earlier = [sheets[other].area for other in near if other < number]
        covering = [sheets[other].area for other in later]
        cuts = _cuts(sheet.area, plan.rim, earlier, covering, cover)
        yield SheetAssembly(sheet, cuts, joints[number])


def _in_one_row(one: Rect, other: Rect) -> bool:
    return one.top == other.top


def _shared(one: Rect, other: Rect) -> Rect:
    """Returns the overlap of two rectangles, with a negative width or height if they are apart."""
    return Rect(*map(max, one[:2], other[:2]), *map(min, one[2:], other[2:]))


def _visible_areas(sheets: tuple[PosterSheet, ...]) -> list[Rect]:
    """Returns each sheet's area without the strip that the next in its row covers."""
    visible = [
        area._replace(right=min(area.right, after.left)) if _in_one_row(area, after) else area
        for area, after in pairwise(sheet.area for sheet in sheets)
    ]
    return [*visible, sheets[-1].area]


def _joint(under: PosterSheet, over: PosterSheet, visible: Rect) -> SheetJoint | None:
    if _in_one_row(under.area, over.area):
        strip = _shared(under.area, over.area)
        return SheetJoint(under, over, strip, SheetSide.LEFT) if strip.width > EPSILON else None
    if visible.height > EPSILON and visible.width >= _MIN_JOINT_LENGTH:
        return SheetJoint(under, over, visible, SheetSide.TOP)
    return None


def _cuts(
    area: Rect, rim: float, earlier: list[Rect], later: list[Rect], cover: CoverIndex
) -> tuple[SheetSide, ...]:
    """A rim stays on unless it would hide a seam, or board that no later sheet shows again."""
    paper = area.grown(rim)
    rims = {
        SheetSide.LEFT: paper._replace(right=area.left, top=area.top),
        SheetSide.TOP: paper._replace(bottom=area.top),
        SheetSide.RIGHT: paper._replace(left=area.right, top=area.top),
    }
    seams = {SheetSide.LEFT if _in_one_row(area, other) else SheetSide.TOP for other in earlier}
    return tuple(
        side for side, box in rims.items() if side in seams or cover.within(box, but=later)
    )


def _marks(joint: SheetJoint, cover: CoverIndex) -> list[tuple[XY, AlignmentMark]]:
    """Puts a mark towards each end, on blank paper if there is any, or one on a short joint."""
    nearest = joint.note_room / 2 + MARK_RADIUS + 0.5
    # The next row covers the lower end of an upright seam.
    clear = MARK_RADIUS + 8 + (joint.strip.width if joint.side is SheetSide.LEFT else 0)
    steps = np.linspace(max(joint.length / 2 - clear, nearest), nearest, _MARK_CANDIDATES).tolist()
    ends = [[joint.at(way * step) for step in steps] for way in (-1, 1)]
    marks = [
        _best_mark(points, cover)
        for points in (ends if joint.length >= _LONG_JOINT else [ends[0] + ends[1]])
    ]
    if all(mark is AlignmentMark.ARROWHEAD for _spot, mark in marks):
        marks[0] = marks[0][0], AlignmentMark.TICK
    return marks


def _best_mark(points: list[XY], cover: CoverIndex) -> tuple[XY, AlignmentMark]:
    for point in points:
        if not cover.within(Rect.around([point]).grown(MARK_RADIUS + 1)):
            return point, AlignmentMark.DIAMOND
    return points[0], AlignmentMark.ARROWHEAD
