"""Formule's part of the setup dialog: its players, laps and grid."""

from dataclasses import replace

from trackforge.base.i18n import _
from trackforge.base.terms import MAX_TERM_VALUE, Terms
from trackforge.course.formule.course import GRID
from trackforge.files.races import GridMethod
from trackforge.track.model import Track
from trackforge.ui.formule.lineup import FormuleLineup
from trackforge.ui.play.driver_table import DriverTable
from trackforge.ui.play.lineup import Lineup, RaceDriver, new_driver
from trackforge.ui.play.setup_form import SetupForm


class FormuleSetupForm(SetupForm):
    """The setup form of a Formule race. Each row is a player, who runs one car or two."""

    dialog_size = 830, 365

    def __init__(self, track: Track, lineup: Lineup) -> None:
        table = DriverTable(_("Player"), hidden=("number", "team"))
        super().__init__(table, lineup, track.game, with_stables=False)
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
        return FormuleLineup(
            tuple(drivers),
            Terms(laps=self._laps.value()),
            self._grid.currentData(),
            real_dice=self._real_dice.isChecked(),
        )
