"""The shapes of segments, where a road leaves them, and whether two of them overlap."""

from enum import StrEnum
from functools import cache, lru_cache

from trackforge.geometry.point import EDGE, Point, side_of
from trackforge.geometry.pose import ORIGIN, Pose

Outline = tuple[Point, ...]
"""The vertices of a convex polygon, anticlockwise."""

_HALF = EDGE // 2
_LEFT, _RIGHT = Point(d=_HALF), Point(d=-_HALF)


class SegmentShape(StrEnum):
    """The shape of a segment's cardboard."""

    SQUARE = "square"
    TRIANGLE = "triangle"
    HALF_SQUARE = "half-square"


@cache
def exit_pose(turn: int) -> Pose:
    """Return where a road from the origin leaves, after turning so many steps to the left."""
    if turn == 0:
        return ORIGIN.ahead(EDGE)
    centre = _LEFT if turn > 0 else _RIGHT
    return Pose(centre.minus(centre.turned(turn))).turned(turn)


@cache
def outline(shape: SegmentShape, turn: int) -> Outline:
    """Return the outline of the segment whose road enters at the origin."""
    match shape:
        case SegmentShape.SQUARE:
            return _LEFT, _RIGHT, Point(EDGE, d=-_HALF), Point(EDGE, d=_HALF)
        case SegmentShape.TRIANGLE:
            return _LEFT, _RIGHT, _RIGHT.plus(Point(b=EDGE))
        case SegmentShape.HALF_SQUARE:
            return _LEFT, _RIGHT, (_LEFT if turn > 0 else _RIGHT).plus(Point(EDGE))


@lru_cache(maxsize=1 << 15)
def overlap(one: Outline, other: Outline) -> bool:
    """Tell whether two outlines cover the same ground. Touching does not count."""
    return not (_edge_separates(one, other) or _edge_separates(other, one))


def _edge_separates(own: Outline, other: Outline) -> bool:
    edges = zip(own, own[1:] + own[:1], strict=True)
    return any(all(side_of(start, end, point) <= 0 for point in other) for start, end in edges)
