"""The button of a palette."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QToolButton, QWidget


class DragButton(QToolButton):
    """A button that stands for an item, which a click chooses and a drag carries away."""

    chosen = Signal(object)
    """This and `picked_up` carry the item; the other two, the pointer's place on the screen."""
    picked_up = Signal(object)
    dragged = Signal(QPoint)
    dropped = Signal(QPoint)

    def __init__(self, parent: QWidget, item: object) -> None:
        super().__init__(parent, autoRaise=True)
        self._item = item
        self._pressed_at = QPoint()
        self._dragging = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._choose)

    def _choose(self) -> None:
        self.chosen.emit(self._item)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        travelled = (event.position().toPoint() - self._pressed_at).manhattanLength()
        if self.isDown() and travelled >= QApplication.startDragDistance():
            self._dragging = True
            self.setDown(False)
            self.picked_up.emit(self._item)
        if self._dragging:
            self.dragged.emit(event.globalPosition().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            self._dragging = False
            self.dropped.emit(event.globalPosition().toPoint())
            self.setDown(self.rect().contains(event.position().toPoint()))  # only a shaky click
        super().mouseReleaseEvent(event)
