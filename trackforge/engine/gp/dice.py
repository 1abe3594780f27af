"""The meaning of GP's dice: distances, penalty points, lanes and a corner's odds."""

from collections import Counter
from collections.abc import Container
from functools import cache
from typing import NamedTuple

from trackforge.base.colours import LaneColour
from trackforge.base.gp.house_rules import MAX_DICE
from trackforge.course.gp.course import GpCorner
from trackforge.course.gp.spots import Spot
from trackforge.engine.race import throws


def fourfold(dice: tuple[int, ...]) -> int | None:
    """Return the longer move that three equal dice allow (G17)."""
    return 4 * dice[0] if dice.count(dice[0]) == MAX_DICE else None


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


def open_lanes(spot: Spot, colours: tuple[LaneColour, ...], taken: Container[int]) -> list[int]:
    """Return the indices of the free lanes that these colours allow, fastest first (G13)."""
    lanes = spot.lanes
    free = [lane for lane in spot.fastest_first if lane not in taken]
    if allowed := [lane for lane in free if lanes[lane][0] in colours]:
        return allowed
    fastest = max(colour.dice for colour in colours)
    slower = [lane for lane in free if lanes[lane][0].dice < fastest]
    return slower[:1] or free[-1:]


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
