"""The pictured segments: click one to add it, or drag it onto the board."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QToolButton, QWidget

from trackforge.base.i18n import _
from trackforge.track.model import Track
from trackforge.ui.editor.palette_items import PaletteItem, palette_items, pixmap_of
from trackforge.ui.widgets.theme import BAD, GOOD

_PICTURE = QSize(54, 54)
_COLUMNS = 3


class PalettePanel(QWidget):
    chosen = Signal(object)
    """These carry the `PaletteItem`, and the two of a drag the pointer's place on the screen."""
    picked_up = Signal(object)
    dragged = Signal(QPoint)
    dropped = Signal(QPoint)

    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        self._buttons: list[_PaletteButton] = []

    def offer(self, track: Track) -> None:
        for button in self._buttons:
            button.setParent(None)
            button.deleteLater()
        self._buttons = [
            _PaletteButton(self, track, offer) for offer in palette_items(track.segment_set)
        ]
        for index, button in enumerate(self._buttons):
            self._grid.addWidget(button, *divmod(index, _COLUMNS))

    def show_stock(self, left: Callable[[PaletteItem], int | None]) -> None:
        for button in self._buttons:
            button.show_stock(left)


class _PaletteButton(QToolButton):
    def __init__(self, palette: PalettePanel, track: Track, offer: PaletteItem) -> None:
        super().__init__(palette, autoRaise=True)
        self.setIconSize(_PICTURE)
        self._palette, self._item = palette, offer
        self._pressed_at = QPoint()
        self._dragging = False
        self.left: int | None = None
        ratio = self.devicePixelRatioF()
        self.setObjectName(f"piece-{offer.token}")
        self.setIcon(pixmap_of(track.game, track.segment_set, offer, _PICTURE, ratio))
        self.setText(offer.name)
        tip = _("Lets a board offer two routes") if offer.branch else _("{token} in a circuit code")
        self.setToolTip(tip.format(token=offer.token))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumWidth(self.sizeHint().width())
        self.setSizePolicy(palette.sizePolicy())
        self.clicked.connect(self._choose)

    def show_stock(self, left: Callable[[PaletteItem], int | None]) -> None:
        if (count := left(self._item)) != self.left:
            self.left = count
            self.update()

    def _paint_stock(self, count: int) -> None:
        text = f"×{count}"
        width = self.fontMetrics().horizontalAdvance(text) + 8
        pill = QRectF(self.width() - width - 1, 2.5, width, 17)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor("white"))
            painter.setBrush(QColor(GOOD if count else BAD))
            painter.drawRoundedRect(pill, 8, 8)
            painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)

    def _choose(self) -> None:
        self._palette.chosen.emit(self._item)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.left is not None:
            self._paint_stock(self.left)
        for key in self._item.keys[:1]:
            cap = QRectF(2.5, 2.5, 17, 17)
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(self.palette().mid().color())
                painter.setBrush(self.palette().base())
                painter.drawRoundedRect(cap, 3, 3)
                painter.setPen(self.palette().text().color())
                painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, key)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        travelled = (event.position().toPoint() - self._pressed_at).manhattanLength()
        if self.isDown() and travelled >= QApplication.startDragDistance():
            self._dragging = True
            self.setDown(False)
            self._palette.picked_up.emit(self._item)
        if self._dragging:
            self._palette.dragged.emit(event.globalPosition().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            self._dragging = False
            self._palette.dropped.emit(event.globalPosition().toPoint())
            self.setDown(self.rect().contains(event.position().toPoint()))  # only a shaky click
        super().mouseReleaseEvent(event)
