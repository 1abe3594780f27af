"""GP's part of the engine."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from trackforge.base.gp.house_rules import GpRules
from trackforge.base.house_rules import HouseRules
from trackforge.base.i18n import _
from trackforge.base.terms import ASSUMED_STARTERS, Terms
from trackforge.course.course import Course
from trackforge.course.gp.course import GpCourse
from trackforge.course.gp.spots import Spot
from trackforge.engine.game import CarNamer, GameEngine
from trackforge.engine.gp import again, words
from trackforge.engine.gp.actions import GpSetup
from trackforge.engine.gp.race import GpRace
from trackforge.engine.gp.records import GpEntry, GpMove, GpOutcome, GpPosition, JuryRuling
from trackforge.engine.gp.traffic import Landing
from trackforge.engine.race import Action, CarMove, Entrant, LogEntry, Race, RecordedTurn, Setup


class GpEngine(GameEngine):
    """The `GameEngine` of GP, whose quick setups have no training and stables of three."""

    def start(self, setup: Setup) -> Race:
        assert isinstance(setup, GpSetup)
        return GpRace(setup)

    def quick_setup(self, course: Course, rules: HouseRules, cars: int, terms: Terms) -> Setup:
        assert isinstance(rules, GpRules)
        size = min(ASSUMED_STARTERS, rules.stable_size)
        entrants = (Entrant(index + 1, team=str(index // size + 1)) for index in range(cars))
        return self.entered_setup(course, rules, tuple(entrants), terms)

    def entered_setup(
        self, course: Course, rules: HouseRules, entrants: tuple[Entrant, ...], terms: Terms
    ) -> Setup:
        assert isinstance(course, GpCourse)
        assert isinstance(rules, GpRules)
        return GpSetup(course, rules, entrants, terms, training=len(entrants) > rules.grid_places)

    def move_json(self, move: CarMove) -> dict[str, Any]:
        assert isinstance(move, GpMove)
        return {
            "distance": move.distance,
            "from": _position_json(move.start),
            "to": _position_json(move.end) if move.end else None,
            "penalty": move.penalty,
            "pit_die": move.pit_die,
            "victim": move.victim,
        }

    def describe(self, entry: LogEntry, setup: Setup, name: CarNamer) -> str:
        assert isinstance(entry, GpEntry)
        assert isinstance(setup, GpSetup)
        return words.describe_entry(entry, setup.course, name)

    def race_title(self, setup: Setup) -> str:
        assert isinstance(setup, GpSetup)
        return _("GP {number}").format(number=setup.number)

    def describe_need(self, race: Race) -> str:
        assert isinstance(race, GpRace)
        return words.describe_need(race)

    def ends_turn(self, entry: LogEntry) -> bool:
        return not isinstance(entry, JuryRuling)

    def is_wreck(self, entry: LogEntry) -> bool:
        return (
            isinstance(entry, GpMove) and not entry.end and entry.outcome is not GpOutcome.FINISHED
        )

    def with_ending(self, turn: RecordedTurn, entry: LogEntry) -> RecordedTurn:
        return replace(again.with_lane(turn, entry), wrecked=self.is_wreck(entry))

    def actions_again(self, race: Race, turn: RecordedTurn) -> Iterable[Action]:
        assert isinstance(race, GpRace)
        return again.actions_again(race, turn)

    def describe_grid(self, race: Race, index: int, name: CarNamer) -> str:
        assert isinstance(race, GpRace)
        return words.describe_grid(race, index, name)

    def describe_landing(self, landing: Landing, start: Spot, setup: Setup, name: CarNamer) -> str:
        assert isinstance(setup, GpSetup)
        return words.describe_landing(landing, start, setup.course, name)


def _position_json(position: GpPosition) -> dict[str, Any]:
    return {
        "zone": position.zone.value,
        "field": position.field,
        **({"corner": position.corner} if position.corner else {}),
        "colours": [colour.value for colour in position.colours],
        "lane": position.lane,
    }
