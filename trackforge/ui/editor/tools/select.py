"""Select segments and corners, and move segments."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication

from trackforge.base.i18n import _
from trackforge.drawing.board import draw_segments
from trackforge.drawing.shapes import Rect
from trackforge.geometry.point import XY
from trackforge.geometry.pose import ORIGIN
from trackforge.track import picking
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.anchors import fill_corner_gaps
from trackforge.track.edits.laying import delete
from trackforge.track.edits.moving import move, moved
from trackforge.track.edits.pasting import extract_segments
from trackforge.track.games import analyse_uncached
from trackforge.track.segment import Segment
from trackforge.track.snapping import snap_group
from trackforge.ui.board.highlights import highlight
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.tools.base import Gesture, Tool
from trackforge.ui.editor.tools.drag_preview import DragPreview
from trackforge.ui.gp.editor.corners import GRAB_DISTANCE, paint_handles, runoff_gesture
from trackforge.ui.widgets.theme import ACCENT

_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class SelectTool(Tool):
    def hint(self) -> str:
        document = self.document
        if document.state.corner is not None:
            return _("Drag a handle to change its length, or the run-off to the other side.")
        if document.selection:
            return _("Drag to move. Right-click to rotate, flip, replace, insert or delete.")
        if not document.track.segments:
            return _("Begin with the start: click it on the left, or press its key.")
        if document.end:
            return _("Click a segment on the left, or press its key, to add it at the blue arrow.")
        return _("Click a segment to change it. The wheel zooms, and the right button pans.")

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> Gesture | None:
        document, analysis = self.document, self.document.analysis
        for end in analysis.network.open_ends:
            if math.dist(end.point.mm, point) * self.view.zoom <= GRAB_DISTANCE:
                document.activate(end)
                return None
        if gesture := runoff_gesture(document, self.view, point):
            return gesture
        segment = picking.segment_at(analysis, point)
        if segment is None:
            return _RubberBandGesture(
                document, point, document.selection if modifiers & _ADDING else frozenset()
            )
        if modifiers & _ADDING:
            document.select(document.selection ^ {segment.id})
            return None
        if segment.id not in document.selection:
            document.select([segment.id])
        return _MoveGesture(document, self.view, point, segment.id)

    def paint(self, painter: QPainter, pointer: XY | None) -> None:
        paint_handles(painter, self.document)


class _RubberBandGesture(Gesture):
    def __init__(self, document: TrackDocument, start: XY, kept: frozenset[int]) -> None:
        self._document, self._start, self._kept = document, start, kept
        self._box = Rect.around([start])

    def drag(self, point: XY) -> None:
        self._box = Rect.around([self._start, point])

    def _caught(self) -> list[Segment]:
        return picking.segments_in(self._document.analysis, self._box)

    def finish(self) -> None:
        self._document.select(self._kept | {segment.id for segment in self._caught()})

    def paint(self, painter: QPainter) -> None:
        highlight(painter, (segment.outline_mm for segment in self._caught()), ACCENT)
        highlight(painter, [self._box.corners], ACCENT, 0.08)


class _MoveGesture(Gesture):
    def __init__(self, document: TrackDocument, view: BoardView, start: XY, pressed: int) -> None:
        self._document, self._view, self._start, self._pressed = document, view, start, pressed
        self._ids = document.selection
        self._lifted: tuple[TrackAnalysis, TrackAnalysis, DragPreview] | None = None
        self._motion = ORIGIN
        self._covered: list[Segment] = []

    def drag(self, point: XY) -> None:
        if not self._lifted:
            if math.dist(point, self._start) * self._view.zoom < QApplication.startDragDistance():
                return
            track = self._document.track
            part, rest = (
                analyse_uncached(extract_segments(track, self._ids)),
                analyse_uncached(delete(track, self._ids)),
            )
            self._lifted = part, rest, DragPreview(draw_segments(part), self._view)
        part, rest, _preview = self._lifted
        dragged = point[0] - self._start[0], point[1] - self._start[1]
        motion = snap_group(part.network.open_ends, rest.network.open_ends, dragged)
        if motion != self._motion:
            self._motion = motion
            self._covered = self._under(part, rest)

    def _under(self, part: TrackAnalysis, rest: TrackAnalysis) -> list[Segment]:
        """Whichever of the two has fewer segments is moved against the other."""
        if len(part.track.segments) <= len(rest.track.segments):
            landed = (moved(segment, self._motion) for segment in part.track.segments)
            return list({other.id: other for s in landed for other in rest.covered_by(s)}.values())
        back = self._motion.inverse()
        return [s for s in rest.track.segments if part.covered_by(moved(s, back))]

    def finish(self) -> None:
        track = self._document.track
        if self._lifted:
            self._document.edit(
                _("Move"), lambda: fill_corner_gaps(move(track, self._ids, self._motion))
            )
        else:
            self._document.select([self._pressed])

    def paint(self, painter: QPainter) -> None:
        if self._lifted:
            self._lifted[2].paint(painter, self._motion, self._covered)
