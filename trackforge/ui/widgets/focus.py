"""The keyboard's focus: its order, the ring that shows it, and rows that can take it."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QLineEdit,
    QMenu,
    QMenuBar,
    QScrollArea,
    QTabBar,
    QWidget,
)

from trackforge.ui.widgets.theme import ACCENT, readable_colour

CHOOSING_KEYS = Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter
_SHOW_OWN_FOCUS = QLineEdit, QAbstractSpinBox, QMenu, QMenuBar, QTabBar


def move_focus(page: QWidget, step: int) -> bool:
    """Move the focus through a page in reading order.

    Qt's own order is that of creation, and skips all that comes before a focus proxy.
    """
    stops, focused = list(_tab_stops(page)), page.window().focusWidget()
    if not stops:
        return False
    target = stops[(stops.index(focused) + step) % len(stops) if focused in stops else 0]
    target.setFocus(Qt.FocusReason.TabFocusReason)
    for area in page.findChildren(QScrollArea):
        area.ensureWidgetVisible(target, 0, 20)
    return True


def _tab_stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
        yield widget
    children = (child for child in widget.children() if isinstance(child, QWidget))
    shown = [c for c in children if c.isVisible() and c.isEnabled() and not c.isWindow()]
    for child in _in_reading_order(shown):
        yield from _tab_stops(child)


def _in_reading_order(widgets: list[QWidget]) -> list[QWidget]:
    """Cut them into rows where a line passes between, or else into columns, and so on."""
    for start, end in (QRect.top, QRect.bottom), (QRect.left, QRect.right):
        widgets = sorted(widgets, key=lambda widget: start(widget.geometry()))
        for cut in range(1, len(widgets)):
            if max(end(w.geometry()) for w in widgets[:cut]) < start(widgets[cut].geometry()):
                return _in_reading_order(widgets[:cut]) + _in_reading_order(widgets[cut:])
    return widgets


def show_focus_ring(widget: QWidget | None) -> None:
    """Ring the widget that has just got the focus, if the keyboard brought it there."""
    if (
        widget
        and widget.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        and not isinstance(widget, _SHOW_OWN_FOCUS)
    ):
        FocusRing(widget).show()


class FocusRing(QWidget):
    """A ring round the widget that has the focus.

    Styles show focus faintly on flat buttons, and not at all on a board or a panel.
    """

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(owner.size())
        owner.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.resize(watched.size())
        elif event.type() == QEvent.Type.FocusOut:
            self.hide()
            self.deleteLater()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(readable_colour(ACCENT), 2))
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 3, 3)


class ChoosableRow(QWidget):
    """A row of a list that answers a click, Space or Enter."""

    chosen = Signal()

    def make_choosable(self, name: str) -> None:
        """Let the pointer, the Tab key and screen readers know of it."""
        self.setAccessibleName(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in CHOOSING_KEYS:
            self.chosen.emit()
        else:
            super().keyPressEvent(event)
