"""Colours and icons that follow the light or dark theme."""

from functools import cache
from itertools import product

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QAction, QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QWidget,
)

from trackforge.base.bundled import resource

ACCENT = "#1a73e8"
GOOD = "#1e7e3c"
BAD = "#d0281f"
DOUBTFUL = "#e08a00"
NEW_ROAD = "#ffd400"

_TINT, _ICON = "tint", "icon-name"
"""Qt properties that let a change of theme be followed."""


def readable_colour(colour: str) -> QColor:
    ink = QColor(colour)
    if is_dark():
        return QColor.fromHslF(max(ink.hslHueF(), 0), ink.hslSaturationF(), 0.72)
    return ink


def tint(widget: QWidget, colour: str | None) -> None:
    """Colour a widget's text, lighter on a dark theme. None gives back the theme's own colour."""
    widget.setProperty(_TINT, colour)
    palette = QPalette()
    if colour:
        ink = readable_colour(colour)
        palette.setColor(QPalette.ColorRole.WindowText, ink)
        palette.setColor(QPalette.ColorRole.Text, ink)
    widget.setPalette(palette)


def is_dark() -> bool:
    return QApplication.palette().window().color().lightness() < 128


def icon(name: str) -> QIcon:
    """Return an icon in the colour of the theme's text, sharp at every display scale."""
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
