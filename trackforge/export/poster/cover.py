"""Geometry that tells where on a board there is something to print."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.shapes import Drawing, Rect

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

EPSILON = 1e-4
"""Less than this many mm is rounding noise, where an outline runs along a sheet's edge."""


class CoverIndex:
    """A drawing's cover, indexed so that a question costs no more on a larger board."""

    def __init__(self, drawing: Drawing) -> None:
        polygons = [shapely.Polygon(points) for points in drawing.cover]
        self._polygons = shapely.make_valid(polygons, method="structure", keep_collapsed=False)
        self._tree = shapely.STRtree(self._polygons)

    def within(self, box: Rect, but: Sequence[Rect] = ()) -> bool:
        """Whether there is ink in `box` that lies in none of the boxes `but`."""
        region: shapely.Geometry = shapely.box(*box)
        for other in but:
            region = shapely.difference(region, shapely.box(*other))
        near = self._polygons[self._tree.query(region, predicate="intersects")]
        return any(shapely.intersection(polygon, region).area > EPSILON for polygon in near)

    def whole(self) -> BaseGeometry:
        return shapely.simplify(shapely.union_all(self._polygons), EPSILON / 10)


class StripSpans(NamedTuple):
    """The stretches of some level strips that hold ink, strip by strip from left to right."""

    strip: Indices
    left: Floats
    right: Floats


class CoverEdges:
    """The edges of the ink, turned by `angle`. Its y points down, so rows count from the top."""

    def __init__(self, edges: Floats, angle: float) -> None:
        turned = edges @ [1, 1j] * np.exp(1j * np.radians(angle))
        downwards = np.take_along_axis(turned, np.argsort(-turned.imag), axis=1)
        self._from, self._to = downwards.real.T
        self.tops, self.bottoms = -downwards.imag.T

    def spans(self, tops: Floats, bottoms: Floats) -> StripSpans:
        """Finds the ink in the strips between those levels, both of which must ascend."""
        tops, bottoms = tops + EPSILON, bottoms - EPSILON
        first = np.searchsorted(bottoms, self.tops, side="right")
        met = np.maximum(np.searchsorted(tops, self.bottoms) - first, 0)
        edge = np.repeat(np.arange(len(met)), met)
        strip = np.arange(len(edge)) + (first + met - np.cumsum(met))[edge]
        x, y = self._from[edge], self.tops[edge]
        across = (self._to - self._from)[edge]
        down = np.maximum(self.bottoms - self.tops, EPSILON**3)[edge]
        enters, leaves = (
            x + across * np.clip((levels[strip] - y) / down, 0, 1) for levels in (tops, bottoms)
        )
        left, right = np.minimum(enters, leaves), np.maximum(enters, leaves)
        # Along a strip's top, there is ink from every other crossing to the next.
        crossing = np.flatnonzero(y <= tops[strip])
        crossing = crossing[np.lexsort((enters[crossing], strip[crossing]))]
        opening, closing = crossing[::2], crossing[1::2]
        right[opening] = np.maximum(right[opening], enters[closing])
        return merged(StripSpans(strip, left, right))


def edges_of(shape: shapely.Geometry) -> Floats:
    """Returns the x and y of both ends of each edge of some polygons."""
    rings = shapely.get_rings(shapely.get_parts(shape))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    edges: Floats = np.stack([points[:-1], points[1:]], axis=1)[ring[:-1] == ring[1:]]
    return edges


def merged(spans: StripSpans) -> StripSpans:
    """Sorts the spans, and joins those that touch."""
    if not len(spans.strip):
        return spans
    # Laying the strips end to end lets one sort and one running maximum serve them all.
    apart = spans.strip * (spans.right.max() - spans.left.min() + 1)
    order = np.argsort(spans.left + apart)
    strip, apart = spans.strip[order], apart[order]
    left, right = spans.left[order], spans.right[order]
    reach = np.maximum.accumulate(right + apart)
    starts = np.flatnonzero(np.append(True, (left + apart)[1:] > reach[:-1] + EPSILON))
    return StripSpans(strip[starts], left[starts], np.maximum.reduceat(right, starts))
