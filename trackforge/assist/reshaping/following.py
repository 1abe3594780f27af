"""The beam search for chains that follow a pen stroke from one end.

Two such searches, one from each end, meet wherever they reach the same pose. To meet exactly they
must agree on a point's conjugate too, which `tiles.conjugates` explains, so the beam is spread over
the plane of conjugates.
"""

from typing import Any, NamedTuple

import numpy as np

from trackforge.assist.reshaping.chains import (
    CENTRES,
    KINDS,
    NONE,
    STEPS,
    TURN_OF,
    in_plane,
    ranks_within,
    tiles_at,
    unpacked,
)
from trackforge.assist.road_lines import DIRECTIONS, along_road
from trackforge.assist.tiles import Ints, Tiles, conjugates, overlaps_any
from trackforge.base.progress import Progress
from trackforge.geometry.point import EDGE, FULL_TURN
from trackforge.geometry.polyline import ComplexPoints, Floats, directions

STEP = 0.125
"""The line's points are this many edges apart."""
_AHEAD = np.arange(15)
"""One segment may lead on by any of these numbers of the line's points."""
_MAX_DISTANCE = 1.3
"""A chain is given up once it is this many edges from the line."""
_STRAY_COST, _ASKEW_COST, _BEND_COST, _SWERVE_COST = 4.0, 0.5, 1.3, 0.7
_USUAL_COST = 1.4
"""An edge of line costs about this, which lets chains of unequal progress be compared."""
_CROWDING_COST = 0.6
_MIDDLES = along_road(TURN_OF, np.array([0.5]))[:, 0]
_LOOK_BACK = 6


class ChainEnds(NamedTuple):
    """The ends of many chains, each with the row that it grew from."""

    point: Ints
    heading: Ints
    along: Ints
    """This is the index of the line's point that each has reached."""
    cost: Floats
    move: Ints
    parent: Ints

    def only(self, index: Any) -> "ChainEnds":
        return ChainEnds(*(column[index] for column in self))


class StrokeFollower:
    """A beam search along an open line, which keeps clear of the board."""

    def __init__(self, line: ComplexPoints, moves: Ints, board: Tiles, width: int) -> None:
        """`width` is how many chains of each length are kept."""
        self._line, self._moves, self._board, self._width = line, moves, board, width
        self._directions = directions(line)

    def follow(self, starts: ChainEnds, progress: Progress) -> ChainEnds:
        """Return the starts, and then every chain that was kept on the way."""
        found, newest, last = [starts], starts, len(self._line) - 1
        before, recent = 0, np.empty((len(starts.cost), 0, 2), np.int64)
        for _length in range(int(2.2 * last * STEP) + 2):
            progress(int(newest.along.min()), last)
            onward = self._onward(newest)
            onward = onward.only(self._promising(onward, 2 * self._width))
            entries = newest.point[onward.parent], newest.heading[onward.parent]
            laid = KINDS[onward.move, entries[1]], entries[0] + CENTRES[onward.move, entries[1]]
            tiles, recent = tiles_at(*laid), recent[onward.parent]
            if not len(recent):
                break
            clear = ~overlaps_any(tiles, self._board[None])
            clear &= ~overlaps_any(tiles, tiles_at(recent[:, :-1, 0], recent[:, :-1, 1]))
            kept = np.flatnonzero(clear)[: self._width]
            if not len(kept):
                break
            recent = np.hstack([recent[:, 1 - _LOOK_BACK :], np.stack(laid, 1)[:, None]])[kept]
            count, newest = len(newest.cost), onward.only(kept)
            found.append(newest._replace(parent=newest.parent + before))
            before += count
        return ChainEnds(*(np.concatenate(column) for column in zip(*found, strict=True)))

    def _onward(self, ends: ChainEnds) -> ChainEnds:
        last = len(self._line) - 1
        parent = np.flatnonzero(ends.along < last).repeat(len(self._moves))
        move, old = np.resize(self._moves, len(parent)), ends.only(parent)
        turn = TURN_OF[move]
        point, heading = old.point + STEPS[move, old.heading], (old.heading + turn) % FULL_TURN
        ahead = np.minimum(old.along[:, None] + _AHEAD, last)
        strays = abs(self._line[ahead] - in_plane(point)[:, None])
        along, stray = np.minimum(old.along + strays.argmin(axis=1), last), strays.min(axis=1)
        middle = in_plane(old.point) + _MIDDLES[move] * DIRECTIONS[old.heading]
        midway = abs(self._line[(old.along + along) // 2] - middle)
        askew = abs(DIRECTIONS[heading] - self._directions[along])
        covered = np.maximum((along - old.along) * STEP, 0.5)
        cost = covered * (_STRAY_COST * (stray**2 + midway**2) / 2 + _ASKEW_COST * askew**2)
        cost += _BEND_COST * (turn != 0) + _SWERVE_COST * (turn * TURN_OF[old.move] < 0)
        return ChainEnds(point, heading, along, old.cost + cost, move, parent).only(
            stray < _MAX_DISTANCE
        )

    def _promising(self, ends: ChainEnds, count: int) -> Ints:
        """Return the best rows first: one for each pose, and few whose conjugates lie together."""
        scores = ends.cost - _USUAL_COST * STEP * ends.along
        order = scores.argsort(kind="stable")
        order = order[np.sort(np.unique(pose_keys(ends, 0)[order], return_index=True)[1])]
        conjugate = conjugates(unpacked(ends.point[order])) / EDGE
        cells = (np.round(conjugate.real) * 4096 + np.round(conjugate.imag)).astype(int)
        by_cell = cells.argsort(kind="stable")
        order, rank_in_cell = order[by_cell], ranks_within(cells[by_cell])
        return np.asarray(
            order[(scores[order] + _CROWDING_COST * rank_in_cell).argsort(kind="stable")][:count]
        )


def pose_keys(ends: ChainEnds, turned: int) -> Ints:
    """Return keys that are equal for equal poses, after turning on the spot by so many steps."""
    return np.asarray(ends.point * FULL_TURN + (ends.heading + turned) % FULL_TURN)


def chain_to(ends: ChainEnds, at: int) -> tuple[int, list[int]]:
    """Return the index of the start that a chain grew from, and its moves."""
    moves = []
    while ends.move[at] != NONE:
        moves.append(int(ends.move[at]))
        at = int(ends.parent[at])
    return at, moves[::-1]
