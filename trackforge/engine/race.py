"""The types that the races of every game share: setups, actions, log entries and results."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import product
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Protocol, Self, cast

from typing_extensions import TypeVar  # it has defaults, which `typing` gains in Python 3.13

from trackforge.base.errors import InputError, RuleError
from trackforge.base.game import Game
from trackforge.base.house_rules import DIE_FACES, HouseRules
from trackforge.base.i18n import _, ngettext
from trackforge.base.limits import require_between, require_name
from trackforge.course.course import Course

RULES_REVISION = 1
"""It goes up whenever the same setup and actions could give a different race."""
_FACES = frozenset(range(1, DIE_FACES + 1))


@dataclass(frozen=True)
class Entrant:
    """A car on a race's entry list."""

    number: int
    name: str = ""
    team: str = ""
    """The player or stable that runs the car. A car with none is on its own."""

    def __post_init__(self) -> None:
        require_between(_("A car's number"), self.number, 1, 999)
        require_name(_("A driver's name"), self.name)
        require_name(_("A team's name"), self.team)


def teams(entrants: Iterable[Entrant]) -> list[list[int]]:
    """Return each team's car numbers, in the order of the entry list."""
    found: dict[str | int, list[int]] = {}
    for entrant in entrants:
        found.setdefault(entrant.team or entrant.number, []).append(entrant.number)
    return list(found.values())


def require_entrants(entrants: Sequence[Entrant], most: int) -> None:
    require_between(_("The number of cars"), len(entrants), 1, most)
    if len({entrant.number for entrant in entrants}) < len(entrants):
        raise InputError(_("Two cars have the same number."))


@dataclass(frozen=True, slots=True)
class Throw:
    """The action that says what the dice showed."""

    dice: tuple[int, ...]
    kind: Literal["throw"] = "throw"


@dataclass(frozen=True, slots=True)
class Correction:
    """The action that notes how the turn which follows it was first recorded.

    It changes nothing in the race.
    """

    throws: tuple[tuple[int, ...], ...]
    lane: int | None = None
    kind: Literal["correction"] = "correction"

    def __post_init__(self) -> None:
        if not all(map(_FACES.issuperset, self.throws)):
            raise InputError(_("A die shows a number from 1 to 6."))


@cache
def throws(count: int) -> tuple[Throw, ...]:
    """Return every throw of so many dice; all are equally likely."""
    return tuple(Throw(dice) for dice in product(range(1, DIE_FACES + 1), repeat=count))


def throws_text(thrown: Iterable[tuple[int, ...]]) -> str:
    return ", ".join("+".join(map(str, dice)) for dice in thrown)


def require_dice(throw: Throw, count: int) -> None:
    if len(throw.dice) != count:
        message = ngettext("Throw {count} die now.", "Throw {count} dice now.", count)
        raise RuleError(message.format(count=count))
    if not _FACES.issuperset(throw.dice):
        raise RuleError(_("A die shows a number from 1 to 6."))


class Status(StrEnum):
    """The state of a car's race: still going on, or ended in one of these ways."""

    RACING = "racing"
    FINISHED = "finished"
    CRASHED = "crashed"
    COLLIDED = "collided"
    RETIRED = "retired"
    EXCLUDED = "excluded"


@dataclass(frozen=True, slots=True)
class Result:
    """One car's row in a race's standings."""

    car: int
    place: int | None
    """It is None for a car that is out, and the place at the moment for one that is racing."""
    laps: int
    """Laps completed."""
    status: Status


@dataclass(frozen=True)
class Setup(ABC):
    """All that is settled before a race starts. Each game adds its own terms."""

    game: ClassVar[Game]

    course: Course
    rules: HouseRules
    entrants: tuple[Entrant, ...]

    @property
    @abstractmethod
    def laps(self) -> int:
        """The length of the race."""


class Action(Protocol):
    """A driver's choice, a throw of the dice or a jury's call. Each is a frozen dataclass."""

    @property
    def kind(self) -> str:
        """The name that tells the actions of a game apart in a file."""


@dataclass(frozen=True)
class RecordedTurn:
    """The actions of one car's turn, or one call of the jury that names a car."""

    car: int
    round: int
    """It is 0 in training."""
    ordinal: int | None
    """How many turns the car had in this round before; None for a call."""
    actions: tuple[Action, ...]
    lane: int | None = None
    """The lane in which the move ended, in a game whose drivers choose one."""
    chose_lane: bool = False
    wrecked: bool = False

    @property
    def key(self) -> tuple[int, int, int | None]:
        return self.car, self.round, self.ordinal

    @property
    def is_call(self) -> bool:
        return self.ordinal is None

    @property
    def is_begun(self) -> bool:
        return not all(isinstance(action, Correction) for action in self.actions)

    @property
    def throws(self) -> tuple[tuple[int, ...], ...]:
        return tuple(action.dice for action in self.actions if isinstance(action, Throw))


class CorrectedTurn(NamedTuple):
    """A correction, with the turn that it was made to."""

    entry: int
    """The index of the turn's first log entry."""
    round: int
    car: int
    first: Correction


class LogEntry(Protocol):
    """A record in a race's log, of something that one car did or that was done to it."""

    @property
    def car(self) -> int: ...


class CarMove(LogEntry, Protocol):
    """The log entry of a car's turn."""

    game: ClassVar[Game]

    @property
    def round(self) -> int: ...

    @property
    def dice(self) -> tuple[int, ...]: ...

    @property
    def outcome(self) -> StrEnum: ...

    @property
    def laps(self) -> int: ...


class Car(Protocol):
    """A car in a race, as it stands now."""

    @property
    def number(self) -> int: ...

    @property
    def laps(self) -> int: ...

    @property
    def position(self) -> object | None:
        """Where the car stands, in its game's terms, or None once it has left the board."""


# With these defaults, a bare `Race` is a race of any game.
SetupT = TypeVar("SetupT", bound=Setup, default=Setup, covariant=True)
ActionT = TypeVar("ActionT", bound=Action, default=Any)
EntryT = TypeVar("EntryT", bound=LogEntry, default=LogEntry, covariant=True)


class Race(ABC, Generic[SetupT, ActionT, EntryT]):
    """A setup and the actions so far. `apply` is the only thing that changes it."""

    game: ClassVar[Game]
    cars: Mapping[int, Car]
    """The starters by number, in grid order."""

    def __init__(self, setup: SetupT) -> None:
        self.setup = setup
        self.actions: list[ActionT] = []
        self.log: list[EntryT] = []
        """A record of each move, training run and jury's call."""
        self.corrections: list[CorrectedTurn] = []
        self.round = 0
        self.over = False
        self.dice_due = 0
        """How many dice must be thrown now; 0 when a driver has to decide."""
        self._entry_ends = [0]

    @property
    @abstractmethod
    def turn(self) -> int:
        """The number of the car that acts now, or that acted last when the race is over."""

    @property
    @abstractmethod
    def moves(self) -> Sequence[CarMove]:
        """The entries of the log that are cars' turns."""

    @abstractmethod
    def legal_actions(self) -> Sequence[ActionT]:
        """Return what the driver may choose now, or every throw when dice are due."""

    @abstractmethod
    def standings(self) -> list[Result]:
        """Return every starter, best first. When the race is over, this is the result."""

    @abstractmethod
    def _apply(self, action: ActionT) -> EntryT | None:
        """Raise `RuleError` before changing anything, or carry the action out."""

    def apply(self, action: ActionT) -> EntryT | None:
        """Carry out an action and return the log entry that it completes, if any."""
        if self.over and not self._outlasts_race(action):
            raise RuleError(_("The race is over."))
        entry = self._apply(action)
        self.actions.append(action)
        if entry is not None:
            self.log.append(entry)
            self._entry_ends.append(len(self.actions))
        return entry

    def _outlasts_race(self, action: ActionT) -> bool:
        """Tell whether an action may still be taken once the race is over."""
        return False

    def _note(self, correction: Correction) -> None:
        self.corrections.append(CorrectedTurn(len(self.log), self.round, self.turn, correction))

    @classmethod
    def replay(cls, setup: Setup, actions: Iterable[ActionT]) -> Self:
        race = cls(cast(SetupT, setup))
        for number, action in enumerate(actions, 1):
            try:
                race.apply(action)
            except RuleError as error:
                message = _("Action {number} is not legal: {reason}")
                raise RuleError(message.format(number=number, reason=error)) from error
        return race

    @property
    def is_mid_move(self) -> bool:
        """Whether any action has been taken since the last log entry."""
        return len(self.actions) > self._entry_ends[-1]

    def rewound(self, entries: int) -> Self:
        """Return a new race, as this one stood when its log had so many entries."""
        return self.replay(self.setup, self.actions[: self._entry_ends[entries]])

    def undone(self) -> Self:
        """Return a new race without the move in progress, or else without the last log entry."""
        return self.rewound(len(self.log) if self.is_mid_move else max(len(self.log) - 1, 0))
