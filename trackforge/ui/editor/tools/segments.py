"""What the Select tool does with segments: it picks them, catches them in a band and moves them."""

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
from trackforge.track.edits import laying
from trackforge.track.edits.moving import move, moved
from trackforge.track.edits.pasting import extract_segments
from trackforge.track.games import analyse_uncached
from trackforge.track.segment import Segment
from trackforge.track.snapping import snap_group
from trackforge.ui.board.highlights import highlight
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.selection import drags_road
from trackforge.ui.editor.tools.base import Gesture
from trackforge.ui.editor.tools.drag_preview import DragPreview
from trackforge.ui.editor.tools.road_drag import RoadDragGesture
from trackforge.ui.widgets.theme import ACCENT

_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


def press_segments(
    document: TrackDocument, view: BoardView, point: XY, modifiers: Qt.KeyboardModifier
) -> Gesture | None:
    """Pick the segment at the point or, where there is none, begin a rubber band.

    A closed circuit's road follows a plain drag. With Shift or Ctrl, segments are pulled out of it.
    """
    segment, selected = picking.segment_at(document.analysis, point), document.selected_segments
    if segment is None:
        return _RubberBandGesture(document, point, selected if modifiers & _ADDING else frozenset())
    if modifiers & _ADDING:
        document.select_segments(selected | {segment.id})
        return _MoveGesture(document, view, point, selected ^ {segment.id})
    if segment.id not in selected:
        document.select_segments([segment.id])
    if drags_road(document.analysis, document.selected_segments, [segment.id]):
        return RoadDragGesture(document, view, point, segment.id)
    return _MoveGesture(document, view, point, frozenset([segment.id]))


class _RubberBandGesture(Gesture):
    def __init__(self, document: TrackDocument, start: XY, kept: frozenset[int]) -> None:
        self._document, self._start, self._kept = document, start, kept
        self._box = Rect.around([start])

    def drag(self, point: XY) -> None:
        self._box = Rect.around([self._start, point])

    def _caught(self) -> list[Segment]:
        return picking.segments_in(self._document.analysis, self._box)

    def finish(self) -> None:
        self._document.select_segments(self._kept | {segment.id for segment in self._caught()})

    def paint(self, painter: QPainter) -> None:
        highlight(painter, (segment.outline_mm for segment in self._caught()), ACCENT)
        highlight(painter, [self._box.corners], ACCENT, 0.08)


class _MoveGesture(Gesture):
    def __init__(
        self, document: TrackDocument, view: BoardView, start: XY, clicked: frozenset[int]
    ) -> None:
        """`clicked` is what will be selected if the press turns out to be a click."""
        self._document, self._view, self._start, self._clicked = document, view, start, clicked
        self._ids = document.selected_segments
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
                analyse_uncached(laying.delete(track, self._ids)),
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
            self._document.select_segments(self._clicked)

    def paint(self, painter: QPainter) -> None:
        if self._lifted:
            self._lifted[2].paint(painter, self._motion, self._covered)
