"""The patches that reshape a lap: chains that are laid in place of stretches of it.

A patch turns as far as the stretch that it replaces, so all it does to the road beyond is to shift
it. Patches whose shifts add up to nothing leave the circuit closed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from trackforge.assist.reshaping.chains import (
    NONE,
    STEPS,
    STRAIGHT_COST,
    ChainCatalogue,
    every_chain,
    stacked,
    tallied,
)
from trackforge.assist.reshaping.circuit import EditableCircuit
from trackforge.assist.tiles import STRAIGHT, Ints
from trackforge.geometry.polyline import Floats

_MAX_STRAIGHTS = 10


@dataclass(frozen=True)
class Patches:
    """An array of patches, with a row for each."""

    first: Ints
    """This is the joint where each begins."""
    count: Ints
    """Each takes so many segments away."""
    chains: Ints
    shift: Ints
    tally: Ints
    """This holds the moves that each lays, less those that it takes away."""
    cost: Floats

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, index: Any) -> "Patches":
        return Patches(*(getattr(self, field.name)[index] for field in fields(self)))

    def with_extra_cost(self, more: Floats | Ints | float) -> "Patches":
        return replace(self, cost=self.cost + more)

    def cheapest(self, count: int) -> "Patches":
        return self[self.cost.argsort(kind="stable")[:count]]


_ZERO = np.zeros(1, int)
NO_PATCH = Patches(_ZERO, _ZERO, np.full((1, 1), NONE), _ZERO, _ZERO, np.zeros(1))


def joined(parts: Sequence[Patches]) -> Patches:
    columns: dict[str, Any] = {
        field.name: (stacked if field.name == "chains" else np.concatenate)(
            [getattr(part, field.name) for part in parts]
        )
        for field in fields(Patches)
    }
    return Patches(**columns)


def stretches(circuit: EditableCircuit, joints: Ints, longest: int) -> tuple[Ints, Ints]:
    """Return the first joint and the length of each removable stretch from these joints."""
    counts = np.arange(min(longest, circuit.size - 1) + 1)
    first, count = joints.repeat(len(counts)) % circuit.size, np.tile(counts, len(joints))
    free = circuit.over(~circuit.removable, first, count) == 0
    return first[free], count[free]


def patches_from(
    circuit: EditableCircuit,
    catalogue: ChainCatalogue,
    first: Ints,
    count: Ints,
    most: float = np.inf,
    *,
    trimmed: bool = False,
) -> Patches:
    """Return a patch for each chain that can replace each stretch, for at most this cost.

    `trimmed` leaves out straights in place of straights, and any chain that begins or ends as its
    stretch does, because a smaller patch does the same.
    """
    end = (first + count) % circuit.size
    removal = circuit.over(circuit.removal_costs, first, count)
    parting = (circuit.parting_costs[first] + circuit.parting_costs[end]) / 2
    turns = circuit.over(circuit.turns, first, count)
    at, chain = catalogue.turning(turns, most - removal - parting)
    if trimmed:
        bent = circuit.over(circuit.turns != 0, first, count) > 0
        old_first, old_last = (np.where(count, circuit.moves[p], -1) for p in (first, end - 1))
        new = (catalogue.chains[chain, 0] != old_first[at]) & (
            catalogue.lasts[chain] != old_last[at]
        )
        new &= bent[at] | (catalogue.bends[chain] > 0)
        at, chain = at[new], chain[new]
    near_start = np.maximum(circuit.bend_costs[first], circuit.bend_costs[end])
    span = circuit.joints[end] - circuit.joints[first]
    return Patches(
        first[at],
        count[at],
        catalogue.chains[chain],
        catalogue.ends[chain, circuit.headings[first][at]] - span[at],
        catalogue.tallies[chain] - circuit.over(tallied(circuit.moves), first, count)[at],
        catalogue.costs[chain]
        + (removal + parting)[at]
        + near_start[at] * (catalogue.bends[chain] > 0),
    )


def bend_patches(circuit: EditableCircuit, joints: Ints, most: int) -> Patches:
    """Return every patch from these joints that lays or removes a bend, up to about this cost."""
    catalogue = every_chain(tuple(circuit.supply.moves.tolist()), most)
    first, count = stretches(circuit, joints, most // 2 + 1)
    return patches_from(circuit, catalogue, first, count, 1.4 * most, trimmed=True)


def straight_patches(circuit: EditableCircuit) -> Patches:
    """Return the patches that only add or remove straights, for each straight and amount."""
    # Straights slide along each other, so it makes no difference where among them one is added.
    slides = circuit.removable & (circuit.turns == 0)
    straights = (~slides).cumsum() - ~slides
    joints, amounts = np.flatnonzero(~slides), np.arange(1, _MAX_STRAIGHTS + 1)
    if STRAIGHT not in circuit.supply.moves:
        joints = joints[:0]
    first, more = joints.repeat(len(amounts)), np.tile(amounts, len(joints))
    chains = np.where(amounts <= more[:, None], STRAIGHT, NONE)
    added = _straights(circuit, first, 0 * first, chains)

    first, count = stretches(circuit, np.flatnonzero(slides), _MAX_STRAIGHTS)
    flat = (count > 0) & (circuit.over(~slides, first, count) == 0)
    taken = _straights(circuit, first[flat], count[flat], np.full((flat.sum(), 1), NONE))
    taken = taken.cheapest(len(taken))
    sorts = straights[taken.first] * (_MAX_STRAIGHTS + 1) + taken.count
    return joined([added, taken[np.unique(sorts, return_index=True)[1]]])


def _straights(circuit: EditableCircuit, first: Ints, count: Ints, chains: Ints) -> Patches:
    laid = (chains != NONE).sum(axis=1)
    removal = circuit.over(circuit.removal_costs, first, count)
    return Patches(
        first,
        count,
        chains,
        STEPS[STRAIGHT, circuit.headings[first]] * (laid - count),
        tallied(np.array(STRAIGHT)) * (laid - count),
        STRAIGHT_COST * laid + removal + circuit.parting_costs[first],
    )
