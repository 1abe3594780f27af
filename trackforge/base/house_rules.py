"""The numbers of both games that owners may change. The defaults are in `resources/rules/`."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import pairwise

from trackforge.base.colours import Colour
from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import require_between, require_each_between
from trackforge.base.schema import parse, read_resource
from trackforge.base.terms import MOST_IN_TERMS

SPEED_STEP = 40
"""Km/h for each cell moved (F6)."""
HIGHEST_SPEED = 480
MOST_TYRES = 99
FACES = 6
MOST_DICE = 3
MOST_GRID_PLACES = 24


class VergeReturn(StrEnum):
    """How a Formule car that has gone off gets back on the road (F12)."""

    WHOLE_TURN = "whole-turn"
    """It steps onto the cell beside it, at speed 0, and that is its turn."""
    RUNNING = "running"
    """It makes an ordinary move from speed 0, starting on the cell after the one beside it."""


@dataclass(frozen=True)
class FormuleRules:
    top_speed: int
    speeding_up: tuple[int, ...]
    """Tyres for going faster by 40, 80, 120… km/h."""
    braking: tuple[int, ...]
    grid_tyres: tuple[int, int, int, int, int, int]
    pit_tyres: int
    die_tyres: tuple[int, int, int, int, int, int]
    """Tyres that a die showing 1 to 6 costs in a bend (F9)."""
    off_faces: tuple[int, ...]
    """The faces that put a car off the track instead."""
    verge_return: VergeReturn

    def __post_init__(self) -> None:
        require_between(_("The top speed"), self.top_speed, SPEED_STEP, HIGHEST_SPEED)
        if self.top_speed % SPEED_STEP:
            raise InputError(_("The top speed must be a multiple of 40 km/h."))
        steps = self.top_speed // SPEED_STEP
        for table in (self.speeding_up, self.braking):
            require_between(_("The length of a tyre table"), len(table), steps, steps)
        for costs in (self.speeding_up, self.braking, self.die_tyres):
            require_each_between(_("A cost in tyres"), costs, 0, MOST_TYRES)
        if self.speeding_up[0]:
            raise InputError(
                _("Speeding up by 40 km/h must be free, or a car with no tyres could never start.")
            )
        stocks = (*self.grid_tyres, self.pit_tyres)
        require_each_between(_("A car's stock of tyres"), stocks, 0, MOST_TYRES)
        require_between(_("The number of faces that put a car off"), len(self.off_faces), 0, 5)
        require_each_between(_("A die's face"), self.off_faces, 1, FACES)

    def change_cost(self, before: int, after: int) -> int:
        """Tyres for changing from one speed to another (F7)."""
        if after == before:
            return 0
        table = self.speeding_up if after > before else self.braking
        return table[abs(after - before) // SPEED_STEP - 1]


@dataclass(frozen=True)
class CardRow:
    """The colours that a throw allows, from the total `least` up to the next row's."""

    least: int
    colours: tuple[Colour, ...]

    def __post_init__(self) -> None:
        require_between(_("The number of colours in a row"), len(self.colours), 1, len(Colour))


def card_colours(card: tuple[CardRow, ...], total: int) -> tuple[Colour, ...]:
    return next(row.colours for row in reversed(card) if total >= row.least)


@dataclass(frozen=True)
class GpRules:
    lane_card: tuple[CardRow, ...]
    pit_table: tuple[CardRow, ...]
    training_table: tuple[CardRow, ...]
    """A row's fastest colour gives the dice for the next throw of a training run (G7)."""
    training_throws: int
    start_dice: int
    stable_size: int
    grid_places: int
    least_laps: int
    most_laps: int
    least_penalty_limit: int
    winner_rethrows: int
    skips_to_exclude: int

    def __post_init__(self) -> None:
        _require_card(self.lane_card, MOST_DICE * FACES)
        _require_card(self.pit_table, FACES)
        _require_card(self.training_table, MOST_DICE * FACES)
        for what, value, least, most in (
            (_("The number of training throws"), self.training_throws, 1, 9),
            (_("The number of dice at the start"), self.start_dice, 1, MOST_DICE),
            (_("The size of a stable"), self.stable_size, 1, MOST_GRID_PLACES),
            (_("The number of grid places"), self.grid_places, 1, MOST_GRID_PLACES),
            (_("The least number of laps"), self.least_laps, 1, MOST_IN_TERMS),
            (_("The greatest number of laps"), self.most_laps, self.least_laps, MOST_IN_TERMS),
            (_("The lowest penalty limit"), self.least_penalty_limit, 1, MOST_IN_TERMS),
            (_("The number of the winner's extra re-throws"), self.winner_rethrows, 0, 9),
            (_("The number of skips before an exclusion"), self.skips_to_exclude, 1, 9),
        ):
            require_between(what, value, least, most)


def _require_card(card: tuple[CardRow, ...], highest: int) -> None:
    totals = [row.least for row in card]
    if totals[:1] != [1] or any(low >= high for low, high in pairwise(totals)):
        raise InputError(_("A table's rows must begin at a throw of 1 and go upwards."))
    require_each_between(_("A throw in this table"), totals, 1, highest)


HouseRules = FormuleRules | GpRules


@cache
def formule_rules() -> FormuleRules:
    return parse(FormuleRules, read_resource("rules", "formule.toml")["rules"])


@cache
def gp_rules() -> GpRules:
    return parse(GpRules, read_resource("rules", "gp.toml")["rules"])


def is_assumed(rules: HouseRules, field: str, index: int | None = None) -> bool:
    """Whether the rulebook fails to give this field, or this entry of a table."""
    assumed = _assumed("formule.toml" if isinstance(rules, FormuleRules) else "gp.toml")
    return field in assumed or f"{field}[{index}]" in assumed


@cache
def _assumed(file: str) -> frozenset[str]:
    return frozenset(read_resource("rules", file)["assumed"])
