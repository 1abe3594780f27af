"""The cursors with which the keyboard works a tool."""

import math

from trackforge.geometry.point import EDGE_MM, XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.ribbon import RoadSection

CursorStops = list[list[XY]]
"""The cursor's stops, in rows along the road, each from the driver's left to the right."""


def field_sections(analysis: TrackAnalysis) -> list[RoadSection]:
    return [section for field in analysis.lap.fields for section in analysis.sections([field])]


class KeyboardCursor:
    """A pointer that the arrow keys step from one place that a tool can work on to the next."""

    def __init__(self, stops: CursorStops, near: XY | None) -> None:
        self._stops, self._row, self._lane = stops, 0, 0
        if near:
            places = (
                (row, lane) for row, points in enumerate(stops) for lane in range(len(points))
            )
            self._row, self._lane = min(places, key=lambda at: math.dist(stops[at[0]][at[1]], near))

    @property
    def point(self) -> XY:
        return self._stops[self._row][self._lane]

    def step(self, onward: int, right: int) -> None:
        """Move along and across the road. Where there is one lane, sideways also means along."""
        if len(self._stops[self._row]) == 1:
            onward += right
        self._row = (self._row + onward) % len(self._stops)
        self._lane = min(max(self._lane + right, 0), len(self._stops[self._row]) - 1)


class FreeCursor:
    """A pointer that the arrow keys move over the board, half an edge at a time."""

    def __init__(self, point: XY) -> None:
        self.point = point

    def step(self, up: int, right: int) -> None:
        x, y = self.point
        self.point = x + right * EDGE_MM / 2, y + up * EDGE_MM / 2
