"""Opening the manual, whose reader is loaded only then."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QDialog, QWidget

if TYPE_CHECKING:
    from trackforge.ui.manual.window import ManualWindow

_HELP_KEY = "help-key"


def help_keys() -> list[str]:
    """F1, which the manual names, and the system's own keys for help. On macOS they differ."""
    own = QKeySequence.keyBindings(QKeySequence.StandardKey.HelpContents)
    return list(dict.fromkeys(["F1", *(keys.toString() for keys in own)]))


class ManualOpener(QObject):
    """The keeper of a window's one manual, which gives the help keys to each of its dialogs.

    A dialog names its page in `manual_page`. One that does not takes the page of what opened it.
    """

    def __init__(self, window: QWidget, usual_page: Callable[[], str]) -> None:
        super().__init__(window)
        self._window, self._usual_page = window, usual_page
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._add_help_key)

    def show_page(self, page: str) -> None:
        self._manual.show_page(page)

    def show_help(self) -> None:
        """Show the page for what the user is doing."""
        pages = (
            getattr(each, "manual_page", "") for each in _outwards(QApplication.activeWindow())
        )
        self.show_page(next(filter(None, pages), "") or self._usual_page())

    @cached_property
    def _manual(self) -> "ManualWindow":
        from trackforge.ui.manual.window import ManualWindow

        return ManualWindow(self._window)

    def _add_help_key(self, _old: QWidget | None, focused: QWidget | None) -> None:
        dialog, direct = focused and focused.window(), Qt.FindChildOption.FindDirectChildrenOnly
        if isinstance(dialog, QDialog) and not dialog.findChild(QShortcut, _HELP_KEY, direct):
            shortcut = QShortcut(dialog)
            shortcut.setObjectName(_HELP_KEY)
            shortcut.setKeys([QKeySequence(keys) for keys in help_keys()])
            shortcut.activated.connect(self.show_help)


def _outwards(window: QWidget | None) -> Iterator[QWidget]:
    """Yield a window, the one that opened it, and so on."""
    while window:
        yield window
        parent = window.parentWidget()
        window = parent.window() if parent else None
