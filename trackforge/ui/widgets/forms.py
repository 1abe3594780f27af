"""Helpers that keep what is typed into a form from being lost."""

from PySide6.QtWidgets import QAbstractSpinBox, QDialog, QLineEdit, QMessageBox, QWidget

from trackforge.base.i18n import _
from trackforge.ui.widgets.messages import message_box


def finish_typing(widget: QWidget) -> None:
    """Let the value being typed in this widget's window take effect, as leaving its field would."""
    field = widget.window().focusWidget()
    if isinstance(field, QAbstractSpinBox):
        field.interpretText()
    elif isinstance(field, QLineEdit) and field.isModified():
        field.editingFinished.emit()


class FormDialog(QDialog):
    """A dialog that asks before Esc, Cancel or its close button drops what was entered."""

    @property
    def is_edited(self) -> bool:
        raise NotImplementedError

    def reject(self) -> None:
        finish_typing(self)
        if not self.is_edited or self._may_discard():
            super().reject()

    def _may_discard(self) -> bool:
        question = _("Discard what you have changed in “{title}”?")
        box = message_box(
            self, question.format(title=self.windowTitle()), QMessageBox.Icon.Question
        )
        discard = QMessageBox.StandardButton.Discard
        box.addButton(discard)
        keep = box.addButton(_("&Keep editing"), QMessageBox.ButtonRole.RejectRole)
        box.setDefaultButton(keep)
        return box.exec() == discard
