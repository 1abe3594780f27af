"""The Select tool."""

import math
from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from trackforge.base.game import Game
from trackforge.base.i18n import N_, _
from trackforge.geometry.point import XY
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.overlay import paint_handles
from trackforge.ui.editor.selection import drags_road
from trackforge.ui.editor.tools.base import GRAB_DISTANCE, Gesture, Tool
from trackforge.ui.editor.tools.objects import ObjectKind


class SelectTool(Tool):
    """A tool that chooses the active end, and offers any other press to each kind of object."""

    name = "select"
    text = N_("&Select")
    tip = N_("Choose segments and corners, to move or change them.")
    key = "V"

    def __init__(
        self, document: TrackDocument, view: BoardView, kinds: Mapping[Game, Sequence[ObjectKind]]
    ) -> None:
        super().__init__(document, view)
        self._kinds = kinds

    def hint(self) -> str:
        document = self.document
        selected = document.selected_segments
        if document.insertion_point:
            return _("The next segment goes in at the blue arrow. Esc stops inserting.")
        if selected and drags_road(document.analysis, selected, selected):
            return _(
                "Drag to reshape the circuit, or hold Shift and drag to pull segments out of it. "
                "Right-click for more."
            )
        if document.selection:
            return document.selection.hint()
        if not document.track.segments:
            return _("Begin with the start: click it on the left, or press its key.")
        if document.end:
            return _("Click a segment on the left, or press its key, to add it at the blue arrow.")
        if document.analysis.lap.closed:
            return _(
                "Drag the road to reshape it, or click a segment to change it. "
                "The wheel zooms, and the right button pans."
            )
        return _("Click a segment to change it. The wheel zooms, and the right button pans.")

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> Gesture | None:
        document, analysis = self.document, self.document.analysis
        for end in analysis.network.open_ends:
            if math.dist(end.point.mm, point) * self.view.zoom <= GRAB_DISTANCE:
                document.activate(end)
                return None
        for kind in self._kinds[document.track.game]:
            if gesture := kind.press(document, self.view, point, modifiers):
                return gesture
        return None

    def paint(self, painter: QPainter, pointer: XY | None) -> None:
        paint_handles(painter, self.document)
