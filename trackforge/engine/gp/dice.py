"""The meaning of GP's dice: distances, penalty points, lanes and a corner's odds."""

from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from trackforge.base.colours import Lane, LaneColour, fastest_first
from trackforge.base.gp.house_rules import MAX_DICE, CardRow, card_colours
from trackforge.base.house_rules import DIE_FACES
from trackforge.course.gp.course import GpCorner
from trackforge.engine.race import throws


@cache
def fourfold(dice: tuple[int, ...]) -> int | None:
    """Return the longer move that three equal dice allow (G17)."""
    return 4 * dice[0] if dice.count(dice[0]) == MAX_DICE else None


@cache
def penalty_for(dice: tuple[int, ...]) -> int:
    """Return a throw's penalty points: one for each die if all show 1 (G20)."""
    return len(dice) if max(dice) == 1 else 0


@cache
def longest_move(count: int) -> int:
    return max(fourfold(throw.dice) or sum(throw.dice) for throw in throws(count))


@cache
def chances(count: int) -> dict[int, float]:
    """Return the chance of each total."""
    totals = Counter(sum(throw.dice) for throw in throws(count))
    return {total: ways / totals.total() for total, ways in totals.items()}


@cache
def chance_of_at_least(count: int, least: int) -> float:
    return sum(chance for total, chance in chances(count).items() if total >= least)


@lru_cache(maxsize=8192)
def open_lanes(
    lanes: tuple[Lane, ...], colours: tuple[LaneColour, ...], *taken: int
) -> tuple[int, ...]:
    """Return the indices of the free lanes that these colours allow, fastest first (G13)."""
    free = [lane for lane in fastest_first(lanes) if lane not in taken]
    if allowed := [lane for lane in free if lanes[lane][0] in colours]:
        return tuple(allowed)
    fastest = max(colour.dice for colour in colours)
    slower = [lane for lane in free if lanes[lane][0].dice < fastest]
    return tuple(slower[:1] or free[-1:])


@lru_cache(maxsize=8192)
def dice_of_lanes(lanes: tuple[Lane, ...], indices: tuple[int, ...]) -> tuple[int, ...]:
    """Return each number of dice that a car may throw from any of these lanes of a field."""
    return tuple({colour.dice for index in indices for colour in lanes[index]})


@lru_cache(maxsize=8)
def colours_by_total(card: tuple[CardRow, ...]) -> dict[int, tuple[LaneColour, ...]]:
    return {total: card_colours(card, total) for total in range(1, MAX_DICE * DIE_FACES + 1)}


class CornerOdds(NamedTuple):
    """The chances that one plain throw ends before a corner, in it, in its brake zone or beyond."""

    short: float
    corner: float
    brake: float
    crash: float


def corner_odds(corner: GpCorner, distance: int, count: int) -> CornerOdds:
    """Return the odds on an empty road. A throw of `distance` just reaches the corner."""
    past = distance + corner.last - corner.first + 1
    odds = [0.0] * 4
    for total, chance in chances(count).items():
        odds[(total >= distance) + (total >= past) + (total >= past + corner.brake_zone)] += chance
    return CornerOdds(*odds)
