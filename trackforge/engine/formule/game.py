"""Formule's part of the engine."""

from typing import Any

from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.house_rules import HouseRules
from trackforge.base.terms import Terms
from trackforge.course.course import Course
from trackforge.course.formule.course import FormuleCourse
from trackforge.engine.formule.actions import FormuleMove, FormuleSetup
from trackforge.engine.formule.race import FormuleRace
from trackforge.engine.formule.words import describe_move
from trackforge.engine.game import CarNamer, GameEngine
from trackforge.engine.race import CarMove, Entrant, LogEntry, Race, Setup


class FormuleEngine(GameEngine):
    """The `GameEngine` of Formule, which takes only the laps from a race's terms."""

    def start(self, setup: Setup) -> Race:
        assert isinstance(setup, FormuleSetup)
        return FormuleRace(setup)

    def quick_setup(self, course: Course, rules: HouseRules, cars: int, terms: Terms) -> Setup:
        return self.entered_setup(course, rules, tuple(map(Entrant, range(1, cars + 1))), terms)

    def entered_setup(
        self, course: Course, rules: HouseRules, entrants: tuple[Entrant, ...], terms: Terms
    ) -> Setup:
        assert isinstance(course, FormuleCourse)
        assert isinstance(rules, FormuleRules)
        return FormuleSetup(course, rules, entrants, terms.laps)

    def move_json(self, move: CarMove) -> dict[str, Any]:
        assert isinstance(move, FormuleMove)
        return {
            "speed_before": move.speed_before,
            "speed": move.speed,
            "tyres_before": move.tyres_before,
            "tyres": move.tyres,
            "path": [list(cell) for cell in move.path],
            "limits": list(move.limits),
        }

    def describe(self, entry: LogEntry, setup: Setup, name: CarNamer) -> str:
        assert isinstance(entry, FormuleMove)
        assert isinstance(setup, FormuleSetup)
        return describe_move(entry, name(entry.car), setup.rules)
