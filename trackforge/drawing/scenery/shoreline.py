"""Where the land ends. There is one open sea, and it lies on one side of the circuit.

All that has an obstacle to seaward of it is land, so no water is ever shut in by the road.
"""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.lib.stride_tricks import sliding_window_view
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.sketch import line_of, points_in, polygon_of
from trackforge.geometry.polyline import ComplexPoints, Floats

SEA_REACH = 220
"""A parcel knows the shoreline within this many mm."""

_STEP = 8
_FLANK_SLOPE = 2.2
"""How steeply the shore falls back on both sides of the circuit."""
_FLANK_STEPS = 200
_HEADLAND_SPACING = 760
_BAY_STEPS = 48


class ShoreShape(NamedTuple):
    """How closely a shore follows the circuit, in mm."""

    headland: float
    """How far the land juts out here and there."""
    bay_radius: float


class Shoreline(NamedTuple):
    """The edge of the land that the circuit needs, as a height at each step along the coast."""

    along: complex
    """The direction of the coast. The sea is on its left."""
    first: int
    heights: tuple[float, ...]

    def points(self) -> ComplexPoints:
        return np.asarray((self._places() + 1j * np.array(self.heights)) * self.along)

    def side(self, width: float) -> shapely.Polygon:
        """Returns the sea out to a width beyond the shore or, for a negative width, the land."""
        limit = (max if width > 0 else min)(self.heights) + width
        back = self._places()[[-1, 0]] + 1j * limit
        return polygon_of(np.append(self.points(), back * self.along))

    def offshore(self, points: ComplexPoints) -> Floats:
        """Returns how far out to sea each point is, up to `SEA_REACH`. Inland it is negative."""
        local = points / self.along
        side = np.sign(local.imag - np.interp(local.real, self._places(), self.heights))
        gaps = shapely.distance(line_of(self.points()), shapely.points(points.real, points.imag))
        return np.asarray(side * np.minimum(gaps, SEA_REACH))

    def near(self, area: BaseGeometry) -> "Shoreline":
        """Returns the part that matters to an area, which no distant edit changes."""
        local, reach = points_in(area) / self.along, SEA_REACH + 60
        first, last = (
            int(end // _STEP) for end in (local.real.min() - reach, local.real.max() + reach)
        )
        heights = np.take(self.heights, np.arange(first, last + 1) - self.first, mode="clip")
        heights = heights.clip(local.imag.min() - reach, local.imag.max() + reach)
        return Shoreline(self.along, first, tuple(heights.tolist()))

    def _places(self) -> Floats:
        return _STEP * np.arange(self.first, self.first + len(self.heights), dtype=float)


def shoreline_round(
    blocked: BaseGeometry, seaward: complex, seed: int, shape: ShoreShape
) -> Shoreline:
    """Returns a shore that follows the obstacles, with headlands here and there."""
    along = seaward / 1j
    local = points_in(shapely.segmentize(blocked, _STEP / 2)) / along
    steps = (local.real // _STEP).astype(int)
    first = int(steps.min()) - _FLANK_STEPS
    heights = np.full(steps.max() + _FLANK_STEPS - first, -np.inf)
    for side in 0, 1:
        np.maximum.at(heights, steps - first + side, local.imag)
    places = _STEP * np.arange(first, first + len(heights))
    phase = places / _HEADLAND_SPACING + chance(seed, "headlands").random()
    heights += shape.headland * np.sin(2 * np.pi * phase + np.sin(2.3 * phase)).clip(0) ** 2
    slope = _FLANK_SLOPE * places
    heights = np.maximum(
        np.maximum.accumulate(heights + slope) - slope,
        np.maximum.accumulate((heights - slope)[::-1])[::-1] + slope,
    )
    heights = -_swollen(-_swollen(heights, shape.bay_radius), shape.bay_radius)
    return Shoreline(along, first, tuple(heights.round(1).tolist()))


def _swollen(heights: Floats, radius: float) -> Floats:
    """Returns the path of a parabola's tip as it slides over the heights."""
    rise = (_STEP * np.arange(-_BAY_STEPS, _BAY_STEPS + 1)) ** 2 / (2 * radius)
    windows = sliding_window_view(np.pad(heights, _BAY_STEPS, "edge"), len(rise))
    return np.asarray((windows - rise).max(axis=1))
