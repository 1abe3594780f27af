"""Points as integer combinations of 1, z, z² and z³, where z is a turn of 30°.

Two points are the same place exactly when they are equal, so nothing here needs a tolerance.
"""

import math
from typing import NamedTuple

XY = tuple[float, float]

EDGE = 12
"""Units to a segment's edge: fine enough for a grid that loose segments can be dropped on."""
EDGE_MM = 180.0
"""Boards are measured and drawn at this edge length, then scaled to the track's own."""
UNIT_MM = EDGE_MM / EDGE
FULL_TURN = 12
"""Headings count steps of 30°, anticlockwise from +x."""
STEP_DEGREES = 30

_ROOT_3 = math.sqrt(3)


class Point(NamedTuple):
    """An exact point or vector, a + b·z + c·z² + d·z³, where z is a turn of 30°."""

    a: int = 0
    b: int = 0
    c: int = 0
    d: int = 0

    @classmethod
    def on_grid(cls, x_mm: float, y_mm: float) -> "Point":
        """Return the nearest point of the square grid.

        Exact points off that grid come arbitrarily close to any place, so they are not considered.
        """
        return cls(round(x_mm / UNIT_MM), 0, 0, round(y_mm / UNIT_MM))

    def plus(self, other: "Point") -> "Point":
        return Point(self.a + other.a, self.b + other.b, self.c + other.c, self.d + other.d)

    def minus(self, other: "Point") -> "Point":
        return Point(self.a - other.a, self.b - other.b, self.c - other.c, self.d - other.d)

    def turned(self, steps: int) -> "Point":
        a, b, c, d = self
        for _step in range(steps % FULL_TURN):
            a, b, c, d = -d, a, b + d, c  # z⁴ = z² − 1
        return Point(a, b, c, d)

    def mirrored(self) -> "Point":
        """Return the reflection in the x axis."""
        return Point(self.a + self.c, self.b, -self.c, -self.b - self.d)

    @property
    def mm(self) -> XY:
        a, b, c, d = self
        return (2 * a + c + b * _ROOT_3) * UNIT_MM / 2, (2 * d + b + c * _ROOT_3) * UNIT_MM / 2


def side_of(start: Point, end: Point, point: Point) -> int:
    """Return 1 if `point` is left of the line from `start` to `end`, -1 if right, 0 if on it."""
    ux, ux3, uy, uy3 = _doubled(end.minus(start))
    vx, vx3, vy, vy3 = _doubled(point.minus(start))
    whole = ux * vy - uy * vx + 3 * (ux3 * vy3 - uy3 * vx3)
    roots = ux * vy3 + ux3 * vy - uy * vx3 - uy3 * vx
    # Squaring keeps the order of magnitudes, so this has the sign of whole + roots·√3.
    signed = whole * abs(whole) + 3 * roots * abs(roots)
    return (signed > 0) - (signed < 0)


def _doubled(point: Point) -> tuple[int, int, int, int]:
    """Return twice x and twice y, each as a whole part and a multiple of √3."""
    a, b, c, d = point
    return 2 * a + c, b, 2 * d + b, c
