"""Chains of unequal length in one array, and the exact shifts that they make.

A short chain is padded with `NONE`. A shift is a point packed into one integer, so that shifts can
be added, sorted and compared as numbers.
"""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from trackforge.assist.road_lines import DIRECTIONS
from trackforge.assist.tiles import (
    KIND_CENTRES,
    KIND_STEPS,
    MOVE_TALLIES,
    MOVES,
    STRAIGHT,
    TURNS,
    Ints,
    Tiles,
    tiles_centred_at,
)
from trackforge.geometry.point import EDGE, FULL_TURN, Point
from trackforge.geometry.polyline import ComplexPoints, Floats

NONE = len(MOVES)
TURN_OF = np.append(TURNS, 0)
STRAIGHT_COST, BEND_COST = 1, 2
COST_OF = np.append(np.where(TURNS == 0, STRAIGHT_COST, BEND_COST), 0)
"""This says how much of a change it is to lay each move."""

_BITS = 16
_PLACES = 1 << _BITS * np.arange(4)
_BIAS = 1 << _BITS - 2
_HALF_TURN = FULL_TURN // 2


def packed(points: Ints) -> Ints:
    return np.asarray(points @ _PLACES)


def unpacked(shifts: Ints) -> Ints:
    biased = shifts[..., None] + _BIAS * _PLACES.sum()
    return np.asarray((biased >> _BITS * np.arange(4) & (1 << _BITS) - 1) - _BIAS)


def in_plane(shifts: Ints) -> ComplexPoints:
    """Return shifts as complex points, in edges."""
    return np.asarray(np.einsum("...i,i", unpacked(shifts), DIRECTIONS[:4]) / EDGE)


# These are the tables of `tiles` by move and heading, with a row for `NONE`, which goes nowhere.
KINDS = np.array([*range(NONE), STRAIGHT])[:, None] * FULL_TURN + np.arange(FULL_TURN)
STEPS = np.vstack([packed(KIND_STEPS)[KINDS[:NONE]], np.zeros(FULL_TURN, int)])
CENTRES = packed(KIND_CENTRES)[KINDS]


def tiles_at(kinds: Ints, centres: Ints) -> Tiles:
    return tiles_centred_at(kinds, unpacked(centres))


def padded(chains: Iterable[Sequence[int]]) -> Ints:
    chains = list(chains)
    rows = np.full((len(chains), max([1, *map(len, chains)])), NONE, np.int8)
    for row, chain in zip(rows, chains, strict=True):
        row[: len(chain)] = chain
    return rows


def stacked(arrays: Sequence[Ints]) -> Ints:
    rows = np.full((sum(map(len, arrays)), max(a.shape[1] for a in arrays)), NONE, np.int8)
    at = 0
    for array in arrays:
        rows[at : at + len(array), : array.shape[1]] = array
        at += len(array)
    return rows


def headings_along(chains: Ints, first: Ints) -> Ints:
    """Return the heading at which each segment is entered, given each chain's first."""
    turns = TURN_OF[chains]
    return np.asarray((first[..., None] + turns.cumsum(axis=-1) - turns) % FULL_TURN)


def laid_from(points: Ints, first: Ints, chains: Ints) -> tuple[Ints, Ints]:
    """Return each segment's kind and centre, for chains from these points and headings."""
    headings = headings_along(chains, first)
    steps = STEPS[chains, headings]
    entries = points[..., None] + steps.cumsum(axis=-1) - steps
    return KINDS[chains, headings], entries + CENTRES[chains, headings]


def tallied(moves: Ints) -> Ints:
    """Turn each move into a number whose sums hold how often each move is made."""
    return np.asarray(np.append(MOVE_TALLIES, 0)[moves])


def untallied(tally: int) -> list[int]:
    biased = tally + int.from_bytes([128] * NONE)
    return [count - 128 for count in biased.to_bytes(NONE, "little")]


def spread(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Return every number of several ranges, after the index of the range that it is in."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) + (starts - counts.cumsum() + counts)[owners]


def ranks_within(groups: Ints) -> Ints:
    """Count how many of the same value come before each of these sorted values."""
    places = np.arange(len(groups))
    begins = np.diff(groups, prepend=groups[:1] - 1) != 0
    return np.asarray(places - np.maximum.accumulate(places * begins))


class ChainCatalogue:
    """A list of chains with their measurements, in order of their turn and then their cost."""

    def __init__(self, chains: Ints) -> None:
        turns, costs = TURN_OF[chains].sum(axis=1), COST_OF[chains].sum(axis=1)
        order = np.lexsort((costs, turns))
        self.chains, self.turns, self.costs = chains[order], turns[order], costs[order]
        lengths = (self.chains != NONE).sum(axis=1)
        self.lasts = self.chains[np.arange(len(chains)), lengths - 1]
        self.bends = (TURN_OF[self.chains] != 0).sum(axis=1)
        self.tallies = tallied(self.chains).sum(axis=1)
        headings = headings_along(self.chains, np.zeros(len(chains), int))
        ends = unpacked(STEPS[self.chains, headings].sum(axis=1))
        units = packed(np.array([Point(1).turned(step) for step in range(FULL_TURN + 3)]))
        self.ends = ends @ units[np.add.outer(np.arange(4), np.arange(FULL_TURN))]
        """This is the step from each chain's entry to its exit, by its first heading."""

    def turning(self, turns: Ints, most: Floats) -> tuple[Ints, Ints]:
        """Pair each index into `turns` with the chains that turn so, and cost at most so much."""
        scale = self.costs.max(initial=0) + 1
        order = self.turns * scale + self.costs
        starts = order.searchsorted(turns * scale)
        stops = order.searchsorted(turns * scale + most.clip(-1, scale - 1), "right")
        return spread(starts, np.maximum(stops - starts, 0))


@cache
def every_chain(moves: tuple[int, ...], most: int) -> ChainCatalogue:
    """List the chains that cost at most so much, and never turn more than half a turn."""
    levels: list[Ints] = [np.empty((1, 0), np.int8)]
    while len(shorter := levels[-1]):
        last = np.tile(np.array(moves, np.int8), len(shorter))
        chains = np.column_stack([shorter.repeat(len(moves), axis=0), last])
        cheap = COST_OF[chains].sum(axis=1) <= most
        levels.append(chains[cheap & (abs(TURN_OF[chains].sum(axis=1)) <= _HALF_TURN)])
    return ChainCatalogue(stacked(levels))
