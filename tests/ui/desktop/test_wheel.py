"""The wheel changes only a control that has the focus."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDial,
    QDoubleSpinBox,
    QScrollArea,
    QSlider,
    QSpinBox,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from tests.ui.desktop.screens import visit_every_screen
from trackforge.ui.desktop.application import set_up_application


@pytest.fixture(autouse=True)
def dressed(qapp, own_settings):
    set_up_application(qapp)


def turn_wheel(control, notches):
    """Through the window, as a real wheel does: only then does Qt move the focus."""
    window = control.window()
    at = control.mapTo(window, control.visibleRegion().boundingRect().center())
    QTest.wheelEvent(window.windowHandle(), at, QPoint(0, 120 * notches))


def value_of(control):
    return control.currentIndex() if isinstance(control, QComboBox | QTabBar) else control.value()


def in_the_middle(kind):
    control = kind()
    if kind in (QComboBox, QTabBar):
        for text in "abc":
            (control.addItem if kind is QComboBox else control.addTab)(text)
        control.setCurrentIndex(1)
    else:
        control.setValue(50)
    return control


@pytest.mark.parametrize("kind", [QSpinBox, QDoubleSpinBox, QComboBox, QSlider, QDial, QTabBar])
def test_the_column_scrolls_until_the_control_has_the_focus(qtbot, kind):
    column, content = QScrollArea(widgetResizable=True), QWidget(minimumHeight=2000)
    layout = QVBoxLayout(content)
    layout.addStretch()
    column.setWidget(content)
    qtbot.addWidget(column)
    with qtbot.waitActive(column):
        column.show()
    column.setFocus()
    layout.insertWidget(0, control := in_the_middle(kind))  # later than its window
    qtbot.waitUntil(control.isVisible)
    before, bar = value_of(control), column.verticalScrollBar()

    turn_wheel(control, -1)
    assert (value_of(control), QApplication.focusWidget()) == (before, column)
    assert bar.value() > 0

    bar.setValue(0)
    control.setFocus()
    turn_wheel(control, -1)
    assert value_of(control) != before
    assert bar.value() == 0


@pytest.mark.slow
def test_no_unfocused_control_of_any_page_or_dialog_follows_the_wheel(bot):
    tried, faults = set(), []

    def look(name, shown):
        shown.activateWindow()
        bot.qtbot.waitUntil(shown.isActiveWindow)
        focused = QApplication.focusWidget()
        for kind in QAbstractSpinBox, QComboBox, QSlider, QTabBar:
            for control in shown.findChildren(kind):
                for notches in 1, -1:
                    if control is focused or control.visibleRegion().isEmpty():
                        continue
                    before = value_of(control), focused
                    turn_wheel(control, notches)
                    tried.add(kind)
                    if (value_of(control), QApplication.focusWidget()) != before:
                        faults.append(f"{name}: {kind.__name__} {control.objectName()}")

    visit_every_screen(bot, look)
    assert not faults
    assert tried >= {QAbstractSpinBox, QComboBox, QSlider}
