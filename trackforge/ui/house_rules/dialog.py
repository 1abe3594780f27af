"""The house-rules dialog, which shows the sections that a game hands it."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import (
    QDialogButtonBox,
    QFrame,
    QGridLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from trackforge.base.house_rules import HouseRules
from trackforge.base.i18n import _
from trackforge.ui.house_rules.section import HouseRulesForm
from trackforge.ui.widgets.basic import fit_screen, label
from trackforge.ui.widgets.forms import FormDialog, finish_typing


class HouseRulesDialog(FormDialog):
    """A dialog that edits a track's house rules."""

    manual_page = "racing.md"

    def __init__(self, parent: QWidget | None, rules: HouseRules, form: HouseRulesForm) -> None:
        super().__init__(parent)
        self.rules = rules
        """As given, until the dialog is accepted."""
        self.setWindowTitle(_(form.title))
        self._standard = rules.standard()
        rows = form.sections(self._standard)
        self.sections = [section for row in rows for section in row]
        sheet = QWidget()
        grid = QGridLayout(sheet)
        grid.setContentsMargins(0, 0, 0, 0)
        for line, row in enumerate(rows):
            for column, section in enumerate(row):
                grid.addWidget(section, line, column)
                grid.setColumnStretch(column, 1)
        grid.setRowStretch(len(rows), 1)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setWidget(sheet)
        column_of_all = QVBoxLayout(self)
        hint = _(
            "These rules are saved with the track. A star (*) marks what trackforge had to assume, "
            "because the rulebook’s text does not give it. If your own cards differ, type them in."
        )
        column_of_all.addWidget(label(hint, wrap=True))
        column_of_all.addWidget(self._scroll)
        column_of_all.addWidget(self._buttons())
        self._fill(rules)
        self._as_given = self._typed()
        fit_screen(self, 940, 560)

    def _buttons(self) -> QDialogButtonBox:
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.restore = QPushButton(_("Restore the standard rules"), autoDefault=False)
        self.restore.clicked.connect(lambda: self._fill(self._standard))
        buttons.addButton(self.restore, QDialogButtonBox.ButtonRole.ResetRole)
        return buttons

    def _fill(self, rules: HouseRules) -> None:
        for section in self.sections:
            section.fill(rules)

    def _typed(self) -> dict[str, Any]:
        return {field: value for part in self.sections for field, value in part.read().items()}

    @property
    def is_edited(self) -> bool:
        return self._typed() != self._as_given

    def accept(self) -> None:
        finish_typing(self)
        if faulty := [section for section in self.sections if not section.check()]:
            self._scroll.ensureWidgetVisible(faulty[0].problem)
            return
        self.rules = replace(self._standard, **self._typed())
        super().accept()


def ask_for_house_rules(
    parent: QWidget, rules: HouseRules, form: HouseRulesForm
) -> HouseRules | None:
    """Return the edited rules, or None if the dialog is cancelled."""
    dialog = HouseRulesDialog(parent, rules, form)
    accepted = dialog.exec()
    dialog.deleteLater()
    return dialog.rules if accepted else None
