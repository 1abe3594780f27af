"""What each place on a GP course costs a lone car: turns to the finish, and its risk of going out.

One pass from the finish backwards covers every field, number of dice, stock of re-throws and
distance from the penalty limit. The car is taken to pit at its first occasion.
"""

from collections import Counter
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from trackforge.base.house_rules import FACES, MOST_DICE, CardRow, GpRules, card_colours
from trackforge.course.spots import Spot, Spots, Zone
from trackforge.engine.gp.dice import fourfold, open_lanes, penalty_for
from trackforge.engine.race import throws
from trackforge.playtest.plan_cache import cached_plan
from trackforge.playtest.solving import Solvable

Costs = NDArray[np.float64]
"""The last two axes are re-throws left, and penalty points that can still be borne."""

_RETHROWS = 9
_POINTS = 8
"""Larger stocks than these count as the largest."""
_TURNS_A_FIELD = 0.3
"""Of two crashes the later is better, because cars that are out rank by how far they got."""
_NEARBY_CHOICES = 512
"""More choices of lane than the fields within one move offer."""


def _kinds_of_throw() -> tuple[NDArray[np.int64], Costs]:
    """Each distinct (total, longest move, penalty), and its chance with 1, 2 and 3 dice."""
    counts = [
        Counter((sum(t.dice), fourfold(t.dice) or sum(t.dice), penalty_for(t.dice)) for t in each)
        for each in map(throws, range(1, MOST_DICE + 1))
    ]
    kinds = sorted(set().union(*counts))
    return np.array(kinds), np.array([[c[kind] / c.total() for kind in kinds] for c in counts])


_KINDS, _CHANCES = _kinds_of_throw()


class Plan(Solvable):
    def __init__(self, spots: Spots, rules: GpRules, laps: int, caution: float) -> None:
        """`caution` is the number of turns that going out is as bad as."""
        self._rules, self._laps, self._caution = rules, laps, caution
        self._spots = spots.every
        size = (laps + 1, len(self._spots))
        self._turns = np.zeros((*size, MOST_DICE, _RETHROWS, _POINTS))
        self._best = lru_cache(_NEARBY_CHOICES)(self._best_of)
        super().__init__((laps + 1) * len(self._spots))

    def turn(self, crossings: int, spot: Spot, dice: int, rethrows: int, points: int) -> float:
        """The cost to a car about to throw, which can bear `points` more penalty points."""
        rethrows = rethrows if rethrows < _RETHROWS else -1
        points = points if points < _POINTS else -1
        return self._turns.item(crossings, spot.index, dice - 1, rethrows, points)

    def out(self, crossings: int, spot: Spot) -> float:
        """The cost of a race that ends here."""
        left = (self._laps + 1 - crossings) * len(self._spots) - spot.index
        return self._caution + _TURNS_A_FIELD * left

    def _take_step(self, step: int) -> None:
        left = self._steps - 1 - step
        crossings, index = divmod(left, len(self._spots))
        self._turns[crossings, index] = self._solve(crossings, self._spots[index])
        if not left:
            self._best.cache_clear()

    def _solve(self, crossings: int, spot: Spot) -> Costs:
        costs = np.empty((len(_KINDS), _RETHROWS, _POINTS))
        for kind, (total, longest, penalty) in enumerate(_KINDS.tolist()):
            cost = self._land(crossings, spot, total, total)
            if longest > total:
                cost = np.minimum(cost, self._land(crossings, spot, longest, total))
            if penalty:
                costs[kind, :, :penalty] = self.out(crossings, spot)
                costs[kind, :, penalty:] = cost[:, :-penalty]
            else:
                costs[kind] = cost
        throw = np.empty((MOST_DICE, _RETHROWS, _POINTS))
        throw[:, 0] = _CHANCES @ costs[:, 0]
        for left in range(1, _RETHROWS):
            kept_or_not = np.minimum(costs[:, left], throw[:, None, left - 1])
            throw[:, left] = (_CHANCES[:, None] @ kept_or_not)[:, 0]
        return throw + 1

    def _land(self, crossings: int, spot: Spot, distance: int, total: int) -> Costs:
        crossed = distance >= spot.to_line
        crossings += crossed
        if crossings > self._laps:
            return np.zeros((_RETHROWS, _POINTS))
        if distance > len(spot.ahead):
            return np.full((_RETHROWS, _POINTS), self.out(crossings, spot.ahead[-1]))
        end = spot.ahead[distance - 1]
        if crossed and crossings == 2 and end.zone is Zone.ROAD:
            table = self._rules.pit_table
            lanes = [self._best_lane(crossings, end, table, die) for die in range(1, FACES + 1)]
            return np.asarray(np.mean(lanes, axis=0))
        return self._best_lane(crossings, end, self._rules.lane_card, total)

    def _best_lane(
        self, crossings: int, spot: Spot, card: tuple[CardRow, ...], total: int
    ) -> Costs:
        lanes = open_lanes(spot, card_colours(card, total), ())
        dice = frozenset(colour.dice for lane in lanes for colour in spot.lanes[lane])
        return self._best(crossings, spot, dice)

    def _best_of(self, crossings: int, spot: Spot, dice: frozenset[int]) -> Costs:
        best: Costs = self._turns[crossings, spot.index, [n - 1 for n in dice]].min(axis=0)
        return best


def plan_bytes(spots: Spots, laps: int) -> int:
    return (laps + 1) * len(spots.every) * MOST_DICE * _RETHROWS * _POINTS * np.float64().nbytes


def plan_for(spots: Spots, rules: GpRules, laps: int, caution: float) -> Plan:
    key = spots, rules, laps, caution
    return cached_plan(key, plan_bytes(spots, laps), lambda: Plan(*key))
