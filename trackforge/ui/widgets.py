"""Small widgets and messages that the whole window shares."""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import TypeVar

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QAction, QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QLabel,
    QMessageBox,
    QSpinBox,
    QTableWidget,
    QWidget,
)

from trackforge.base.bundled import resource
from trackforge.drawing.shapes import FONT_FILES

W = TypeVar("W", bound=QWidget)

ACCENT = "#1a73e8"
GOOD = "#1e7e3c"
BAD = "#d0281f"
DOUBTFUL = "#e08a00"

_TINT, _ICON = "tint", "icon-name"
"""Qt properties that let a change of theme be followed."""


@cache
def load_fonts() -> None:
    """The board's font; on a system that has no fonts it serves the menus too."""
    for name in FONT_FILES.values():
        QFontDatabase.addApplicationFont(str(resource("fonts", name)))


def label(text: str = "", *, wrap: bool = False) -> QLabel:
    """Qt would otherwise read a track called `<b>` as markup."""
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


def readable_ink(colour: str) -> QColor:
    ink = QColor(colour)
    if is_dark():
        return QColor.fromHslF(max(ink.hslHueF(), 0), ink.hslSaturationF(), 0.72)
    return ink


def tint(widget: QWidget, colour: str | None) -> None:
    """Colour its text, lighter on a dark theme; None gives back the theme's own colour."""
    widget.setProperty(_TINT, colour)
    palette = QPalette()
    if colour:
        ink = readable_ink(colour)
        palette.setColor(QPalette.ColorRole.WindowText, ink)
        palette.setColor(QPalette.ColorRole.Text, ink)
    widget.setPalette(palette)


def badge(widget: QLabel, text: str, colour: str) -> None:
    widget.setText(text)
    style = (
        f"background:{colour}; color:white; font-weight:bold; padding:3px 9px; border-radius:4px"
    )
    if widget.styleSheet() != style:
        widget.setStyleSheet(style)


def is_dark() -> bool:
    return QApplication.palette().window().color().lightness() < 128


def literal(text: str) -> str:
    """For buttons and menus, where `&` would mark a shortcut."""
    return text.replace("&", "&&")


def fit_screen(window: QWidget, width: int, height: int) -> None:
    """This size, or as much of it as the screen has room for."""
    room = window.screen().availableSize() - QSize(16, 48)  # for the frame and the title bar
    window.resize(QSize(width, height).boundedTo(room))


def put_in_cell(table: QTableWidget, row: int, column: int, widget: QWidget) -> None:
    """A screen reader calls it by its column's heading."""
    table.setCellWidget(row, column, widget)
    widget.setAccessibleName(table.model().headerData(column, Qt.Orientation.Horizontal))


def spin_box(least: int, most: int, step: int = 1) -> QSpinBox:
    box = QSpinBox()
    box.setRange(least, most)
    box.setSingleStep(step)
    box.setKeyboardTracking(False)
    return box


def icon(name: str) -> QIcon:
    """In the colour of the theme's text, and sharp at every display scale."""
    return _icon(name, QApplication.palette().windowText().color().name())


@cache
def _icon(name: str, ink: str) -> QIcon:
    source = resource("icons", f"{name}.svg").read_text(encoding="utf-8")
    renderer = QSvgRenderer(QByteArray(source.replace("currentColor", ink).encode()))
    result = QIcon()
    for side, mode in product((16, 20, 25, 30, 40, 60), (QIcon.Mode.Normal, QIcon.Mode.Disabled)):
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setOpacity(1 if mode is QIcon.Mode.Normal else 0.3)
            renderer.render(painter)
        result.addPixmap(pixmap, mode)
    return result


def set_icon(owner: QAction | QAbstractButton, name: str) -> None:
    owner.setProperty(_ICON, name)
    owner.setIcon(icon(name))


def follow_palette() -> None:
    """Redo all that took its colour from the theme, and that Qt does not repaint by itself."""
    widgets = QApplication.allWidgets()
    for widget in widgets:
        if sheet := widget.styleSheet():
            widget.setStyleSheet(sheet)
        if colour := widget.property(_TINT):
            tint(widget, colour)
    buttons = (widget for widget in widgets if isinstance(widget, QAbstractButton))
    for owner in {action for widget in widgets for action in widget.actions()}.union(buttons):
        if name := owner.property(_ICON):
            set_icon(owner, name)


def message_box(parent: QWidget | None, text: str, kind: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(kind, "trackforge", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def save_or_discard(parent: QWidget, question: str, save: Callable[[], bool]) -> bool:
    """Whether the work may now be dropped: it was saved, or the user let it go."""
    box = message_box(parent, question, QMessageBox.Icon.Question)
    button = QMessageBox.StandardButton
    box.setStandardButtons(button.Save | button.Discard | button.Cancel)
    box.setDefaultButton(button.Save)
    answer = box.exec()
    return answer == button.Discard or (answer == button.Save and save())


def warn(parent: QWidget | None, text: str) -> None:
    message_box(parent, text, QMessageBox.Icon.Warning).exec()
