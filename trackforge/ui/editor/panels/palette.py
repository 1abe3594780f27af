"""The palette of segments."""

from PySide6.QtCore import QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from trackforge.base.i18n import _
from trackforge.track.box import allocate_pieces
from trackforge.track.model import Track
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.palette_items import PaletteItem, palette_items, pixmap_of
from trackforge.ui.widgets.drag_button import DragButton
from trackforge.ui.widgets.theme import BAD, GOOD

_PICTURE = QSize(46, 46)
_COLUMNS = 3


class PalettePanel(QWidget):
    """A grid of pictured segments, each of which is added by a click or dragged to the board."""

    chosen = Signal(object)
    """This and `picked_up` carry the item; the other two, the pointer's place on the screen."""
    picked_up = Signal(object)
    dragged = Signal(QPoint)
    dropped = Signal(QPoint)

    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        self._buttons: list[_PaletteButton] = []

    def list_segments(self, track: Track) -> None:
        for button in self._buttons:
            button.setParent(None)
            button.deleteLater()
        items = palette_items(track.segment_set)
        self._buttons = [_PaletteButton(self, track, item) for item in items]
        for index, button in enumerate(self._buttons):
            button.chosen.connect(self.chosen)
            button.picked_up.connect(self.picked_up)
            button.dragged.connect(self.dragged)
            button.dropped.connect(self.dropped)
            self._grid.addWidget(button, *divmod(index, _COLUMNS))

    def show_stock(self, document: TrackDocument) -> None:
        for button in self._buttons:
            button.show_stock(_pieces_left(document, button.item))


class _PaletteButton(DragButton):
    def __init__(self, parent: QWidget, track: Track, item: PaletteItem) -> None:
        super().__init__(parent, item)
        self.setIconSize(_PICTURE)
        self.item = item
        self.left: int | None = None
        ratio = self.devicePixelRatioF()
        self.setObjectName(f"piece-{item.token}")
        self.setIcon(pixmap_of(track.game, track.segment_set, item, _PICTURE, ratio))
        self.setText(item.name)
        tip = _("Lets a board offer two routes") if item.branch else _("{token} in a circuit code")
        self.setToolTip(tip.format(token=item.token))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        self.setMinimumWidth(self.sizeHint().width())
        self.setSizePolicy(parent.sizePolicy())

    def show_stock(self, left: int | None) -> None:
        if left != self.left:
            self.left = left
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

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.left is not None:
            self._paint_stock(self.left)
        for key in self.item.keys[:1]:
            cap = QRectF(2.5, 2.5, 17, 17)
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(self.palette().mid().color())
                painter.setBrush(self.palette().base())
                painter.drawRoundedRect(cap, 3, 3)
                painter.setPen(self.palette().text().color())
                painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, key)


def _pieces_left(document: TrackDocument, item: PaletteItem) -> int | None:
    """Count how many more could be laid at the active end, or return None if there is no box."""
    track = document.track
    if not track.boxes:
        return None
    ways = [way for way in item if way]
    end = document.end
    if end and not item.branch and not document.analysis.network.open_ends[end].forward:
        ways = [item.way.reversed()]  # laid from its other end, to keep the lanes' colours in line
    box = allocate_pieces(track).box
    return box.left(frozenset([box.face(*ways)]))
