"""The plans of a few patches at once, found by matching halves whose shifts cancel out."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from trackforge.assist.reshaping.chains import ranks_within, spread
from trackforge.assist.reshaping.circuit import EditableCircuit
from trackforge.assist.reshaping.patches import Patches
from trackforge.assist.tiles import Ints, Mask
from trackforge.geometry.polyline import Floats


@dataclass(frozen=True)
class PatchPlans:
    """An array of plans, each of which is a row of patches that are made together."""

    patches: Patches
    """The first is `NO_PATCH`, which fills up the rows of plans with fewer patches."""
    rows: Ints
    """These are indices into `patches`."""
    cost: Floats

    @classmethod
    def of(cls, patches: Patches, *columns: Ints) -> "PatchPlans":
        return cls(patches, np.column_stack(columns), patches.cost[np.array(columns)].sum(axis=0))

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: Any) -> "PatchPlans":
        return PatchPlans(self.patches, self.rows[index], self.cost[index])

    def with_extra_cost(self, more: Floats) -> "PatchPlans":
        return replace(self, cost=self.cost + more)

    def total(self, values: Ints) -> Ints:
        """Sum a value of each patch over each plan."""
        return np.asarray(sum(values[column] for column in self.rows.T))


def ones_and_twos(circuit: EditableCircuit, patches: Patches, ones: Ints, twos: Ints) -> PatchPlans:
    """Make a plan of each of `ones`, and of each two of `twos` that keep clear."""
    one, other = (twos[side] for side in np.triu_indices(len(twos), 1))
    clear = keep_clear(circuit, patches, one, other)
    return PatchPlans.of(patches, np.append(ones, one[clear]), np.append(0 * ones, other[clear]))


def keep_clear(circuit: EditableCircuit, patches: Patches, one: Ints, other: Ints) -> Mask:
    """Tell whether a segment stays between two patches, on both sides."""
    ahead = (patches.first[other] - patches.first[one]) % circuit.size
    clear = (ahead > patches.count[one]) & (circuit.size - ahead > patches.count[other])
    return np.asarray(clear | (one == 0) | (other == 0))


def closing(
    circuit: EditableCircuit, fronts: PatchPlans, backs: PatchPlans, most: int
) -> PatchPlans:
    """Return the plans of a front and a back that close the circuit, within the box.

    At most so many are looked at. They come from the cheapest halves for each shift, so that a
    rare shift is not crowded out by a common one.
    """
    patches = fronts.patches
    front, back = matches(
        fronts.total(patches.shift), fronts.cost, -backs.total(patches.shift), backs.cost, most
    )
    tallies = fronts.total(patches.tally)[front] + backs.total(patches.tally)[back]
    good = circuit.in_box(tallies)
    front, back = front[good], back[good]
    rows = np.hstack([fronts.rows[front], backs.rows[back]])
    return PatchPlans(patches, rows, fronts.cost[front] + backs.cost[back])


def matches(
    ones: Ints, one_costs: Floats, others: Ints, other_costs: Floats, most: int
) -> tuple[Ints, Ints]:
    """Return about so many pairs of indices whose keys are equal, the cheapest for each key."""
    keys = np.intersect1d(_distinct(ones), _distinct(others), assume_unique=True)
    if not len(keys):
        return keys, keys
    (one, one_group), (other, other_group) = (
        _grouped(keys, *side) for side in ((ones, one_costs), (others, other_costs))
    )
    one_sizes, other_sizes = np.bincount(one_group), np.bincount(other_group)
    depth = 1
    while depth < max(one_sizes.max(), other_sizes.max()):
        deeper = depth + 1 + depth // 4
        if np.minimum(one_sizes, deeper) @ np.minimum(other_sizes, deeper) > most:
            break
        depth = deeper
    cheap = ranks_within(one_group) < depth
    one, one_group = one[cheap], one_group[cheap]
    starts = other_sizes.cumsum() - other_sizes
    at, partner = spread(starts[one_group], np.minimum(other_sizes, depth)[one_group])
    return one[at], other[partner]


def _distinct(keys: Ints) -> Ints:
    keys = np.sort(keys)
    return np.asarray(keys[ranks_within(keys) == 0])


def _grouped(keys: Ints, own: Ints, costs: Floats) -> tuple[Ints, Ints]:
    """Return the indices of those among `keys`, by key and then cost, and which key each is."""
    groups = keys.searchsorted(own).clip(max=len(keys) - 1)
    found = np.flatnonzero(keys[groups] == own)
    groups, costs = groups[found], costs[found]
    order = (groups * (np.ptp(costs) + 1) + costs).argsort(kind="stable")
    return found[order], groups[order]
