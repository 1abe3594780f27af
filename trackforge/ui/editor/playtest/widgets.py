"""The widgets that the panel's tabs are made of."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QLabel,
    QProgressBar,
    QScrollArea,
    QSizePolicy,
    QTabWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from trackforge.drawing.shapes import Figure, Placed, Rect
from trackforge.ui.board.painter import fit_transform, paint_items
from trackforge.ui.widgets.focus import CHOOSING_KEYS
from trackforge.ui.widgets.theme import ACCENT, BAD, tint

GREY = "#80868f"
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CORNER = Qt.ItemDataRole.UserRole
_COLUMN_GAP = 8
_FONT_MM = 2.8
"""Lettering of this size on paper is shown as large as the window's own."""
_NARROW_TABS = f"""
QTabBar::tab {{ padding: 4px 7px; border: none; border-bottom: 3px solid transparent }}
QTabBar::tab:hover {{ border-color: palette(mid) }}
QTabBar::tab:selected {{ background: palette(base); border-color: {ACCENT} }}
"""
"""A style's own tabs are too wide for six to fit in the column."""
_STALE = "background:#ffe9b8; color:#4a3200; padding:4px; border-radius:4px"


def show_status(line: QLabel, text: str, *, is_error: bool, is_stale: bool) -> None:
    """Show an error in red, and word of outdated results on yellow."""
    line.setText(text)
    tint(line, BAD if is_error else None)
    style = _STALE if is_stale and not is_error else ""
    if line.styleSheet() != style:
        line.setStyleSheet(style)


def show_progress(bar: QProgressBar, done: int, total: int) -> None:
    if total:
        bar.setMaximum(total)
        bar.setValue(done)


class ResultRow(NamedTuple):
    """One row of a `ResultTable`."""

    cells: Sequence[str]
    corner: int | None = None
    """The number of the corner that a click goes to."""
    colour: str | None = None
    """The colour of the last cell."""


class ResultTable(QTreeWidget):
    """A table with names on the left and figures on the right, perhaps in groups that fold."""

    corner_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setIndentation(14)
        self.setAlternatingRowColors(True)
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.header().setStretchLastSection(False)
        self.header().setSectionsMovable(False)
        self._stale = False
        self.itemClicked.connect(self._choose)
        self.setExpandsOnDoubleClick(False)

    def sizeHintForColumn(self, column: int) -> int:
        return super().sizeHintForColumn(column) + _COLUMN_GAP

    def begin(self, *titles: str, even: bool = False) -> None:
        self.clear()
        self.setColumnCount(len(titles))
        self.setHeaderLabels(titles)
        mode = QHeaderView.ResizeMode
        self.header().setSectionResizeMode(mode.Stretch if even else mode.ResizeToContents)
        self.header().setSectionResizeMode(0, mode.Stretch)
        for column in range(1, len(titles)):
            self.headerItem().setTextAlignment(column, _RIGHT)

    def add(self, row: ResultRow, group: QTreeWidgetItem | None = None) -> QTreeWidgetItem:
        item = QTreeWidgetItem(group or self.invisibleRootItem(), list(row.cells))
        item.setData(0, _CORNER, row.corner)
        if row.colour:
            item.setForeground(len(row.cells) - 1, QColor(row.colour))
        lines = 1 + max(cell.count("\n") for cell in row.cells)
        item.setSizeHint(0, QSize(0, lines * (self.fontMetrics().height() + 3)))
        for column in range(1, len(row.cells)):
            item.setTextAlignment(column, _RIGHT)
        return item

    def add_group(self, title: str, rows: Iterable[ResultRow], *, folded: bool = False) -> None:
        """A group with no rows is left out."""
        if rows := list(rows):
            self.setRootIsDecorated(True)
            group, bold = self.add(ResultRow([title])), self.font()
            bold.setBold(True)
            group.setFont(0, bold)
            group.setFirstColumnSpanned(True)
            for row in rows:
                self.add(row, group)
            group.setExpanded(not folded)

    def set_stale(self, stale: bool) -> None:
        """Stale figures can still be read, but their corners may be gone."""
        if stale != self._stale:
            self._stale = stale
            tint(self, GREY if stale else None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in CHOOSING_KEYS and (item := self.currentItem()):
            self._choose(item)
        else:
            super().keyPressEvent(event)

    def _choose(self, item: QTreeWidgetItem) -> None:
        if item.childCount():
            item.setExpanded(not item.isExpanded())
        elif (corner := item.data(0, _CORNER)) and not self._stale:
            self.corner_chosen.emit(corner)


class ResultTabs(QTabWidget):
    """A tab widget that takes whatever height is left, so that its column need not scroll."""

    def __init__(self) -> None:
        super().__init__()
        self.tabBar().setStyleSheet(_NARROW_TABS)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(9 * self.fontMetrics().height())

    def hasHeightForWidth(self) -> bool:
        return False


class ScrollingColumn(QScrollArea):
    """A column of widgets that scrolls."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.fill([])

    def fill(self, widgets: Iterable[QWidget], spacing: int = 0) -> None:
        self._content = content = QWidget()
        content.setBackgroundRole(QPalette.ColorRole.Base)
        palette = QPalette()
        for role in QPalette.ColorRole.Text, QPalette.ColorRole.Link:
            palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(GREY))
        content.setPalette(palette)
        column = QVBoxLayout(content)
        column.setContentsMargins(spacing, spacing, spacing, spacing)
        column.setSpacing(spacing)
        for widget in widgets:
            column.addWidget(widget)
        column.addStretch()
        self.setWidget(content)

    def set_stale(self, stale: bool) -> None:
        self._content.setEnabled(not stale)


class FigureWidget(QWidget):
    """A figure of the printed report, drawn to the widget's width in the theme's ink."""

    def __init__(self, height_mm: float, draw: Callable[[float, str], Figure]) -> None:
        """`draw` takes the width in millimetres and the ink."""
        super().__init__()
        self._height, self._draw = height_mm, draw
        self._scale = self.fontInfo().pixelSize() / _FONT_MM
        self.setFixedHeight(round(height_mm * self._scale))

    def paintEvent(self, event: QPaintEvent) -> None:
        width = self.width() / self._scale
        figure = self._draw(width, self.palette().text().color().name())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.5)
            painter.setTransform(
                fit_transform(Rect(0, -self._height, width, 0), QRectF(self.rect()))
            )
            paint_items(painter, [Placed(figure)])
