"""Smooth values over a parcel, such as the depth of the sea, and their contours."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import cast

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery.parcels import GRID_STEP
from trackforge.drawing.scenery.plot import Level, Plot, inside
from trackforge.drawing.scenery.shoreline import Shoreline
from trackforge.drawing.scenery.sketch import line_of, points_in
from trackforge.geometry.polyline import ComplexPoints, Floats

_COARSE_STEP = 18
_EDGE_SAMPLE = 14
_TOLERANCE = 0.12


class Terrain:
    """A grid over a parcel. A field is an array with a value for each of its nodes.

    The grid runs one step into two neighbours, so that opaque fills overlap and show no seam.
    """

    def __init__(self, plot: Plot) -> None:
        self._plot = plot
        self._generators: dict[tuple[int, bool], tuple[Floats, contourpy.ContourGenerator]] = {}
        self._across, self._up = (
            np.append(axis, axis[-1] + GRID_STEP) for axis in plot.parcel.grid()
        )
        self.nodes = plot.parcel.on_board(self._across + 1j * self._up[:, None])

    def noise(self, name: str, *octaves: tuple[float, float]) -> Floats:
        """Returns a field that sums noise of several wavelengths, each with its weight."""
        layers = (w * self._plot.noise(f"{name} {size}", self.nodes, size) for size, w in octaves)
        return sum(layers, np.zeros(self.nodes.shape))

    def clearance(self, limit: float) -> Floats:
        """Returns the smoothed distance to the nearest obstacle, up to a limit."""
        plot = self._plot
        if not plot.obstacles:
            return np.full(self.nodes.shape, float(limit))
        edges = np.concatenate([_edge_points(each) for each in plot.obstacles])

        def distances(points: ComplexPoints) -> Floats:
            nearest = np.abs(points.astype(np.complex64)[..., None] - edges).min(axis=-1)
            return np.where(inside(plot.blocked, points), 0, np.minimum(nearest, limit))

        return self._smoothed(distances)

    def offshore(self, shoreline: Shoreline) -> Floats:
        """Returns the smoothed distance out to sea, which is negative inland."""
        return self._smoothed(shoreline.offshore)

    def above(self, field: Floats, value: float) -> BaseGeometry:
        """Returns the area in which a field exceeds a value."""
        pieces = self._filled(field, value, overlap=False) if field.max() > value else []
        return shapely.MultiPolygon([(rings[0], rings[1:]) for rings in pieces])

    def fill(self, level: Level, order: int, field: Floats, value: float, colour: str) -> None:
        """Paints the area in which a field exceeds a value."""
        if field.max() > value:
            pieces = self._filled(field, value, overlap=len(colour) == len("#rrggbb"))
            rings = (_thinned(ring.view(complex).ravel()) for piece in pieces for ring in piece)
            self._plot.on(level, order).patches(rings, colour)

    def lines(self, field: Floats, value: float) -> list[ComplexPoints]:
        """Returns the contours at a value, each with the higher ground on its left."""
        if not field.min() < value < field.max():
            return []
        return [np.asarray(line) @ (1, 1j) for line in self._contours(field, False).lines(value)]

    def at(self, field: Floats, points: ComplexPoints) -> Floats:
        """Returns a field's value at the node nearest to each point."""
        origin = complex(self._across[0], self._up[0])
        local = (self._plot.parcel.off_board(points) - origin) / GRID_STEP
        rows, columns = (
            step.round().astype(int).clip(0, count - 1)
            for step, count in zip((local.imag, local.real), field.shape, strict=True)
        )
        return np.asarray(field[rows, columns])

    def _smoothed(self, measure: Callable[[ComplexPoints], Floats]) -> Floats:
        """Returns a field from a costly measure, which it takes on a coarse grid."""
        across, up = self._plot.parcel.grid(_COARSE_STEP, margin=2)
        coarse = measure(self._plot.parcel.on_board(across + 1j * up[:, None]))
        return np.asarray(_spline(self._up, up) @ coarse @ _spline(self._across, across).T)

    def _filled(self, field: Floats, value: float, overlap: bool) -> list[list[Floats]]:
        """Returns each piece of the area above a value as its outline, and then its holes."""
        filled = self._contours(field, overlap).filled(value, np.inf)
        outlines, starts = cast(tuple[list[Floats], list[NDArray[np.uint32]]], filled)
        return [
            [points[start:end] for start, end in pairwise(at)]
            for points, at in zip(outlines, starts, strict=True)
        ]

    def _contours(self, field: Floats, overlap: bool) -> contourpy.ContourGenerator:
        """Returns a field's generator, which costs more to make than to use."""
        key = id(field), overlap
        if key not in self._generators:
            part = np.s_[:, :] if overlap else np.s_[:-1, :-1]
            nodes = self.nodes[part]
            # Holding the field keeps its id from being used again.
            self._generators[key] = (
                field,
                contourpy.contour_generator(nodes.real, nodes.imag, field[part]),
            )
        return self._generators[key][1]


def tapered(line: ComplexPoints, offsets: ComplexPoints) -> list[ComplexPoints]:
    """Returns the slivers between a line and its offset points. A zero offset parts two of them."""
    wide = np.flatnonzero(offsets)
    runs = np.split(wide, np.flatnonzero(np.diff(wide) > 1) + 1) if wide.size else []
    spans = (slice(max(run[0] - 1, 0), run[-1] + 2) for run in runs)
    return [np.append(line[span], (line + offsets)[span][::-1]) for span in spans]


def _thinned(ring: ComplexPoints) -> ComplexPoints:
    return points_in(shapely.simplify(line_of(ring), _TOLERANCE, preserve_topology=False))


@lru_cache(maxsize=8192)
def _edge_points(obstacle: shapely.Polygon) -> ComplexPoints:
    edge = obstacle.exterior
    along = np.arange(0, edge.length, _EDGE_SAMPLE)
    points = shapely.get_coordinates(shapely.line_interpolate_point(edge, along))
    return np.asarray(points @ (1, 1j), np.complex64)


def _spline(fine: Floats, coarse: Floats) -> Floats:
    """Returns the weights of a cubic B-spline, which smooths coarse samples onto a finer grid."""
    gap = np.abs(fine[:, None] - coarse) / _COARSE_STEP
    return np.asarray(((2 - gap).clip(0) ** 3 - 4 * (1 - gap).clip(0) ** 3) / 6)
