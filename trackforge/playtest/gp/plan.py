"""What each place on a GP course costs a lone car: turns to the finish, and its risk of going out.

One pass from the finish backwards covers every field, number of dice, stock of re-throws and
distance from the penalty limit. The car is taken to pit at its first occasion.
"""

from collections import Counter
from functools import lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from trackforge.base.colours import LaneColour
from trackforge.base.gp.house_rules import MAX_DICE, GpRules
from trackforge.base.house_rules import DIE_FACES
from trackforge.base.i18n import _
from trackforge.course.gp.course import GRID_FIELDS
from trackforge.course.gp.spots import Spot, SpotTable, Zone, spots_of
from trackforge.engine import GpSetup
from trackforge.engine.gp.dice import (
    colours_by_total,
    dice_of_lanes,
    fourfold,
    open_lanes,
    penalty_for,
)
from trackforge.engine.race import throws
from trackforge.playtest.memory import MemoryEstimate
from trackforge.playtest.plan_cache import cached_plan
from trackforge.playtest.stepwise_plan import StepwisePlan

Costs = NDArray[np.float64]
"""The last two axes are re-throws left, and penalty points that can still be borne."""

_RETHROW_LEVELS = 9
_POINT_LEVELS = 8
"""Larger stocks than these count as the largest."""
_TURNS_PER_FIELD = 0.3
"""Of two crashes the later is better, because cars that are out rank by how far they got."""
_LANE_CACHE_SIZE = 512
"""The cache holds more choices of lane than the fields within one move offer."""


def _kinds_of_throw() -> tuple[list[tuple[int, int, int]], Costs]:
    """Return each distinct (total, longest move, penalty), and its chance with 1, 2 and 3 dice."""
    counts = [
        Counter((sum(t.dice), fourfold(t.dice) or sum(t.dice), penalty_for(t.dice)) for t in each)
        for each in map(throws, range(1, MAX_DICE + 1))
    ]
    kinds = sorted(set().union(*counts))
    return kinds, np.array([[c[kind] / c.total() for kind in kinds] for c in counts])


_KINDS, _CHANCES = _kinds_of_throw()


class GpPlan(StepwisePlan):
    """The cost in turns of every field, number of dice, stock of re-throws and penalty."""

    def __init__(self, spots: SpotTable, rules: GpRules, laps: int, out_penalty: float) -> None:
        """`out_penalty` is the number of turns that going out is as bad as."""
        self._laps, self._out_penalty = laps, out_penalty
        self._lane_card = colours_by_total(rules.lane_card)
        self._pit_table = colours_by_total(rules.pit_table)
        self._spots = spots.every
        size = (laps + 1, len(self._spots))
        self._turns = np.zeros((*size, MAX_DICE, _RETHROW_LEVELS, _POINT_LEVELS))
        self._best_lane = lru_cache(_LANE_CACHE_SIZE)(self._best_of_lanes)
        self._pit_stop = lru_cache(_LANE_CACHE_SIZE)(self._mean_after_pit_stop)
        self._last_place = spots.road[-GRID_FIELDS:][0].index
        """No car is behind this spot before it first crosses the line."""
        super().__init__((laps + 1) * len(self._spots) - self._last_place)

    def turns(self, crossings: int, spot: Spot, rethrows: int, points: int) -> list[float]:
        """Return the costs of 1, 2 and 3 dice to a car that can bear `points` more penalty."""
        rethrows = rethrows if rethrows < _RETHROW_LEVELS else -1
        points = points if points < _POINT_LEVELS else -1
        costs: list[float] = self._turns[crossings, spot.index, :, rethrows, points].tolist()
        return costs

    def turn(self, crossings: int, spot: Spot, dice: int, rethrows: int, points: int) -> float:
        """Return one of those costs."""
        rethrows = rethrows if rethrows < _RETHROW_LEVELS else -1
        points = points if points < _POINT_LEVELS else -1
        return self._turns.item(crossings, spot.index, dice - 1, rethrows, points)

    def out(self, crossings: int, spot: Spot) -> float:
        """Return the cost of a race that ends here."""
        left = (self._laps + 1 - crossings) * len(self._spots) - spot.index
        return self._out_penalty + _TURNS_PER_FIELD * left

    def _take_step(self, step: int) -> None:
        left = self._steps - 1 - step
        crossings, index = divmod(left + self._last_place, len(self._spots))
        self._turns[crossings, index] = self._solve(crossings, self._spots[index])
        if not left:
            del self._best_lane, self._pit_stop  # They refer back to the plan.

    def _solve(self, crossings: int, spot: Spot) -> Costs:
        costs = np.empty((len(_KINDS), _RETHROW_LEVELS, _POINT_LEVELS))
        for kind, (total, longest, penalty) in enumerate(_KINDS):
            cost = self._land(crossings, spot, total, total)
            if longest > total:
                cost = np.minimum(cost, self._land(crossings, spot, longest, total))
            if penalty:
                costs[kind, :, :penalty] = self.out(crossings, spot)
                costs[kind, :, penalty:] = cost[:, :-penalty]
            else:
                costs[kind] = cost
        throw = np.empty((MAX_DICE, _RETHROW_LEVELS, _POINT_LEVELS))
        throw[:, 0] = _CHANCES @ costs[:, 0]
        for left in range(1, _RETHROW_LEVELS):
            kept_or_not = np.minimum(costs[:, left], throw[:, None, left - 1])
            throw[:, left] = (_CHANCES[:, None] @ kept_or_not)[:, 0]
        return throw + 1

    def _land(self, crossings: int, spot: Spot, distance: int, total: int) -> Costs:
        crossed = distance >= spot.to_line
        crossings += crossed
        if crossings > self._laps:
            return np.zeros((_RETHROW_LEVELS, _POINT_LEVELS))
        if distance > len(spot.ahead):
            return np.full((_RETHROW_LEVELS, _POINT_LEVELS), self.out(crossings, spot.ahead[-1]))
        end = spot.ahead[distance - 1]
        if crossed and crossings == 2 and end.zone is Zone.ROAD:
            return self._pit_stop(crossings, end)
        return self._best_lane(crossings, end, self._lane_card[total])

    def _mean_after_pit_stop(self, crossings: int, spot: Spot) -> Costs:
        cards = (self._pit_table[die] for die in range(1, DIE_FACES + 1))
        return np.asarray(np.mean([self._best_lane(crossings, spot, c) for c in cards], axis=0))

    def _best_of_lanes(self, crossings: int, spot: Spot, colours: tuple[LaneColour, ...]) -> Costs:
        counts = dice_of_lanes(spot.lanes, open_lanes(spot.lanes, colours))
        by_dice = self._turns[crossings, spot.index]
        best: Costs = reduce(np.minimum, [by_dice[dice - 1] for dice in counts])
        return best


def plan_bytes(spots: SpotTable, laps: int) -> int:
    return (
        (laps + 1)
        * len(spots.every)
        * MAX_DICE
        * _RETHROW_LEVELS
        * _POINT_LEVELS
        * np.float64().nbytes
    )


def gp_memory(setup: GpSetup) -> MemoryEstimate:
    plan = plan_bytes(spots_of(setup.course), setup.laps)
    advice = _("Try a shorter circuit, or fewer laps or cars.")
    return MemoryEstimate(setup, setup.course.lap_length, plan, advice)


def plan_for(setup: GpSetup, out_penalty: float) -> GpPlan:
    key = spots_of(setup.course), setup.rules, setup.laps, out_penalty
    return cached_plan(key, gp_memory(setup), lambda: GpPlan(*key))
