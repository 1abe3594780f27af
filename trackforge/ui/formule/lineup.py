"""Who races in Formule, over how many laps and in what order."""

from dataclasses import replace
from random import Random
from typing import Self

from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.terms import Terms
from trackforge.course.formule.course import FormuleCourse
from trackforge.engine import FormuleSetup, start
from trackforge.files.races import GridMethod, SavedRace
from trackforge.track.courses import course_of
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.ui.play.lineup import Lineup, RaceDriver, drivers_of, new_driver, saved_race

_QUICK_RIVALS = 3


class FormuleLineup(Lineup):
    """The lineup of a Formule race, which takes only the laps from its terms."""

    @classmethod
    def of(cls, saved: SavedRace) -> Self:
        drivers = drivers_of(saved)
        listed = tuple(sorted(drivers, key=lambda driver: driver.number))  # as before any draw
        drawn = saved.grid is GridMethod.DRAWN or drivers != listed
        grid = GridMethod.DRAWN if drawn else GridMethod.LISTED
        return cls(listed, Terms(laps=saved.race.setup.laps), grid, saved.real_dice)

    @staticmethod
    def _quick_drivers(track: Track) -> list[RaceDriver]:
        drivers: list[RaceDriver] = []
        for _player in range(1 + _QUICK_RIVALS):
            drivers.append(new_driver(drivers))
        return drivers

    def setup(self, track: Track) -> FormuleSetup:
        course, rules = course_of(analyse(track).lap), track.house_rules
        assert isinstance(course, FormuleCourse)
        assert isinstance(rules, FormuleRules)
        terms = self.terms or track.route.terms
        return FormuleSetup(course, rules, self.entrants, max(terms.laps, 1))

    def start(self, track: Track, rng: Random) -> SavedRace:
        drivers = self.drivers
        if self.grid is GridMethod.DRAWN:
            drivers = tuple(rng.sample(drivers, len(drivers)))
        race = start(replace(self, drivers=drivers).setup(track))
        return saved_race(track, race, drivers, self.real_dice, self.grid)

    def moved(self, before: Track, after: Track) -> Self:
        """Keep the race's own laps, unless the edit changed the track's."""
        return self if after.route.terms == before.route.terms else replace(self, terms=None)
