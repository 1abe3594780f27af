"""Message boxes that show their text as it is, never as markup."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QMessageBox,
    QWidget,
)


def message_box(parent: QWidget | None, text: str, kind: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(kind, "trackforge", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def save_or_discard(parent: QWidget, question: str, save: Callable[[], bool]) -> bool:
    """Ask whether to save, and return True if the work was saved or the user let it go."""
    box = message_box(parent, question, QMessageBox.Icon.Question)
    button = QMessageBox.StandardButton
    box.setStandardButtons(button.Save | button.Discard | button.Cancel)
    box.setDefaultButton(button.Save)
    answer = box.exec()
    return answer == button.Discard or (answer == button.Save and save())


def warn(parent: QWidget | None, text: str) -> None:
    message_box(parent, text, QMessageBox.Icon.Warning).exec()
