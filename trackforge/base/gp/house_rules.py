"""GP's house rules."""

from dataclasses import dataclass
from itertools import pairwise

from trackforge.base.colours import LaneColour
from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.house_rules import DIE_FACES, HouseRules
from trackforge.base.i18n import _
from trackforge.base.limits import require_between, require_each_between
from trackforge.base.terms import MAX_TERM_VALUE

MAX_DICE = 3
MAX_GRID_PLACES = 24


@dataclass(frozen=True)
class CardRow:
    """A row of a card: the colours that totals from `least` up to the next row's allow."""

    least: int
    colours: tuple[LaneColour, ...]

    def __post_init__(self) -> None:
        require_between(_("The number of colours in a row"), len(self.colours), 1, len(LaneColour))


def card_colours(card: tuple[CardRow, ...], total: int) -> tuple[LaneColour, ...]:
    return next(row.colours for row in reversed(card) if total >= row.least)


@dataclass(frozen=True)
class GpRules(HouseRules):
    """The tables and limits of GP that a club may change."""

    game = Game.GP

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
        _require_card(self.lane_card, MAX_DICE * DIE_FACES)
        _require_card(self.pit_table, DIE_FACES)
        _require_card(self.training_table, MAX_DICE * DIE_FACES)
        for what, value, least, most in (
            (_("The number of training throws"), self.training_throws, 1, 9),
            (_("The number of dice at the start"), self.start_dice, 1, MAX_DICE),
            (_("The size of a stable"), self.stable_size, 1, MAX_GRID_PLACES),
            (_("The number of grid places"), self.grid_places, 1, MAX_GRID_PLACES),
            (_("The least number of laps"), self.least_laps, 1, MAX_TERM_VALUE),
            (_("The greatest number of laps"), self.most_laps, self.least_laps, MAX_TERM_VALUE),
            (_("The lowest penalty limit"), self.least_penalty_limit, 1, MAX_TERM_VALUE),
            (_("The number of the winner's extra re-throws"), self.winner_rethrows, 0, 9),
            (_("The number of skips before an exclusion"), self.skips_to_exclude, 1, 9),
        ):
            require_between(what, value, least, most)

    @property
    def max_cars(self) -> int:
        return self.grid_places

    @property
    def lap_range(self) -> tuple[int, int]:
        return self.least_laps, self.most_laps


def _require_card(card: tuple[CardRow, ...], highest: int) -> None:
    totals = [row.least for row in card]
    if totals[:1] != [1] or any(low >= high for low, high in pairwise(totals)):
        raise InputError(_("A table's rows must begin at a throw of 1 and go upwards."))
    require_each_between(_("A throw in this table"), totals, 1, highest)
