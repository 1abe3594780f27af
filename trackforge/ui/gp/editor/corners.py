"""Change a corner's run-off by hand: its two lengths, and its side."""

import math
from dataclasses import replace

from PySide6.QtGui import QPainter

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.gp.analysis import runoffs_of
from trackforge.track.gp.edits import flip_runoff, with_corner
from trackforge.track.gp.picking import runoff_at
from trackforge.track.marks import MAX_RUNOFF_LENGTH
from trackforge.track.model import Track
from trackforge.ui.board.highlights import caption, dot
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.tools.base import Gesture
from trackforge.ui.widgets.theme import ACCENT, BAD

GRAB_DISTANCE = 12
"""How near, in pixels, a press must be to a handle."""
_PIXELS_TO_A_FIELD = 22


def runoff_gesture(document: TrackDocument, view: BoardView, point: XY) -> Gesture | None:
    """For a press on one of the selected corner's handles, or on any run-off."""
    analysis, selected = document.analysis, document.state.corner
    for braking, at in _handles(analysis, selected).items():
        if selected is not None and math.dist(at, point) * view.zoom <= GRAB_DISTANCE:
            return _ResizeRunoffGesture(document, selected, braking, point, view.zoom)
    index = runoff_at(analysis, point)
    if index is None:
        return None
    document.select(corner=index)
    return _FlipRunoffGesture(document, index)


def paint_handles(painter: QPainter, document: TrackDocument) -> None:
    for at in _handles(document.shown, document.state.corner).values():
        dot(painter, at, ACCENT)


def _handles(analysis: TrackAnalysis, index: int | None) -> dict[bool, XY]:
    """The brake zone's (True) is at its end, and the return lane's is before its last field."""
    if index is None or (runoff := runoffs_of(analysis).get(index)) is None:
        return {}
    corner = analysis.track.corners[index]
    braking = runoff.point(corner.brake_zone - 1, 1) if corner.brake_zone else runoff.point(0, 0)
    return {True: braking, False: runoff.point(runoff.fields - 1, 0.6 * (corner.return_lane < 2))}


class _ResizeRunoffGesture(Gesture):
    """Dragging the way that the run-off points adds fields, and dragging back takes them away."""

    def __init__(
        self, document: TrackDocument, index: int, braking: bool, start: XY, zoom: float
    ) -> None:
        self._document, self._index, self._braking, self._start = document, index, braking, start
        self._old = self._new = document.track.corners[index]
        foot, tip = runoffs_of(document.analysis)[index].axis
        pace = zoom / _PIXELS_TO_A_FIELD / math.dist(foot, tip)
        self._onward = pace * (tip[0] - foot[0]), pace * (tip[1] - foot[1])

    def drag(self, point: XY) -> None:
        more = round(
            sum((p - s) * o for p, s, o in zip(point, self._start, self._onward, strict=True))
        )
        old = self._old
        length = min(
            max((old.brake_zone if self._braking else old.return_lane) + more, 1), MAX_RUNOFF_LENGTH
        )
        self._new = (
            replace(old, brake_zone=length) if self._braking else replace(old, return_lane=length)
        )
        self._document.preview(with_corner(self._document.track, self._index, self._new))

    def finish(self) -> None:
        track = with_corner(self._document.track, self._index, self._new)
        self._document.edit(_("Change the run-off"), lambda: track)

    def paint(self, painter: QPainter) -> None:
        text = _("Brake zone: {length}") if self._braking else _("Return lane: {length}")
        length = self._new.brake_zone if self._braking else self._new.return_lane
        caption(painter, self._start, text.format(length=length), ACCENT, above=28)


class _FlipRunoffGesture(Gesture):
    def __init__(self, document: TrackDocument, index: int) -> None:
        self._document, self._index = document, index
        self._crossed = False
        self._refusal: tuple[XY, str] | None = None

    def drag(self, point: XY) -> None:
        runoff = runoffs_of(self._document.analysis)[self._index]
        self._crossed, self._refusal = runoff.is_across_the_road(point), None
        try:
            self._document.preview(self._result())
        except InputError as error:
            self._refusal = point, str(error)

    def finish(self) -> None:
        self._document.edit(_("Flip the run-off"), self._result)

    def paint(self, painter: QPainter) -> None:
        if self._refusal:
            caption(painter, *self._refusal, BAD, above=28)

    def _result(self) -> Track:
        track = self._document.track
        return flip_runoff(track, self._index) if self._crossed else track
