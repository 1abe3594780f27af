"""The search for every chain of segments between two open ends, which meets in the middle.

Half chains grow from both ends, clear of the board and of themselves. Two halves make a whole where
their end poses are equal. Only the halves are kept, as a byte a segment, and everything else is
worked out a batch at a time: that is what bounds the memory.
"""

from collections.abc import Iterator

import numpy as np

from trackforge.assist.constraints import PieceSupply, TableSpace
from trackforge.assist.tiles import (
    MAX_KEY_COORDINATE,
    MAX_TILE_DIAMETER,
    Ints,
    Mask,
    Tiles,
    clear_of_themselves,
    driven_back,
    end_keys,
    lay_chains,
    overlaps_any,
    tiles_of,
    xy_of,
)
from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress
from trackforge.geometry.point import EDGE
from trackforge.geometry.pose import ORIGIN, Pose
from trackforge.track.games import analyse
from trackforge.track.model import Track

MAX_SEARCH_LENGTH = 18
_MAX_HALVES = 2_000_000
_BATCH = 4096
_PROGRESS_STEPS = 1000


def max_search_length(supply: PieceSupply) -> int:
    """Return the most segments for which the halves are sure to fit in memory."""
    halves = range(MAX_SEARCH_LENGTH // 2 + 1)
    return 2 * max(half for half in halves if len(supply.moves) ** half <= _MAX_HALVES)


class ChainSearch:
    """A search for chains between `head` and `tail`, the poses that drive off two open ends."""

    def __init__(
        self, track: Track, head: Pose, tail: Pose, most: int, progress: Progress = ignore_progress
    ) -> None:
        self.behind = analyse(track).network.open_ends[head]
        self.supply = PieceSupply(track, turned_round=not self.behind.forward)
        if not 1 <= most <= max_search_length(self.supply):
            raise InputError(
                _("A search can add from 1 to {limit} of these segments, not {most}.").format(
                    limit=max_search_length(self.supply), most=most
                )
            )
        left = self.supply.pieces_left
        self.most = most if left is None else min(most, left)
        self._progress, self._done = progress, 0
        self._board = tiles_of(track, head)
        self._table = TableSpace(track, self._board)
        self._tail = head.inverse().then(tail)
        self._halves: dict[bool, list[Ints]] = {
            from_tail: [np.empty((1, 0), np.int8)] for from_tail in (False, True)
        }

    def chains(self, length: int) -> Iterator[Ints]:
        """Yield the chains of this length in batches.

        A few may be too large for the table, which `fits_table` decides exactly.
        """
        tail = self._tail
        if (
            abs(xy_of(tail)) > length * EDGE + 1
            or max(map(abs, tail.point)) > MAX_KEY_COORDINATE // 2
        ):
            return
        fronts, backs = self._meeting_halves(length)
        front_keys = _keys(ORIGIN, fronts, facing_back=False)
        for part, front, back in _equal_pairs(front_keys, _keys(tail, backs, facing_back=True)):
            # Each further segment about triples the work.
            self._done = int(_PROGRESS_STEPS * 3.0 ** (length - 1 + part - self.most))
            self._report()
            chains = np.hstack([fronts[front], driven_back(backs[back])])
            chains = chains[self.supply.allows(chains)]
            tiles = lay_chains(ORIGIN, chains)
            clear = clear_of_themselves(tiles, fronts.shape[1], fronts.shape[1])
            yield chains[clear[self._table.may_hold(tiles[clear])]]

    def fits_table(self, chain: Ints) -> bool:
        return self._table.holds(lay_chains(ORIGIN, chain[None])[0])

    def _meeting_halves(self, length: int) -> tuple[Ints, Ints]:
        """Most halves meet no other, so their last segment is tested only once they do."""
        backs = self._grown(length // 2, from_tail=True)
        fronts = self._grown(length - length // 2, from_tail=False)
        front_keys = _keys(ORIGIN, fronts, facing_back=False)
        back_keys = _keys(self._tail, backs, facing_back=True)
        return (
            self._filtered(fronts[_among(front_keys, back_keys)], from_tail=False),
            self._filtered(backs[_among(back_keys, front_keys)], from_tail=True),
        )

    def _grown(self, length: int, *, from_tail: bool) -> Ints:
        """Return every half of this length that is sound but for its last segment."""
        halves = self._halves[from_tail]
        if not length:
            return halves[0]
        if len(halves) < length:
            untested = self._grown(length - 1, from_tail=from_tail)
            halves.append(self._filtered(untested, from_tail=from_tail))
        shorter = halves[length - 1]
        moves = driven_back(self.supply.moves[None])[0] if from_tail else self.supply.moves
        return np.column_stack([shorter.repeat(len(moves), axis=0), np.tile(moves, len(shorter))])

    def _filtered(self, halves: Ints, *, from_tail: bool) -> Ints:
        if not halves.size:
            return halves
        return np.concatenate([self._viable(batch, from_tail) for batch in _batches(halves)])

    def _viable(self, chains: Ints, from_tail: bool) -> Ints:
        self._report()
        start, goal = (self._tail, ORIGIN) if from_tail else (ORIGIN, self._tail)
        chains = chains[self.supply.allows(driven_back(chains) if from_tail else chains)]
        tiles = lay_chains(start, chains)
        # A segment leads at most an edge on, and its exit is at most half an edge from its centre.
        in_reach = abs(tiles.xy[:, -1] - xy_of(goal)) < (self.most - chains.shape[1] + 0.51) * EDGE
        chains, tiles = chains[in_reach], tiles[in_reach]
        newest = tiles[:, -1]
        good = ~overlaps_any(newest, tiles[:, :-2])
        good &= ~overlaps_any(newest, self._board_near(newest))
        good[good] = self._table.may_hold(tiles[good])
        return np.compress(good, chains, axis=0)

    def _board_near(self, tiles: Tiles) -> Tiles:
        middle = tiles.xy.mean() if len(tiles.xy) else 0
        reach = abs(tiles.xy - middle).max(initial=0) + MAX_TILE_DIAMETER
        return self._board[abs(self._board.xy - middle) < reach][None]

    def _report(self) -> None:
        self._progress(self._done, _PROGRESS_STEPS)


def _batches(rows: Ints) -> Iterator[Ints]:
    """Yield at least one batch, even if it is empty."""
    return (rows[at : at + _BATCH] for at in range(0, len(rows) or 1, _BATCH))


def _keys(start: Pose, chains: Ints, *, facing_back: bool) -> Ints:
    batches = _batches(chains)
    return np.concatenate([end_keys(start, batch, facing_back=facing_back) for batch in batches])


def _among(keys: Ints, others: Ints) -> Mask:
    """Do what `np.isin` does, in a fraction of its memory."""
    others = np.sort(np.append(others, np.iinfo(others.dtype).max))
    return np.asarray(others[others.searchsorted(keys)] == keys)


def _equal_pairs(ones: Ints, others: Ints) -> Iterator[tuple[float, Ints, Ints]]:
    """Yield batches of the indices where two keys are equal, after the share already given."""
    order = others.argsort(kind="stable")
    others = others[order]
    last = others.searchsorted(ones, "right")
    passed = (last - others.searchsorted(ones, "left")).cumsum()
    total = int(passed[-1]) if len(passed) else 0
    for at in range(0, total, _BATCH):
        pairs = np.arange(at, min(at + _BATCH, total))
        one = passed.searchsorted(pairs, "right")
        yield at / total, one, order[last[one] - (passed[one] - pairs)]
