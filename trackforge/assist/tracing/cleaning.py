"""The removal of what would spoil a trace: a line's shake, and crossings made by accident."""

from itertools import combinations

import numpy as np
import shapely
from numpy.typing import ArrayLike

from trackforge.assist.tiles import Ints
from trackforge.assist.tracing.likeness import sampled
from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.geometry.polyline import (
    ComplexPoints,
    blurred,
    enclosed_area,
    loop_length,
    resampled_loop,
    to_xy,
)

_FINE_POINTS = 2048
_SHAKE = 0.03
"""A line is shaky while a slight blur shortens it by more than this share."""
_MAX_BLURS = 12
_MIN_WIDTH = 0.002
"""This is a share of the loop's length."""
_MIN_LOOP_AREA = 0.0008
"""Crossings that enclose less than this share of the lap's square are slips of the hand."""
_MAX_SLIPS = 40


def steadied(points: ArrayLike) -> ComplexPoints:
    """Return the line through these rows of x and y, at equal steps and without its shake."""
    xy = np.asarray(points, float)
    if xy.ndim != 2 or xy.shape[1] != 2 or not np.isfinite(xy).all():
        raise InputError(_("Every point of the line must be two numbers, x and y."))
    line = xy @ (1, 1j)
    if len(line) < 3 or not loop_length(line):
        raise _no_loop()
    line = resampled_loop(line, max(_FINE_POINTS, len(line)))
    for _blur in range(_MAX_BLURS):
        smooth = blurred(line, len(line) / 600)
        if loop_length(smooth) > (1 - _SHAKE) * loop_length(line):
            break
        line = resampled_loop(smooth, _FINE_POINTS)
    if _width(line) <= _MIN_WIDTH * loop_length(line):
        raise _no_loop()
    return sampled(line)


def untangled(line: ComplexPoints) -> ComplexPoints:
    """Undo tiny curls, and the places where two roads only brush over each other."""
    min_area = _MIN_LOOP_AREA * loop_length(line) ** 2
    for _slip in range(_MAX_SLIPS):
        if (mended := _without_a_slip(line, min_area)) is None:
            break
        line = mended
    return sampled(line)


def crossings_of(line: ComplexPoints) -> Ints:
    """Return a row for each two steps that cross, by the indices of their first points."""
    xy = to_xy(line)
    steps = np.asarray(shapely.linestrings(np.stack([xy, np.roll(xy, -1, axis=0)], axis=1)))
    pairs = shapely.STRtree(steps).query(steps, "intersects").T
    apart = pairs[:, 1] - pairs[:, 0]
    pairs = pairs[(apart > 1) & (apart < len(line) - 1)]
    return np.asarray(pairs[np.lexsort(pairs.T[::-1])])


def _without_a_slip(line: ComplexPoints, min_area: float) -> ComplexPoints | None:
    crossings = (crossings_of(line) + 1).tolist()
    for first, second in crossings:
        for curl in np.arange(first, second), np.arange(second - len(line), first):
            if len(curl) < len(line) / 2 and enclosed_area(line[curl]) < min_area:
                mended = line.copy()
                mended[curl] = line[curl[::-1]]
                return mended
    for one, other in combinations(crossings[:_MAX_SLIPS], 2):
        for ends in other, other[::-1]:
            road, beside = (_between(a, b, len(line)) for a, b in zip(one, ends, strict=True))
            apart = not np.intersect1d(road, beside).size
            if apart and enclosed_area(line[np.append(road, beside[::-1])]) < min_area:
                return _exchanged(line, road, beside)
    return None


def _between(one: int, other: int, count: int) -> Ints:
    """Return the points from one crossing to the other, the shorter way round."""
    ahead = (other - one + count // 2) % count - count // 2
    return (one + (np.arange(ahead) if ahead > 0 else np.arange(-1, ahead - 1, -1))) % count


def _exchanged(line: ComplexPoints, road: Ints, beside: Ints) -> ComplexPoints:
    mended = line.copy()
    for own, other in (road, beside), (beside, road):
        if len(other):
            places = np.linspace(0, len(other) - 1, len(own))
            mended[own] = np.interp(places, np.arange(len(other)), line[other])
    return mended


def _width(line: ComplexPoints) -> float:
    """Return the spread across the line's long axis."""
    centred = line - line.mean()
    return float((centred * np.exp(-0.5j * np.angle((centred**2).sum()))).imag.std())


def _no_loop() -> InputError:
    return InputError(_("The line encloses nothing. Draw a loop that comes back to its start."))
