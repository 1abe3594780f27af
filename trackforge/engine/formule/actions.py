"""A Formule race as it is saved: the setup, the actions and the record of each move."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, Literal

from trackforge.base.errors import InputError
from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.base.limits import require_between
from trackforge.base.terms import MAX_TERM_VALUE
from trackforge.course.formule.cells import Cell
from trackforge.course.formule.course import GRID, FormuleCourse
from trackforge.engine.race import Correction, Entrant, Setup, Throw, require_entrants, teams


@dataclass(frozen=True)
class FormuleSetup(Setup):
    """The course, house rules, cars and laps of a Formule race."""

    game = Game.FORMULE

    course: FormuleCourse
    rules: FormuleRules
    entrants: tuple[Entrant, ...]
    """The cars are in grid order."""
    laps: int = 1

    def __post_init__(self) -> None:
        require_between(_("The number of laps"), self.laps, 1, MAX_TERM_VALUE)
        require_entrants(self.entrants, len(GRID))
        players = teams(self.entrants)
        if max(map(len, players)) > (2 if len(players) <= 3 else 1):
            raise InputError(_("A player runs one car, or two if there are at most 3 players."))


@dataclass(frozen=True, slots=True)
class SetSpeed:
    """The action that sets the speed of a move.

    A speed of 0 is a whole move: a stop, or the whole-turn return from the verge (F12).
    """

    speed: int
    kind: Literal["speed"] = "speed"


@dataclass(frozen=True, slots=True)
class Drive:
    """The action that names the cells to enter, and whether to turn into the pits from the last."""

    path: tuple[Cell, ...]
    pit: bool = False
    kind: Literal["drive"] = "drive"


@dataclass(frozen=True, slots=True)
class NoWay:
    """The action of a car with no free path: it waits or, if moving, goes off (F11, F12, F16)."""

    kind: Literal["no-way"] = "no-way"


FormuleAction = SetSpeed | Drive | NoWay | Throw | Correction


class CourseArea(StrEnum):
    """The ground that a car stands on."""

    ROAD = "road"
    VERGE = "verge"
    PITS = "pits"


@dataclass(frozen=True, slots=True)
class FormulePosition:
    """The place where a car stands."""

    area: CourseArea
    cell: Cell
    """The cell that the car stands on or beside."""
    depth: int = 0
    """On the verge or in the pits: 1 next to the road, 2 further out, and so on."""


class FormuleOutcome(StrEnum):
    """The way in which a move ended."""

    MOVED = "moved"
    RETURNED = "returned"
    OFF = "off"
    BLOCKED = "blocked"
    WAITED = "waited"
    PITTED = "pitted"
    FINISHED = "finished"


@dataclass(slots=True, unsafe_hash=True)
class FormuleMove:
    """The log entry of one car's turn. It never changes, but a frozen one is slow to make."""

    game: ClassVar[Game] = Game.FORMULE

    round: int
    car: int
    speed_before: int
    speed: int
    """As chosen; 0 when blocked, waiting or returning."""
    tyres_before: int
    tyres: int
    path: tuple[Cell, ...]
    """The cells entered, up to where the car went off."""
    limits: tuple[int, ...]
    """The safe speeds of the marked cells in `path`."""
    dice: tuple[int, ...]
    outcome: FormuleOutcome
    start: FormulePosition
    end: FormulePosition | None
    """None when the car has finished."""
    laps: int
    tyres_spent: int
    """Unlike the fall in `tyres`, this is not hidden by a pit stop."""
    dice_tyres: tuple[tuple[Cell, int], ...]
    """The tyres that the dice took on each marked cell where any were thrown."""
