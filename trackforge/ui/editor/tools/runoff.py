"""Change a corner's run-off by hand: its two lengths, and its side."""

import math
from dataclasses import replace

from PySide6.QtGui import QPainter

from trackforge.base.i18n import _
from trackforge.geometry.point import XY
from trackforge.track import picking
from trackforge.track.edits.marking import with_corner
from trackforge.track.marks import LONGEST_RUNOFF, Corner
from trackforge.track.ribbon import spread
from trackforge.track.runoff import MIDDLE, Runoff, Verge
from trackforge.ui.board.marks import caption, dot
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.document import Document
from trackforge.ui.editor.tools.base import Gesture
from trackforge.ui.widgets import ACCENT

GRIP = 12
"""How near, in pixels, a press must be to a handle."""
_PIXELS_TO_A_FIELD = 22


def runoff_gesture(document: Document, view: BoardView, point: XY) -> Gesture | None:
    """For a press on one of the selected corner's handles, or on any run-off."""
    seen, selected = document.survey, document.state.corner
    if selected is not None:
        runoff = seen.runoffs[selected]
        for braking, share in _handles(runoff):
            if math.dist(runoff.verge.point(share, MIDDLE), point) * view.zoom <= GRIP:
                return _Stretch(
                    document, selected, braking, point, runoff.verge.degrees(share), view.zoom
                )
    index = picking.runoff_at(seen, point)
    if index is None:
        return None
    document.select(corner=index)
    return _Flip(document, index)


def paint_handles(painter: QPainter, document: Document) -> None:
    if document.state.corner is not None:
        runoff = document.shown.runoffs[document.state.corner]
        for _braking, share in _handles(runoff):
            dot(painter, runoff.verge.point(share, MIDDLE), ACCENT)


def _handles(runoff: Runoff) -> list[tuple[bool, float]]:
    """At the ends of the brake zone and of the return lane, kept apart if either has no length."""
    return [(True, min(runoff.brake_zone / (runoff.fields or 1), 0.85)), (False, 1.0)]


class _ChangeCorner(Gesture):
    def __init__(self, document: Document, index: int) -> None:
        self._document, self._index = document, index
        self._old = self._new = document.track.corners[index]

    def _show(self, corner: Corner) -> None:
        self._new = corner
        self._document.preview(with_corner(self._document.track, self._index, corner))

    def finish(self) -> None:
        track = with_corner(self._document.track, self._index, self._new)
        self._document.edit(_("Change the run-off"), lambda: track)


class _Stretch(_ChangeCorner):
    def __init__(
        self, document: Document, index: int, braking: bool, start: XY, degrees: float, zoom: float
    ) -> None:
        super().__init__(document, index)
        self._braking, self._start = braking, start
        pace = zoom / _PIXELS_TO_A_FIELD
        self._onward = (
            pace * math.cos(math.radians(degrees)),
            pace * math.sin(math.radians(degrees)),
        )

    def drag(self, point: XY) -> None:
        more = round(
            sum((p - s) * o for p, s, o in zip(point, self._start, self._onward, strict=True))
        )
        old = self._old
        length = min(
            max((old.brake_zone if self._braking else old.return_lane) + more, 1), LONGEST_RUNOFF
        )
        self._show(
            replace(old, brake_zone=length) if self._braking else replace(old, return_lane=length)
        )

    def paint(self, painter: QPainter) -> None:
        text = _("Brake zone: {length}") if self._braking else _("Return lane: {length}")
        length = self._new.brake_zone if self._braking else self._new.return_lane
        caption(painter, self._start, text.format(length=length), ACCENT, above=28)


class _Flip(_ChangeCorner):
    def drag(self, point: XY) -> None:
        here = self._document.survey.runoffs[self._index].verge

        def distance(verge: Verge) -> float:
            return min(math.dist(verge.point(share, MIDDLE), point) for share in spread(0, 1, 60))

        crossed = distance(Verge(here.sweeps, -here.side)) < distance(here)
        self._show(replace(self._old, flipped=self._old.flipped != crossed))
