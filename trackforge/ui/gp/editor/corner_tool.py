"""GP's Corner tool."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from trackforge.base.errors import InputError
from trackforge.base.i18n import N_, _
from trackforge.geometry.point import XY
from trackforge.track import picking
from trackforge.track.gp.edits import mark_all_bends, mark_corner
from trackforge.track.gp.picking import corner_at, fields_between
from trackforge.track.marks import Field
from trackforge.track.model import Track
from trackforge.ui.board.highlights import highlight
from trackforge.ui.editor.document import EditorState, TrackDocument
from trackforge.ui.editor.overlay import field_outlines, paint_handles
from trackforge.ui.editor.selection import NO_SELECTION
from trackforge.ui.editor.tools.base import Gesture, Tool
from trackforge.ui.editor.tools.keyboard_cursor import CursorStops, field_sections
from trackforge.ui.gp.editor.corners import CornerSelection, press_runoff
from trackforge.ui.widgets.commands import Command
from trackforge.ui.widgets.theme import ACCENT


class CornerTool(Tool):
    """A tool that marks the fields that it is dragged over as a corner."""

    name = "corner"
    text = N_("&Corner")
    tip = N_("Mark the fields in which every car must stop.")
    key = "M"
    cursor = Qt.CursorShape.CrossCursor

    def commands(self) -> list[Command]:
        return [
            Command(
                "mark-bends",
                _("Mark all &bends"),
                lambda: self.document.edit(_("Mark all bends"), self._with_all_bends_marked),
                ("Shift+M",),
                icon="bends",
                tip=_("Make a corner of every bend that is not one yet."),
            )
        ]

    def hint(self) -> str:
        if isinstance(self.document.selection, CornerSelection):
            return self.document.selection.hint()
        return _("Drag over fields to mark a corner. Click a corner to change it.")

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> Gesture | None:
        if gesture := press_runoff(self.document, self.view, point, modifiers):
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
        if isinstance(self.document.selection, CornerSelection):
            return _("Tab goes to the corner's name and run-off, and Esc comes back.")
        return _("The arrow keys go along the road. Enter begins a corner, or selects one.")

    def enter(self, point: XY) -> Gesture | None:
        analysis = self.document.analysis
        hit, corner = picking.hit_at(analysis, point), corner_at(analysis, point)
        self.document.select(NO_SELECTION if corner is None else CornerSelection(corner))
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

    def _with_all_bends_marked(self) -> Track:
        marked = mark_all_bends(self.document.track)
        if marked == self.document.track:
            raise InputError(_("There is no bend left to mark."))
        return marked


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
            self._document.select(CornerSelection(self._clicked))
            return
        track = self.marked()
        self._document.edit(
            _("Mark a corner"), lambda: EditorState(track, CornerSelection(len(track.corners) - 1))
        )
