"""The gesture that drags the road of a closed circuit."""

import math
from functools import cached_property, partial
from threading import Lock
from typing import NamedTuple

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication

from trackforge.assist.reshaping import RefusalReason, ReshapeError, RoadDrag
from trackforge.base.i18n import N_, _
from trackforge.base.progress import Progress
from trackforge.drawing.board import draw_roads
from trackforge.geometry.point import XY
from trackforge.track.checks import check
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.ui.board.highlights import caption, highlight
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.reshape_step import reshape
from trackforge.ui.editor.tools.base import Gesture
from trackforge.ui.tasks import TaskRunner
from trackforge.ui.widgets.theme import BAD, NEW_ROAD

_QUICK_SECONDS = 0.05
"""A ghost that is found so soon is painted in answer to the very move that asked for it."""

_OBSTACLES = {
    RefusalReason.LOCKED: N_("Held by a lock"),
    RefusalReason.TABLE: N_("The table is too small"),
    RefusalReason.BOX: N_("Too few pieces in the box"),
    RefusalReason.OTHER_ROUTES: N_("Held by a fork or another route"),
    RefusalReason.NO_ROOM: N_("No room to go further"),
}


class _Ghost(NamedTuple):
    """The circuit as it would be laid if the road were let go at one point."""

    pointer: XY
    track: Track
    obstacle: RefusalReason | None = None


class _GhostSearch:
    """The slow part of one drag. Workers may call it, and they take their turns."""

    def __init__(self, track: Track, segment: int, pressed: XY, stretch: frozenset[int]) -> None:
        self._track = track
        self._begin = partial(RoadDrag, track, segment, pressed, stretch)
        self._turn = Lock()

    @cached_property
    def _drag(self) -> RoadDrag:
        return self._begin()

    def ghost(self, pointer: XY, progress: Progress) -> _Ghost:
        with self._turn:
            try:
                track = self._drag.ghost(pointer, progress)
            except ReshapeError as refusal:
                return _Ghost(pointer, self._track, refusal.reason)
        # The window will ask for both, and then finds most of the work cached.
        check(analyse(track))
        draw_roads(analyse(track))
        return _Ghost(pointer, track)

    def explained(self, ghost: _Ghost, progress: Progress) -> _Ghost:
        with self._turn:
            obstacle = ghost.obstacle or self._drag.obstacle(ghost.pointer, progress)
        return ghost._replace(obstacle=obstacle)

    def drop(self, pointer: XY, progress: Progress) -> _Ghost:
        with self._turn:
            dropped = _Ghost(pointer, self._drag.drop(pointer, progress))
        return self.explained(dropped, progress)


class RoadDragGesture(Gesture):
    """A drag that the circuit follows, shown as a ghost whose new segments are tinted."""

    def __init__(self, document: TrackDocument, view: BoardView, start: XY, pressed: int) -> None:
        self._document, self._view, self._start, self._pressed = document, view, start, pressed
        self._search = _GhostSearch(document.track, pressed, start, document.selected_segments)
        self._pointer: XY | None = None
        """This is None for as long as the press may still be a click."""
        self._ghost = _Ghost(start, document.track)
        self._obstacle: RefusalReason | None = None
        self._finding: TaskRunner[_Ghost] = TaskRunner(view, self._show)
        self._explaining: TaskRunner[_Ghost] = TaskRunner(view, self._show_obstacle)

    def hint(self) -> str:
        if self._pointer is None:
            return ""
        return _("The yellow segments are new. Let go to keep this shape, or press Esc to cancel.")

    def drag(self, point: XY) -> None:
        moved = math.dist(point, self._start) * self._view.zoom
        if self._pointer or moved >= QApplication.startDragDistance():
            self._pointer = point
            self._follow()

    def finish(self) -> None:
        self._stop()
        if (pointer := self._pointer) is None:
            self._document.select_segments([self._pressed])
            return
        dropped = self._ghost

        def drop(progress: Progress) -> Track:
            nonlocal dropped
            dropped = self._search.drop(pointer, progress)
            return dropped.track

        before = self._document.track
        if not reshape(self._document, self._view, _("Drag the road"), drop):
            return
        if dropped.track is before:
            self._document.advise(
                _("The road moves by whole segments. Pull further, and pull a straight sideways.")
            )
        elif dropped.obstacle:
            went = _("The road went only part of the way.")
            self._document.advise(" ".join([went, dropped.obstacle.message]))

    def close(self) -> None:
        self._stop()
        self._finding.deleteLater()
        self._explaining.deleteLater()

    def paint(self, painter: QPainter) -> None:
        old = self._document.track.by_id
        new = (segment for segment in self._ghost.track.segments if segment.id not in old)
        highlight(painter, (segment.outline_mm for segment in new), NEW_ROAD, 0.4)
        if self._pointer and self._obstacle:
            caption(painter, self._pointer, _(_OBSTACLES[self._obstacle]), BAD, above=28)

    def _stop(self) -> None:
        self._finding.stop()
        self._explaining.stop()

    def _follow(self) -> None:
        """Search for the newest pointer only, so that moves never queue up."""
        if self._pointer and self._pointer != self._ghost.pointer and not self._finding.is_running:
            self._finding.start(partial(self._search.ghost, self._pointer))
            self._finding.wait(_QUICK_SECONDS)

    def _show(self, ghost: _Ghost) -> None:
        if ghost.track is not self._ghost.track:
            self._obstacle = None
        self._ghost = ghost
        self._document.preview(None if ghost.track is self._document.track else ghost.track)
        if ghost.pointer == self._pointer:
            self._explaining.start(partial(self._search.explained, ghost))
        else:
            self._follow()

    def _show_obstacle(self, ghost: _Ghost) -> None:
        self._obstacle = ghost.obstacle
        self._view.update()
