"""The editor's toolbar."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QToolBar, QToolButton

from trackforge.ui.commands import Commands

_GROUPS = (
    ("undo", "redo"),
    ("select-tool", "route-tool", "corner-tool", "mark-bends", "start-line-tool", "paint-tool"),
    ("rotate", "flip", "delete", "fit"),
)
_WINDOWS_OWN = "save", "print", "race"
_WORDLESS = (
    ("undo", "redo", "delete", "save"),
    (*_GROUPS[0], *_GROUPS[2], "save"),
    (*_GROUPS[0], *_GROUPS[1], *_GROUPS[2], "save"),
)
_ICON = Qt.ToolButtonStyle.ToolButtonIconOnly
_ICON_AND_TEXT = Qt.ToolButtonStyle.ToolButtonTextBesideIcon


class Toolbar(QToolBar):
    def __init__(self, commands: Commands, window_commands: Commands) -> None:
        super().__init__(iconSize=QSize(20, 20))
        for names in _GROUPS:
            self.addActions([commands[name] for name in names])
            self.addSeparator()
        self.addActions([window_commands[name] for name in _WINDOWS_OWN])
        self.addAction(commands["playtest"])

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow window the words go, a few at a time, before any button does."""
        for wordless in _WORDLESS:
            for action in self.actions():
                if isinstance(button := self.widgetForAction(action), QToolButton):
                    style = _ICON if action.objectName() in wordless else _ICON_AND_TEXT
                    button.setToolButtonStyle(style)
            if (
                sum(self.widgetForAction(a).sizeHint().width() + 3 for a in self.actions())
                < self.width()
            ):
                break
