"""The lots of a city block. They are rectangles, which stand in straight rows along its edge."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery.plot import Plot, inside
from trackforge.drawing.scenery.sketch import (
    line_of,
    oblong,
    points_in,
    polygon_of,
    polygons_in,
    rings_of,
)
from trackforge.geometry.polyline import ComplexPoints, closed

WING = 12
"""The length and the width of a wing at the back of a house."""

_STRAIGHTNESS = 6.5
"""One row serves as much of an edge as stays within this many mm of a straight line."""
_SHORT_FRONT = 60
"""A shorter front is built on only if it is square to the first, or its house would stand askew."""
_STEP = 2.0
_DEPTHS = np.arange(0.5, 62, _STEP)
_LEAST_DEPTH, _LEAST_FRONTAGE = 18, 20


class Lot(NamedTuple):
    """The ground of one house. In its own frame, its front is along the x axis and towards -y."""

    middle: complex
    way: complex
    width: float
    depth: float
    ends_row: tuple[bool, bool]
    """Whether it has no neighbour on its left, and on its right."""
    wing: complex | None
    """The middle of its wing, in its own frame."""

    def outlines(self) -> list[ComplexPoints]:
        """Returns the house and its wing on the board."""
        wings = [oblong(self.wing, WING, WING)] if self.wing else []
        parts = oblong(0, self.width, self.depth), *wings
        return [self.middle + self.way * part for part in parts]


def lots_round(
    plot: Plot, block: BaseGeometry, frontage: float, depth: float
) -> tuple[list[Lot], BaseGeometry]:
    """Returns the lots along a block's edge, of about a size, and the ground that they leave.

    The longest rows and those that face the circuit go first, and so take the corners.
    """
    fronts = [front for ring in rings_of(block) for front in _fronts(closed(ring))]
    fronts.sort(key=lambda ends: -abs(ends[1] - ends[0]) * (1 + _faces_circuit(plot, ends)))
    lots: list[Lot] = []
    for front in fronts:
        if lots and _is_askew(front, lots[0].way):
            continue
        if row := [*_row(plot.random, front, block, frontage, depth)]:
            parts = (polygon_of(outline) for lot in row for outline in lot.outlines())
            built = shapely.GeometryCollection(list(parts)).buffer(0.3, join_style="mitre")
            block = block.difference(built)
            lots += row
    return lots, shapely.MultiPolygon(polygons_in(block))


def _fronts(ring: ComplexPoints) -> Iterator[ComplexPoints]:
    """Yields the ends of straight lines that follow an outline, each just inside it."""
    corners = np.flatnonzero(np.isin(ring, points_in(line_of(ring).simplify(_STRAIGHTNESS))))
    for first, last in pairwise(corners):
        chord = ring[last] - ring[first]
        if abs(chord) > _LEAST_FRONTAGE:
            way = chord / abs(chord)
            setback = ((ring[first:last] - ring[first]) / way).imag.max()
            yield ring[[first, last]] + 1j * way * setback


def _is_askew(front: ComplexPoints, way: complex) -> bool:
    span = complex(front[1] - front[0]) / way
    return abs(span) < _SHORT_FRONT and min(abs(span.real), abs(span.imag)) > 0.25 * abs(span)


def _faces_circuit(plot: Plot, front: ComplexPoints) -> bool:
    return bool(shapely.dwithin(plot.blocked, line_of(front).centroid, 16))


def _row(
    random: Random, front: ComplexPoints, free: BaseGeometry, frontage: float, depth: float
) -> Iterator[Lot]:
    """Sounds the free ground behind a front, and divides each stretch that is deep enough."""
    span = complex(front[1] - front[0])
    way = span / abs(span)
    steps = front[0] + way * np.arange(0.5, abs(span), _STEP)
    shapely.prepare(free)
    room = _STEP * inside(free, steps[:, None] + 1j * way * _DEPTHS).cumprod(axis=1).sum(axis=1)
    ends = np.flatnonzero(np.diff(room > _LEAST_DEPTH + 2, prepend=False, append=False))
    for first, last in (ends.reshape(-1, 2) - (0, 1)).tolist():
        if (last - first) * _STEP < _LEAST_FRONTAGE:
            continue
        count = max(round((last - first) * _STEP / frontage), 1)
        shares = np.cumsum([0, *(random.uniform(0.75, 1.25) for _ in range(count))])
        walls = np.rint(first + (last - first) * shares / shares[-1]).astype(int).tolist()
        for left, right in pairwise(walls):
            width, behind = (right - left) * _STEP, room[left : right + 1].min() - _STEP
            deep = min(depth * random.choice((0.88, 1, 1)), behind)
            wing = complex(random.choice((1, -1)) * (width - WING - 2), deep + WING) / 2
            has_wing = behind > 56 and width > 2 * WING and random.random() < 0.45
            middle = steps[left] + way * complex(width, deep) / 2
            ends_row = left == first, right == last
            yield Lot(middle, way, width, deep, ends_row, wing if has_wing else None)
