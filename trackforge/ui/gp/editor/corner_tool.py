"""Drag over fields to mark a GP corner."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from trackforge.base.i18n import _
from trackforge.geometry.point import XY
from trackforge.track import picking
from trackforge.track.gp.edits import mark_corner
from trackforge.track.gp.picking import corner_at, fields_between
from trackforge.track.marks import Field
from trackforge.track.model import Track
from trackforge.ui.board.highlights import highlight
from trackforge.ui.editor.document import EditorState, TrackDocument
from trackforge.ui.editor.overlay import field_outlines
from trackforge.ui.editor.tools.base import Gesture, Tool
from trackforge.ui.editor.tools.keyboard_cursor import CursorStops, field_sections
from trackforge.ui.gp.editor.corners import paint_handles, runoff_gesture
from trackforge.ui.widgets.theme import ACCENT


class CornerTool(Tool):
    cursor = Qt.CursorShape.CrossCursor

    def applies(self) -> bool:
        return self.document.track.game.has_marks

    def hint(self) -> str:
        if self.document.state.corner is not None:
            return _("Drag a handle to change its length, or the run-off to the other side.")
        return _("Drag over fields to mark a corner. Click a corner to change it.")

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> Gesture | None:
        if gesture := runoff_gesture(self.document, self.view, point):
            return gesture
        hit = picking.hit_at(self.document.analysis, point)
        self.document.select()
        if hit is None or hit.lane is None:
            return None
        return _MarkCornerGesture(
            self.document, hit.field, corner_at(self.document.analysis, point)
        )

    def stops(self) -> CursorStops:
        sections = field_sections(self.document.analysis)
        return [[section.point((section.start + section.end) / 2)] for section in sections]

    def key_hint(self, under_way: bool) -> str:
        if under_way:
            return _("Go to the corner's last field with the arrow keys, and press Enter.")
        if self.document.state.corner is not None:
            return _("Tab goes to the corner's name and run-off, and Esc comes back.")
        return _("The arrow keys go along the road. Enter begins a corner, or selects one.")

    def enter(self, point: XY) -> Gesture | None:
        analysis = self.document.analysis
        hit, corner = picking.hit_at(analysis, point), corner_at(analysis, point)
        self.document.select(corner=corner)
        if hit is None or corner is not None:
            return None
        gesture = _MarkCornerGesture(self.document, hit.field, None)
        self.document.preview(gesture.marked())
        return gesture

    def paint(self, painter: QPainter, pointer: XY | None) -> None:
        analysis = self.document.analysis
        if pointer and (hit := picking.hit_at(analysis, pointer)) and hit.lane is not None:
            highlight(painter, field_outlines(analysis, [hit.field]), ACCENT)
        paint_handles(painter, self.document)


class _MarkCornerGesture(Gesture):
    def __init__(self, document: TrackDocument, first: Field, clicked: int | None) -> None:
        self._document, self._first, self._last = document, first, first
        self._clicked = clicked
        """The corner that the press was on: a mere click selects it."""

    def drag(self, point: XY) -> None:
        hit = picking.hit_at(self._document.analysis, point)
        if hit and hit.field != self._last:
            self._last, self._clicked = hit.field, None
            self._document.preview(self.marked())

    def marked(self) -> Track:
        fields = fields_between(self._document.analysis, self._first, self._last)
        return mark_corner(self._document.track, fields)

    def finish(self) -> None:
        if self._clicked is not None:
            self._document.select(corner=self._clicked)
            return
        track = self.marked()
        self._document.edit(
            _("Mark a corner"), lambda: EditorState(track, corner=len(track.corners) - 1)
        )
