"""The editor's toolbar."""

from PySide6.QtWidgets import QToolBar

from trackforge.ui.widgets.commands import Commands
from trackforge.ui.widgets.toolbar import ShrinkingToolbar

_GROUPS = (
    ("undo", "redo"),
    ("select-tool", "route-tool", "corner-tool", "mark-bends", "start-line-tool", "paint-tool"),
    ("rotate", "flip", "delete", "fit"),
)
_WINDOW_COMMANDS = "save", "print", "race"
_ICON_ONLY_GROUPS = (
    ("undo", "redo", "delete", "save"),
    _GROUPS[2],
    _GROUPS[1],
)


def toolbar(commands: Commands, window_commands: Commands) -> QToolBar:
    bar = ShrinkingToolbar(_ICON_ONLY_GROUPS)
    for names in _GROUPS:
        bar.addActions([commands[name] for name in names])
        bar.addSeparator()
    bar.addActions([window_commands[name] for name in _WINDOW_COMMANDS])
    bar.addAction(commands["playtest"])
    return bar
