"""The list of drivers in the setup dialog."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPixmap
from PySide6.QtWidgets import QApplication, QComboBox, QHeaderView, QLineEdit, QTableWidget, QWidget

from trackforge.base.i18n import N_, _
from trackforge.base.limits import MAX_NAME_LENGTH
from trackforge.base.style import Style
from trackforge.drawing.cars import CAR_COLOURS
from trackforge.ui.play.car_colours import colour_name
from trackforge.ui.play.lineup import RaceDriver
from trackforge.ui.widgets.basic import put_in_cell, spin_box

_COMPUTERS = {
    Style.CAREFUL: N_("Careful computer"),
    Style.BALANCED: N_("Balanced computer"),
    Style.BOLD: N_("Bold computer"),
}
_WIDTHS = {"number": 60, "colour": 115, "computer": 155}
_PASTE = QKeySequence.StandardKey.Paste
_ENTER_KEYS = Qt.Key.Key_Return, Qt.Key.Key_Enter
_FIELDS = "number", "name", "team", "colour", "computer"


class DriverTable(QTableWidget):
    """A table that edits each driver's number, name, stable, colour and who drives."""

    changed = Signal()
    rows_pasted = Signal()
    """The user has pasted more than one cell's worth of text."""

    def __init__(self, name_heading: str, hidden: Iterable[str] = ()) -> None:
        super().__init__(0, len(_FIELDS))
        self.drivers: list[RaceDriver] = []
        self._unnamed: list[QWidget] = []
        """The fields of newly added people, through which Enter leads."""
        self.setHorizontalHeaderLabels(
            [_("Number"), name_heading, _("Stable"), _("Colour"), _("Driven by")]
        )
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # its cells take the focus
        self.setAccessibleName(_("Drivers"))
        self.setShowGrid(False)
        self.verticalHeader().setDefaultSectionSize(28)
        for column, field in enumerate(_FIELDS):
            self.setColumnHidden(column, field in hidden)
            if field in _WIDTHS:
                self.setColumnWidth(column, _WIDTHS[field])
            else:
                self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)

    @property
    def chosen(self) -> int:
        """The row last worked in, or else the last."""
        return self.currentRow() if self.currentRow() >= 0 else len(self.drivers) - 1

    def set_drivers(self, drivers: Iterable[RaceDriver], chosen: int = -1) -> None:
        drivers = list(drivers)
        self._unnamed = []
        self.setRowCount(0)
        self.drivers = drivers
        self.setRowCount(len(self.drivers))
        for row, driver in enumerate(self.drivers):
            for column, (field, widget) in enumerate(self._editors(row, driver).items()):
                widget.setObjectName(f"{field}-{row + 1}")
                widget.installEventFilter(self)
                put_in_cell(self, row, column, widget)
        if chosen >= 0:
            self.updateGeometries()
            self.setCurrentCell(chosen, 1)
            self.scrollTo(self.currentIndex(), QTableWidget.ScrollHint.PositionAtCenter)
        self.changed.emit()

    def ask_for_names(self, rows: range) -> None:
        """Select the made-up name of the first new row, or of its new stable, to be typed over."""
        first = self.drivers[rows[0]]
        fields = [self.cellWidget(row, _FIELDS.index("name")) for row in rows]
        if first.team and sum(driver.team == first.team for driver in self.drivers) == len(rows):
            fields.insert(0, self.cellWidget(rows[0], _FIELDS.index("team")))
        self._unnamed = [] if first.computer else fields
        _type_over(fields[0])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            text = QApplication.clipboard().text() if event.matches(_PASTE) else ""
            if "\n" in text.strip() or "\t" in text.strip():
                self.rows_pasted.emit()
                return True
            if event.key() in _ENTER_KEYS and watched in self._unnamed:
                self._confirm_name(watched)
                return True
        return super().eventFilter(watched, event)

    def _confirm_name(self, field: QObject) -> None:
        """Go on to the next new name. This Enter must not reach the dialog and start the race."""
        assert isinstance(field, QLineEdit)
        field.deselect()
        del self._unnamed[: self._unnamed.index(field) + 1]
        if self._unnamed:
            _type_over(self._unnamed[0])

    def _editors(self, row: int, driver: RaceDriver) -> dict[str, QWidget]:
        number = spin_box(1, 999)
        number.setValue(driver.number)
        number.valueChanged.connect(partial(self._set, row, "number"))
        name, team = (
            QLineEdit(text, maxLength=MAX_NAME_LENGTH) for text in (driver.name, driver.team)
        )
        for field in name, team:
            field.setCursorPosition(0)
        name.textChanged.connect(lambda text: self._set(row, "name", text.strip()))
        team.editingFinished.connect(lambda: self._set_team(row, team))
        team.setToolTip(_("A new name renames the stable. Another stable's name moves the car."))
        colour = _colour_box(driver.colour)
        colour.currentIndexChanged.connect(lambda: self._set(row, "colour", colour.currentData()))
        who = QComboBox()
        who.addItems([_("Human"), *map(_, _COMPUTERS.values())])
        who.setCurrentIndex(list(_COMPUTERS).index(driver.style) + 1 if driver.computer else 0)
        who.currentIndexChanged.connect(partial(self._assign_drivers, row))
        return dict(zip(_FIELDS, (number, name, team, colour, who), strict=True))

    def _set_team(self, row: int, field: QLineEdit) -> None:
        """Rename a stable in all its rows, unless the name takes this one car out of it."""
        if field is not self.cellWidget(row, _FIELDS.index("team")):
            return  # it lost the focus because the rows were replaced
        old, new = self.drivers[row].team, field.text().strip()
        if new == old:
            return
        others = (d for d in self.drivers if d.team and d.team != old)
        mate = next((d for d in others if d.team.casefold() == new.casefold()), None)
        is_renamed = old and new and not mate
        rows = [at for at, d in enumerate(self.drivers) if d.team == old] if is_renamed else [row]
        for at in rows:
            self.drivers[at] = replace(self.drivers[at], team=mate.team if mate else new)
            self.cellWidget(at, _FIELDS.index("team")).setProperty("text", self.drivers[at].team)
        colours = self.cellWidget(row, _FIELDS.index("colour"))
        if mate and mate.colour in CAR_COLOURS:
            colours.setProperty("currentIndex", CAR_COLOURS.index(mate.colour))
        self.changed.emit()

    def _assign_drivers(self, row: int, index: int) -> None:
        style = list(_COMPUTERS)[index - 1] if index else Style.BALANCED
        self.drivers[row] = replace(self.drivers[row], computer=bool(index), style=style)
        self.changed.emit()

    def _set(self, row: int, field: str, value: object) -> None:
        self.drivers[row] = replace(self.drivers[row], **{field: value})  # type: ignore[arg-type]
        self.changed.emit()


def _type_over(field: QWidget) -> None:
    assert isinstance(field, QLineEdit)
    field.setFocus()
    field.selectAll()


def _colour_box(chosen: str) -> QComboBox:
    box = QComboBox(iconSize=QSize(22, 14), maxVisibleItems=len(CAR_COLOURS) + 1)
    for colour in dict.fromkeys([*CAR_COLOURS, chosen]):
        swatch = QPixmap(box.iconSize())
        swatch.fill(QColor(colour))
        box.addItem(swatch, colour_name(colour), colour)
    box.setCurrentIndex(box.findData(chosen))
    return box
