"""The cost of changing speed (F7), and the exact risk of throwing for speeding (F9)."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.house_rules import DIE_FACES
from trackforge.base.speeds import SPEED_STEP


@lru_cache(maxsize=8)
def change_costs(rules: FormuleRules) -> dict[int, dict[int, int]]:
    """Return the cost in tyres, by speed before and speed after."""
    dial = range(0, rules.top_speed + 1, SPEED_STEP)
    return {before: {after: rules.change_cost(before, after) for after in dial} for before in dial}


@lru_cache(maxsize=8)
def payable_speeds(rules: FormuleRules) -> Callable[[int, int], tuple[int, ...]]:
    """Return a function from a car's speed and tyres to the speeds that it can pay for.

    Standing still is not one of them (F6).
    """

    @cache
    def payable(before: int, tyres: int) -> tuple[int, ...]:
        costs = change_costs(rules)[before]
        return tuple(after for after, cost in costs.items() if cost <= tyres and (before or after))

    return payable


class Risk(NamedTuple):
    """The risk that a move's dice hold for a car."""

    off: float
    """The chance of going off."""
    tyres: float
    """The tyres that the dice take on average, leaving aside the braking of a car that is off."""


@lru_cache(maxsize=16384)
def risk_of(rules: FormuleRules, dice: int, tyres: int) -> Risk:
    """Return the risk of so many dice to a car that has so many tyres."""
    on_road = {tyres: 1.0}
    off = spent = 0.0
    for _die in range(dice):
        after: defaultdict[int, float] = defaultdict(float)
        for left, chance in on_road.items():
            for face, cost in enumerate(rules.die_tyres, 1):
                if face in rules.off_faces:
                    off += chance / DIE_FACES
                elif cost > left:
                    off += chance / DIE_FACES
                    spent += left * chance / DIE_FACES
                else:
                    after[left - cost] += chance / DIE_FACES
                    spent += cost * chance / DIE_FACES
        on_road = after
    return Risk(off, spent)
