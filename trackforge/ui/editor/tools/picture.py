"""The Picture tool."""

import math
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from trackforge.base.errors import InputError
from trackforge.base.i18n import N_, _
from trackforge.geometry.point import XY
from trackforge.track.edits.underlay import moved_underlay, set_picture
from trackforge.track.underlay import Underlay
from trackforge.ui.board.backdrop import picture_corners
from trackforge.ui.board.highlights import dot, highlight
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.forms.picture import PictureForm
from trackforge.ui.editor.tools.base import GRAB_DISTANCE, Gesture, Tool
from trackforge.ui.widgets.theme import ACCENT

_MIN_SCALING = 0.05


class PictureTool(Tool):
    """A tool that moves the picture under the board, and scales it by its corners."""

    name = "picture"
    manual_page = "tracing.md"
    text = N_("P&icture")
    tip = N_("Move, scale, fade or remove the picture under the board.")
    key = "Shift+O"
    cursor = Qt.CursorShape.SizeAllCursor

    def applies(self) -> bool:
        underlay = self.document.track.underlay
        return underlay.picture is not None and not underlay.hidden

    def create_form(self) -> PictureForm:
        return PictureForm(self.document)

    def hint(self) -> str:
        return _("Drag the picture to move it, or drag a blue corner to scale it.")

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> Gesture | None:
        pressed, corners = complex(*point), self._corners()
        for index, corner in enumerate(corners):
            if math.dist(corner, point) * self.view.zoom <= GRAB_DISTANCE:
                scaling = _scaling(complex(*corners[index - 2]), complex(*corner), pressed)
                return _PictureGesture(self.document, _("Scale the picture"), pressed, scaling)
        return _PictureGesture(
            self.document, _("Move the picture"), pressed, lambda to: (1, to - pressed)
        )

    def paint(self, painter: QPainter, pointer: XY | None) -> None:
        corners = self._corners()
        highlight(painter, [corners], ACCENT, 0)
        for corner in corners:
            dot(painter, corner, ACCENT)

    def _corners(self) -> list[XY]:
        picture = self.document.shown.track.underlay.picture
        return picture_corners(picture) if picture else []


_Motion = Callable[[complex], tuple[complex, complex]]
"""A function from the pointer's place to the factor and the offset that move the picture."""


def _scaling(fixed: complex, dragged: complex, pressed: complex) -> _Motion:
    def motion(to: complex) -> tuple[complex, complex]:
        factor = max(1 + ((to - pressed) / (dragged - fixed)).real, _MIN_SCALING)
        return factor, fixed * (1 - factor)

    return motion


class _PictureGesture(Gesture):
    def __init__(
        self, document: TrackDocument, label: str, pressed: complex, motion: _Motion
    ) -> None:
        self._document, self._label = document, label
        self._pressed, self._motion = pressed, motion
        self._before = self._after = document.track

    def drag(self, point: XY) -> None:
        to, alone = complex(*point), Underlay(picture=self._before.underlay.picture)
        with suppress(InputError):  # at the limit of its size or place, the picture stops
            moved = alone if to == self._pressed else moved_underlay(alone, *self._motion(to))
            self._after = set_picture(self._before, moved.picture)
        self._document.preview(self._after)

    def finish(self) -> None:
        self._document.edit(self._label, lambda: self._after)
