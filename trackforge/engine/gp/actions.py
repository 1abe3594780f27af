"""A GP's setup, and what drivers and the jury can do."""

from dataclasses import dataclass
from typing import Literal

from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt, require_between
from trackforge.base.terms import MAX_TERM_VALUE, Terms
from trackforge.course.gp.course import GpCourse
from trackforge.course.gp.spots import Zone
from trackforge.engine.race import Correction, Entrant, Setup, Throw, require_entrants, teams

MAX_ENTRANTS = 99


@dataclass(frozen=True)
class GpSetup(Setup):
    """The course, house rules, entry list and terms of a GP."""

    game = Game.GP

    course: GpCourse
    rules: GpRules
    entrants: tuple[Entrant, ...]
    """The entry list. Without training it is the grid order too."""
    terms: Terms
    training: bool = False
    number: int = 1
    """The GP's number in the season, which sets the order of training (G6)."""
    previous_winner: int | None = None
    """The number of the car whose driver won the last GP (G22)."""

    def __post_init__(self) -> None:
        rules, terms = self.rules, self.terms
        require_between(_("The number of laps"), terms.laps, rules.least_laps, rules.most_laps)
        require_between(
            _("The penalty limit"), terms.penalty_limit, rules.least_penalty_limit, MAX_TERM_VALUE
        )
        if terms.stable_rethrows < terms.least_rethrows:
            message = _("A stable's re-throws must be at least {least} for these laps.")
            raise InputError(message.format(least=terms.least_rethrows))
        require_between(_("The GP's number"), self.number, 1, 9999)
        require_entrants(self.entrants, MAX_ENTRANTS if self.training else rules.grid_places)
        stables = teams(self.entrants)
        if len(largest := max(stables, key=len)) > rules.stable_size:
            name = next(car.team for car in self.entrants if car.number in largest)
            message = _("The stable “{name}” has too many cars: {count}, and the limit is {most}.")
            raise InputError(
                message.format(name=excerpt(name), count=len(largest), most=rules.stable_size)
            )
        if len(self.entrants) - len(stables) > rules.grid_places:
            message = _(
                "Too many cars are entered: the grid holds {places}, "
                "and no stable may lose more than one car."
            )
            raise InputError(message.format(places=rules.grid_places))
        if self.previous_winner not in (None, *(entrant.number for entrant in self.entrants)):
            raise InputError(_("The previous winner is not among the cars entered."))

    @property
    def laps(self) -> int:
        return self.terms.laps


@dataclass(frozen=True, slots=True)
class SendOut:
    """The action that gives a car its first training run now, out of the stables' order (G6)."""

    car: int
    kind: Literal["send-out"] = "send-out"


@dataclass(frozen=True, slots=True)
class Repeat:
    """The action that says whether a car repeats its training run (G8)."""

    again: bool
    kind: Literal["repeat"] = "repeat"


@dataclass(frozen=True, slots=True)
class StandIn:
    """The action that starts an unqualified car in place of a stablemate, or of nobody (G10)."""

    replaces: int | None
    kind: Literal["stand-in"] = "stand-in"


@dataclass(frozen=True, slots=True)
class TakeDice:
    """The action that picks a combined lane's dice (G2), and whether to pit at the line (G18)."""

    count: int
    pit: bool = False
    kind: Literal["take-dice"] = "take-dice"


@dataclass(frozen=True, slots=True)
class Accept:
    """The action that lets a throw stand. Three equal dice may move `fourfold` (G17)."""

    fourfold: bool = False
    kind: Literal["accept"] = "accept"


@dataclass(frozen=True, slots=True)
class Rethrow:
    """The action that spends a re-throw to take a throw back (G22)."""

    kind: Literal["rethrow"] = "rethrow"


@dataclass(frozen=True, slots=True)
class TakeLane:
    """The action that picks the lane in which a move ends (G13)."""

    lane: int
    """Lanes count from the left, from 1."""
    kind: Literal["lane"] = "lane"


@dataclass(frozen=True, slots=True)
class DieFell:
    """The jury's call that a die of the throw that is due fell off the table (G19, G20, G24)."""

    kind: Literal["die-fell"] = "die-fell"


@dataclass(frozen=True, slots=True)
class OutOfTurn:
    """The jury's call that a car's driver threw out of turn (G20)."""

    car: int
    kind: Literal["out-of-turn"] = "out-of-turn"


@dataclass(frozen=True, slots=True)
class Skip:
    """The jury's call that skips the turn of a driver who was warned and will not throw (G24)."""

    kind: Literal["skip"] = "skip"


@dataclass(frozen=True, slots=True)
class Exclude:
    """The jury's call that puts a car out of the race (G24)."""

    car: int
    stable: bool = True
    """Whether the stable's other cars go too."""
    kind: Literal["exclude"] = "exclude"


@dataclass(frozen=True, slots=True)
class PlaceCar:
    """The jury's action that puts a car where it really stands, even after its race has ended."""

    car: int
    lap: int
    """The lap that the car is on, or 0 if it has yet to leave the grid over the line."""
    field: int
    lane: int
    zone: Zone = Zone.ROAD
    corner: int | None = None
    """From 1, off the road only."""
    pitted: bool = False
    kind: Literal["place"] = "place"


@dataclass(frozen=True, slots=True)
class SetPenalty:
    """The jury's action that sets a driver's penalty points."""

    car: int
    points: int
    kind: Literal["set-penalty"] = "set-penalty"


@dataclass(frozen=True, slots=True)
class SetRethrows:
    """The jury's action that sets how many re-throws a driver may still use."""

    car: int
    count: int
    kind: Literal["set-rethrows"] = "set-rethrows"


JuryCall = DieFell | OutOfTurn | Skip | Exclude
JuryFix = PlaceCar | SetPenalty | SetRethrows
_DriverAction = SendOut | Repeat | StandIn | TakeDice | Throw | Accept | Rethrow | TakeLane
GpAction = _DriverAction | JuryCall | JuryFix | Correction
