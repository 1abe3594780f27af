"""The places where plans put every segment, and the test of which plans can be built."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from trackforge.assist.reshaping.chains import NONE, laid_from, spread, tiles_at
from trackforge.assist.reshaping.circuit import EditableCircuit
from trackforge.assist.reshaping.plans import PatchPlans, keep_clear
from trackforge.assist.tiles import MAX_TILE_DIAMETER, Ints, Mask, overlaps_any
from trackforge.base.progress import Progress

_MIN_BATCH_TILES, _MAX_BATCH_TILES = 600, 8000
"""The first batch is small, because one of the first few plans usually does."""


@dataclass(frozen=True)
class PlanLayouts:
    """A batch of plans, with what each does to the segments of the lap."""

    plans: PatchPlans
    numbers: Ints
    """This is each plan's index among those that were given to be laid out."""
    kept: Mask
    """This tells, for each plan and each place, whether its segment stays on the board."""
    shifts: Ints
    """This is how far the joint before each place moves in each plan, after any patch there."""

    def __len__(self) -> int:
        return len(self.plans)

    def __getitem__(self, index: Any) -> "PlanLayouts":
        return PlanLayouts(
            self.plans[index], self.numbers[index], self.kept[index], self.shifts[index]
        )

    @property
    def moved(self) -> Mask:
        return np.asarray(self.kept & (self.shifts != 0))

    def starts(self) -> Ints:
        """Return how far the first joint of each patch moves, for each plan."""
        first = self.plans.patches.first[self.plans.rows]
        return np.take_along_axis(self.shifts, first - 1, axis=1)


def laid_out(circuit: EditableCircuit, plans: PatchPlans, still: Ints | None = None) -> PlanLayouts:
    """Lay out the plans whose patches keep apart, and that move no lock and split no bridge.

    `still` is a place that stays where it is, for each plan. Without it the locked part stays, or
    else the largest.
    """
    patches, size = plans.patches, circuit.size
    clear = np.ones(len(plans), bool)
    for one, other in combinations(plans.rows.T, 2):
        clear &= keep_clear(circuit, patches, one, other)
    plans = plans[clear]
    every, places = np.arange(len(plans)), np.arange(size)
    kept, shifts = np.ones((len(plans), size), bool), np.zeros((len(plans), size), np.int64)
    for column in plans.rows.T:
        first, count = patches.first[column], patches.count[column]
        row, gone = spread(first, count)
        kept[row, gone % size] = False
        shifts += (places >= first[:, None]) * patches.shift[column, None]
    if still is not None:
        still = still[clear]
    elif circuit.locked.any():
        still = np.full(len(plans), circuit.locked.argmax())
    else:
        beyond = (patches.first[plans.rows] + patches.count[plans.rows]) % size
        sizes = [((shifts == shifts[every, at, None]) & kept).sum(axis=1) for at in beyond.T]
        still = beyond[every, np.argmax(sizes, axis=0)]
    shifts -= shifts[every, still, None]
    bridges = np.flatnonzero(circuit.other_pass != places)
    whole = (shifts[:, bridges] == shifts[:, circuit.other_pass[bridges]]).all(axis=1)
    layouts = PlanLayouts(plans, np.flatnonzero(clear), kept, shifts)
    return layouts[whole & ~shifts[:, circuit.locked].any(axis=1)]


def buildable(
    circuit: EditableCircuit, layouts: PlanLayouts, progress: Progress
) -> Iterator[PlanLayouts]:
    """Yield, one at a time and in order, the layouts with no overlap that fit on the table."""
    at, tiles_at_once = 0, _MIN_BATCH_TILES
    while at < len(layouts):
        progress(at, len(layouts))
        batch = layouts[at : at + 1 + tiles_at_once // len(circuit.kinds)]
        at, tiles_at_once = at + len(batch), min(3 * tiles_at_once, _MAX_BATCH_TILES)
        kinds, centres, parts, present = _segments(circuit, batch)
        rows = np.flatnonzero(~_overlapping(kinds, centres, parts, present))
        if circuit.table and len(rows):
            # A segment that is not there is stood in for by one that is.
            columns = np.where(
                present, np.arange(present.shape[1]), present.argmax(axis=1)[:, None]
            )
            tiles = tiles_at(*(a[rows[:, None], columns[rows]] for a in (kinds, centres)))
            likely = np.flatnonzero(circuit.table.may_hold(tiles))
            yield from (batch[[rows[row]]] for row in likely if circuit.table.holds(tiles[row]))
        else:
            yield from (batch[[row]] for row in rows)


def _segments(circuit: EditableCircuit, layouts: PlanLayouts) -> tuple[Ints, Ints, Ints, Mask]:
    """Return a row for each plan: kinds, centres, each one's rigid part, and which are there."""
    patches, count = layouts.plans.patches[layouts.plans.rows], len(layouts)
    chains = patches.chains[..., : max((patches.chains != NONE).sum(axis=-1).max(), 1)]
    starts = circuit.joints[patches.first] + layouts.starts()
    kinds, centres = laid_from(starts, circuit.headings[patches.first], chains)
    beside = (0, 0), (0, len(circuit.kinds) - circuit.size)
    shifts = np.pad(layouts.shifts, beside)
    own_parts = np.iinfo(np.int64).min + np.arange(chains[0].size)
    return (
        np.hstack([np.tile(circuit.kinds, (count, 1)), kinds.reshape(count, -1)]),
        np.hstack([circuit.centres + shifts, centres.reshape(count, -1)]),
        np.hstack([shifts, np.tile(own_parts, (count, 1))]),
        np.hstack(
            [np.pad(layouts.kept, beside, constant_values=True), chains.reshape(count, -1) != NONE]
        ),
    )


def _overlapping(kinds: Ints, centres: Ints, parts: Ints, present: Mask) -> Mask:
    """Sweep all the boards from left to right, as if they lay side by side."""
    rows, parts = present.nonzero()[0], parts[present]
    tiles = tiles_at(kinds[present], centres[present])
    across = tiles.xy.real + rows * (np.ptp(tiles.xy.real) + 2 * MAX_TILE_DIAMETER)
    order = across.argsort()
    across, up, parts = across[order], tiles.xy.imag[order], parts[order]
    following = np.arange(1, len(order) + 1)
    one, other = spread(following, across.searchsorted(across + MAX_TILE_DIAMETER) - following)
    near = (parts[one] != parts[other]) & (abs(up[one] - up[other]) < MAX_TILE_DIAMETER)
    one, other = order[one[near]], order[other[near]]
    found = np.zeros(len(present), bool)
    if len(one):
        found[rows[one[overlaps_any(tiles[one], tiles[other, None])]]] = True
    return found
