"""Each game's part of the setup dialog: its entry list and its terms."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _
from trackforge.base.limits import MAX_NAME_LENGTH
from trackforge.base.terms import MAX_TERM_VALUE, Terms
from trackforge.course.formule.course import GRID
from trackforge.engine.gp.actions import MAX_ENTRANTS
from trackforge.files.races import GridMethod
from trackforge.track.model import Track
from trackforge.ui.play.driver_table import DriverTable
from trackforge.ui.play.lineup import Lineup, RaceDriver, new_driver, new_stable
from trackforge.ui.widgets.basic import named, spin_box

T = TypeVar("T")


class SetupForm(QWidget):
    changed = Signal()

    def __init__(self, driver_table: DriverTable, lineup: Lineup) -> None:
        super().__init__()
        self.driver_table = driver_table
        driver_table.changed.connect(self.changed)
        self._buttons, self._terms = QHBoxLayout(), QFormLayout()
        self._terms.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self._real_dice = named("real-dice-box", QCheckBox(_("Real dice: we type our throws")))
        self._real_dice.setChecked(lineup.real_dice)
        left, right, row = QVBoxLayout(), QVBoxLayout(), QHBoxLayout(self)
        left.addWidget(driver_table)
        left.addLayout(self._buttons)
        right.addLayout(self._terms)
        right.addWidget(self._real_dice)
        right.addStretch()
        row.setContentsMargins(0, 0, 0, 0)
        row.addLayout(left, 1)
        row.addSpacing(10)
        row.addLayout(right)

    def lineup(self) -> Lineup:
        raise NotImplementedError

    def _button(
        self, name: str, text: str, run: Callable[[], None], when: Callable[[], bool]
    ) -> None:
        button = named(name, QPushButton(text, autoDefault=False))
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


class FormuleSetupForm(SetupForm):
    """A row is a player, who runs one car or two."""

    def __init__(self, track: Track, lineup: Lineup) -> None:
        super().__init__(DriverTable(_("Player"), hidden=("number", "team")), lineup)
        firsts: dict[str | int, RaceDriver] = {}
        for driver in lineup.drivers:
            firsts.setdefault(driver.team or driver.number, driver)
        laps = (lineup.terms or track.route.terms).laps
        self._laps = self._number("laps", _("&Laps"), laps, 1, MAX_TERM_VALUE)
        each = 2 if len(firsts) < len(lineup.drivers) else 1
        self._cars = self._choice(
            "cars-each", _("&Cars each"), {1: _("One"), 2: _("Two (up to 3 players)")}, each
        )
        grids = {GridMethod.LISTED: _("In the list's order"), GridMethod.DRAWN: _("Drawn by lot")}
        self._grid = self._choice("grid", _("&Grid"), grids, lineup.grid)
        driver_table = self.driver_table
        self._button(
            "add-player",
            _("&Add a player"),
            lambda: self._add(len(driver_table.drivers), new_driver(driver_table.drivers)),
            lambda: len(driver_table.drivers) < len(GRID),
        )
        self._list_buttons()
        driver_table.set_drivers(firsts.values())

    def lineup(self) -> Lineup:
        players, each = self.driver_table.drivers, self._cars.currentData()
        teams = [str(at) if each > 1 else "" for at in range(1, len(players) + 1)]
        cars = list(zip(players, teams, strict=True)) * each
        drivers = (replace(d, number=n, team=team) for n, (d, team) in enumerate(cars, 1))
        return Lineup(
            tuple(drivers),
            Terms(laps=self._laps.value()),
            self._grid.currentData(),
            real_dice=self._real_dice.isChecked(),
        )


class GpSetupForm(SetupForm):
    def __init__(self, track: Track, lineup: Lineup) -> None:
        super().__init__(DriverTable(_("Driver")), lineup)
        assert isinstance(track.house_rules, GpRules)
        self._rules = rules = track.house_rules
        self._tracks_terms = track.route.terms
        terms = lineup.terms or track.route.terms
        self._sponsor = named("sponsor", QLineEdit(terms.sponsor, maxLength=MAX_NAME_LENGTH))
        self._terms.addRow(_("S&ponsor"), self._sponsor)
        self._laps = self._number("laps", _("&Laps"), terms.laps, rules.least_laps, rules.most_laps)
        self._limit = self._number(
            "penalty-limit",
            _("Penalty l&imit"),
            terms.penalty_limit,
            rules.least_penalty_limit,
            MAX_TERM_VALUE,
        )
        self._rethrows = self._number(
            "rethrows", _("Re-&throws per stable"), terms.stable_rethrows, 0, MAX_TERM_VALUE
        )
        self._rethrows.setMinimum(terms.least_rethrows)
        self._laps.valueChanged.connect(self._follow_laps)
        self._season = self._number("gp-number", _("GP &number"), lineup.number, 1, 9999)
        winners = {d.number: "" for d in lineup.drivers}
        self._winner = self._choice(
            "previous-winner",
            _("Previous &winner"),
            {0: "", **winners},
            lineup.previous_winner or 0,
        )
        self._winner.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        grids = {
            GridMethod.LISTED: _("None: the list is the grid"),
            GridMethod.TRAINING_RUN: _("Run automatically"),
            GridMethod.TRAINING_PLAYED: _("Played"),
        }
        self._grid = self._choice("grid", _("Trainin&g"), grids, lineup.grid)
        self._entry_buttons()
        self.driver_table.changed.connect(self._list_winners)
        self.driver_table.set_drivers(lineup.drivers)

    def lineup(self) -> Lineup:
        least = self._rethrows.value() == self._rethrows.minimum()
        terms = Terms(
            self._sponsor.text().strip(),
            self._laps.value(),
            self._limit.value(),
            None if least else self._rethrows.value(),
        )
        return Lineup(
            tuple(self.driver_table.drivers),
            None if terms == self._tracks_terms else terms,
            self._grid.currentData(),
            self._season.value(),
            self._winner.currentData() or None,
            self._real_dice.isChecked(),
        )

    def _entry_buttons(self) -> None:
        driver_table, rules = self.driver_table, self._rules

        def room() -> bool:
            return len(driver_table.drivers) < MAX_ENTRANTS

        def add_stable() -> None:
            self._add(len(driver_table.drivers), *new_stable(driver_table.drivers, rules))
            self._train_if_crowded()

        def add_car() -> None:
            self._add(
                driver_table.chosen + 1,
                new_driver(driver_table.drivers, driver_table.drivers[driver_table.chosen]),
            )
            self._train_if_crowded()

        def fill() -> None:
            drivers = list(driver_table.drivers)
            while len(drivers) < rules.grid_places:
                drivers += new_stable(drivers, rules)
            driver_table.set_drivers(drivers[: rules.grid_places])

        self._button("add-stable", _("&Add a stable"), add_stable, room)
        self._button("add-car", _("Add a &car"), add_car, room)
        self._button(
            "fill", _("&Fill the grid"), fill, lambda: len(driver_table.drivers) < rules.grid_places
        )
        self._list_buttons()

    def _train_if_crowded(self) -> None:
        """Only training can settle which cars start."""
        crowded = len(self.driver_table.drivers) > self._rules.grid_places
        if crowded and self._grid.currentData() is GridMethod.LISTED:
            self._grid.setCurrentIndex(self._grid.findData(GridMethod.TRAINING_RUN))

    def _follow_laps(self, laps: int) -> None:
        extra = self._rethrows.value() - self._rethrows.minimum()
        self._rethrows.setMinimum(Terms(laps=laps).least_rethrows)
        self._rethrows.setValue(self._rethrows.minimum() + extra)

    def _list_winners(self) -> None:
        box, chosen = self._winner, self._winner.currentData()
        with QSignalBlocker(box):
            box.clear()
            box.addItem(_("Nobody"), 0)
            for driver in self.driver_table.drivers:
                box.addItem(f"{driver.number}  {driver.name}", driver.number)
            box.setCurrentIndex(max(box.findData(chosen), 0))
        self.changed.emit()
