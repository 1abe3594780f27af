"""The style by which the mouse wheel changes a control only while it has the focus."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDial,
    QProxyStyle,
    QSlider,
    QTabBar,
    QWidget,
)

_Polished = QWidget | QApplication | QPalette | QColor | Qt.GlobalColor
_CONTROLS = QAbstractSpinBox, QComboBox, QDial, QSlider, QTabBar
"""The widgets whose value the wheel changes. A scroll bar is meant to follow it."""


class FocusedWheelStyle(QProxyStyle):
    """A named style whose unfocused controls pass the wheel on to whatever scrolls behind them.

    Qt shows every widget to the style before it first appears, so no control can be forgotten. A
    filter on the whole application would do too, but would run Python for each event of any kind.
    """

    def polish(self, target: _Polished, /) -> None:
        super().polish(target)
        if isinstance(target, _CONTROLS):
            # Qt gives the focus to such a control before any filter sees the wheel.
            if target.focusPolicy() == Qt.FocusPolicy.WheelFocus:
                target.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            target.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_wheel = event.type() == QEvent.Type.Wheel
        if is_wheel and isinstance(watched, QWidget) and not watched.hasFocus():
            event.ignore()  # which sends it on to the parent
            return True
        return False
