"""The mouse and the painting on the tracing page's board."""

import cmath
import math

import numpy as np
from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.drawing.primitives import moved
from trackforge.geometry.point import XY
from trackforge.geometry.polyline import blurred, resampled_loop
from trackforge.track.edits.underlay import set_outline
from trackforge.ui.board.backdrop import INK, paint_line
from trackforge.ui.board.highlights import caption, cosmetic_pen, dot
from trackforge.ui.board.painter import polygon_of
from trackforge.ui.board.view import BoardView, InputHandler
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.tools.base import GRAB_DISTANCE, Gesture
from trackforge.ui.editor.tools.picture import PictureTool
from trackforge.ui.tracing.outlines import outline_points
from trackforge.ui.tracing.sketch import Sketch

_ARROWHEAD = (9, 0), (-7, 7), (-3, 0), (-7, -7)
_ARROWS = 5
_SAMPLE_CORNERS = np.array([0, 13, 13 + 4j, 2 + 4j, -2 + 11j, -10 + 11j, -7 + 5j, -13 + 3j, -11])
_SAMPLE_LOOP = blurred(resampled_loop(_SAMPLE_CORNERS, 200), 2.5)[:-6]
"""This is the nearly closed loop that the empty canvas shows."""


class TracingCanvas(QObject, InputHandler):
    """The handler that turns drags and clicks into the track's outline, or moves its picture."""

    changed = Signal()
    """The sketch has begun, grown by a stroke or ended, or the mouse has another job."""

    def __init__(self, document: TrackDocument, view: BoardView) -> None:
        super().__init__(view)
        self._document, self._view = document, view
        self._picture_tool = PictureTool(document, view)
        self._picture_drag: Gesture | None = None
        self._pointer: XY | None = None
        self._is_pressed = False
        self.sketch = Sketch()
        self.moves_picture = False
        view.setCursor(Qt.CursorShape.CrossCursor)
        document.changed.connect(self._notice_edit)

    def hint(self) -> str:
        """Say what to do with the mouse, unless it is time to choose a circuit."""
        if self.moves_picture:
            return self._picture_tool.hint()
        if self.sketch:
            return _(
                "Carry on round, and finish at the first dot. "
                "A right click takes the last part back."
            )
        underlay = self._document.track.underlay
        if underlay.outline:
            return ""
        if underlay.picture:
            return _("Draw over the picture in the direction of driving: drag, or click each bend.")
        return _("Draw in the direction of driving. The size of your drawing does not matter.")

    def set_moves_picture(self, moves: bool) -> None:
        self.moves_picture = moves
        self._view.setCursor(PictureTool.cursor if moves else Qt.CursorShape.CrossCursor)
        self.changed.emit()

    def cancel(self) -> None:
        """Drop the sketch, and any drag under way."""
        self.sketch, self._is_pressed, self._picture_drag = Sketch(), False, None
        self._document.preview(None)
        self.changed.emit()

    def take_back(self) -> None:
        self._is_pressed = False
        self.sketch.take_back()
        self.changed.emit()

    def finish(self) -> None:
        """Make the sketch the track's outline. A sketch that is refused stays, to be mended."""
        try:
            loop = outline_points(self.sketch.loop())
        except InputError as error:
            self._document.refuse(str(error))
            return
        self.cancel()
        self._document.edit(_("Draw an outline"), lambda: set_outline(self._document.track, loop))

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> None:
        if self.moves_picture:
            self._picture_drag = self._picture_tool.press(point, modifiers)
        else:
            self._is_pressed = True
            self.sketch.press(point)
            self.changed.emit()

    def move(self, point: XY) -> None:
        self._pointer = point
        if self._picture_drag:
            self._picture_drag.drag(point)
        elif self._is_pressed:
            self.sketch.drag(point, self._reach)
        if self.sketch:
            self._view.update()

    def release(self, point: XY) -> None:
        self.move(point)
        drag, was_pressed = self._picture_drag, self._is_pressed
        self._picture_drag, self._is_pressed = None, False
        if drag:
            drag.finish()
        elif was_pressed and self.sketch.release(self._reach):
            self.finish()
        else:
            self.changed.emit()

    def leave(self) -> None:
        self._pointer = None
        self._view.update()

    def paint(self, painter: QPainter) -> None:
        underlay = self._document.track.underlay
        if self.sketch:
            self._paint_sketch(painter)
        elif underlay.outline:
            _paint_outline(painter, underlay.outline)
        elif not underlay.picture:
            self._paint_invitation(painter)
        if self.moves_picture:
            self._picture_tool.paint(painter, None)

    @property
    def _reach(self) -> float:
        return GRAB_DISTANCE / self._view.zoom

    def _notice_edit(self) -> None:
        self._picture_drag = None
        if self.moves_picture and not self._document.track.underlay.picture:
            self.set_moves_picture(False)

    def _paint_sketch(self, painter: QPainter) -> None:
        points, pointer = self.sketch.points, None if self._is_pressed else self._pointer
        if pointer:
            painter.setPen(cosmetic_pen(INK, 1.5, Qt.PenStyle.DashLine))
            painter.drawPolyline(polygon_of([points[-1], pointer]))
        paint_line(painter, points, 3)
        for click in self.sketch.clicks:
            dot(painter, click, INK, 4)
        closing = pointer is not None and self.sketch.closes_at(pointer, self._reach)
        dot(painter, points[0], INK, 11 if closing else 8)
        if closing:
            caption(painter, points[0], _("Click to close the loop"), INK, 30)

    def _paint_invitation(self, painter: QPainter) -> None:
        middle = QRectF(self._view.rect()).center()
        painter.save()
        painter.resetTransform()
        loop = [(middle.x() + 10 * at.real, middle.y() - 35 - 10 * at.imag) for at in _SAMPLE_LOOP]
        painter.setPen(cosmetic_pen(INK, 3, Qt.PenStyle.DotLine))
        painter.drawPolyline(polygon_of(loop))
        dot(painter, loop[0], INK)
        painter.setPen(self._view.palette().windowText().color())
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
        room = QRectF(20, middle.y() + 40, self._view.width() - 40, 200)
        ways = _("Drag the mouse round it, or click it point by point.")
        files = _("You can also drop a map here: PNG, JPEG, GeoJSON, GPX, SVG or CSV.")
        painter.drawText(room, flags, f"{ways}\n{files}")
        font = painter.font()
        font.setPointSizeF(font.pointSizeF() * 1.7)
        font.setBold(True)
        painter.setFont(font)
        painter.drawText(room.translated(0, -44), flags, _("Draw your circuit here"))
        painter.restore()


def _paint_outline(painter: QPainter, outline: tuple[XY, ...]) -> None:
    """Paint the outline with arrows that show its direction."""
    paint_line(painter, outline + outline[:1], 2)
    zoom = painter.transform().m11()
    painter.setPen(cosmetic_pen("white", 1.5))
    painter.setBrush(QColor(INK))
    for index in (len(outline) * arrow // _ARROWS for arrow in range(_ARROWS)):
        step = complex(*outline[index]) - complex(*outline[index - 2])
        head = ((x / zoom, y / zoom) for x, y in _ARROWHEAD)
        degrees = math.degrees(cmath.phase(step))
        painter.drawPolygon(polygon_of(moved(head, outline[index], degrees)))
