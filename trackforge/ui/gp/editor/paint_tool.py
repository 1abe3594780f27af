"""GP's Paint tool and its form."""

import math
from itertools import combinations

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QButtonGroup, QRadioButton

from trackforge.base.colours import Lane, LaneColour, colour_names
from trackforge.base.i18n import N_, _
from trackforge.drawing.gp.legend import swatch_drawing
from trackforge.drawing.primitives import lane_sides, road_patch
from trackforge.geometry.point import XY
from trackforge.track import picking
from trackforge.track.gp.edits import paint
from trackforge.track.ribbon import evenly_spaced, to_board
from trackforge.ui.board.highlights import highlight
from trackforge.ui.board.painter import render_pixmap
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.forms.base import EditorForm
from trackforge.ui.editor.tools.base import Gesture, Tool
from trackforge.ui.editor.tools.keyboard_cursor import CursorStops, field_sections
from trackforge.ui.widgets.theme import ACCENT

_SAMPLE_SPACING = 6  # mm between samples, so that a quick stroke misses no lane


class PaintTool(Tool):
    """A tool that gives the chosen colours to the lanes that it is dragged over."""

    name = "paint"
    text = N_("&Paint")
    tip = N_("Change the colours of lanes, which set the number of dice.")
    key = "P"
    cursor = Qt.CursorShape.PointingHandCursor
    colours: Lane | None = (LaneColour.RED,)

    def create_form(self) -> EditorForm:
        return PaintForm(self.document, self)

    def hint(self) -> str:
        return _("Choose colours on the right, then click or drag over lanes.")

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> Gesture | None:
        stroke = _PaintGesture(self.document, self.colours, point)
        stroke.drag(point)
        return stroke

    def stops(self) -> CursorStops:
        analysis, rows = self.document.analysis, []
        for field, section in zip(analysis.lap.fields, field_sections(analysis), strict=True):
            t, lanes = (section.start + section.end) / 2, analysis.track.road(field.leg).lanes
            shares = (sum(lane_sides(lane, lanes)) / 2 for lane in range(lanes))
            rows.append([section.point(t, share * section.ribbon.half_at(t)) for share in shares])
        return rows

    def key_hint(self, under_way: bool) -> str:
        return _(
            "↑ and ↓ go along the road, ← and → across. Enter paints; Tab goes to the colours."
        )

    def paint(self, painter: QPainter, pointer: XY | None) -> None:
        analysis = self.document.analysis
        if pointer and (hit := picking.hit_at(analysis, pointer)) and hit.lane is not None:
            (section,) = analysis.sections([hit.field])
            sides = lane_sides(hit.lane, analysis.track.road(hit.field.leg).lanes)
            cell = road_patch(section.ribbon, section.start, section.end, *sides)
            highlight(painter, [(to_board(section.entry, point) for point in cell)], ACCENT)


class PaintForm(EditorForm):
    """A form that chooses the Paint tool's colours."""

    def __init__(self, document: TrackDocument, tool: PaintTool) -> None:
        super().__init__(document)
        self.title.setText(_("Lane colours"))
        lanes = [lane for count in (1, 2, 3) for lane in combinations(LaneColour, count)]
        group, size = QButtonGroup(self), QSize(44, 20)
        for index, lane in enumerate([*lanes, None]):
            button = QRadioButton(colour_names(lane) if lane else _("As first laid"))
            button.setIconSize(size)
            button.setObjectName("paint-" + "-".join(lane or ["none"]))
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setChecked(lane == tool.colours)
            if lane:
                button.setIcon(render_pixmap(swatch_drawing(lane), size, self.devicePixelRatioF()))
            group.addButton(button, index)
            self.rows.addRow(button)
        # The arrow keys change the choice with no click.
        group.idToggled.connect(lambda: setattr(tool, "colours", [*lanes, None][group.checkedId()]))


class _PaintGesture(Gesture):
    def __init__(self, document: TrackDocument, colours: Lane | None, start: XY) -> None:
        self._document, self._colours, self._last = document, colours, start
        self._painted = document.track

    def drag(self, point: XY) -> None:
        samples = min(math.ceil(math.dist(self._last, point) / _SAMPLE_SPACING), 500) or 1
        xs, ys = (
            evenly_spaced(start, end, samples) for start, end in zip(self._last, point, strict=True)
        )
        hits = (picking.hit_at(self._document.analysis, at) for at in zip(xs, ys, strict=True))
        cells = {(hit.field, hit.lane) for hit in hits if hit and hit.lane is not None}
        self._last, self._painted = point, paint(self._painted, cells, self._colours)
        self._document.preview(self._painted)

    def finish(self) -> None:
        self._document.edit(_("Paint lanes"), lambda: self._painted)
