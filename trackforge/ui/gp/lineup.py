"""Who races in GP, for which stables and on what terms."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from trackforge.base.gp.house_rules import GpRules
from trackforge.base.terms import ASSUMED_STARTERS
from trackforge.course.gp.course import GpCourse
from trackforge.engine import GpRace, GpSetup, Race, start
from trackforge.engine.gp.late_entries import with_runs_kept
from trackforge.files.races import GridMethod, SavedRace
from trackforge.playtest.drivers import next_action, styled_driver
from trackforge.track.courses import course_of
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.ui.play.lineup import (
    Lineup,
    RaceDriver,
    drivers_of,
    new_driver,
    saved_race,
    unused_name,
)

_STABLES = "Blesk Šíp Střela Vichr Jestřáb Kometa Rys Sršeň Meteor Čmelák Orel Žihadlo"
_QUICK_STABLES = 3


@dataclass(frozen=True)
class GpLineup(Lineup):
    """The lineup of a GP race, with its number in the season and the last race's winner."""

    number: int = 1
    previous_winner: int | None = None

    @classmethod
    def of(cls, saved: SavedRace) -> Self:
        setup = saved.race.setup
        assert isinstance(setup, GpSetup)
        if not setup.training:
            grid = GridMethod.LISTED
        elif saved.grid is GridMethod.TRAINING_PLAYED or not saved.race.cars:
            grid = GridMethod.TRAINING_PLAYED
        else:
            grid = GridMethod.TRAINING_RUN
        drivers = drivers_of(saved)
        return cls(drivers, setup.terms, grid, saved.real_dice, setup.number, setup.previous_winner)

    @staticmethod
    def _quick_drivers(track: Track) -> list[RaceDriver]:
        rules = track.house_rules
        assert isinstance(rules, GpRules)
        drivers: list[RaceDriver] = []
        for _stable in range(_QUICK_STABLES):
            drivers += new_stable(drivers, rules)
        return drivers[: rules.grid_places]

    def setup(self, track: Track) -> GpSetup:
        course, rules = course_of(analyse(track).lap), track.house_rules
        assert isinstance(course, GpCourse)
        assert isinstance(rules, GpRules)
        terms = self.terms or track.route.terms
        training = self.grid in (GridMethod.TRAINING_RUN, GridMethod.TRAINING_PLAYED)
        return GpSetup(
            course, rules, self.entrants, terms, training, self.number, self.previous_winner
        )

    def start(self, track: Track, rng: Random) -> SavedRace:
        race = start(self.setup(track))
        styles = {driver.number: driver.style for driver in self.drivers}
        while self.grid is GridMethod.TRAINING_RUN and not race.cars:
            race.apply(next_action(race, styled_driver(styles[race.turn]), rng))
        return saved_race(track, race, self.drivers, self.real_dice, self.grid)

    def carry_on(self, race: Race, track: Track) -> Race | None:
        assert isinstance(race, GpRace)
        is_played = self.grid is GridMethod.TRAINING_PLAYED
        return with_runs_kept(race, self.setup(track)) if is_played else None

    def following(self, race: Race) -> Self:
        best = race.standings()[0]
        winner = best.car if best.place else None
        return replace(super().following(race), number=self.number + 1, previous_winner=winner)

    def moved(self, before: Track, after: Track) -> Self:
        """Follow the track's terms, because the editor shows them."""
        return replace(self, terms=None)


def new_stable(others: list[RaceDriver], rules: GpRules) -> list[RaceDriver]:
    name = unused_name(_STABLES, {other.team for other in others})
    stable = [replace(new_driver(others), team=name)]
    while len(stable) < min(ASSUMED_STARTERS, rules.stable_size):
        stable.append(new_driver(others + stable, stable[0]))
    return stable
