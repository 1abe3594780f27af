"""A GP that begins in mid-lap, to show one rule at work."""

from dataclasses import replace

from trackforge.base.gp.house_rules import MAX_GRID_PLACES, GpRules
from trackforge.base.terms import MAX_TERM_VALUE, Terms
from trackforge.course.gp.course import GpCourse
from trackforge.course.gp.spots import Spot
from trackforge.engine.gp.actions import GpSetup
from trackforge.engine.gp.race import GpRace
from trackforge.engine.race import Entrant


class StagedGpRace(GpRace):
    """A race whose cars are set down anywhere, with the first to play. It cannot be replayed.

    Each car is given as a spot and a lane, from 1. They arrive in that order, however small the
    grid is, and penalty points retire nobody.
    """

    def __init__(self, course: GpCourse, rules: GpRules, *staged: tuple[Spot, int]) -> None:
        entrants = tuple(map(Entrant, range(1, len(staged) + 1)))
        terms = Terms(laps=rules.least_laps, penalty_limit=MAX_TERM_VALUE)
        rules = replace(rules, grid_places=MAX_GRID_PLACES)
        super().__init__(GpSetup(course, rules, entrants, terms))
        for car, (spot, lane) in zip(self.cars.values(), staged, strict=True):
            self.traffic.put(car, self.spots.every[spot.index], lane - 1)
            car.started, car.crossings = True, 1
        self._to_play = [self.cars[1]]
        self._next_turn()
