"""Drag a segment from the palette."""

from PySide6.QtGui import QPainter

from trackforge.base.i18n import N_, _
from trackforge.geometry.point import XY
from trackforge.geometry.pose import Pose
from trackforge.track.edits.junctions import junction_at
from trackforge.track.faces import Role, Way
from trackforge.track.pieces import roads_for
from trackforge.track.segment import Road, Segment
from trackforge.track.snapping import snap_piece
from trackforge.ui.board.marks import caption
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor import operations
from trackforge.ui.editor.document import Document
from trackforge.ui.editor.pieces import drawing_of
from trackforge.ui.editor.tools.base import Gesture
from trackforge.ui.editor.tools.ghost import Ghost
from trackforge.ui.widgets import GOOD

_OFFERS = {
    Role.PLAIN: N_("Drop to make a fork"),
    Role.OVER: N_("Drop to make a bridge"),
    Role.UNDER: N_("Drop to make a bridge"),
    Role.CROSSING: N_("Drop to make a level crossing"),
}


class Place(Gesture):
    def __init__(self, document: Document, view: BoardView, way: Way) -> None:
        self._document, self._view, self._way = document, view, way
        self._landing: tuple[Way, Pose] | None = None
        track = document.track
        self._ghosts = {
            either: Ghost(drawing_of(track.game, track.segment_set, either), view)
            for either in (way, way.twin())
        }

    def drag(self, point: XY) -> None:
        over_board = self._view.rect().contains(self._view.to_view(point).toPoint())
        self._landing = snap_piece(self._document.survey, self._way, point) if over_board else None

    def finish(self) -> None:
        if self._landing:
            operations.place(self._document, *self._landing, share=True)

    def paint(self, painter: QPainter) -> None:
        if not self._landing:
            return
        way, pose = self._landing
        track = self._document.track
        segment = Segment(0, roads_for(track, Road(way, pose)))
        junction = junction_at(track, way, pose)
        covered = [] if junction else self._document.survey.covered_by(segment)
        self._ghosts[way].paint(painter, pose, covered)
        if junction:
            caption(painter, segment.centre.mm, _(_OFFERS[junction.role]), GOOD)
