"""The drags that move, turn, scale, catch and place the artwork's objects."""

import cmath
import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

import shapely
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.drawing.primitives import points_of
from trackforge.drawing.shapes import Rect
from trackforge.geometry.point import XY
from trackforge.track.artwork import Decoration
from trackforge.track.edits.artwork import BoardMotion
from trackforge.ui.board.highlights import highlight
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.decorating import operations
from trackforge.ui.editor.decorating.frame import SelectionFrame
from trackforge.ui.editor.decorating.selection import ArtworkSelection, BoardObject
from trackforge.ui.editor.document import EditorState, TrackDocument
from trackforge.ui.editor.tools.base import Gesture
from trackforge.ui.widgets.theme import ACCENT

_SNAP_STEP, _SNAP_WITHIN = 15, 3  # degrees
_MIN_SCALING = 0.05

MotionTo = Callable[[complex], BoardMotion]
"""A function from the pointer's place to the motion of the selected objects."""


def moving(pressed: XY) -> MotionTo:
    return lambda to: BoardMotion(offset=to - complex(*pressed))


def scaling(frame: SelectionFrame, pressed: XY) -> MotionTo:
    pivot = complex(*frame.pivot)
    arm = complex(*pressed) - pivot
    return lambda to: BoardMotion.about(frame.pivot, max(((to - pivot) / arm).real, _MIN_SCALING))


def turning(frame: SelectionFrame, pressed: XY) -> MotionTo:
    pivot = complex(*frame.pivot)

    def motion(to: complex) -> BoardMotion:
        swept = cmath.phase((to - pivot) / (complex(*pressed) - pivot))
        degrees = frame.degrees + math.degrees(swept)
        if abs(off := math.remainder(degrees, _SNAP_STEP)) < _SNAP_WITHIN:
            degrees -= off
        return BoardMotion.about(frame.pivot, cmath.rect(1, math.radians(degrees - frame.degrees)))

    return motion


class MotionGesture(Gesture):
    """A drag of the selected objects or of a handle. A mere click changes nothing."""

    def __init__(
        self, document: TrackDocument, view: BoardView, label: str, pressed: XY, motion: MotionTo
    ) -> None:
        self._document, self._view, self._label = document, view, label
        self._pressed, self._motion = pressed, motion
        self._selection = operations.selected(document)
        self._last: BoardMotion | None = None

    def drag(self, point: XY) -> None:
        pixels = math.dist(point, self._pressed) * self._view.zoom
        if self._last is not None or pixels >= QApplication.startDragDistance() / 2:
            self._last = self._motion(complex(*point))
            with suppress(InputError):  # the release will say what the limit is
                state = self._result()
                self._document.preview(state.track, state.selection)

    def finish(self) -> None:
        if self._last is not None:
            self._document.edit(self._label, self._result)

    def _result(self) -> EditorState:
        assert self._last is not None
        return self._selection.moved(self._document.track, self._last)


class BandGesture(Gesture):
    """A rubber band. It takes automatic scenery only where it holds nothing else."""

    def __init__(
        self,
        document: TrackDocument,
        view: BoardView,
        start: XY,
        outlines: Callable[[Rect], Mapping[BoardObject, shapely.Polygon]],
        clicked: frozenset[BoardObject],
    ) -> None:
        """`clicked` is what will be selected if the press turns out to be a click."""
        self._document, self._view, self._start = document, view, start
        self._outlines, self._clicked = outlines, clicked
        self._box: Rect | None = None

    def drag(self, point: XY) -> None:
        pixels = math.dist(point, self._start) * self._view.zoom
        if self._box or pixels >= QApplication.startDragDistance():
            self._box = Rect.around([self._start, point])

    def finish(self) -> None:
        kept = operations.selected(self._document).objects
        objects = kept.union(self._outlines(self._box)) if self._box else self._clicked
        self._document.select(ArtworkSelection(objects))

    def paint(self, painter: QPainter) -> None:
        if self._box:
            highlight(painter, map(points_of, self._outlines(self._box).values()), ACCENT)
            highlight(painter, [self._box.corners], ACCENT, 0.08)


class PlacingGesture(Gesture):
    """The drag of a new decoration from the palette onto the board."""

    def __init__(
        self,
        document: TrackDocument,
        view: BoardView,
        decoration: Decoration,
        placed: Callable[[], object],
    ) -> None:
        self._document, self._view, self._decoration = document, view, decoration
        self._placed, self._is_over_board = placed, False

    def drag(self, point: XY) -> None:
        self._is_over_board = self._view.rect().contains(self._view.to_view(point).toPoint())
        with suppress(InputError):  # the release will say what the limit is
            self._decoration = replace(self._decoration, at=BoardMotion().place(point))
            self._document.preview(self._result().track if self._is_over_board else None)

    def finish(self) -> None:
        if self._is_over_board:
            self._document.edit(_("Add an object"), self._result)
            self._placed()

    def _result(self) -> EditorState:
        return operations.with_added(self._document.track, [self._decoration])
