"""The ranking of the ways across a gap by how near they stay to a line."""

from collections.abc import Sequence
from heapq import nsmallest
from itertools import islice

import numpy as np

from trackforge.assist.road_lines import DIRECTIONS, chain_points, from_mm, road_points, xy_in_edges
from trackforge.assist.search import ChainSearch
from trackforge.assist.tiles import TURNS, Ints
from trackforge.geometry.point import XY
from trackforge.geometry.polyline import (
    ComplexPoints,
    Floats,
    distances_to_points,
    resampled_by_step,
)
from trackforge.geometry.pose import Pose
from trackforge.track.marks import Leg
from trackforge.track.model import Track

_STEP = 0.25
_FAR = 2.0
"""Beyond so many edges a part of the line is simply missed, and draws no way towards it."""
_COVERED = 0.4
_BEND_COST = 0.03
"""Each bend adds this, so that a way does not wiggle to be a little nearer."""
_POINTS_TO_A_MOVE = 2
_BATCH = 256


class NearnessRanking:
    """A ranking of chains, which should neither stray from a line nor leave part of it bare."""

    def __init__(self, track: Track, head: Pose, line: Sequence[XY]) -> None:
        legs = (Leg(s.id, road) for s in track.segments for road in range(len(s.roads)))
        laid, wanted = road_points(track, legs, 4).ravel(), from_mm(line)
        self._laid, self._line = (
            (points - xy_in_edges(head)) / DIRECTIONS[head.heading]
            for points in (laid, resampled_by_step(wanted, _STEP))
        )

    def nearest(self, search: ChainSearch, lengths: range, count: int) -> list[list[int]]:
        reach = lengths.stop + _FAR
        line, laid = (points[abs(points) < reach] for points in (self._line, self._laid))
        bare = line[distances_to_points(line, laid) > _COVERED]
        best: list[tuple[float, list[int]]] = []
        for chains in (batch for length in lengths for batch in search.chains(length)):
            for at in range(0, len(chains), _BATCH):
                batch = chains[at : at + _BATCH]
                misfits = _misfits(batch, line, bare)
                rows = misfits.argsort(kind="stable")
                rows = rows[misfits[rows] < (best[-1][0] if len(best) == count else np.inf)]
                fitting = islice((row for row in rows if search.fits_table(batch[row])), count)
                best = nsmallest(count, best + [(misfits[r], batch[r].tolist()) for r in fitting])
        return [chain for _misfit, chain in best]


def _misfits(chains: Ints, line: ComplexPoints, bare: ComplexPoints) -> Floats:
    turns, road = TURNS[chains], chain_points(chains, _POINTS_TO_A_MOVE)
    strayed = np.minimum(distances_to_points(road, line), _FAR) ** 2 / _POINTS_TO_A_MOVE
    missed = np.minimum(abs(road[..., None] - bare).min(axis=1), _FAR) ** 2 * _STEP
    return np.asarray(
        strayed.sum(axis=1) + missed.sum(axis=1) + _BEND_COST * (turns != 0).sum(axis=1)
    )
