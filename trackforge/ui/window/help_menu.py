"""The Help menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from trackforge.base.i18n import _
from trackforge.ui.manual.opening import ManualOpener, help_keys
from trackforge.ui.widgets.commands import Command, Commands, ShortcutGroup
from trackforge.ui.window.about import show_about
from trackforge.ui.window.shortcuts_dialog import ShortcutsDialog

_ShortcutSource = Callable[[], list[ShortcutGroup]]


def help_menu(
    parent: QWidget,
    commands: Commands,
    manual_page: Callable[[], str],
    shortcut_groups: _ShortcutSource,
) -> QMenu:
    manual = ManualOpener(parent, manual_page)
    return commands.menu(
        _("&Help"),
        [
            Command(
                "getting-started",
                _("&Getting started"),
                partial(manual.show_page, "getting-started.md"),
            ),
            Command(
                "manual",
                _("&Manual"),
                manual.show_help,
                tuple(help_keys()),
            ),
            Command(
                "shortcuts",
                _("&Keyboard shortcuts"),
                partial(_list_shortcuts, parent, shortcut_groups),
                ("Ctrl+Shift+K",),
            ),
            None,
            Command(
                "about",
                _("&About trackforge"),
                partial(show_about, parent),
                role=QAction.MenuRole.AboutRole,
            ),
        ],
    )


def _list_shortcuts(parent: QWidget, shortcut_groups: _ShortcutSource) -> None:
    ShortcutsDialog(parent, shortcut_groups()).exec()
