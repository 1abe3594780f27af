"""The widget that shows a board, and the interface of whatever works on that board."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from trackforge.base.i18n import _
from trackforge.drawing.scenery.compose import Scenery
from trackforge.drawing.shapes import Drawing, Rect
from trackforge.geometry.point import XY
from trackforge.track.underlay import Underlay
from trackforge.ui.board.cache import BoardCache
from trackforge.ui.board.ground import BoardGround
from trackforge.ui.board.painter import box_of, fit_transform, rect_of
from trackforge.ui.board.rulers import THICKNESS, paint_rulers
from trackforge.ui.board.scrolling import NOTCH, TouchpadDetector
from trackforge.ui.widgets.theme import is_dark

ZOOM_RANGE = 0.002, 12.0
"""The least and the most pixels to a millimetre."""
_MAX_FIT_ZOOM = 1.6
_MARGIN = 20
_SETTLE_MS = 120
_PAN_STEP = 60

ARROW_STEPS = {
    Qt.Key.Key_Up: (1, 0),
    Qt.Key.Key_Down: (-1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}
"""The steps upwards and to the right that each arrow key makes."""


def has_no_modifier(event: QKeyEvent) -> bool:
    """Tell whether no modifier is held. macOS counts the arrows as keypad keys."""
    return not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier


class InputHandler:
    """An object that takes a view's left button and keys, in millimetres, and paints over it."""

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> None: ...

    def double_click(self, point: XY) -> bool:
        """Act on a double click, or return False to take it as another press."""
        return False

    def move(self, point: XY) -> None: ...

    def release(self, point: XY) -> None: ...

    def leave(self) -> None: ...

    def wants_key(self, event: QKeyEvent) -> bool:
        """Tell whether this key is for `handle_key`, even if it is a command's shortcut."""
        return False

    def handle_key(self, event: QKeyEvent) -> bool:
        """Act on the key, or return False to pass it on to the page."""
        return False

    def paint(self, painter: QPainter) -> None:
        """The painter maps board millimetres to the view."""


class BoardView(QWidget):
    """A view of a drawing that pans and zooms, and passes other input to an `InputHandler`."""

    menu_requested = Signal(QPoint)
    camera_changed = Signal()
    """A pan, a zoom or a new size has changed what is in view."""

    def __init__(self) -> None:
        super().__init__()
        self.input_handler = InputHandler()
        self.camera = QTransform.fromScale(1, -1)
        self.ground = BoardGround(self)
        self._cache = BoardCache(self.ground.tiles)
        self.ground.plain_changed.connect(self._lay_ground)
        self.ground.tiles.changed.connect(self._invalidate)
        self.ground.tiles.cleared.connect(self._invalidate)
        self._bounds = Rect(0, 0, 0, 0)
        self._true_scale: float | None = None
        self._framed: Rect | None = None
        """What a resize keeps in view, until the user pans or zooms."""
        self._pan_from: QPointF | None = None
        self._panned = 0.0
        self._space_held = False
        self._touchpad = TouchpadDetector()
        self._zooming = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._zooming.timeout.connect(self.update)
        self.setAccessibleName(_("Board"))
        self.setMouseTracking(True)
        self.setMinimumSize(180, 180)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def zoom(self) -> float:
        return self.camera.m11()

    @property
    def scenery(self) -> Scenery | None:
        return self.ground.scenery

    @property
    def extent(self) -> Rect:
        """The box round the drawing and its ground."""
        return Rect.holding([self._bounds, *(item.bounds for item in self.ground.plain)])

    def area_in_view(self, margin: float) -> Rect:
        """Return the part of the board that is shown, less so many more pixels on each side."""
        frame = self._frame().adjusted(margin, margin, -margin, -margin)
        return box_of(self.camera.inverted()[0].mapRect(frame))

    def to_board(self, position: QPointF) -> XY:
        point = self.camera.inverted()[0].map(position)
        return point.x(), point.y()

    def to_view(self, point: XY) -> QPointF:
        return self.camera.map(QPointF(*point))

    def set_drawing(self, drawing: Drawing, true_scale: float | None = None) -> None:
        """Show the drawing, with rulers if `true_scale` gives the printed size of a millimetre."""
        self._cache.set_drawing(drawing)
        self._bounds, self._true_scale = drawing.bounds, true_scale
        self.update()

    def set_underlay(self, underlay: Underlay) -> None:
        self._cache.set_underlay(underlay)
        self.update()

    def _lay_ground(self) -> None:
        self._cache.set_ground(self.ground.plain)
        self.update()

    def _invalidate(self, area: QRectF | None = None) -> None:
        self._cache.invalidate(area)
        self.update()

    def fit(self, box: Rect | None = None) -> None:
        """Fill the view with the board, or with this part of it."""
        self._framed = box = box or self.extent
        frame = self._frame()
        min_side = min(frame.width(), frame.height()) / _MAX_FIT_ZOOM
        self.camera = fit_transform(
            box.grown(max(0, min_side - max(box.width, box.height)) / 2), frame
        )
        self.update()
        self.camera_changed.emit()

    def shows(self, box: Rect) -> bool:
        return self._frame().contains(self.camera.mapRect(rect_of(box)))

    def reveal(self, box: Rect) -> None:
        """Pan, or zoom out, no more than it takes to show the box."""
        frame, rect = self._frame(), self.camera.mapRect(rect_of(box))
        if rect.width() > frame.width() or rect.height() > frame.height():
            self.fit(box)
        elif not frame.contains(rect):
            dx = max(frame.left() - rect.left(), 0) + min(frame.right() - rect.right(), 0)
            dy = max(frame.top() - rect.top(), 0) + min(frame.bottom() - rect.bottom(), 0)
            self.pan_by(QPointF(dx, dy))

    def pan_by(self, pixels: QPointF) -> None:
        ratio = self.devicePixelRatioF()
        whole = QPointF((pixels * ratio).toPoint()) / ratio
        self._set_camera(self.camera * QTransform.fromTranslate(whole.x(), whole.y()))

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        at = QRectF(self.rect()).center() if about is None else about
        factor = min(max(self.zoom * factor, ZOOM_RANGE[0]), ZOOM_RANGE[1]) / self.zoom
        step = QTransform.fromTranslate(at.x(), at.y()).scale(factor, factor)
        self._zooming.start()
        self._set_camera(self.camera * step.translate(-at.x(), -at.y()))

    def _set_camera(self, camera: QTransform) -> None:
        self.camera, self._framed = camera, None
        self.update()
        self.camera_changed.emit()

    def _frame(self) -> QRectF:
        near = _MARGIN + (THICKNESS if self._true_scale else 0)
        return QRectF(self.rect()).adjusted(near, near, -_MARGIN, -_MARGIN)

    def paintEvent(self, event: QPaintEvent) -> None:
        background = QColor("#26282c" if is_dark() else "#f6f3ec")
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), background)
            if self._zooming.isActive():
                self._paint_stretched(painter)
            else:
                ratio = self.devicePixelRatioF()
                to_pixels = self.camera * QTransform.fromScale(ratio, ratio)
                self.ground.look_at(to_pixels, self.size() * ratio)
                self._cache.paint(painter, self.size(), self.camera, background)
            painter.save()
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setTransform(self.camera)
            self.input_handler.paint(painter)
            painter.restore()
            if self._true_scale:
                zero = self.to_view((self._bounds.left, self._bounds.top))
                cm = 10 * self.zoom / self._true_scale
                paint_rulers(painter, self.size(), zero, cm, self.palette())

    def _paint_stretched(self, painter: QPainter) -> None:
        in_view = self.camera.inverted()[0].mapRect(QRectF(self.rect()))
        painter.setTransform(self.camera)
        self.ground.tiles.paint_stretched(painter, box_of(in_view))
        self._cache.paint_stretched(painter, self.camera)
        painter.resetTransform()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._framed:
            self.fit(self._framed)
        else:
            self.camera_changed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self._space_held:
            self.input_handler.press(self.to_board(event.position()), event.modifiers())
        else:
            self._pan_from, self._panned = event.position(), 0

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        is_left = event.button() == Qt.MouseButton.LeftButton and not self._space_held
        if not (is_left and self.input_handler.double_click(self.to_board(event.position()))):
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pan_from is None:
            self.input_handler.move(self.to_board(event.position()))
            return
        step = event.position() - self._pan_from
        self._pan_from, self._panned = event.position(), self._panned + step.manhattanLength()
        self.pan_by(step)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pan_from = None
        if event.button() == Qt.MouseButton.LeftButton:
            self.input_handler.release(self.to_board(event.position()))
        elif (
            event.button() == Qt.MouseButton.RightButton
            and self._panned < QApplication.startDragDistance()
        ):
            self.menu_requested.emit(event.position().toPoint())

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, pixels = event.angleDelta(), event.pixelDelta()
        from_touchpad = self._touchpad.is_touchpad(event)
        if from_touchpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.pan_by(QPointF(turn) / 3 if pixels.isNull() else QPointF(pixels))
        else:
            self.zoom_by(1.2 ** (turn.y() / NOTCH), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._space_held = self._space_held or event.key() == Qt.Key.Key_Space
        if event.key() in ARROW_STEPS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            up, right = ARROW_STEPS[Qt.Key(event.key())]
            self.pan_by(QPointF(-right, up) * _PAN_STEP)
        elif not (self.input_handler.wants_key(event) and self.input_handler.handle_key(event)):
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._space_held = self._space_held and event.key() != Qt.Key.Key_Space
        super().keyReleaseEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom_by(1 + event.value(), event.position())
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(self.input_handler.wants_key(event))
            return True
        if event.type() == QEvent.Type.Leave:
            self.input_handler.leave()
        elif event.type() == QEvent.Type.FocusOut:
            self._space_held = False
        return super().event(event)
