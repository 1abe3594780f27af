"""Move a GP route's start line."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from trackforge.base.i18n import _
from trackforge.drawing.gp_start import line_sweep
from trackforge.geometry.point import XY
from trackforge.track import picking
from trackforge.track.edits.marking import move_start_line
from trackforge.track.marks import StartLine
from trackforge.track.start_places import legal_start_places
from trackforge.track.survey import Survey
from trackforge.ui.board.marks import hairline
from trackforge.ui.board.painter import polygon_of
from trackforge.ui.editor.document import Document
from trackforge.ui.editor.tools.base import Gesture, Tool
from trackforge.ui.editor.tools.walker import Stops, field_sweeps
from trackforge.ui.widgets import ACCENT, DOUBTFUL

_LEGAL = "#12c24f"


class StartLineTool(Tool):
    cursor = Qt.CursorShape.CrossCursor

    def applies(self) -> bool:
        return self.document.track.game.has_marks

    def hint(self) -> str:
        lap = self.document.survey.lap
        if not lap.closed:
            return _("Click between two fields to put the start line there.")
        if not legal_start_places(lap):
            return _("No place is legal yet: the line needs 13 fields with no corner after it.")
        return _("Click a green line. Orange is legal too, but the grid reaches into a corner.")

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> Gesture | None:
        gesture = _MoveLine(self.document)
        gesture.drag(point)
        return gesture

    def stops(self) -> Stops:
        """Just inside each field, so that no stop falls on the joint of two segments."""
        sweeps = field_sweeps(self.document.survey)
        return [[sweep.point(0.9 * sweep.start + 0.1 * sweep.end)] for sweep in sweeps]

    def key_hint(self, under_way: bool) -> str:
        return _("The arrow keys go along the road. Enter puts the start line there.")

    def paint(self, painter: QPainter, pointer: XY | None) -> None:
        seen = self.document.survey
        for place in (p for p in legal_start_places(seen.lap) if p.fields_away):
            _paint_line(painter, seen, place.line, _LEGAL if place.clear_grid else DOUBTFUL, 3)
        if pointer and (line := _line_at(seen, pointer)):
            _paint_line(painter, seen, line, ACCENT, 5)


class _MoveLine(Gesture):
    def __init__(self, document: Document) -> None:
        self._document = document
        self._moved = document.track

    def drag(self, point: XY) -> None:
        if line := _line_at(self._document.survey, point):
            self._moved = move_start_line(self._document.track, line)
            self._document.preview(self._moved)

    def finish(self) -> None:
        self._document.edit(_("Move the start line"), lambda: self._moved)


def _line_at(seen: Survey, point: XY) -> StartLine | None:
    hit = picking.hit_at(seen, point)
    return StartLine(hit.field.leg, hit.boundary) if hit else None


def _paint_line(
    painter: QPainter, seen: Survey, line: StartLine, colour: str, pixels: float
) -> None:
    sweep, t = line_sweep(seen, line)
    reach = sweep.ribbon.half_at(t) + 8
    painter.setPen(hairline(colour, pixels))
    painter.drawPolyline(polygon_of([sweep.point(t, reach), sweep.point(t, -reach)]))
