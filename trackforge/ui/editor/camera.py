"""The camera moves that keep the user's work in sight."""

from collections.abc import Iterable

from trackforge.drawing.extent import board_table
from trackforge.drawing.shapes import Rect
from trackforge.geometry.point import EDGE, EDGE_MM
from trackforge.track.analysis import TrackAnalysis, bounds_of
from trackforge.ui.board.backdrop import underlay_bounds
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.document import TrackDocument


class CameraController:
    """An object that pans and zooms the editor's view to show segments or the whole track."""

    def __init__(self, document: TrackDocument, view: BoardView) -> None:
        self._document, self._view = document, view

    def go_to(self, ids: Iterable[int]) -> None:
        segments = (self._document.shown.track.by_id[at] for at in ids)
        self._view.fit(Rect(*bounds_of(segments)).grown(EDGE_MM))

    def reveal(self, segment: int) -> None:
        self._view.reveal(Rect(*bounds_of([self._document.track.by_id[segment]])))

    def follow(self, before: TrackAnalysis, after: TrackAnalysis) -> None:
        """Keep new and moved segments, and the place for the next one, in view."""
        old = before.track.by_id
        if old and not after.track.segments and after.track.underlay != before.track.underlay:
            self.fit_track()  # undoing a tracing puts the line back where it was drawn
        fresh = [s for s in after.track.segments if s.id not in old or s.ground != old[s.id].ground]
        if not fresh:
            return
        box = self._with_next_place(Rect(*bounds_of(fresh)))
        if not self._view.shows(box):
            if self._view.shows(Rect(*before.bounds)) or not before.track.segments:
                self.fit_track()
            else:
                self._view.reveal(box)

    def fit_track(self) -> None:
        box, end = Rect(*self._document.analysis.bounds), self._document.end
        underlay = self._document.track.underlay
        if underlay and not underlay.hidden and not self._document.analysis.lap.closed:
            self._view.fit(Rect.holding([box, underlay_bounds(underlay)]))
        elif not end:
            self.fit_board()
        else:
            self._view.fit(self._with_next_place(box).grown(EDGE_MM))

    def fit_board(self) -> None:
        """Show the whole board, with its table."""
        table = board_table(self._document.analysis)
        self._view.fit(Rect.around([*self._view.extent.corners, *(table.corners if table else ())]))

    def _with_next_place(self, box: Rect) -> Rect:
        end = self._document.end
        return Rect.around([*box.corners, end.ahead(EDGE // 2).point.mm]) if end else box
