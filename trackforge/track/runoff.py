"""Where a GP corner's brake zone and return lane lie."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise

from trackforge.geometry.point import XY
from trackforge.track.ribbon import Sweep

WIDTH = 26.0
GAP = 3.0
"""Between the road and its run-off, for the band that marks the corner."""
MIDDLE = GAP + WIDTH / 2


@dataclass(frozen=True)
class Verge:
    """The ground along one side of some road.

    Places on it are given as a share of its length, and a distance out from the road's edge.
    """

    sweeps: tuple[Sweep, ...]
    side: int
    """1 for the driver's left, -1 for the right."""

    @cached_property
    def _stations(self) -> list[tuple[XY, XY]]:
        """Points along the road's edge, each with the point a millimetre further out."""
        stations = []
        for sweep in self.sweeps:
            for t in sweep.ribbon.steps(sweep.start, sweep.end):
                half = sweep.ribbon.half_at(t)
                stations.append(
                    (sweep.point(t, self.side * half), sweep.point(t, self.side * (half + 1)))
                )
        return stations

    @cached_property
    def _distances(self) -> list[float]:
        middles = (_between(edge, out, MIDDLE) for edge, out in self._stations)
        return [0.0, *accumulate(math.dist(*pair) for pair in pairwise(middles))]

    @property
    def length(self) -> float:
        """Along the middle of a run-off."""
        return self._distances[-1]

    def point(self, share: float, out: float) -> XY:
        distance = share * self.length
        after = min(max(bisect_left(self._distances, distance), 1), len(self._distances) - 1)
        near, far = self._distances[after - 1 : after + 1]
        ends = (_between(edge, step, out) for edge, step in self._stations[after - 1 : after + 1])
        return _between(next(ends), next(ends), (distance - near) / (far - near or 1))

    def degrees(self, share: float) -> float:
        """The driver's heading."""
        (x, y), (out_x, out_y) = self.point(share, 0), self.point(share, 1)
        return math.degrees(math.atan2(out_y - y, out_x - x)) - 90 * self.side

    def line(self, start: float, end: float, out: float) -> tuple[XY, ...]:
        first, last = (bisect_left(self._distances, s * self.length) for s in (start, end))
        within = (_between(edge, step, out) for edge, step in self._stations[first:last])
        return self.point(start, out), *within, self.point(end, out)

    def band(self, start: float, end: float, near: float, far: float) -> tuple[XY, ...]:
        return self.line(start, end, near) + self.line(start, end, far)[::-1]


@dataclass(frozen=True)
class Runoff:
    """One strip beside the corner, divided evenly: brake zone first, then return lane."""

    verge: Verge
    brake_zone: int
    return_lane: int

    @property
    def fields(self) -> int:
        return self.brake_zone + self.return_lane

    @cached_property
    def outline(self) -> tuple[XY, ...]:
        return self.verge.band(0, 1, GAP, GAP + WIDTH)

    def span(self, field: int) -> tuple[float, float]:
        return field / self.fields, (field + 1) / self.fields


@lru_cache(maxsize=4096)
def shared(runoff: Runoff) -> Runoff:
    """The equal run-off from before the last edit, which has its geometry worked out already."""
    return runoff


def _between(start: XY, end: XY, share: float) -> XY:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
