"""Opening the manual, whose reader is loaded only then."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget


def show_manual(parent: QWidget, page: str) -> None:
    """Show a page in the parent's own window of the manual, which a modal parent leaves usable."""
    from trackforge.ui.manual.window import ManualWindow

    window = parent.findChild(ManualWindow, options=Qt.FindChildOption.FindDirectChildrenOnly)
    (window or ManualWindow(parent)).show_page(page)


def add_help_key(dialog: QWidget, page: str) -> None:
    """Let the system's help key open a page from a dialog, which keeps it from the Help menu."""
    shortcut = QShortcut(QKeySequence.StandardKey.HelpContents, dialog)
    shortcut.activated.connect(lambda: show_manual(dialog, page))
