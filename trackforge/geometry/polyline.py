"""Lines through points that are only measured, such as a GPS log or a pen stroke.

A loop is a line whose last point is joined to its first, which it does not repeat.
"""

from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

ComplexPoints = NDArray[np.complex128]
"""An array of points, each of which is x + iy."""
Floats = NDArray[np.floating[Any]]


def to_xy(points: ComplexPoints) -> Floats:
    return np.stack([points.real, points.imag], axis=-1)


def without_repeats(points: ComplexPoints) -> ComplexPoints:
    return np.asarray(points[np.diff(points, prepend=np.inf) != 0])


def closed(points: ComplexPoints) -> ComplexPoints:
    return np.append(points, points[0])


def is_closed(points: ComplexPoints) -> bool:
    return bool(abs(points[-1] - points[0]) <= 1e-6 * extent(points))


def extent(points: ComplexPoints) -> float:
    """Return the diagonal of the bounding box."""
    return float(np.hypot(np.ptp(points.real), np.ptp(points.imag)))


def length(points: ComplexPoints) -> float:
    return float(np.abs(np.diff(points)).sum())


def distances_along(points: ComplexPoints) -> Floats:
    return np.append(0.0, np.cumsum(np.abs(np.diff(points))))


def resampled(points: ComplexPoints, count: int) -> ComplexPoints:
    """Return so many points at equal steps from a line's first point to its last."""
    along = distances_along(points)
    return np.interp(np.linspace(0, along[-1], count), along, points)


def directions(points: ComplexPoints) -> ComplexPoints:
    """Return the way that a line runs at each point, as a step of length 1."""
    return np.asarray(np.exp(1j * np.angle(np.gradient(points))))


def distances_to_loop(loop: ComplexPoints, points: ComplexPoints) -> Floats:
    ring = shapely.LineString(to_xy(closed(loop)))
    return np.asarray(shapely.distance(ring, shapely.points(to_xy(points))))


def distances_to_points(points: ComplexPoints, others: ComplexPoints) -> Floats:
    """Return how far each point, in an array of any shape, is from the nearest of `others`."""
    return np.asarray(abs(points[..., None] - others).min(axis=-1, initial=np.inf))


def resampled_by_step(points: ComplexPoints, step: float) -> ComplexPoints:
    """Return the same line, with its points equally spaced and at most `step` apart."""
    return resampled(points, int(length(points) / step) + 2)


def loop_steps(loop: ComplexPoints) -> ComplexPoints:
    return np.diff(closed(loop))


def loop_length(loop: ComplexPoints) -> float:
    return length(closed(loop))


def loop_shares(loop: ComplexPoints) -> Floats:
    """Return the share of the loop before each point, and 1 for the return to the first."""
    along = distances_along(closed(loop))
    return np.asarray(along / along[-1])


def resampled_loop(loop: ComplexPoints, count: int, first: float = 0) -> ComplexPoints:
    """Return so many points at equal steps round a loop, beginning at the share `first` of it."""
    wanted = (first + np.arange(count) / count) % 1
    return np.asarray(np.interp(wanted, loop_shares(loop), closed(loop)))


def blurred(loop: ComplexPoints, spread: float) -> ComplexPoints:
    """Blur a loop by a Gaussian whose standard deviation is so many points."""
    kept = np.exp(-2 * (np.pi * spread * np.fft.fftfreq(len(loop))) ** 2)
    return np.fft.ifft(np.fft.fft(loop) * kept)


def enclosed_area(loop: ComplexPoints) -> float:
    """Return the area inside a loop, in which both halves of a figure of eight count."""
    if len(loop) < 3:
        return 0
    return float(shapely.make_valid(shapely.Polygon(to_xy(loop))).area)
