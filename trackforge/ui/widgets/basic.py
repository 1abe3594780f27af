"""Functions that make and adjust the simplest widgets."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import (
    QLabel,
    QPushButton,
    QSpinBox,
    QTableWidget,
    QWidget,
)

from trackforge.base.bundled import resource
from trackforge.drawing.shapes import FONT_FILES

W = TypeVar("W", bound=QWidget)


@cache
def load_fonts() -> None:
    """Load the board's font. On a system that has no fonts, it serves the menus too."""
    for name in FONT_FILES.values():
        QFontDatabase.addApplicationFont(str(resource("fonts", name)))


def label(text: str = "", *, wrap: bool = False) -> QLabel:
    """Make a plain-text label, or Qt would read a track called `<b>` as markup."""
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setWordWrap(wrap)
    return widget


def named(name: str, widget: W) -> W:
    widget.setObjectName(name)
    return widget


def heading(text: str = "", size: float = 1.0) -> QLabel:
    widget = label(text)
    font = widget.font()
    font.setPointSizeF(font.pointSizeF() * size)
    font.setWeight(QFont.Weight.Bold)
    widget.setFont(font)
    return widget


def badge(widget: QLabel, text: str, colour: str) -> None:
    widget.setText(text)
    style = (
        f"background:{colour}; color:white; font-weight:bold; padding:3px 9px; border-radius:4px"
    )
    if widget.styleSheet() != style:
        widget.setStyleSheet(style)


def push_button(name: str, text: str, run: Callable[[], object]) -> QPushButton:
    button = named(name, QPushButton(text))
    button.clicked.connect(lambda: run())
    return button


def escape_ampersands(text: str) -> str:
    """Escape text for a button or a menu, where `&` would mark a shortcut."""
    return text.replace("&", "&&")


def fit_screen(window: QWidget, width: int, height: int) -> None:
    """Give the window this size, or as much of it as the screen has room for."""
    room = window.screen().availableSize() - QSize(16, 48)  # for the frame and the title bar
    window.resize(QSize(width, height).boundedTo(room))


def put_in_cell(table: QTableWidget, row: int, column: int, widget: QWidget) -> None:
    """Put a widget in a table, where a screen reader calls it by its column's heading."""
    table.setCellWidget(row, column, widget)
    widget.setAccessibleName(table.model().headerData(column, Qt.Orientation.Horizontal))


def spin_box(minimum: int, maximum: int, step: int = 1) -> QSpinBox:
    box = QSpinBox()
    box.setRange(minimum, maximum)
    box.setSingleStep(step)
    box.setKeyboardTracking(False)
    return box
