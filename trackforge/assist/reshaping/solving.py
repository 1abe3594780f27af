"""The search for the least further change that closes a circuit after a wanted change."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from trackforge.assist.reshaping.chains import NONE
from trackforge.assist.reshaping.circuit import EditableCircuit
from trackforge.assist.reshaping.layouts import laid_out
from trackforge.assist.reshaping.patches import (
    NO_PATCH,
    Patches,
    bend_patches,
    joined,
    straight_patches,
)
from trackforge.assist.reshaping.plans import PatchPlans, closing, keep_clear, ones_and_twos
from trackforge.assist.reshaping.rebuilding import first_legal
from trackforge.assist.tiles import STRAIGHT, Ints, Mask
from trackforge.base.progress import Progress, subprogress
from trackforge.track.model import Track

_ELSEWHERE_FACTOR = 1.5
"""A change that was not asked for counts so many times its cost."""
_MAX_ELSEWHERE_COST = 21
"""Past this cost the circuit is no longer the one that the user meant to change."""
_SHIFT_COST = 0.12
"""This is for moving one segment along with its neighbours."""
_START_COST = 2.0
"""Shifting the start costs this much more."""
_REACH = 40
"""Bends may be laid or taken away within so many segments of the wanted change."""
_PLACES_AT_ONCE = 200_000


class WantedChange(NamedTuple):
    """The change that the user asked for, as the patches that would make it."""

    patches: Patches
    """Any one of them is enough."""
    straight: Ints | None = None
    """These are the places of a straight whose length no other patch may alter."""


class _SearchLimits(NamedTuple):
    """The bounds on the work of one attempt."""

    bending_cost: int
    paired: int
    """So many of the cheapest patches are tried two at a time."""
    plans: int
    tested: int


_SEARCH_LIMITS = _SearchLimits(8, 200, 60_000, 3000), _SearchLimits(10, 700, 600_000, 20_000)


def with_change(
    circuit: EditableCircuit,
    change_for: Callable[[EditableCircuit], WantedChange],
    progress: Progress,
) -> Track:
    """Return the track with the change made, or raise `ReshapeError` with the cause."""
    wanted_change = change_for(circuit)
    for step, limits in enumerate(_SEARCH_LIMITS):
        if track := _solved(
            circuit, wanted_change, limits, subprogress(progress, step / 3, (step + 1) / 3)
        ):
            return track
    last = subprogress(progress, 1, 1)
    raise circuit.refusal(lambda freer: _solved(freer, change_for(freer), _SEARCH_LIMITS[0], last))


def _solved(
    circuit: EditableCircuit, wanted_change: WantedChange, limits: _SearchLimits, progress: Progress
) -> Track | None:
    progress(0, 1)
    if not len(wanted_change.patches):
        return None
    plans = _plans(circuit, wanted_change, limits)
    order = plans.cost.argsort(kind="stable")
    tested, at_once = 0, _PLACES_AT_ONCE // circuit.size
    for at in range(0, len(order), at_once):
        report = subprogress(progress, tested / limits.tested, tested / limits.tested)
        report(0, 1)
        batch = plans[order[at : at + at_once]]
        # The same patches turn up in several orders.
        sums = batch.total(np.random.default_rng(0).integers(1 << 60, size=len(plans.patches)))
        layouts = laid_out(circuit, batch[np.sort(np.unique(sums, return_index=True)[1])])
        costs = layouts.plans.cost + layouts.moved @ (_SHIFT_COST + _START_COST * circuit.starts)
        layouts = layouts[costs.argsort(kind="stable")[: limits.tested - tested]]
        if track := first_legal(circuit, layouts, report):
            return track
        if (tested := tested + len(layouts)) >= limits.tested:
            break
    return None


def _plans(
    circuit: EditableCircuit, wanted_change: WantedChange, limits: _SearchLimits
) -> PatchPlans:
    """Match a wanted patch and up to one other with up to two more."""
    joints = np.arange(circuit.size)
    distances = circuit.apart(joints, int(wanted_change.patches.first[0]))
    free = np.isin(circuit.zones, circuit.zones[wanted_change.patches.first])
    near = joints[free & (distances <= _REACH)]
    others = joined([straight_patches(circuit), bend_patches(circuit, near, limits.bending_cost)])
    others = others[free[others.first] & _leave_alone(circuit, others, wanted_change.straight)]
    # Of equal patches, the nearer one moves less road.
    others = replace(others, cost=_ELSEWHERE_FACTOR * others.cost + distances[others.first] / 1000)
    patches = joined([NO_PATCH, others, wanted_change.patches])
    spare = np.arange(1 + len(others))
    cheap = patches.cost[spare].argsort(kind="stable")[: limits.paired]
    wanted = np.arange(len(spare), len(patches))
    best = wanted[wanted_change.patches.cost.argsort(kind="stable")[: limits.paired]]
    one = np.append(wanted, best.repeat(len(cheap) - 1))
    other = np.append(0 * wanted, np.tile(cheap[1:], len(best)))
    fronts = PatchPlans.of(patches, one, other)[keep_clear(circuit, patches, one, other)]
    backs = ones_and_twos(circuit, patches, spare, cheap[1:])
    plans = closing(circuit, fronts, backs, limits.plans)
    return plans[plans.cost - patches.cost[plans.rows[:, 0]] <= _MAX_ELSEWHERE_COST]


def _leave_alone(circuit: EditableCircuit, patches: Patches, straight: Ints | None) -> Mask:
    if straight is None:
        return np.ones(len(patches), bool)
    on_it = np.isin(np.arange(circuit.size), straight)
    end = (patches.first + patches.count) % circuit.size
    lengths = (patches.chains != NONE).sum(axis=1)
    firsts, lasts = patches.chains[:, 0], patches.chains[np.arange(len(patches)), lengths - 1]
    inside = circuit.over(on_it, patches.first, patches.count) > 0
    inside |= on_it[patches.first - 1] & on_it[end]
    carries_on = on_it[patches.first - 1] & np.isin(firsts, (STRAIGHT, NONE))
    leads_in = on_it[end] & np.isin(lasts, (STRAIGHT, NONE))
    return np.asarray(~(inside | carries_on | leads_in))
