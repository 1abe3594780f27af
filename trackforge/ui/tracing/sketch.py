"""The loop that the user is drawing, by dragging, by clicking point by point, or by both."""

import math

import numpy as np

from trackforge.files.outlines.laps import clean_stroke
from trackforge.files.outlines.lines import from_xy
from trackforge.geometry.point import XY
from trackforge.geometry.polyline import Floats, closed, extent, resampled, to_xy

_CLOSING_GAP = 0.15
"""A drag closes the loop if it comes back this near to the start, as a share of the loop's size."""
_POINTS = 1000


class Sketch:
    """An unfinished loop. It is false until it has a point."""

    def __init__(self) -> None:
        self._strokes: list[list[XY]] = []
        """There is one for each press of the button, and a click's has a single point."""

    def __bool__(self) -> bool:
        return bool(self._strokes)

    @property
    def points(self) -> list[XY]:
        return [point for stroke in self._strokes for point in stroke]

    @property
    def clicks(self) -> list[XY]:
        return [stroke[0] for stroke in self._strokes if len(stroke) == 1]

    def press(self, point: XY) -> None:
        self._strokes.append([point])

    def drag(self, point: XY, reach: float) -> None:
        """Extend the last stroke. A click that slips by less than `reach` is still a click."""
        stroke = self._strokes[-1]
        if math.dist(stroke[-1], point) > (reach if len(stroke) == 1 else reach / 6):
            stroke.append(point)

    def release(self, reach: float) -> bool:
        """End the last stroke, and tell whether it has finished the loop."""
        *earlier, last = self._strokes
        if len(last) > 1:
            if list(map(len, earlier)) == [1]:
                self._strokes = [last]  # a lone click before a drag was not meant as a point
            return self._has_come_back()
        before = self.points[:-1]
        if before and math.dist(before[-1], last[0]) <= reach / 3:  # a double click
            self.take_back()
            return len(before) > 2
        if self.closes_at(last[0], reach) and len(before) > 2:
            self.take_back()
            return True
        return False

    def closes_at(self, point: XY, reach: float) -> bool:
        points = self.points
        return len(points) > 2 and math.dist(points[0], point) <= reach

    def take_back(self) -> None:
        del self._strokes[-1:]

    def loop(self) -> Floats:
        """Return the loop as one clean lap, or raise `InputError` if it encloses nothing."""
        line = from_xy(self.points)
        if len(self._strokes[-1]) == 1 or not self._has_come_back():
            line = closed(line)
        # Without the points between them, clicked corners would be taken for stray points.
        return clean_stroke(to_xy(resampled(line, _POINTS)))

    def _has_come_back(self) -> bool:
        """Tell whether the line ends near its start, or has run on past it."""
        line = resampled(from_xy(self.points), _POINTS)
        start, ending = line[: _POINTS // 4], line[-_POINTS // 4 :]
        near = _CLOSING_GAP * extent(line)
        has_run_on = (
            np.abs(ending - line[0]).min() < near / 3 or np.abs(start - line[-1]).min() < near / 3
        )
        return bool(abs(line[-1] - line[0]) < near or has_run_on)
