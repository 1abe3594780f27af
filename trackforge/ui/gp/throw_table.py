"""A GP table from a throw to the colours that it allows."""

from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QPushButton, QToolButton, QWidget

from trackforge.base.colours import LaneColour, colour_names
from trackforge.base.errors import InputError
from trackforge.base.gp.house_rules import CardRow, GpRules
from trackforge.base.house_rules import is_assumed
from trackforge.base.i18n import _
from trackforge.ui.house_rules.section import ASSUMED, HouseRulesSection, column_title
from trackforge.ui.widgets.basic import label, named, spin_box
from trackforge.ui.widgets.theme import set_icon


class _ThrowRow:
    def __init__(self, row: CardRow, highest: int) -> None:
        first = row.least == 1  # every throw needs a row, so this one stays
        self.least = spin_box(1 if first else 2, highest)
        self.least.setValue(row.least)
        self.least.setEnabled(not first)
        self.least.setAccessibleName(_("From a throw of"))
        self.most = column_title("")
        self.ticks = {colour: named(colour, QCheckBox()) for colour in LaneColour}
        for colour, tick in self.ticks.items():
            tick.setChecked(colour in row.colours)
            tick.setAccessibleName(colour_names((colour,)))
        self.remove = QToolButton(autoRaise=True)
        set_icon(self.remove, "delete")
        self.remove.setToolTip(_("Remove this row"))
        self.remove.setAccessibleName(self.remove.toolTip())
        self.remove.setEnabled(not first)
        self.widgets: list[QWidget] = [self.least, self.most, *self.ticks.values(), self.remove]

    def read(self) -> CardRow:
        colours = tuple(colour for colour, tick in self.ticks.items() if tick.isChecked())
        if not colours:
            message = _("Tick at least one colour in the row that begins at {throw}.")
            raise InputError(message.format(throw=self.least.value()))
        return CardRow(self.least.value(), colours)


class ThrowTableSection(HouseRulesSection):
    """A section that edits one table from throws to colours.

    Rows may be typed in any order. They stay where they are, and count by their throws.
    """

    def __init__(self, standard: GpRules, field: str, highest: int, title: str, hint: str) -> None:
        super().__init__(standard, title + (ASSUMED if is_assumed(standard, field) else ""), hint)
        self.setObjectName(field)
        self._field, self._highest = field, highest
        self.rows: list[_ThrowRow] = []
        self.grid.addWidget(label(_("From")), 0, 0)
        titles = [_("to"), *(colour_names((colour,)) for colour in LaneColour)]
        for column, text in enumerate(titles, 1):
            self.grid.addWidget(column_title(text), 0, column)
        self.add = QPushButton(_("Add a row"), autoDefault=False)
        self.add.clicked.connect(self._add_row)
        self.column.insertWidget(
            self.column.indexOf(self.problem), self.add, 0, Qt.AlignmentFlag.AlignLeft
        )
        self.edited.connect(self._show_ranges)

    def fill(self, rules: GpRules) -> None:
        for old in self.rows[:]:
            self._discard(old)
        for row in getattr(rules, self._field):
            self._append(row)
        self.edited.emit()

    def read(self) -> dict[str, Any]:
        rows = sorted((row.read() for row in self.rows), key=lambda row: row.least)
        for low, high in pairwise(rows):
            if low.least == high.least:
                message = _("Two rows begin at {throw}. Change or remove one of them.")
                raise InputError(message.format(throw=low.least))
        return {self._field: tuple(rows)}

    def _add_row(self) -> None:
        taken = {row.least.value() for row in self.rows}
        free = [throw for throw in range(1, self._highest + 1) if throw not in taken]
        least = next((throw for throw in free if throw > max(taken)), free[0])
        row = self._append(CardRow(least, tuple(LaneColour)))
        row.least.setFocus()
        row.least.selectAll()
        self.edited.emit()

    def _append(self, card_row: CardRow) -> _ThrowRow:
        row, line = _ThrowRow(card_row, self._highest), self.grid.rowCount()
        self.rows.append(row)
        for column, widget in enumerate(row.widgets):
            centred = Qt.AlignmentFlag.AlignCenter if column else Qt.AlignmentFlag(0)
            self.grid.addWidget(widget, line, column, centred)
            widget.show()  # at once, so that it can take the focus
            if widget is not row.most:  # Tab reaches it just before the button, not last of all
                self.setTabOrder(self.add, widget)
                self.setTabOrder(widget, self.add)
        row.least.valueChanged.connect(self.edited)
        for tick in row.ticks.values():
            tick.toggled.connect(self.edited)
        row.remove.clicked.connect(lambda: self._remove_row(row))
        return row

    def _remove_row(self, row: _ThrowRow) -> None:
        self._discard(row)
        self.edited.emit()

    def _discard(self, row: _ThrowRow) -> None:
        self.rows.remove(row)
        for widget in row.widgets:
            widget.hide()
            widget.deleteLater()

    def _show_ranges(self) -> None:
        starts = [row.least.value() for row in self.rows]
        for row, start in zip(self.rows, starts, strict=True):
            following = min((other for other in starts if other > start), default=self._highest + 1)
            row.most.setText(str(following - 1))
        self.add.setEnabled(len(self.rows) < self._highest)
