"""The shapes that a GP run-off can take, and how each is divided into fields.

A run-off is a loop round an island. It goes out from the corner's last field, turns round the
island's head and comes back to the next field. Points here are complex numbers, in millimetres. The
origin is where those two fields meet at the road's edge; x runs the way that cars drive, and y away
from the road.
"""

import cmath
import math
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise, product
from typing import NamedTuple

import numpy as np
import shapely

from trackforge.geometry.polyline import ComplexPoints
from trackforge.track.ribbon import evenly_spaced

RUNOFF_WIDTH = 26.0
NECK = 1.5
"""Half the island's width where it meets the road."""
WIDE_GAP = 11.0
"""Between the road and a loop's ends, to clear the inside of a bend."""
CHICANE_GAP = 19.0
"""The same, to clear the inside of a chicane's first or last bend, which is tighter."""
CLEARANCE = 1.9
"""The least distance from any road, except at the loop's two ends."""
MIN_FIELD_LENGTH = 23.0
"""Measured where a field is shortest beneath two cars side by side."""

_CARS = 3.0, 23.0
"""How far the two sides of a pair of cars are from the island."""
_RADIUS = NECK + RUNOFF_WIDTH + 1
"""Of the island's middle line where it bends. A loop beside a straight then stays on its square."""
_STEP = math.radians(5)


class IslandHead(NamedTuple):
    """The far end of a run-off's island."""

    radius: float
    fields: int
    """How many fields go round it."""


HAIRPIN, TEARDROP = IslandHead(NECK, 1), IslandHead(15.0, 3)


class LoopShape(NamedTuple):
    """One form that a run-off's loop can take, whatever its number of fields."""

    cost: float
    """How much worse it looks than the best. Shapes that lead onwards look best."""
    head: IslandHead
    lean: int
    """In degrees: 0 points straight away from the road, 90 ahead and -90 back along it."""
    gap: float
    """Between the road and the loop's ends."""
    stem: float
    """How far the loop goes straight out before it leans."""


def _shapes() -> Iterator[LoopShape]:
    leans = {TEARDROP: range(-45, 61, 15), HAIRPIN: range(-90, 106, 15)}
    gaps = 1, WIDE_GAP, CHICANE_GAP
    for (head, best), gap, stem in product(((TEARDROP, 45), (HAIRPIN, 90)), gaps, (0, 30)):
        for lean in leans[head]:
            cost = abs(lean - best) / 15 + max(-lean, 0) / 3 + 2 * (head is HAIRPIN)
            if lean or not stem:
                yield LoopShape(cost + gap / 8 + stem / 6, head, lean, gap, stem)


SHAPES = sorted(_shapes())
"""The best first."""
SHAPE_FOR_ANY_ROAD = LoopShape(0, TEARDROP, lean=0, gap=WIDE_GAP, stem=0)
"""It fits beside a straight, and on either side of any bend."""


class _Arc(NamedTuple):
    """Part of the island's edge, with the run-off on its left."""

    length: float
    turn: float = 0.0
    """In radians, to the left."""

    @property
    def room(self) -> float:
        """Return its length beneath whichever side of a pair of cars has less."""
        return min(self.length - out * self.turn for out in _CARS)


class RunoffLoop:
    """One shape of run-off, at the size for one number of fields.

    Places on it are given as a distance along it in which cars have room, and one from the island.
    """

    def __init__(self, gap: float, parts: list[tuple[list[_Arc], int]]) -> None:
        """Each part is some of the island's edge, with the number of fields that divide it."""
        ends = [0.0, *accumulate(_room(arcs) for arcs, _fields in parts)]
        self.cuts = [0.0]
        """Where each field begins, and where the last one ends."""
        for (start, end), (_arcs, fields) in zip(pairwise(ends), parts, strict=True):
            self.cuts += evenly_spaced(start, end, fields)[1:]
        steps = [step for arcs, _fields in parts for arc in arcs for step in _steps(arc)]
        lengths, turns = np.array(steps).T
        self._along = np.cumsum([0.0, *(step.room for step in steps)])
        self._heading = np.cumsum([math.pi / 2, *turns])
        chords = lengths * np.sinc(turns / math.tau) * np.exp(1j * (self._heading[1:] - turns / 2))
        self._edge = np.cumsum([complex(-NECK, gap), *chords])

    def heading(self, along: float) -> float:
        """Return the direction of travel at a distance along the loop, in radians."""
        return float(np.interp(along, self._along, self._heading))

    def point(self, along: float, out: float) -> complex:
        edge = complex(np.interp(along, self._along, self._edge))
        return edge + cmath.rect(out, self.heading(along) + math.pi / 2)

    def line(self, start: float, end: float, out: float) -> ComplexPoints:
        within = (self._along > start + 1e-6) & (self._along < end - 1e-6)
        points = self._edge[within] + out * 1j * np.exp(1j * self._heading[within])
        return np.array([self.point(start, out), *points, self.point(end, out)])

    @cached_property
    def rim(self) -> ComplexPoints:
        """Return the outer edge."""
        return np.asarray(self._edge + RUNOFF_WIDTH * 1j * np.exp(1j * self._heading))

    @cached_property
    def surroundings(self) -> ComplexPoints:
        """Return the outline of the ground on which there may be no road."""
        grown = polygon(self.rim).buffer(CLEARANCE, quad_segs=2)
        beside_the_road = shapely.clip_by_rect(grown, -math.inf, 0.1, math.inf, math.inf)
        return np.asarray(shapely.get_coordinates(beside_the_road) @ (1, 1j))


@lru_cache(maxsize=4096)
def loop_of(shape: LoopShape, fields: int) -> RunoffLoop | None:
    """Return the smallest loop whose fields each hold two cars, or None if it needs more."""
    on_arms = fields - shape.head.fields
    if on_arms < 2 * shape.head.fields - 2 and shape.head is TEARDROP:
        return None

    def is_long_enough(tail: int) -> bool:
        arms = _arms(shape, tail)
        held = [int(_room(arm) / MIN_FIELD_LENGTH) for arm in arms]
        return min(held) > 0 and sum(held) >= on_arms

    tails = range(int(shape.head.radius * 2), int(MIN_FIELD_LENGTH * (fields + 2)))
    out, back = _arms(shape, tails[bisect_left(tails, True, key=is_long_enough)])
    turn = -math.pi - sum(arc.turn for arc in out + back)
    head = [_Arc(-turn * shape.head.radius, turn)]
    if on_arms < 2:
        return RunoffLoop(shape.gap, [(out + head + back, fields)])
    going = max(range(1, on_arms), key=lambda n: min(_room(out) / n, _room(back) / (on_arms - n)))
    return RunoffLoop(shape.gap, [(out, going), (head, shape.head.fields), (back, on_arms - going)])


def _arms(shape: LoopShape, tail: float) -> tuple[list[_Arc], list[_Arc]]:
    """Return the ways out to the head and back, when it is `tail` beyond the island's bend."""
    lean = math.radians(shape.lean)
    pivot = math.copysign(_RADIUS, lean)
    head = pivot + (1j * tail - pivot) * cmath.exp(-1j * lean)
    out, back = (_arm(shape, head, side) for side in (-1, 1))
    return out, [_Arc(length, -turn) for length, turn in reversed(back)]


def _arm(shape: LoopShape, head: complex, side: int) -> list[_Arc]:
    """Return the island's left (-1) or right (1) edge: stem, bend and tangent to the head."""
    start, reach = side * NECK, side * shape.head.radius
    pivot = math.copysign(_RADIUS, head.real + reach - start)
    offset = start - pivot - reach
    straight = math.sqrt(max(abs(head - pivot) ** 2 - offset**2, 0))
    turn = cmath.phase((head - pivot) / complex(offset, straight))
    return [_Arc(shape.stem), _Arc(abs((pivot - start) * turn), turn), _Arc(straight)]


def _room(arcs: list[_Arc]) -> float:
    return sum(arc.room for arc in arcs)


def _steps(arc: _Arc) -> list[_Arc]:
    """Divide an arc so finely that straight lines between the parts look smooth."""
    count = math.ceil(abs(arc.turn) / _STEP) or 1
    return [_Arc(arc.length / count, arc.turn / count)] * count if arc.length > 1e-6 else []


def polygon(points: ComplexPoints) -> shapely.Polygon:
    return shapely.Polygon(np.column_stack([points.real, points.imag]))
