"""The Help menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from trackforge import __version__
from trackforge.base.i18n import _
from trackforge.ui.manual.opening import help_keys, show_manual
from trackforge.ui.widgets.commands import Command, Commands, ShortcutGroup
from trackforge.ui.widgets.messages import message_box
from trackforge.ui.window.shortcuts_dialog import ShortcutsDialog

_ShortcutSource = Callable[[], list[ShortcutGroup]]


def help_menu(
    parent: QWidget,
    commands: Commands,
    manual_page: Callable[[], str],
    shortcut_groups: _ShortcutSource,
) -> QMenu:
    return commands.menu(
        _("&Help"),
        [
            Command(
                "getting-started",
                _("&Getting started"),
                partial(show_manual, parent, "getting-started.md"),
            ),
            Command(
                "manual",
                _("&Manual"),
                lambda: show_manual(parent, manual_page()),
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
                partial(_about, parent),
                role=QAction.MenuRole.AboutRole,
            ),
        ],
    )


def _list_shortcuts(parent: QWidget, shortcut_groups: _ShortcutSource) -> None:
    ShortcutsDialog(parent, shortcut_groups()).exec()


def _about(parent: QWidget) -> None:
    text = _(
        "trackforge {version}\n\nA track editor and board generator for Formule and GP. "
        "Formule is a game by Granna; the artwork here is trackforge's own."
    ).format(version=__version__)
    message_box(parent, text, QMessageBox.Icon.Information).exec()
