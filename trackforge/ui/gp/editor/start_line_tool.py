"""GP's Start line tool."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from trackforge.base.i18n import N_, _
from trackforge.drawing.primitives import start_line_position
from trackforge.geometry.point import XY
from trackforge.track import picking
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.gp.edits import move_start_line
from trackforge.track.gp.start_line import legal_line_positions
from trackforge.track.marks import StartLine
from trackforge.ui.board.highlights import cosmetic_pen
from trackforge.ui.board.painter import polygon_of
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.tools.base import Gesture, Tool
from trackforge.ui.editor.tools.keyboard_cursor import CursorStops, field_sections
from trackforge.ui.widgets.theme import ACCENT, DOUBTFUL

_LEGAL = "#12c24f"


class StartLineTool(Tool):
    """A tool that moves the route's start line, and shows where it would be legal."""

    name = "start-line"
    text = N_("Start &line")
    tip = N_("Move the start line. Legal places show in green.")
    key = "T"
    finding_codes = "no-start", "start-too-close", "grid-in-corner"
    cursor = Qt.CursorShape.CrossCursor

    def hint(self) -> str:
        lap = self.document.analysis.lap
        if not lap.closed:
            return _("Click between two fields to put the start line there.")
        if not legal_line_positions(lap):
            return _("No place is legal yet: the line needs 13 fields with no corner after it.")
        return _("Click a green line. Orange is legal too, but the grid reaches into a corner.")

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> Gesture | None:
        gesture = _MoveLineGesture(self.document)
        gesture.drag(point)
        return gesture

    def stops(self) -> CursorStops:
        """Stop just inside each field, so that no stop falls on the joint of two segments."""
        sections = field_sections(self.document.analysis)
        return [[section.point(0.9 * section.start + 0.1 * section.end)] for section in sections]

    def key_hint(self, under_way: bool) -> str:
        return _("The arrow keys go along the road. Enter puts the start line there.")

    def paint(self, painter: QPainter, pointer: XY | None) -> None:
        analysis = self.document.analysis
        for place in (p for p in legal_line_positions(analysis.lap) if p.fields_away):
            _paint_line(painter, analysis, place.line, _LEGAL if place.clear_grid else DOUBTFUL, 3)
        if pointer and (line := _line_at(analysis, pointer)):
            _paint_line(painter, analysis, line, ACCENT, 5)


class _MoveLineGesture(Gesture):
    def __init__(self, document: TrackDocument) -> None:
        self._document = document
        self._moved = document.track

    def drag(self, point: XY) -> None:
        if line := _line_at(self._document.analysis, point):
            self._moved = move_start_line(self._document.track, line)
            self._document.preview(self._moved)

    def finish(self) -> None:
        self._document.edit(_("Move the start line"), lambda: self._moved)


def _line_at(analysis: TrackAnalysis, point: XY) -> StartLine | None:
    hit = picking.hit_at(analysis, point)
    return StartLine(hit.field.leg, hit.boundary) if hit else None


def _paint_line(
    painter: QPainter, analysis: TrackAnalysis, line: StartLine, colour: str, pixels: float
) -> None:
    section, t = start_line_position(analysis, line)
    reach = section.ribbon.half_at(t) + 8
    painter.setPen(cosmetic_pen(colour, pixels))
    painter.drawPolyline(polygon_of([section.point(t, reach), section.point(t, -reach)]))
