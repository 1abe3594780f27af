"""Opening the manual, whose reader is loaded only then."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget


def show_manual(parent: QWidget, page: str) -> None:
    """Show a page in the parent's own window of the manual, which a modal parent leaves usable."""
    from trackforge.ui.manual.window import ManualWindow

    window = parent.findChild(ManualWindow, options=Qt.FindChildOption.FindDirectChildrenOnly)
    (window or ManualWindow(parent)).show_page(page)


def help_keys() -> list[str]:
    """F1, which the manual names, and the system's own keys for help. On macOS they differ."""
    own = QKeySequence.keyBindings(QKeySequence.StandardKey.HelpContents)
    return list(dict.fromkeys(["F1", *(keys.toString() for keys in own)]))


def add_help_key(dialog: QWidget, page: str) -> None:
    """Let the help keys open a page from a dialog, which keeps them from the Help menu."""
    shortcut = QShortcut(dialog)
    shortcut.setKeys([QKeySequence(keys) for keys in help_keys()])
    shortcut.activated.connect(lambda: show_manual(dialog, page))
