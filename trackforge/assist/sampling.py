"""The sampling of random closed chains that look like race tracks."""

from typing import NamedTuple

import numpy as np

from trackforge.assist.constraints import PieceSupply
from trackforge.assist.tiles import (
    REVERSED_MOVES,
    STRAIGHT,
    TURNS,
    Ints,
    clear_of_themselves,
    driven_back,
    end_keys,
    lay_chains,
)
from trackforge.geometry.point import EDGE, FULL_TURN
from trackforge.geometry.pose import ORIGIN, Pose

# Corners, by their bends in steps of 30°, and how often each is drawn.
_CORNERS = {
    (2,): 5,
    (3,): 5,
    (2, 2): 3,
    (2, 3): 1,
    (3, 2): 1,
    (3, 3): 1.5,
    (2, 2, 2): 1.5,
    (2, -2): 1.5,
    (3, -3): 0.4,
    (-2, 2, 2): 0.5,
    (2, 2, -2): 0.5,
}
_MAX_STRAIGHT = 5
_MAX_MAIN_STRAIGHT = 12
_PADDING = -1
_HALVES = 4000
_MAX_CHAINS = 600
_ACROSS = ORIGIN.ahead(EDGE // 2).turned(-3).ahead(-EDGE // 2)
"""Where a road that has looped to the left comes back to the bridge at the origin."""


class SampledChains(NamedTuple):
    """A batch of closed chains, all of one length."""

    chains: Ints
    under: int | None = None
    """The column that passes under the bridge in column 0, if there is one."""

    @property
    def ground(self) -> list[int]:
        """Return the columns that lay a segment."""
        return [column for column in range(self.chains.shape[1]) if column != self.under]


class ChainSampler:
    """A source of random closed chains, made of straights with a corner between each two.

    Both halves of a stretch are drawn by the thousand, and those that happen to meet are kept.

    So no part of a circuit is a patch that was searched out to close it.
    """

    def __init__(self, supply: PieceSupply, twistiness: float, random: np.random.Generator) -> None:
        self._supply, self._random = supply, random
        # Moves are listed fullest shape first, and a bend gets the fullest that the set has.
        # A circuit may yet be mirrored, so one hand of a bend is as good as the other.
        either = np.union1d(supply.moves, REVERSED_MOVES[supply.moves]).tolist()
        move_for = {int(TURNS[move]): move for move in reversed(either)}
        against = 0.25 + 0.5 * twistiness
        straights = (1.15 - twistiness) ** np.arange(_MAX_STRAIGHT + 1)
        straights[0] *= 0.15 + 0.4 * twistiness
        patterns = [
            ([move_for[hand * turn] for turn in bends] + [STRAIGHT] * length, odds * bias * share)
            for bends, odds in _CORNERS.items()
            for hand, bias in ((1, 1), (-1, against))
            for length, share in enumerate(straights)
            if all(hand * turn in move_for for turn in bends)
        ] or [([STRAIGHT], 1.0)]
        self._patterns = np.full((len(patterns), _MAX_MAIN_STRAIGHT), _PADDING, np.int8)
        for row, (moves, _odds) in zip(self._patterns, patterns, strict=True):
            row[: len(moves)] = moves
        weights = np.array([odds for _moves, odds in patterns])
        if supply.pieces_left is not None:  # in a box, straights use up the squares for bends too
            weights *= 1.7 ** (abs(TURNS[self._patterns]) == 2).sum(axis=1)
        self._weighted_patterns = np.repeat(
            np.arange(len(patterns)), np.ceil(weights / weights.sum() * 9999).astype(int)
        )

    def circuits(self, segments: int, main: int) -> SampledChains:
        """Return anticlockwise circuits with a straight of at least `main` segments."""
        chains = self._stretches(ORIGIN, ORIGIN, segments, 1, main)
        return self._clear(SampledChains(chains))

    def eights(self, segments: int, main: int) -> SampledChains:
        """Return circuits of a left loop and a right loop, which cross at a bridge."""
        small = int(self._random.integers(4, max(5, segments // 2 - 1)))
        lefts = self._stretches(ORIGIN.ahead(EDGE), _ACROSS, small, 1, 0)
        rights = self._stretches(
            _ACROSS.ahead(EDGE), ORIGIN, max(segments - small - 1, 2), -1, main
        )
        lefts, rights = (
            loops[clear_of_themselves(lay_chains(ORIGIN, loops))] for loops in (lefts, rights)
        )
        count = min(len(lefts) * len(rights), _MAX_CHAINS)
        bridge = np.full((count, 1), STRAIGHT, np.int8)
        lefts, rights = (self._random.choice(loops, count) for loops in (lefts, rights))
        return self._clear(SampledChains(np.hstack([bridge, lefts, bridge, rights]), small + 1))

    def _stretches(self, start: Pose, end: Pose, length: int, hand: int, main: int) -> Ints:
        # The main straight leaves nothing to chance, so the half that holds it is the longer.
        first = min((length + main) // 2, length - 1)
        fronts = self._halves(first, hand, main, leading=start == end)
        backs = self._halves(length - first, -hand, 0, leading=False)
        _keys, front, back = np.intersect1d(
            end_keys(start, fronts),
            end_keys(end.about_face(), backs, facing_back=True),
            return_indices=True,
        )
        chains = np.hstack([fronts[front], driven_back(backs[back])])
        turn = (end.heading - start.heading) * hand % FULL_TURN or FULL_TURN
        chains = chains[TURNS[chains].sum(axis=1) == turn * hand]
        return self._random.permutation(chains)[:_MAX_CHAINS]

    def _halves(self, length: int, hand: int, main: int, *, leading: bool) -> Ints:
        random, count = self._random, _HALVES * (1 + length // 8)
        patterns = self._patterns[random.choice(self._weighted_patterns, (count, length // 2 + 3))]
        # The first phrase is only a straight: the main one, or the approach to the first corner.
        lengths = main if leading else random.integers(0, 3, (count, 1))
        patterns[:, 0] = np.where(np.arange(_MAX_MAIN_STRAIGHT) < lengths, STRAIGHT, _PADDING)
        if main and not leading:
            slots = random.integers(1, 4, count) // 2 * 2
            patterns[np.arange(count), slots] = [STRAIGHT] * main + [_PADDING] * (
                _MAX_MAIN_STRAIGHT - main
            )
        rows = patterns.reshape(count, -1)
        laid = rows != _PADDING
        so_far = laid.cumsum(axis=1, dtype=np.int16)
        halves: Ints = rows[laid & (so_far <= length) & (so_far[:, -1:] >= length)].reshape(
            -1, length
        )
        return halves if hand > 0 else REVERSED_MOVES[halves]

    def _clear(self, samples: SampledChains) -> SampledChains:
        tiles = lay_chains(ORIGIN, samples.chains)[:, samples.ground]
        return samples._replace(chains=samples.chains[clear_of_themselves(tiles)])
