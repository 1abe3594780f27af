"""What the window needs from each of its full-size views."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget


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
