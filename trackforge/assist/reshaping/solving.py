"""The search for the least further change that closes a circuit after a wanted change."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from trackforge.assist.constraints import PieceSupply
from trackforge.assist.reshaping.chains import NONE, TURN_OF
from trackforge.assist.reshaping.circuit import EditableCircuit
from trackforge.assist.reshaping.layouts import PlanLayouts, laid_out
from trackforge.assist.reshaping.patches import (
    NO_PATCH,
    Patches,
    bend_patches,
    joined,
    straight_patches,
)
from trackforge.assist.reshaping.plans import PatchPlans, closing, keep_clear, ones_and_twos
from trackforge.assist.reshaping.rebuilding import legal_tracks
from trackforge.assist.reshaping.refusals import ReshapeError
from trackforge.assist.tiles import STRAIGHT, Ints, Mask
from trackforge.base.progress import Progress, subprogress
from trackforge.geometry.polyline import Floats
from trackforge.track.games import analyse
from trackforge.track.model import Track

_ELSEWHERE_FACTOR = 1.5
"""A change that was not asked for counts so many times its cost."""
_MAX_ELSEWHERE_COST = 21
"""Past this cost the circuit is no longer the one that the user meant to change."""
_MAX_FORCED_COST = 2.0
"""A lock, the table or the box may add this much to the disturbance of the circuit."""
_MAX_STRAIGHT_CHANGE = 3
"""Any other straight may gain or lose so many segments."""
_MAX_SEGMENTS_LOST = 4
"""A change at a site may cost the lap so many segments, unless it is meant to shorten it."""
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
    site: Ints | None = None
    """If these places are given, the circuit keeps its shape away from them."""
    lap_sense: int = 0
    """The lap must not get shorter if this is 1, nor longer if it is -1."""
    fewer_bends: bool = False
    """The whole circuit must be left with fewer bends."""


class _Solution(NamedTuple):
    """A reshaped track, and the cost of all that changed in it without being asked for."""

    track: Track
    disturbance: float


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
    wanted_change, last = change_for(circuit), subprogress(progress, 1, 1)

    def solved_with_fewer_limits(freer: EditableCircuit) -> _Solution | None:
        return _solved(freer, change_for(freer), _SEARCH_LIMITS[0], last)

    for step, limits in enumerate(_SEARCH_LIMITS):
        report = subprogress(progress, step / 3, (step + 1) / 3)
        if found := _solved(circuit, wanted_change, limits, report):
            break
    else:
        raise circuit.refusal(solved_with_fewer_limits)
    if wanted_change.site is None:
        return found.track
    # A lock, the table or the box may rule a small change out, but not force a large one.
    for reason, freer in circuit.freer() if found.disturbance > _MAX_FORCED_COST else ():
        small = solved_with_fewer_limits(freer)
        if small and (most := small.disturbance + _MAX_FORCED_COST) < found.disturbance:
            found = _solved(circuit, wanted_change, limits, last, most)
            if not found:
                raise ReshapeError(reason)
    return found.track


def _solved(
    circuit: EditableCircuit,
    wanted_change: WantedChange,
    limits: _SearchLimits,
    progress: Progress,
    max_disturbance: float = np.inf,
) -> _Solution | None:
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
        layouts = layouts[_disturbances(circuit, layouts) <= max_disturbance]
        costs = layouts.plans.cost + layouts.moved @ (_SHIFT_COST + _START_COST * circuit.starts)
        layouts = layouts[costs.argsort(kind="stable")[: limits.tested - tested]]
        for layout, track in legal_tracks(circuit, layouts, report):
            gain = len(analyse(track).lap.fields) - len(analyse(circuit.track).lap.fields)
            if wanted_change.lap_sense * gain >= 0:
                return _Solution(track, float(_disturbances(circuit, layout)[0]))
        if (tested := tested + len(layouts)) >= limits.tested:
            break
    return None


def _disturbances(circuit: EditableCircuit, layouts: PlanLayouts) -> Floats:
    """Return the cost of each layout's further patches, and of the road that it shifts."""
    further = layouts.plans.patches.cost[layouts.plans.rows[:, 1:]].sum(axis=1)
    return np.asarray(further + _SHIFT_COST * layouts.moved.sum(axis=1))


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
    if wanted_change.site is not None:
        others = others[_keep_shape(circuit, others, wanted_change.site)]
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
    plans = plans[wanted_change.lap_sense * plans.total(_fields_gained(circuit, patches)) >= 0]
    if wanted_change.site is not None and wanted_change.lap_sense >= 0:
        lost = patches.count - (patches.chains != NONE).sum(axis=1)
        plans = plans[plans.total(lost) <= _MAX_SEGMENTS_LOST]
    if wanted_change.site is not None:
        chicanes = np.array([circuit.track.way(leg).face.chicane for leg in circuit.legs])
        plans = plans[plans.total(circuit.over(chicanes, patches.first, patches.count)) == 0]
    if wanted_change.fewer_bends:
        taken, laid = _bends_taken_and_laid(circuit, patches)
        plans = plans[plans.total(laid - taken) < 0]
    return plans[plans.cost - patches.cost[plans.rows[:, 0]] <= _MAX_ELSEWHERE_COST]


def _keep_shape(circuit: EditableCircuit, patches: Patches, site: Ints) -> Mask:
    """Tell which patches cost no bend, and touch bends or part a corner only near the site."""
    taken, laid = _bends_taken_and_laid(circuit, patches)
    gain = (patches.chains != NONE).sum(axis=1) - patches.count
    is_near = circuit.lie_near(site, patches.first, patches.count)
    is_slight = (abs(gain) <= _MAX_STRAIGHT_CHANGE) & (
        is_near | (circuit.parting_costs[patches.first] == 0)
    )
    return np.asarray(np.where(taken + laid, is_near & (laid >= taken), is_slight))


def _bends_taken_and_laid(circuit: EditableCircuit, patches: Patches) -> tuple[Ints, Ints]:
    taken = circuit.over(circuit.turns != 0, patches.first, patches.count)
    return taken, (TURN_OF[patches.chains] != 0).sum(axis=1)


def _fields_gained(circuit: EditableCircuit, patches: Patches) -> Ints:
    """Return by how many fields each patch lengthens the lap, if it lays the usual faces."""
    usual = np.zeros(NONE + 1, int)
    supply = PieceSupply(replace(circuit.track, boxes=0), turned_round=circuit.backwards)
    usual[supply.moves] = [way.face.fields for way in supply.ways(supply.moves.tolist())]
    old = np.array([circuit.track.road(leg).fields for leg in circuit.legs])
    laid = usual[patches.chains].sum(axis=1)
    return np.asarray(laid - circuit.over(old, patches.first, patches.count))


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
