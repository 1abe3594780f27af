"""A Formule race that begins in mid-lap, to show one rule at work."""

from typing import NamedTuple

from trackforge.base.formule.house_rules import FormuleRules
from trackforge.course.formule.cells import Cell
from trackforge.course.formule.course import FormuleCourse
from trackforge.engine.formule.actions import CourseArea, FormuleSetup
from trackforge.engine.formule.race import FormuleRace
from trackforge.engine.race import Entrant


class StagedCar(NamedTuple):
    """The state in which a car begins a staged race."""

    cell: Cell
    speed: int = 0
    tyres: int = 0
    area: CourseArea = CourseArea.ROAD


class StagedFormuleRace(FormuleRace):
    """A race whose cars are set down anywhere, with the first to play. It cannot be replayed."""

    def __init__(self, course: FormuleCourse, rules: FormuleRules, *staged: StagedCar) -> None:
        entrants = tuple(map(Entrant, range(1, len(staged) + 1)))
        super().__init__(FormuleSetup(course, rules, entrants))
        for car, state in zip(self.cars.values(), staged, strict=True):
            self.traffic.put(car, state.area, self.cells.index[state.cell])
            car.speed, car.tyres, car.crossings = state.speed, state.tyres, 1
        self._to_play = [self.cars[1]]
        self._next_turn()
