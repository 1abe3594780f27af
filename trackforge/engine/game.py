"""The protocol for what the engine needs from each game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any

from trackforge.base.house_rules import HouseRules
from trackforge.base.terms import Terms
from trackforge.course.course import Course
from trackforge.engine.race import Action, CarMove, Entrant, LogEntry, Race, RecordedTurn, Setup

CarNamer = Callable[[int], str]
"""A function from a car's number to what a sentence calls that car."""


class GameEngine(ABC):
    """One game's part of the engine. It is only ever handed values of its own game."""

    @abstractmethod
    def start(self, setup: Setup) -> Race:
        """Return a race in which nothing has happened yet."""

    @abstractmethod
    def quick_setup(self, course: Course, rules: HouseRules, cars: int, terms: Terms) -> Setup:
        """Return the simplest setup, with so many cars numbered from 1 in grid order."""

    @abstractmethod
    def entered_setup(
        self, course: Course, rules: HouseRules, entrants: tuple[Entrant, ...], terms: Terms
    ) -> Setup:
        """Return the simplest setup in which these cars can race."""

    @abstractmethod
    def move_json(self, move: CarMove) -> dict[str, Any]:
        """Return a move's published keys, apart from those that every game has."""

    @abstractmethod
    def describe(self, entry: LogEntry, setup: Setup, name: CarNamer) -> str:
        """Put an entry of the log into words."""

    def race_title(self, setup: Setup) -> str:
        """Return what tells a race from the others of its season, in a game that has seasons."""
        return ""

    def describe_need(self, race: Race) -> str:
        """Say what the move under way still needs, in a game where that may not be plain."""
        return ""

    def ends_turn(self, entry: LogEntry) -> bool:
        """Tell whether a log entry is a car's own turn, and not something done to the car."""
        return True

    def is_wreck(self, entry: LogEntry) -> bool:
        """Tell whether a log entry is a move that puts its car out of the race."""
        return False

    def with_ending(self, turn: RecordedTurn, entry: LogEntry) -> RecordedTurn:
        """Add to a turn what only its log entry tells."""
        return turn

    def actions_again(self, race: Race, turn: RecordedTurn) -> Iterable[Action]:
        """Return the actions that play a recorded turn in this race, to be applied one by one."""
        return turn.actions

    def describe_grid(self, race: Race, index: int, name: CarNamer) -> str:
        """Announce the grid before this entry of the log, if earlier entries settled it."""
        return ""

    def describe_landing(self, landing: Any, start: Any, setup: Setup, name: CarNamer) -> str:
        """Say where a throw would end, in a game whose drivers may take a throw back."""
        raise TypeError(f"{setup.game.label} has no throws that wait to be accepted.")
