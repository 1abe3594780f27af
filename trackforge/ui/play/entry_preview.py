"""The dialog that shows how a spreadsheet was understood, before it becomes the entry list."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QBrush, QColor, QPalette
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from trackforge.base.errors import InputError
from trackforge.base.i18n import N_, _
from trackforge.base.limits import MAX_NAME_LENGTH, excerpt
from trackforge.files.entries.guessing import driver_rows
from trackforge.files.entries.layout import ColumnRole, ListLayout
from trackforge.files.entries.lists import ListedDriver, ListedSheet, RowFault, describe_drivers
from trackforge.ui.widgets.basic import fit_screen, heading, label, named
from trackforge.ui.widgets.theme import BAD, tint

_ROLES = {
    ColumnRole.UNUSED: N_("Not used"),
    ColumnRole.NUMBER: N_("Number"),
    ColumnRole.NAME: N_("Driver"),
    ColumnRole.FIRST_NAME: N_("First name"),
    ColumnRole.SURNAME: N_("Surname"),
    ColumnRole.TEAM: N_("Stable"),
    ColumnRole.COLOUR: N_("Colour"),
}
_STABLE_ROLES = ColumnRole.NUMBER, ColumnRole.TEAM
_MAX_COLUMN_WIDTH = 170
_FAULTY = QColor(224, 48, 30, 70)
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class EntryPreviewDialog(QDialog):
    """A dialog with a sheet on the left and the drivers that it gives on the right.

    The sheet's table has a first row for the columns' meanings, and a first column for ticks.
    """

    manual_page = "club-night.md"

    def __init__(
        self, parent: QWidget, source: str, sheets: Sequence[ListedSheet], with_stables: bool
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Entry list: {source}").format(source=source))
        self.drivers: list[ListedDriver] = []
        self._roles = [role for role in _ROLES if with_stables or role not in _STABLE_ROLES]
        self._sheets = [self._with_known_roles(sheet) for sheet in sheets]
        self._sheet_box = named("list-sheet", QComboBox())
        self._sheet_box.addItems([sheet.cells.name for sheet in sheets])
        self._sheet_box.setAccessibleName(_("Sheet of the workbook"))
        self._sheet_box.setToolTip(_("Sheet of the workbook"))
        self._cells = named("list-cells", QTableWidget())
        self._cells.setTabKeyNavigation(False)
        self._cells.setWordWrap(False)
        self._cells.setAccessibleName(_("The table"))
        self._cells.horizontalHeader().hide()
        self._cells.horizontalHeader().setMinimumSectionSize(24)
        self._cells.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        self._cells.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self._result = named("list-drivers", QTreeWidget())
        self._result.setRootIsDecorated(False)
        self._result.setAccessibleName(_("Drivers"))
        self._result.setHeaderLabels([_("Number"), _("Driver"), _("Stable")])
        self._result.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self._result.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        for column in 0, 2:
            self._result.setColumnHidden(column, not with_stables)
        self._status = named("list-verdict", label(wrap=True))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        role = QDialogButtonBox.ButtonRole.AcceptRole
        self._use = named("use-list", buttons.addButton(_("&Use this list"), role))
        self._lay_out(buttons)
        self._sheet_box.setVisible(len(sheets) > 1)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._sheet_box.currentIndexChanged.connect(self._show_sheet)
        self._cells.itemChanged.connect(self._take_change)
        self._show_sheet()
        self._use.setDefault(True)
        (self._use if self.drivers else self._cells).setFocus()

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        advice = _(
            "Choose what each column means, and untick anyone who is not racing. "
            "Double-click a cell to change it; your file stays as it is."
        )
        top, foot, grid = QHBoxLayout(), QHBoxLayout(), QGridLayout(self)
        top.addWidget(self._sheet_box)
        top.addWidget(label(advice, wrap=True), 1)
        foot.addWidget(self._status, 1)
        foot.addWidget(buttons)
        grid.addLayout(top, 0, 0)
        grid.addWidget(heading(_("Who will be entered")), 0, 1)
        grid.addWidget(self._cells, 1, 0)
        grid.addWidget(self._result, 1, 1)
        grid.addLayout(foot, 2, 0, 1, 2)
        grid.setColumnStretch(0, 7)
        grid.setColumnStretch(1, 3)
        fit_screen(self, 1200, 660)

    @property
    def _sheet(self) -> ListedSheet:
        return self._sheets[self._sheet_box.currentIndex()]

    def _with_known_roles(self, sheet: ListedSheet) -> ListedSheet:
        roles = (role if role in self._roles else ColumnRole.UNUSED for role in sheet.layout.roles)
        return sheet._replace(layout=sheet.layout._replace(roles=tuple(roles)))

    def _show_sheet(self) -> None:
        table, (cells, layout) = self._cells, self._sheet
        with QSignalBlocker(table):
            table.clear()
            table.setRowCount(len(cells.rows) + 1)
            table.setColumnCount(cells.width + 1)
            table.setVerticalHeaderLabels(["", *map(str, range(1, len(cells.rows) + 1))])
            table.setColumnWidth(0, 24)
            table.setItem(0, 0, corner := QTableWidgetItem())
            corner.setFlags(Qt.ItemFlag.NoItemFlags)
            for column, role in enumerate(layout.roles):
                box = self._role_box(column, role)
                table.setCellWidget(0, column + 1, box)
                table.setRowHeight(0, box.sizeHint().height())
            for row, texts in enumerate(cells.rows, 1):
                tick = QTableWidgetItem()
                tick.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsUserCheckable)
                table.setItem(row, 0, tick)
                for column, text in enumerate(texts, 1):
                    table.setItem(row, column, QTableWidgetItem(excerpt(text, MAX_NAME_LENGTH)))
        for column in range(1, cells.width + 1):
            table.setColumnWidth(column, min(table.sizeHintForColumn(column), _MAX_COLUMN_WIDTH))
        self._read_as(layout)

    def _role_box(self, column: int, role: ColumnRole) -> QComboBox:
        box = named(f"role-{column + 1}", QComboBox())
        box.setAccessibleName(_("Meaning of column {number}").format(number=column + 1))
        box.addItems([_(_ROLES[each]) for each in self._roles])
        box.setCurrentIndex(self._roles.index(role))
        box.currentIndexChanged.connect(partial(self._set_role, column))
        return box

    def _set_role(self, column: int, choice: int) -> None:
        """Find the drivers' rows again, but keep the ticks that the user has changed."""
        cells, layout = self._sheet
        roles = (*layout.roles[:column], self._roles[choice], *layout.roles[column + 1 :])
        before, after = (driver_rows(cells, each, layout.top) for each in (layout.roles, roles))
        rows = (after | (layout.rows - before)) - (before - layout.rows)
        self._read_as(layout._replace(roles=roles, rows=rows))

    def _take_change(self, item: QTableWidgetItem) -> None:
        (cells, layout), row = self._sheet, item.row() - 1
        if item.column():
            cells = cells.with_cell(row, item.column() - 1, item.text())
            self._sheets[self._sheet_box.currentIndex()] = ListedSheet(cells, layout)
        else:
            layout = layout._replace(rows=layout.rows ^ {row})
        self._read_as(layout)

    def _read_as(self, layout: ListLayout) -> None:
        self._sheets[self._sheet_box.currentIndex()] = self._sheet._replace(layout=layout)
        try:
            sound, faults = self._sheet.sound_drivers()
            self._status.setText(faults[0].message if faults else describe_drivers(sound))
        except InputError as error:
            sound, faults = [], []
            self._status.setText(str(error))
        self.drivers = [] if faults else sound
        tint(self._status, None if self.drivers else BAD)
        self._use.setEnabled(bool(self.drivers))
        self._mark_cells(faults)
        self._result.clear()
        for car, _colour in sound:
            QTreeWidgetItem(self._result, [str(car.number), car.name, car.team])
        if faults and ColumnRole.NUMBER in layout.roles:  # so that typing mends the number
            self._cells.setCurrentCell(faults[0].row + 1, layout.roles.index(ColumnRole.NUMBER) + 1)

    def _mark_cells(self, faults: Sequence[RowFault]) -> None:
        """Grey the cells that are not used, and redden the rows at fault."""
        table, ink, (cells, layout) = self._cells, QPalette.ColorRole, self._sheet
        colours = self.palette().brush(ink.PlaceholderText), self.palette().brush(ink.Text)
        faulty = {row for fault in faults for row in (fault.row, fault.clashes_with)}
        with QSignalBlocker(table):
            for row, texts in enumerate(cells.rows):
                is_entered = row in layout.rows
                if any(texts) and (tick := table.item(row + 1, 0)):
                    tick.setCheckState(_TICKED if is_entered else _UNTICKED)
                for column, role in enumerate(layout.roles, 1):
                    if item := table.item(row + 1, column):
                        item.setForeground(colours[is_entered and role is not ColumnRole.UNUSED])
                        item.setBackground(_FAULTY if row in faulty else QBrush())
