"""The things on a board that a poster's seams should keep off, such as signs and tables."""

from collections.abc import Sequence

import numpy as np
import shapely

from trackforge.drawing.shapes import Rect
from trackforge.export.poster.cover import Floats

_CLEARANCE = 1.0
"""The room in mm that a crooked cut needs."""


class KeptWhole:
    """The boxes round the things that no seam should cross, on the board turned by `angle`."""

    def __init__(self, outlines: Sequence[shapely.Geometry], angle: float) -> None:
        def turn(points: Floats) -> Floats:
            turned = points @ [1, 1j] * np.exp(1j * np.radians(angle))
            return np.column_stack([turned.real, turned.imag])

        boxes = shapely.bounds(shapely.transform(np.array(outlines, object), turn))
        boxes += np.array([-1, -1, 1, 1]) * _CLEARANCE
        self._left, self._bottom, self._right, self._top = boxes.T

    def cut_by_levels(self, ys: Floats) -> Floats:
        """Counts the boxes that a seam right across the board would cut, at each height."""
        begun = np.searchsorted(np.sort(self._bottom), ys)
        return (begun - np.searchsorted(np.sort(self._top), ys)).astype(float)

    def cut_by_uprights(self, xs: Floats, bottom: float, top: float) -> Floats:
        """Counts the boxes that an upright seam between two heights would cut, at each x."""
        near = (self._bottom < top) & (self._top > bottom)
        begun = np.searchsorted(np.sort(self._left[near]), xs)
        return (begun - np.searchsorted(np.sort(self._right[near]), xs)).astype(float)

    def cut_by(self, rows: Sequence[Sequence[Rect]], overlap: float) -> int:
        """Counts the cuts through boxes. A sheet's top and left edges are its seams."""
        cuts = self.cut_by_levels(np.array([row[0].top for row in rows[1:]])).sum()
        for row in rows:
            lefts = np.array([area.left for area in row[1:]])
            cuts += self.cut_by_uprights(lefts, row[0].bottom + overlap, row[0].top).sum()
        return int(cuts)
