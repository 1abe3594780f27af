"""The boxes that the house-rules dialog is made of."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QGroupBox, QLabel, QSpinBox, QVBoxLayout

from trackforge.base.errors import InputError
from trackforge.base.house_rules import HouseRules, is_assumed
from trackforge.base.i18n import _
from trackforge.ui.widgets.basic import label, named, spin_box
from trackforge.ui.widgets.theme import BAD, tint

ASSUMED = " *"
_MAX_NUMBER = 99


class HouseRulesSection(QGroupBox):
    """A box of a few rules that are checked together, with room to say what is wrong."""

    edited = Signal()

    def __init__(self, standard: HouseRules, title: str, hint: str = "") -> None:
        super().__init__(title)
        self.standard = standard
        self.grid = QGridLayout()
        self.problem = label(wrap=True)
        tint(self.problem, BAD)
        self.problem.hide()
        self.column = QVBoxLayout(self)
        if hint:
            self.column.addWidget(label(hint, wrap=True))
        self.column.addLayout(self.grid)
        self.column.addWidget(self.problem)
        self.column.addStretch()
        self.edited.connect(self.check)

    def fill(self, rules: Any) -> None:
        raise NotImplementedError

    def read(self) -> dict[str, Any]:
        """Return this section's fields of the rules, as they are typed."""
        raise NotImplementedError

    def check(self) -> bool:
        """Show what is wrong with the section, and return whether it is valid.

        No rule ties two sections together, so each is tried among the standard rules.
        """
        try:
            replace(self.standard, **self.read())
        except InputError as error:
            self.problem.setText(str(error))
        else:
            self.problem.clear()
        self.problem.setVisible(bool(self.problem.text()))
        return not self.problem.text()

    def number(self, field: str, meaning: str, index: int | None = None) -> QSpinBox:
        """Make the spin box for one number of the rules.

        Its range is wide on purpose: the rules explain a refusal, where a box only balks.
        """
        box = named(field if index is None else f"{field}[{index}]", spin_box(0, _MAX_NUMBER))
        box.setAccessibleName(meaning)
        box.setSuffix(ASSUMED)
        box.setMinimumWidth(box.sizeHint().width())  # starred or not, the boxes line up
        if is_assumed(self.standard, field, index):
            box.setToolTip(assumed_tip())
        else:
            box.setSuffix("")
        box.valueChanged.connect(self.edited)
        return box


class NumbersSection(HouseRulesSection):
    """A section of single numbers, each beside its caption."""

    def __init__(self, standard: HouseRules, title: str, captions: Mapping[str, str]) -> None:
        super().__init__(standard, title)
        self._boxes = {field: self.number(field, text) for field, text in captions.items()}
        for row, (field, text) in enumerate(captions.items()):
            self.grid.addWidget(label(text, wrap=True), row, 0)
            self.grid.addWidget(self._boxes[field], row, 1)
        self.grid.setColumnStretch(0, 1)

    def fill(self, rules: HouseRules) -> None:
        for field, box in self._boxes.items():
            box.setValue(getattr(rules, field))

    def read(self) -> dict[str, Any]:
        return {field: box.value() for field, box in self._boxes.items()}


class HouseRulesForm(NamedTuple):
    """What the dialog shows of one game's house rules."""

    title: str
    """The dialog's untranslated title."""
    sections: Callable[[Any], list[list[HouseRulesSection]]]
    """Makes the sections, row by row, from the game's standard rules."""


def column_title(text: str) -> QLabel:
    title = label(text)
    title.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return title


def assumed_tip() -> str:
    return _("Assumed: the rulebook’s text does not give this.")
