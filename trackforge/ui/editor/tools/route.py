"""Choose the route by clicking the roads that it should take."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from trackforge.base.i18n import _
from trackforge.geometry.point import XY
from trackforge.track import picking
from trackforge.track.edits.routing import has_choices, take_road
from trackforge.track.marks import RoadId
from trackforge.track.ribbon import to_board
from trackforge.track.segment import Kind
from trackforge.track.survey import Survey
from trackforge.ui.board.marks import dot, highlight
from trackforge.ui.editor.overlay import surface
from trackforge.ui.editor.tools.base import Gesture, Tool
from trackforge.ui.editor.tools.walker import Stops
from trackforge.ui.widgets import ACCENT


class RouteTool(Tool):
    cursor = Qt.CursorShape.PointingHandCursor

    def applies(self) -> bool:
        return has_choices(self.document.track)

    def hint(self) -> str:
        return _("Click a blue dot or any pale road, and the route goes that way.")

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> Gesture | None:
        if at := self._unused_at(point):
            self.document.edit(_("Choose a branch"), lambda: take_road(self.document.track, at))
        return None

    def stops(self) -> Stops:
        seen, dots = self.document.survey, []
        for at in sorted(seen.unused):
            segment = seen.track.by_id[at.segment]
            if segment.kind is Kind.FORK:
                t = (0.15, 0.85)[segment.own_end(at.road)]
                dots.append([to_board(seen.track.road(at).entry, seen.ribbon(at).point(t))])
        return dots

    def key_hint(self, under_way: bool) -> str:
        return _("The arrow keys go from one blue dot to the next. Enter sends the route that way.")

    def paint(self, painter: QPainter, pointer: XY | None) -> None:
        seen = self.document.survey
        if pointer and (at := self._unused_at(pointer)):
            legs = Survey(take_road(seen.track, at)).lap.legs
            for leg in (leg for leg in legs if leg.road_id not in seen.lap.driven):
                highlight(painter, surface(seen, seen.track.fields(leg)), ACCENT, 0.3)
        for (point,) in self.stops():
            dot(painter, point, ACCENT, 8)

    def _unused_at(self, point: XY) -> RoadId | None:
        at = picking.road_at(self.document.survey, point)
        return at if at in self.document.survey.unused else None
