"""GP's part of the setup dialog: its entry list, its terms and its training."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
)

from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _
from trackforge.base.limits import MAX_NAME_LENGTH
from trackforge.base.terms import MAX_TERM_VALUE, Terms
from trackforge.engine.gp.actions import MAX_ENTRANTS
from trackforge.files.races import GridMethod
from trackforge.track.model import Track
from trackforge.ui.gp.lineup import GpLineup, new_stable
from trackforge.ui.play.driver_table import DriverTable
from trackforge.ui.play.lineup import Lineup, RaceDriver, new_driver
from trackforge.ui.play.setup_form import SetupForm
from trackforge.ui.widgets.basic import named


class GpSetupForm(SetupForm):
    """The setup form of a GP race. Each row is a car of some stable."""

    dialog_size = 1280, 640

    def __init__(self, track: Track, lineup: GpLineup) -> None:
        super().__init__(DriverTable(_("Driver")), lineup, track.game, with_stables=True)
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
        self._candidates = lineup.drivers
        numbers = [None, *(driver.number for driver in lineup.drivers)]
        self._winner = self._choice(
            "previous-winner",
            _("Previous &winner"),
            dict.fromkeys(range(len(numbers)), ""),
            numbers.index(lineup.previous_winner),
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
        self.entry_bar.taken.connect(self._train_at_the_table)
        self.driver_table.set_drivers(lineup.drivers)

    def lineup(self) -> Lineup:
        least = self._rethrows.value() == self._rethrows.minimum()
        terms = Terms(
            self._sponsor.text().strip(),
            self._laps.value(),
            self._limit.value(),
            None if least else self._rethrows.value(),
        )
        return GpLineup(
            tuple(self.driver_table.drivers),
            None if terms == self._tracks_terms else terms,
            self._grid.currentData(),
            self._real_dice.isChecked(),
            self._season.value(),
            self._winner.currentData() or None,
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
                drivers += [replace(d, computer=True) for d in new_stable(drivers, rules)]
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

    def _train_at_the_table(self) -> None:
        """A club's entry list is no grid, and its drivers throw for themselves."""
        if self._grid.currentData() is GridMethod.LISTED:
            self._grid.setCurrentIndex(self._grid.findData(GridMethod.TRAINING_PLAYED))

    def _follow_laps(self, laps: int) -> None:
        extra = self._rethrows.value() - self._rethrows.minimum()
        self._rethrows.setMinimum(Terms(laps=laps).least_rethrows)
        self._rethrows.setValue(self._rethrows.minimum() + extra)

    def _list_winners(self) -> None:
        box, drivers = self._winner, tuple(self.driver_table.drivers)
        was = [None, *self._candidates][box.currentIndex()]
        winner = _same_driver(was, self._candidates, drivers) if was else None
        self._candidates = drivers
        with QSignalBlocker(box):
            box.clear()
            box.addItem(_("Nobody"), 0)
            for driver in drivers:
                box.addItem(f"{driver.number}  {driver.name}", driver.number)
            box.setCurrentIndex(drivers.index(winner) + 1 if winner else 0)
        self.changed.emit()


def _same_driver(
    driver: RaceDriver, before: Sequence[RaceDriver], after: Sequence[RaceDriver]
) -> RaceDriver | None:
    """Follow a driver through an edit of their row, or by name into another list (G22)."""
    changed = [new for old, new in zip(before, after, strict=False) if old != new]
    if len(before) == len(after) and len(changed) <= 1:
        return after[before.index(driver)]
    words = sorted(driver.name.casefold().split())
    namesakes = [other for other in after if sorted(other.name.casefold().split()) == words]
    unchanged = (other for other in namesakes if other.number == driver.number)
    return next(unchanged, namesakes[0] if words and len(namesakes) == 1 else None)
