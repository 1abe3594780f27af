"""The lots of a city block. They stand in rows along its edge, whatever its shape."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery.plot import Plot, inside
from trackforge.drawing.scenery.sketch import line_of, polygon_of, polygons_in, rings_of
from trackforge.geometry.polyline import ComplexPoints, length, resampled

_SHARP_TURN = np.radians(38)
"""A row of houses bends round a gentler corner than this."""
_STEP = 2.0
_DEPTHS = np.arange(1, 44, _STEP)
_LEAST_DEPTH, _LEAST_FRONTAGE = 15, 15


def lots_round(
    plot: Plot, block: BaseGeometry, frontage: float, depth: float
) -> tuple[list[ComplexPoints], BaseGeometry]:
    """Returns the lots along a block's edge, of about a size, and the ground that they leave.

    A lot is four corners, anticlockwise from the left of its front. The circuit's side goes first.
    """
    fronts = [front for ring in rings_of(block) for front in _fronts(ring)]
    fronts.sort(key=lambda front: -length(front) * (1 + 3 * _faces_circuit(plot, front)))
    lots: list[ComplexPoints] = []
    for front in fronts:
        if row := [*_row(plot.random, front, block, frontage, depth)]:
            built = shapely.MultiPolygon([polygon_of(lot) for lot in row])
            block = block.difference(built.buffer(0.3, join_style="mitre"))
            lots += row
    return lots, shapely.MultiPolygon(polygons_in(block))


def _fronts(ring: ComplexPoints) -> list[ComplexPoints]:
    """Splits an outline at its sharp corners."""
    sides = np.roll(ring, -1) - ring
    corners = np.flatnonzero(np.abs(np.angle(sides / np.roll(sides, 1))) > _SHARP_TURN).tolist()
    corners = corners or [0]
    twice = np.tile(ring, 2)
    fronts = (twice[start : end + 1] for start, end in pairwise([*corners, corners[0] + len(ring)]))
    return [front for front in fronts if length(front) > _LEAST_FRONTAGE]


def _faces_circuit(plot: Plot, front: ComplexPoints) -> bool:
    middle = line_of(front).interpolate(0.5, normalized=True)
    return bool(shapely.dwithin(plot.blocked, middle, 16))


def _row(
    random: Random, front: ComplexPoints, free: BaseGeometry, frontage: float, depth: float
) -> Iterator[ComplexPoints]:
    """Sounds the free ground behind a front, and divides each stretch that is deep enough."""
    steps = resampled(front, round(length(front) / _STEP))[1:-1]
    index = np.arange(len(steps))
    chords = steps[(index + 7).clip(max=index[-1])] - steps[(index - 7).clip(0)]
    inwards = 1j * np.exp(1j * np.angle(chords))
    shapely.prepare(free)
    room = _STEP * inside(free, steps[:, None] + inwards[:, None] * _DEPTHS).cumprod(axis=1).sum(1)
    ends = np.flatnonzero(np.diff(room > _LEAST_DEPTH + 3, prepend=False, append=False))
    for first, last in ends.reshape(-1, 2) - (0, 1):
        if (last - first) * _STEP < _LEAST_FRONTAGE:
            continue
        count = max(round((last - first) * _STEP / frontage), 1)
        shares = np.cumsum([0, *(random.uniform(0.65, 1.35) for _ in range(count))])
        for left, right in pairwise(np.rint(first + (last - first) * shares / shares[-1])):
            both = [int(left), int(right)]
            deep = min(depth * random.uniform(0.85, 1.15), room[both[0] : both[1] + 1].min() - 1)
            lot = np.append(steps[both], (steps[both] + deep * inwards[both])[::-1])
            if ((lot[2] - lot[3]) / (lot[1] - lot[0])).real > 0.5:
                yield lot
