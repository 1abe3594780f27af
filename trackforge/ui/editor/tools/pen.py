"""The Pen tool."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from trackforge.assist.reshaping import redraw
from trackforge.base.i18n import N_, _
from trackforge.geometry.point import XY
from trackforge.track import picking
from trackforge.track.model import Track
from trackforge.ui.board.backdrop import INK, paint_line
from trackforge.ui.board.highlights import dot
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.reshape_step import reshape
from trackforge.ui.editor.tools.base import GRAB_DISTANCE, Gesture, Tool


class PenTool(Tool):
    """A tool that lays one stretch of a closed circuit afresh, along a line drawn by hand."""

    name = "pen"
    manual_page = "tracing.md"
    text = N_("Pe&n")
    tip = N_("Redraw one stretch of the circuit by hand.")
    key = "Shift+P"
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, document: TrackDocument, view: BoardView) -> None:
        super().__init__(document, view)
        self._stroke: list[XY] = []
        self._stroke_on: Track | None = None
        """The last stroke shows for as long as this is the track, so a refused one stays."""

    def applies(self) -> bool:
        return self.document.analysis.lap.closed

    def hint(self) -> str:
        return _("Press on the road, draw where it should go instead, and let go on the road.")

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> Gesture:
        self._stroke_on = None
        return _StrokeGesture(point, self._redraw)

    def paint(self, painter: QPainter, pointer: XY | None) -> None:
        if self._stroke_on is self.document.track:
            paint_line(painter, self._stroke, 3)
        if pointer and picking.segment_at(self.document.analysis, pointer):
            dot(painter, pointer, INK, 6)

    def _redraw(self, stroke: list[XY]) -> None:
        if max(math.dist(stroke[0], at) for at in stroke) * self.view.zoom < GRAB_DISTANCE:
            return
        track = self.document.track
        self._stroke, self._stroke_on = stroke, track
        if reshape(self.document, self.view, _("Redraw a stretch"), partial(redraw, track, stroke)):
            self._stroke_on = None
            if self.document.track == track:
                self.document.advise(_("The road is already as near to that line as it can be."))


class _StrokeGesture(Gesture):
    def __init__(self, start: XY, deliver: Callable[[list[XY]], None]) -> None:
        self._points, self._deliver = [start], deliver

    def drag(self, point: XY) -> None:
        if point != self._points[-1]:
            self._points.append(point)

    def finish(self) -> None:
        self._deliver(self._points.copy())

    def paint(self, painter: QPainter) -> None:
        paint_line(painter, self._points, 3)
        dot(painter, self._points[0], INK, 6)
