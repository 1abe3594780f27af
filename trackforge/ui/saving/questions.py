"""The questions that the guard of unsaved work asks, beyond the usual “Save the changes?”."""

from enum import Enum
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from trackforge.base.i18n import N_, _
from trackforge.ui.saving.work import Work
from trackforge.ui.widgets.messages import message_box


class ConflictChoice(Enum):
    """What to do when saving would replace a change that was made elsewhere."""

    SAVE_A_COPY = N_("Save a &copy…")
    RELOAD = N_("Re&load")
    REPLACE = N_("&Replace the file")


def confirm(parent: QWidget, work: Work, reason: str, button: str) -> bool:
    """Ask before ending a race that will not be lost, and say where it will be."""
    if work.path:
        whereabouts = _("The old race is saved as {file}.").format(file=work.path.name)
    else:
        whereabouts = _("You will find the old race under File → Open recent.")
    box = message_box(parent, f"{reason}\n\n{whereabouts}", QMessageBox.Icon.Question)
    return _choose(box, [button]) is not None


def ask_about_conflict(parent: QWidget, path: Path) -> ConflictChoice | None:
    """Ask what to do about a file that has changed, and return None if the user cancels."""
    text = _(
        "{file} has been changed outside this window.\n\n"
        "Save a copy to keep both versions. Reload gives up the changes made here, "
        "and Replace gives up those in the file."
    ).format(file=path.name)
    box = message_box(parent, text, QMessageBox.Icon.Warning)
    index = _choose(box, [_(choice.value) for choice in ConflictChoice])
    return None if index is None else list(ConflictChoice)[index]


def _choose(box: QMessageBox, answers: list[str]) -> int | None:
    """Return the index of the answer chosen, or None for Cancel. The first is the default."""
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)  # it is read after it closes
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[0])
    box.exec()
    box.deleteLater()
    return next((at for at, button in enumerate(buttons) if button is box.clickedButton()), None)
