"""The base of each game's part of the setup dialog."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.ui.play.driver_table import DriverTable
from trackforge.ui.play.entry_bar import EntryListBar
from trackforge.ui.play.lineup import Lineup, RaceDriver
from trackforge.ui.widgets.basic import named, spin_box
from trackforge.ui.widgets.forms import finish_typing

T = TypeVar("T")


class SetupForm(QWidget):
    """A form with the table of drivers on the left and a game's terms on the right."""

    changed = Signal()
    dialog_size: ClassVar[tuple[int, int]]
    """The width and height in pixels of a dialog that holds the form."""

    def __init__(
        self, driver_table: DriverTable, lineup: Lineup, game: Game, *, with_stables: bool
    ) -> None:
        super().__init__()
        self.driver_table = driver_table
        driver_table.changed.connect(self.changed)
        self.entry_bar = EntryListBar(driver_table, game, with_stables)
        self._buttons, self._terms = QHBoxLayout(), QFormLayout()
        self._terms.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self._real_dice = named("real-dice-box", QCheckBox(_("Real dice: we type our throws")))
        self._real_dice.setChecked(lineup.real_dice)
        left, right, row = QVBoxLayout(), QVBoxLayout(), QHBoxLayout(self)
        left.addWidget(self.entry_bar)
        left.addWidget(driver_table)
        left.addLayout(self._buttons)
        right.addLayout(self._terms)
        right.addWidget(self._real_dice)
        right.addStretch()
        row.setContentsMargins(0, 0, 0, 0)
        row.addLayout(left, 1)
        row.addSpacing(10)
        row.addLayout(right)

    @property
    def row_order(self) -> list[int]:
        """The rows' order, which a lineup may hide by numbering the cars afresh."""
        return [driver.number for driver in self.driver_table.drivers]

    def lineup(self) -> Lineup:
        raise NotImplementedError

    def _button(
        self, name: str, text: str, run: Callable[[], None], when: Callable[[], bool]
    ) -> None:
        button = named(name, QPushButton(text, autoDefault=False))
        button.pressed.connect(lambda: finish_typing(self))
        button.clicked.connect(lambda: run())
        self.changed.connect(lambda: button.setEnabled(when()))
        self._buttons.addWidget(button)

    def _number(self, name: str, text: str, value: int, least: int, most: int) -> QSpinBox:
        box = named(name, spin_box(least, most))
        box.setValue(value)
        box.valueChanged.connect(self.changed)
        self._terms.addRow(text, box)
        return box

    def _choice(self, name: str, text: str, options: dict[T, str], value: T) -> QComboBox:
        box = named(name, QComboBox())
        for data, words in options.items():
            box.addItem(words, data)
        box.setCurrentIndex(max(box.findData(value), 0))
        box.currentIndexChanged.connect(self.changed)
        self._terms.addRow(text, box)
        return box

    def _add(self, row: int, *drivers: RaceDriver) -> None:
        listed = self.driver_table.drivers
        self.driver_table.set_drivers([*listed[:row], *drivers, *listed[row:]], row)
        self.driver_table.ask_for_names(range(row, row + len(drivers)))

    def _list_buttons(self) -> None:
        driver_table = self.driver_table

        def remove() -> None:
            driver_table.set_drivers(
                d for at, d in enumerate(driver_table.drivers) if at != driver_table.chosen
            )

        def move_up() -> None:
            drivers, row = list(driver_table.drivers), max(driver_table.chosen - 1, 0)
            drivers.insert(row, drivers.pop(driver_table.chosen))
            driver_table.set_drivers(drivers, row)

        self._button("remove", _("&Remove"), remove, lambda: len(driver_table.drivers) > 1)
        self._button("move-up", _("Move &up"), move_up, lambda: len(driver_table.drivers) > 1)
        self._button(
            "all-human",
            _("All &human"),
            lambda: driver_table.set_drivers(
                replace(d, computer=False) for d in driver_table.drivers
            ),
            lambda: any(driver.computer for driver in driver_table.drivers),
        )
        self._buttons.addStretch()
