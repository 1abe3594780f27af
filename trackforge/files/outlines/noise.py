"""The removal of what a GPS receiver or an unsteady hand adds to a line."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from trackforge.geometry.polyline import (
    ComplexPoints,
    blurred,
    extent,
    resampled_loop,
    without_repeats,
)

_MIN_SAMPLES = 40
"""A line of fewer points was placed corner by corner, and all of them are meant."""
_MAX_SPIKE_POINTS = 3
_SPUR_WIDTH = 0.003
_TANGLE_LENGTH = 0.03
_SMOOTHING = 0.003
"""These three are shares of the lap."""


def steadied(points: ComplexPoints) -> ComplexPoints:
    """Remove spikes, and leave one point for each place where the line stands and trembles."""
    if len(points) < _MIN_SAMPLES:
        return points
    points = without_repeats(_without_spikes(points))
    steps = np.diff(points)
    backward = np.abs(steps[1:][(steps[1:] * steps[:-1].conj()).real < 0])
    trembling = backward[backward < extent(points) / 40]
    if len(trembling) < 10:
        return points
    return without_repeats(_averaged_within(points, 2.5 * float(np.median(trembling))))


def is_jittery(points: ComplexPoints) -> bool:
    """Tell noise, which changes sides at most points, from a road, which keeps bending."""
    steps = np.diff(points)
    turns = np.angle(steps[1:] * steps[:-1].conj())
    turns = turns[np.abs(turns) > 0.02]
    return len(turns) >= _MIN_SAMPLES and bool(np.mean(turns[1:] * turns[:-1] < 0) > 0.45)


def smoothed(loop: ComplexPoints) -> ComplexPoints:
    """Blur a loop of equal steps slightly."""
    return resampled_loop(blurred(loop, _SMOOTHING * len(loop)), len(loop))


def untangled(loop: ComplexPoints) -> ComplexPoints:
    """Cut dead ends and tiny curls from a loop of equal steps. One cut may expose the next."""
    for _attempt in range(20):
        step = float(np.median(np.abs(np.diff(loop))))
        kept = loop[~(_spurs(loop, step) | _tangles(loop, step))]
        if len(kept) == len(loop) or len(kept) < 3:
            break
        loop = resampled_loop(kept, len(loop))
    return loop


def _without_spikes(points: ComplexPoints) -> ComplexPoints:
    """Drop points that leap away and back, far further than the steps around them."""
    steps = np.abs(np.diff(points))
    usual = np.median(sliding_window_view(np.pad(steps, 7, mode="reflect"), 15), axis=1)
    spike = np.zeros(len(points), dtype=bool)
    for count in range(1, _MAX_SPIKE_POINTS + 1):
        leap = np.minimum(steps[:-count], steps[count:])
        across = np.abs(points[count + 1 :] - points[: -count - 1])
        usual_here = usual[:-count]
        found = (leap > 2 * np.maximum(across, usual_here)) & (across < 3 * count * usual_here)
        for before in np.flatnonzero(found):
            spike[before + 1 : before + 1 + count] = True
    return points[~spike]


def _averaged_within(points: ComplexPoints, radius: float) -> ComplexPoints:
    means, count = [complex(points[0])], 1
    for point in points[1:].tolist():
        if abs(point - means[-1]) < radius:
            count += 1
            means[-1] += (point - means[-1]) / count
        else:
            means.append(point)
            count = 1
    return np.array(means)


def _spurs(loop: ComplexPoints, step: float) -> NDArray[np.bool_]:
    """Tell which points lie where the line goes out and comes back the same way."""
    count = len(loop)
    width = _SPUR_WIDTH * count
    found = np.zeros(count, dtype=bool)
    tips = np.arange(count)
    for reach in range(1, count // 2):
        tips = tips[np.abs(loop[(tips + reach) % count] - loop[tips - reach]) < width * step]
        if not len(tips):
            break
        if reach > 2 * width:
            found[(tips[:, None] + np.arange(1 - reach, reach)) % count] = True
    return found


def _tangles(loop: ComplexPoints, step: float) -> NDArray[np.bool_]:
    """Tell which points lie between two visits to one place in quick succession."""
    count = len(loop)
    found = np.zeros(count, dtype=bool)
    for span in range(4, int(_TANGLE_LENGTH * count)):
        starts = np.flatnonzero(np.abs(np.roll(loop, -span) - loop) < step)
        found[(starts[:, None] + np.arange(1, span)) % count] = True
    return found
