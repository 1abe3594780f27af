"""What the window needs from each of its full-size views."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from trackforge.ui.focus import pass_focus


class Page(QWidget):
    title_changed = Signal()

    def menus(self) -> list[QMenu]:
        """They stand between File and Help while the page is shown."""
        return []

    def title(self) -> str:
        return ""

    def path(self) -> Path | None:
        """The file that it shows."""
        return None

    def is_modified(self) -> bool:
        return False

    def may_discard(self) -> bool:
        """Ask the user about unsaved work; False if they would rather stay."""
        return True

    def hasHeightForWidth(self) -> bool:
        """Or wrapped labels would hold the window at the height that they like best."""
        return False

    def focusNextPrevChild(self, onward: bool, /) -> bool:
        return pass_focus(self, 1 if onward else -1)
