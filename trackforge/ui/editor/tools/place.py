"""The gesture that lays a segment from the palette."""

from PySide6.QtGui import QPainter

from trackforge.base.i18n import N_, _
from trackforge.geometry.point import XY
from trackforge.geometry.pose import Pose
from trackforge.track.edits.junctions import junction_at
from trackforge.track.faces import Role
from trackforge.track.segment import Road, Segment
from trackforge.track.snapping import snap_piece
from trackforge.track.tokens import roads_for
from trackforge.ui.board.highlights import caption
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor import operations
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.palette_items import PaletteItem, drawing_of
from trackforge.ui.editor.tools.base import Gesture
from trackforge.ui.editor.tools.drag_preview import DragPreview
from trackforge.ui.widgets.theme import GOOD

_DROP_CAPTIONS = {
    Role.PLAIN: N_("Drop to make a fork"),
    Role.OVER: N_("Drop to make a bridge"),
    Role.UNDER: N_("Drop to make a bridge"),
    Role.CROSSING: N_("Drop to make a level crossing"),
}


class PlaceGesture(Gesture):
    """The drag of a palette item over the board, where it snaps to open ends and to roads."""

    def __init__(self, document: TrackDocument, view: BoardView, item: PaletteItem) -> None:
        self._document, self._view, self._item = document, view, item
        self._landing: tuple[PaletteItem, Pose] | None = None
        self._previews: dict[PaletteItem, DragPreview] = {}

    def drag(self, point: XY) -> None:
        self._landing = None
        if self._view.rect().contains(self._view.to_view(point).toPoint()):
            self._landing = self._land(point)

    def _land(self, point: XY) -> tuple[PaletteItem, Pose]:
        """A fork dropped on a road adds to it the branch that it lacks."""
        item, analysis = self._item, self._document.analysis
        for either in (item.branch, item.way) if item.branch else ():
            way, pose = snap_piece(analysis, either, point, may_share=True)
            if (junction := junction_at(analysis.track, way, pose)) and junction.role is Role.PLAIN:
                return PaletteItem(way), pose
        way, pose = snap_piece(analysis, item.way, point, may_share=not item.branch)
        return PaletteItem(way, item.branch), pose

    def finish(self) -> None:
        if self._landing:
            operations.place(self._document, *self._landing, share=True)

    def paint(self, painter: QPainter) -> None:
        if not self._landing:
            return
        item, pose = self._landing
        track = self._document.track
        if item not in self._previews:
            self._previews[item] = DragPreview(
                drawing_of(track.game, track.segment_set, item), self._view
            )
        segment = Segment(0, roads_for(track, Road(item.way, pose)))
        junction = None if item.branch else junction_at(track, item.way, pose)
        covered = [] if junction else self._document.analysis.covered_by(segment)
        self._previews[item].paint(painter, pose, covered)
        if junction:
            caption(painter, segment.centre.mm, _(_DROP_CAPTIONS[junction.role]), GOOD)
