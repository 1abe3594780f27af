"""Menu and toolbar actions, declared as data."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from trackforge.ui.widgets.forms import finish_typing
from trackforge.ui.widgets.theme import set_icon

Key = QKeySequence.StandardKey
ShortcutGroup = tuple[str, list[tuple[str, str]]]
"""A part of Help's list of keys: a title, and what can be done with how to do it."""


@dataclass(frozen=True)
class Command:
    """The description of one action: its words, its keys, what it does and when it applies."""

    name: str
    text: str
    run: Callable[[], object]
    keys: tuple[str | Key, ...] = ()
    enabled: Callable[[], object] = lambda: True
    visible: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None
    icon: str | None = None
    short: str = ""
    """Its words on a button, if not those of the menu."""
    tip: str = ""
    role: QAction.MenuRole = QAction.MenuRole.NoRole
    """Left to itself, macOS moves any entry that begins like "About" or "Settings"."""


class _StandIn(NamedTuple):
    when: Callable[[], bool]
    run: Callable[[], object]
    enabled: Callable[[], object] | None


def key_names(sequences: Iterable[QKeySequence]) -> str:
    """Name keys as this system does, without the special keys that few keyboards have."""
    usual = (s for s in sequences if s[0].key() <= Qt.Key.Key_F12)  # type: ignore[index]
    return "  ·  ".join(s.toString(QKeySequence.SequenceFormat.NativeText) for s in usual)


def named_keys(*keys: str) -> str:
    """Name keys that are given as text, such as "Ctrl+Up", as `key_names` does."""
    return key_names(map(QKeySequence, keys))


class Menu(QMenu):
    """A menu that keeps the page's shortcuts from taking keys while it is open."""

    def event(self, event: QEvent) -> bool:
        # While a menu is open, a letter chooses from it instead of acting on the page behind.
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)


class Commands:
    """The actions of one page. Their keys work only while that page is shown."""

    def __init__(self, page: QWidget) -> None:
        self._page = page
        self._actions: dict[str, tuple[Command, QAction]] = {}
        self._stand_ins: dict[str, _StandIn] = {}

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name][1]

    def add(self, command: Command) -> QAction:
        action = QAction(command.text, self._page)
        action.setObjectName(command.name)
        action.setIconText(command.short or action.iconText())
        action.setMenuRole(command.role)
        action.setCheckable(command.checked is not None)
        sequences = (
            sequence
            for key in command.keys
            for sequence in (
                QKeySequence.keyBindings(key) if isinstance(key, Key) else [QKeySequence(key)]
            )
        )
        # Qt calls a key ambiguous, and ignores it, when even one action lists it twice.
        action.setShortcuts(
            list({sequence.toString(): sequence for sequence in sequences}.values())
        )
        keys = key_names(action.shortcuts()[:1])
        title = f"{action.iconText()} ({keys})" if keys else action.iconText()
        action.setToolTip(f"{title}\n{command.tip}".strip())
        if command.icon:
            set_icon(action, command.icon)
            action.setIconVisibleInMenu(False)
        action.triggered.connect(lambda: self._run(command))
        self._page.addAction(action)
        self._actions[command.name] = command, action
        return action

    def menu(self, title: str, entries: Iterable[Command | QMenu | None]) -> QMenu:
        """Make a menu of commands and submenus, in which None is a separator."""
        menu = Menu(title, self._page)
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, QMenu):
                menu.addMenu(entry)
            else:
                menu.addAction(self.add(entry))
        return menu

    def clear(self, menu: QMenu) -> None:
        for action in menu.actions():
            del self._actions[action.objectName()]
            for owner in action.associatedObjects():
                if isinstance(owner, QWidget):
                    owner.removeAction(action)
            action.deleteLater()

    def reword(self, name: str, text: str | None) -> None:
        """Change a menu entry, but not its toolbar button. None gives back its own words."""
        command, action = self._actions[name]
        action.setText(text or command.text)

    def stand_in(
        self,
        name: str,
        when: Callable[[], bool],
        run: Callable[[], object],
        enabled: Callable[[], object] | None,
    ) -> None:
        """Let a command do other work at times. With no `enabled`, its own holds then too."""
        self._stand_ins[name] = _StandIn(when, run, enabled)

    def refresh(self) -> None:
        for command, action in self._actions.values():
            action.setVisible(bool(command.visible()))
            other = self._stand_ins.get(command.name)
            enabled = other.enabled if other and other.enabled and other.when() else command.enabled
            action.setEnabled(bool(enabled()))
            if command.checked:
                action.setChecked(command.checked())

    def _run(self, command: Command) -> None:
        """A command acts on what the screen shows, a value not yet followed by Enter included."""
        finish_typing(self._page)
        other = self._stand_ins.get(command.name)
        (other if other and other.when() else command).run()
