"""Paint GP lanes."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from trackforge.base.colours import Colour, Lane
from trackforge.base.i18n import _
from trackforge.drawing.strokes import lane_sides, patch
from trackforge.geometry.point import XY
from trackforge.track import picking
from trackforge.track.edits.marking import paint
from trackforge.track.ribbon import spread, to_board
from trackforge.ui.board.marks import highlight
from trackforge.ui.editor.document import Document
from trackforge.ui.editor.tools.base import Gesture, Tool
from trackforge.ui.editor.tools.walker import Stops, field_sweeps
from trackforge.ui.widgets import ACCENT

_DAB = 6  # mm between samples, so that a quick stroke misses no lane


class PaintTool(Tool):
    cursor = Qt.CursorShape.PointingHandCursor
    colours: Lane | None = (Colour.RED,)

    def applies(self) -> bool:
        return self.document.track.game.has_marks

    def hint(self) -> str:
        return _("Choose colours on the right, then click or drag over lanes.")

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> Gesture | None:
        stroke = _Stroke(self.document, self.colours, point)
        stroke.drag(point)
        return stroke

    def stops(self) -> Stops:
        seen, rows = self.document.survey, []
        for field, sweep in zip(seen.lap.fields, field_sweeps(seen), strict=True):
            t, lanes = (sweep.start + sweep.end) / 2, seen.track.road(field.leg).lanes
            shares = (sum(lane_sides(lane, lanes)) / 2 for lane in range(lanes))
            rows.append([sweep.point(t, share * sweep.ribbon.half_at(t)) for share in shares])
        return rows

    def key_hint(self, under_way: bool) -> str:
        return _(
            "↑ and ↓ go along the road, ← and → across. Enter paints; Tab goes to the colours."
        )

    def paint(self, painter: QPainter, pointer: XY | None) -> None:
        seen = self.document.survey
        if pointer and (hit := picking.hit_at(seen, pointer)) and hit.lane is not None:
            (sweep,) = seen.sweeps([hit.field])
            sides = lane_sides(hit.lane, seen.track.road(hit.field.leg).lanes)
            cell = patch(sweep.ribbon, sweep.start, sweep.end, *sides)
            highlight(painter, [(to_board(sweep.entry, point) for point in cell)], ACCENT)


class _Stroke(Gesture):
    def __init__(self, document: Document, colours: Lane | None, start: XY) -> None:
        self._document, self._colours, self._last = document, colours, start
        self._painted = document.track

    def drag(self, point: XY) -> None:
        dabs = min(math.ceil(math.dist(self._last, point) / _DAB), 500) or 1
        xs, ys = (spread(start, end, dabs) for start, end in zip(self._last, point, strict=True))
        hits = (picking.hit_at(self._document.survey, at) for at in zip(xs, ys, strict=True))
        cells = {(hit.field, hit.lane) for hit in hits if hit and hit.lane is not None}
        self._last, self._painted = point, paint(self._painted, cells, self._colours)
        self._document.preview(self._painted)

    def finish(self) -> None:
        self._document.edit(_("Paint lanes"), lambda: self._painted)
