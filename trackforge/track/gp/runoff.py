"""A GP corner's brake zone and return lane, in their place on the board."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from trackforge.geometry.point import XY
from trackforge.geometry.polyline import ComplexPoints
from trackforge.track.gp.runoff_shapes import NECK, RUNOFF_WIDTH, WIDE_GAP, RunoffLoop, polygon
from trackforge.track.ribbon import RoadSection, evenly_spaced

_MAX_MOUTH_WIDTH = 36.0
_FLARE = 14.0
"""How far up the run-off its mouth begins to widen."""
_APRON = 7.0
"""The width of the grass round a run-off that lies beyond the segments."""


class RunoffFrame(NamedTuple):
    """The coordinate frame that puts a loop on one side of the end of a corner."""

    origin: complex
    heading: complex
    """The way that cars drive, as a unit vector."""
    side: int
    """1 for the driver's left, -1 for the right."""

    @classmethod
    def at_end_of(cls, field: RoadSection, side: int) -> "RunoffFrame":
        origin = field.point(field.end, side * field.ribbon.half_at(field.end))
        return cls(complex(*origin), cmath.rect(1, math.radians(field.degrees(field.end))), side)

    def place(self, points: ComplexPoints) -> ComplexPoints:
        return self.origin + self.heading * (points if self.side > 0 else points.conj())

    def local(self, points: ComplexPoints) -> ComplexPoints:
        turned = (points - self.origin) / self.heading
        return turned if self.side > 0 else turned.conj()


@dataclass(frozen=True, eq=False)
class Runoff:
    """A corner's brake zone and return lane, as one loop beside the road.

    Its fields are counted from 0 in driving order: the brake zone's, then the return lane's.
    """

    loop: RunoffLoop
    side: int
    """1 for the driver's left, -1 for the right."""
    leaves: RoadSection
    """The corner's last field."""
    rejoins: tuple[RoadSection, ...]
    """The field after the corner; before a fork, that of each branch."""
    overhangs: bool
    """Whether any of it lies beyond the segments."""

    @property
    def fields(self) -> int:
        return len(self.loop.cuts) - 1

    def point(self, field: int, share: float = 0.5, out: float = RUNOFF_WIDTH / 2) -> XY:
        """Return the point at a share of a field's length, and `out` from the island."""
        return self._on_board([self.loop.point(self._along(field, share), out)])[0]

    def degrees(self, field: int, share: float = 0.5) -> float:
        """Return the driver's heading."""
        turn = self.side * self.loop.heading(self._along(field, share))
        return math.degrees(cmath.phase(self._frame.heading) + turn)

    def band(self, field: int, near: float, far: float) -> tuple[XY, ...]:
        """Return the part of a field between two distances from the island, without any mouth."""
        start, end = self.loop.cuts[field : field + 2]
        return self._on_board(
            [*self.loop.line(start, end, near), *self.loop.line(start, end, far)[::-1]]
        )

    def is_across_the_road(self, point: XY) -> bool:
        """Tell whether a point is nearer to the run-off's mirror image than to the run-off."""
        (x, y), half = point, self.leaves.ribbon.half
        local = complex(self._frame.local(np.array(complex(x, y))))
        mirrored = local.conjugate() - 2j * half
        return bool(abs(self.loop.rim - mirrored).min() < abs(self.loop.rim - local).min())

    @cached_property
    def field_outlines(self) -> list[tuple[XY, ...]]:
        """Return each field's outline. The first and the last open onto the road."""
        outlines = [self.band(field, 0, RUNOFF_WIDTH) for field in range(self.fields)]
        for field, mouth in zip((0, -1), self._mouths, strict=True):
            outlines[field] = _merged([outlines[field], mouth])
        return outlines

    @cached_property
    def outline(self) -> tuple[XY, ...]:
        """Return the outline round the fields and the island."""
        return _merged([self._on_board(self.loop.rim), *self._mouths, self.island])

    @cached_property
    def island(self) -> tuple[XY, ...]:
        return self._on_board([-NECK, *self.loop.line(0, self.loop.cuts[-1], 0), NECK])

    @cached_property
    def area(self) -> shapely.Polygon:
        """Return the ground within its outer edge. It lacks the mouths, so it is quick to find.

        Beside a chicane they are long enough to reach a field's number, so there it has them.
        """
        if any(field.ribbon.swing for field in (self.leaves, *self.rejoins)):
            return shapely.Polygon(self.outline)
        return polygon(self._frame.place(self.loop.rim))

    @cached_property
    def axis(self) -> tuple[XY, XY]:
        """Return the line from the road's edge between its two ends to its furthest point."""
        start, end = self._on_board([0, max(self.loop.rim, key=abs)])
        return start, end

    @cached_property
    def apron(self) -> tuple[XY, ...]:
        """Return the grass that is printed beneath it, or nothing if the segments carry it all."""
        return _vertices(self.area.convex_hull.buffer(_APRON)) if self.overhangs else ()

    @cached_property
    def entrances(self) -> list[tuple[XY, float]]:
        """Return where cars cross the road's edge to leave and rejoin, with their headings."""
        entrances = []
        for edge, sense in zip(self._road_edges, (1, -1), strict=True):
            near = edge[abs(edge.real) <= NECK + RUNOFF_WIDTH]
            (at,) = self._on_board([near[len(near) // 2]])
            inwards = self._frame.heading * 1j * self.side * sense
            entrances.append((at, math.degrees(cmath.phase(inwards))))
        return entrances

    @cached_property
    def _frame(self) -> RunoffFrame:
        return RunoffFrame.at_end_of(self.leaves, self.side)

    @cached_property
    def _road_edges(self) -> tuple[ComplexPoints, ComplexPoints]:
        """Return where it meets the two fields, from the island outwards."""
        leaves = self.leaves._replace(start=self.leaves.end, end=self.leaves.start)
        # At a fork it reaches under the nearer branch to the further one, as wide as both allow.
        width = min(field.edge_length(self.side) for field in self.rejoins)
        edges = (self._road_edge(field, self.side, width) for field in self.rejoins)
        return (
            self._road_edge(leaves, -self.side, leaves.edge_length(-self.side)),
            min(edges, key=lambda edge: edge[-1].imag),
        )

    def _road_edge(self, field: RoadSection, side: int, width: float) -> ComplexPoints:
        reach = (field.end - field.start) / field.edge_length(side)
        ends = (field.start + reach * mm for mm in (NECK, min(width, _MAX_MOUTH_WIDTH)))
        steps = evenly_spaced(next(ends), next(ends), 12)
        points = (field.point(t, side * field.ribbon.half_at(t)) for t in steps)
        return self._frame.local(np.array([complex(*point) for point in points]))

    @cached_property
    def _mouths(self) -> list[tuple[XY, ...]]:
        """Return what joins each end of the loop to its field of the road."""
        mouths, loop = [], self.loop
        ends = (0, _FLARE), (loop.cuts[-1], loop.cuts[-1] - _FLARE / 4)
        for edge, (end, within) in zip(self._road_edges, ends, strict=True):
            side = np.array([edge[-1], corner := loop.point(end, RUNOFF_WIDTH)])
            if abs(edge[-1].real) > abs(corner.real):
                foot = complex(corner.real, edge[-1].imag)
                far_out = corner.imag > WIDE_GAP + 1  # the flare then has room before the loop
                top = corner if far_out else loop.point(within, RUNOFF_WIDTH)
                side = _curve(edge[-1], foot, top)
            inner = loop.point(within, RUNOFF_WIDTH / 2), loop.point(end, 0)
            mouths.append(self._on_board([*edge, *side[1:], *inner]))
        return mouths

    def _along(self, field: int, share: float) -> float:
        start, end = self.loop.cuts[field : field + 2]
        return start + (end - start) * share

    def _on_board(self, points: Iterable[complex]) -> tuple[XY, ...]:
        placed = self._frame.place(np.fromiter(points, complex))
        return tuple(zip(placed.real.tolist(), placed.imag.tolist(), strict=True))


def _curve(start: complex, towards: complex, end: complex) -> ComplexPoints:
    """Return a quadratic Bézier curve."""
    t = np.linspace(0, 1, 10)
    return np.asarray((1 - t) ** 2 * start + 2 * t * (1 - t) * towards + t**2 * end)


def _merged(outlines: list[tuple[XY, ...]]) -> tuple[XY, ...]:
    """Join outlines. Each is grown a little, so that those which only touch become one."""
    areas = shapely.make_valid([shapely.Polygon(outline) for outline in outlines])
    whole = shapely.union_all(shapely.buffer(areas, 0.01, join_style="bevel"))
    return _vertices(max(shapely.get_parts(whole), key=shapely.area).simplify(0.01))


def _vertices(area: shapely.Polygon) -> tuple[XY, ...]:
    return tuple((x, y) for x, y in shapely.get_coordinates(area.exterior)[:-1].tolist())
