"""What must hold on every page and in every dialog."""

import re
from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QToolBar,
    QWidget,
)

from tests.ui.desktop.screens import visit_every_screen

_CONTROLS = QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QAbstractItemView


@pytest.fixture(params=["english", "czech"])
def language(request):
    if request.param == "czech":
        request.getfixturevalue("czech")


@pytest.mark.slow
def test_every_screen_serves_the_keyboard(language, bot):
    faults = []

    def look(name, shown):
        checks = [tab_faults]
        if shown is bot.window:
            checks += [shared_keys, shared_mnemonics, bare_tooltips]
        shown.activateWindow()
        bot.qtbot.waitUntil(shown.isActiveWindow)
        faults.extend(f"{name}: {fault}" for check in checks for fault in check(shown))

    visit_every_screen(bot, look)
    assert not faults, "\n".join(faults)


def tab_faults(shown):
    """Tab must come round again, by way of every control, and each must have a name."""
    first, reached = QApplication.focusWidget(), []
    for _press in range(150):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        reached.append(QApplication.focusWidget())
        if reached[-1] is first:
            break
    if reached[-1] is not first or (len(reached) == 1 and isinstance(first, QAbstractItemView)):
        yield f"Tab is trapped in {reached[-1]}"
    for widget in (widget for widget in set(reached) if isinstance(widget, _CONTROLS)):
        face = QAccessible.queryAccessibleInterface(widget)
        if not (face.text(QAccessible.Text.Name) or face.relations()):
            yield f"{type(widget).__name__} {widget.objectName()} has no name"
    for widget in shown.findChildren(QWidget):
        wanted = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and isinstance(widget, _CONTROLS)
        alone = not (isinstance(widget, QAbstractButton) and widget.isCheckable())
        usable = widget.isVisible() and widget.isEnabled() and widget.window() is shown
        if wanted and alone and usable and (widget.focusProxy() or widget) not in reached:
            yield f"Tab misses {type(widget).__name__} {widget.objectName()}"


def menus_in(holder):
    yield holder
    for action in holder.actions():
        if action.isVisible() and isinstance(action.menu(), QMenu):
            yield from menus_in(action.menu())


def shared_keys(window):
    """The window's keys hold in every widget, so they must differ from each widget's own too."""
    owners = window, window.page, *window.page.findChildren(QWidget)
    everywhere = {a for owner in owners for a in owner.actions() if not is_local(a)}
    mnemonics = [QKeySequence.mnemonic(action.text()) for action in window.menuBar().actions()]
    shared = set()
    for owner in (owner for owner in owners if owner.actions()):
        actions = (a for a in everywhere.union(owner.actions()) if a.isVisible())
        keys = [key for action in actions for key in action.shortcuts()]
        uses = Counter(key.toString() for key in keys + mnemonics)
        shared.update(key for key, count in uses.items() if key and count > 1)
    return [f"{key} is ambiguous" for key in sorted(shared)]


def is_local(action):
    return action.shortcutContext() == Qt.ShortcutContext.WidgetShortcut


def shared_mnemonics(window):
    for menu in menus_in(window.menuBar()):
        texts = [action.text() for action in menu.actions() if action.isVisible()]
        letters = [found[1].lower() for text in texts if (found := re.search(r"&(\w)", text))]
        for letter in {letter for letter in letters if letters.count(letter) > 1}:
            yield f"one mnemonic for {[text for text in texts if f'&{letter}' in text.lower()]}"


def bare_tooltips(window):
    for bar in window.page.findChildren(QToolBar):
        for action in (action for action in bar.actions() if action.text()):
            if len(action.toolTip()) < len(action.iconText()) + 20:
                yield f"the tooltip of {action.text()} says nothing more"
