"""The merging of laps that show one road: copies of a line, or the road's two edges."""

import numpy as np

from trackforge.geometry.polyline import (
    ComplexPoints,
    Floats,
    directions,
    distances_to_points,
    length,
    loop_length,
    resampled_loop,
)

_COINCIDING = 0.001
_BESIDE = 0.01
"""A pit lane strays about this far from the main straight."""
_MAX_ROAD_WIDTH = 0.05
"""All three are shares of the lap."""


def same_road(one: ComplexPoints, other: ComplexPoints) -> bool:
    around = loop_length(one)
    if np.abs(_bounds(one) - _bounds(other)).max() > 2 * _MAX_ROAD_WIDTH * around:
        return False
    widths = np.append(_widths(one, other), _widths(other, one)) / around
    narrow, usual, wide, widest = np.quantile(widths, [0.1, 0.5, 0.9, 1])
    even = _COINCIDING < usual < _MAX_ROAD_WIDTH and narrow > usual / 2 and wide < 2 * usual
    return bool(widest < _BESIDE or even)


def centre_line(laps: list[ComplexPoints]) -> ComplexPoints:
    """Return the line midway between the two laps furthest apart, directed like the first."""

    def furthest_from(lap: ComplexPoints) -> ComplexPoints:
        return max(laps, key=lambda other: float(np.median(_widths(lap, other))))

    first = laps[0]
    edge = furthest_from(first)
    if np.median(_widths(first, edge)) < _COINCIDING * length(first):
        return first
    sides = np.array([_opposite(first, edge), _opposite(first, furthest_from(edge))])
    return resampled_loop(sides.mean(axis=0), len(first))


def _bounds(lap: ComplexPoints) -> Floats:
    return np.array([lap.real.min(), lap.imag.min(), lap.real.max(), lap.imag.max()])


def _widths(lap: ComplexPoints, other: ComplexPoints) -> Floats:
    return distances_to_points(lap[::8], other)


def _opposite(lap: ComplexPoints, edge: ComplexPoints) -> ComplexPoints:
    """Return the edge's nearest points, keeping to one branch where the road crosses itself."""
    askew = np.abs((directions(lap)[:, None] * directions(edge).conj()).imag)
    width = np.median(_widths(lap, edge))
    return np.asarray(edge[(np.abs(lap[:, None] - edge) + 2 * width * askew**2).argmin(axis=1)])
