"""What the window needs from each of its full-size views."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from trackforge.ui.saving.work import Work
from trackforge.ui.widgets.commands import ShortcutGroup
from trackforge.ui.widgets.focus import move_focus


class WindowPage(QWidget):
    """The base class of the views that fill the window, one at a time."""

    title_changed = Signal()

    def menus(self) -> list[QMenu]:
        """Return the menus that stand between File and Settings while the page is shown."""
        return []

    @property
    def work(self) -> Work | None:
        """The track or the race that it shows."""
        return None

    def shortcut_groups(self) -> list[ShortcutGroup]:
        """List the page's keys that no menu shows."""
        return []

    def manual_page(self) -> str:
        """Name the page of the manual that explains what is on screen."""
        return "index.md"

    def notify(self, text: str) -> None:
        """Show a passing message."""

    def hasHeightForWidth(self) -> bool:
        """Say no, or wrapped labels would hold the window at the height they like best."""
        return False

    def focusNextPrevChild(self, onward: bool, /) -> bool:
        return move_focus(self, 1 if onward else -1)
