"""The measure of how alike two loops are, and of how one lies over the other."""

import cmath
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from trackforge.assist.road_lines import chain_points
from trackforge.assist.tiles import Ints
from trackforge.geometry.polyline import ComplexPoints, Floats, resampled_loop, to_xy

SAMPLES = 256


class Similarity(NamedTuple):
    """A mapping that turns and scales about the origin by `factor`, then moves by `offset`."""

    factor: complex
    offset: complex

    @property
    def scale(self) -> float:
        return abs(self.factor)

    @property
    def degrees(self) -> float:
        return float(np.degrees(cmath.phase(self.factor)))

    def inverse(self) -> "Similarity":
        return Similarity(1 / self.factor, -self.offset / self.factor)

    def apply(self, points: ArrayLike) -> Floats:
        """Map rows of x and y."""
        moved = np.asarray(points, float) @ (1, 1j) * self.factor + self.offset
        return to_xy(moved)


class ShapeMatch(NamedTuple):
    """The best way of laying an outline over another loop."""

    misfit: float
    """This runs from 0 to 1. Place, size, rotation and first point do not count; direction does."""
    placement: Similarity
    """This lays the outline over the other line."""
    shift: float
    """The outline's first point lies this share of a lap after the other line's."""


def match(line: ComplexPoints, outline: ComplexPoints) -> ShapeMatch:
    """Compare two loops that have the same number of points, at equal steps."""
    one, other = line - line.mean(), outline - outline.mean()
    products = np.fft.ifft(np.fft.fft(one) * np.fft.fft(other).conj())
    shift = int(abs(products).argmax())
    factor = complex(products[shift] / np.vdot(other, other).real)
    likeness = abs(products[shift] * factor) / np.vdot(one, one).real
    placement = Similarity(factor, complex(line.mean() - outline.mean() * factor))
    return ShapeMatch(float(np.sqrt(max(1 - likeness, 0))), placement, shift / len(line))


def sampled(loop: ComplexPoints, first: float = 0) -> ComplexPoints:
    """Return a loop as `match` needs it, beginning at the share `first` of it."""
    return resampled_loop(loop, SAMPLES, first)


def chain_loop(chain: Ints) -> ComplexPoints:
    """Return the sampled centre line of a closed chain that leaves the origin along +x."""
    return sampled(np.roll(chain_points(chain, 8), 1))
