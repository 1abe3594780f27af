"""The Route tool."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from trackforge.base.i18n import N_, _
from trackforge.geometry.point import XY
from trackforge.track import picking
from trackforge.track.edits.routing import has_choices, take_road
from trackforge.track.games import analyse_uncached
from trackforge.track.marks import RoadId
from trackforge.track.ribbon import to_board
from trackforge.track.segment import SegmentKind
from trackforge.ui.board.highlights import dot, highlight
from trackforge.ui.editor.overlay import field_outlines
from trackforge.ui.editor.tools.base import Gesture, Tool
from trackforge.ui.editor.tools.keyboard_cursor import CursorStops
from trackforge.ui.widgets.theme import ACCENT


class RouteTool(Tool):
    """A tool that sends the route along whichever unused road the user clicks."""

    name = "route"
    manual_page = "routes.md"
    text = N_("Ro&ute")
    tip = N_("Choose which way the race goes at each fork.")
    key = "O"
    cursor = Qt.CursorShape.PointingHandCursor

    def applies(self) -> bool:
        return has_choices(self.document.track)

    def hint(self) -> str:
        return _("Click a blue dot or any closed road, and the route goes that way.")

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> Gesture | None:
        if at := self._unused_at(point):
            self.document.edit(_("Choose a branch"), lambda: take_road(self.document.track, at))
        return None

    def stops(self) -> CursorStops:
        analysis, dots = self.document.analysis, []
        for at in sorted(analysis.unused):
            segment = analysis.track.by_id[at.segment]
            if segment.kind is SegmentKind.FORK:
                t = (0.15, 0.85)[segment.own_end(at.road)]
                dots.append([to_board(analysis.track.road(at).entry, analysis.ribbon(at).point(t))])
        return dots

    def key_hint(self, under_way: bool) -> str:
        return _("The arrow keys go from one blue dot to the next. Enter sends the route that way.")

    def paint(self, painter: QPainter, pointer: XY | None) -> None:
        analysis = self.document.analysis
        if pointer and (at := self._unused_at(pointer)):
            legs = analyse_uncached(take_road(analysis.track, at)).lap.legs
            for leg in (leg for leg in legs if leg.road_id not in analysis.lap.driven):
                highlight(
                    painter, field_outlines(analysis, analysis.track.fields(leg)), ACCENT, 0.3
                )
        for (point,) in self.stops():
            dot(painter, point, ACCENT, 8)

    def _unused_at(self, point: XY) -> RoadId | None:
        at = picking.road_at(self.document.analysis, point)
        return at if at in self.document.analysis.unused else None
