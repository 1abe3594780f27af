"""Drag a segment from the palette."""

from PySide6.QtGui import QPainter

from trackforge.base.i18n import N_, _
from trackforge.geometry.point import XY
from trackforge.geometry.pose import Pose
from trackforge.track.edits.junctions import junction_at
from trackforge.track.faces import Role
from trackforge.track.pieces import roads_for
from trackforge.track.segment import Road, Segment
from trackforge.track.snapping import snap_piece
from trackforge.ui.board.marks import caption
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor import operations
from trackforge.ui.editor.document import Document
from trackforge.ui.editor.pieces import Offer, drawing_of
from trackforge.ui.editor.tools.base import Gesture
from trackforge.ui.editor.tools.ghost import Ghost
from trackforge.ui.widgets import GOOD

_PROMISES = {
    Role.PLAIN: N_("Drop to make a fork"),
    Role.OVER: N_("Drop to make a bridge"),
    Role.UNDER: N_("Drop to make a bridge"),
    Role.CROSSING: N_("Drop to make a level crossing"),
}


class Place(Gesture):
    def __init__(self, document: Document, view: BoardView, offer: Offer) -> None:
        self._document, self._view, self._offer = document, view, offer
        self._landing: tuple[Offer, Pose] | None = None
        self._ghosts: dict[Offer, Ghost] = {}

    def drag(self, point: XY) -> None:
        self._landing = None
        if self._view.rect().contains(self._view.to_view(point).toPoint()):
            self._landing = self._land(point)

    def _land(self, point: XY) -> tuple[Offer, Pose]:
        """A fork dropped on a road adds to it the branch that it lacks."""
        offer, seen = self._offer, self._document.survey
        for either in (offer.branch, offer.way) if offer.branch else ():
            way, pose = snap_piece(seen, either, point, may_share=True)
            if (junction := junction_at(seen.track, way, pose)) and junction.role is Role.PLAIN:
                return Offer(way), pose
        way, pose = snap_piece(seen, offer.way, point, may_share=not offer.branch)
        return Offer(way, offer.branch), pose

    def finish(self) -> None:
        if self._landing:
            operations.place(self._document, *self._landing, share=True)

    def paint(self, painter: QPainter) -> None:
        if not self._landing:
            return
        offer, pose = self._landing
        track = self._document.track
        if offer not in self._ghosts:
            self._ghosts[offer] = Ghost(
                drawing_of(track.game, track.segment_set, offer), self._view
            )
        segment = Segment(0, roads_for(track, Road(offer.way, pose)))
        junction = None if offer.branch else junction_at(track, offer.way, pose)
        covered = [] if junction else self._document.survey.covered_by(segment)
        self._ghosts[offer].paint(painter, pose, covered)
        if junction:
            caption(painter, segment.centre.mm, _(_PROMISES[junction.role]), GOOD)
