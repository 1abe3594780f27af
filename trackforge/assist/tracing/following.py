"""The beam search for closed chains of segments that follow a line.

Every chain grows by a segment at a time and pays for straying from the line and for each bend. Of
chains that reach the same pose only the cheapest goes on.

To close exactly, a chain must bring home both its end and that point's conjugate, which
`tiles.conjugates` explains. A segment moves the conjugate about as far as the point, so chains rank
lower as theirs strays out of reach.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from trackforge.assist.constraints import PieceSupply
from trackforge.assist.road_lines import DIRECTIONS, MOVE_LENGTHS, STEP_RADIANS, along_road
from trackforge.assist.tiles import (
    KEY_PACKING,
    KIND_STEPS,
    MAX_TILE_DIAMETER,
    STRAIGHT,
    TURNS,
    Ints,
    Mask,
    Tiles,
    conjugates,
    overlaps_any,
    tiles_entered_at,
)
from trackforge.geometry.point import EDGE, FULL_TURN
from trackforge.geometry.polyline import (
    ComplexPoints,
    Floats,
    blurred,
    loop_length,
    loop_steps,
    resampled_loop,
)

_BEAM_WIDTH = 120
"""So many chains go on after each segment."""
_POINTS_TO_AN_EDGE = 16
_STAGES_TO_AN_EDGE = 2
_MAX_DISTANCE = 2.0
"""A chain is given up once it is this many edges from the line."""
_CATCH_UP = 0.15
"""For each edge of road, a chain is forgiven this share of its lead or lag along the line."""

# Costs, where an edge of road that lies an edge from the line costs 1.
_BEND_COST = 0.07
_BEND_ON_A_STRAIGHT_COST = 0.5
SWERVE_COST = 0.25
"""This is for a bend that follows one of the other hand at once."""
_ASKEW_COST = 0.3
_OUT_OF_REACH_COST = 0.5
_SHORT_OF_SEGMENTS_COST = 0.2

_REACH = 0.3
"""Each edge of road can bring a conjugate this far home without spoiling the shape."""
_SEGMENTS_TO_AN_EDGE = 1.12

# These tables have a row for each kind, as in `tiles`: a move at a heading.
_MIDDLES, _ENDS = (
    np.outer(at, DIRECTIONS).ravel() for at in along_road(TURNS, np.array([0.5, 1])).T
)
_MID_DIRECTIONS = np.outer(np.exp(0.5j * STEP_RADIANS * TURNS), DIRECTIONS).ravel()
_CONJUGATE_STEPS = conjugates(KIND_STEPS) / EDGE
_KEY_STEPS = KIND_STEPS @ KEY_PACKING + np.array(
    [(heading + turn) % FULL_TURN - heading for turn in TURNS for heading in range(FULL_TURN)]
)
_HEADING_BITS = 15


def bend_costs(line: ComplexPoints, length: float) -> Floats:
    """Return a bend's cost at each point of a line so many edges long: most on straights."""
    edge = len(line) / length
    ahead = loop_steps(blurred(line, 0.25 * edge))
    reach = max(round(0.7 * edge), 1)
    turn = abs(np.angle(np.roll(ahead, -reach) * np.roll(ahead, reach).conj()))
    return np.asarray(_BEND_COST + _BEND_ON_A_STRAIGHT_COST * np.exp(-((turn / 0.3) ** 2)))


@dataclass(frozen=True)
class _BeamEnds:
    """The ends of the chains in the beam."""

    key: Ints
    """This is the pose, packed into one integer that is 0 at the origin."""
    turn: Ints
    """This is the turn of the last segment."""
    xy: ComplexPoints
    conjugate: ComplexPoints
    along: Floats
    """So many edges of the line have been followed."""
    cost: Floats
    bridges: ComplexPoints
    """This holds the conjugate of each crossing that has been passed once."""

    def __getitem__(self, index: Any) -> "_BeamEnds":
        return _BeamEnds(*(column[index] for column in vars(self).values()))


class LoopFollower:
    """A beam search round a line in edges, which crosses itself at pairs of shares of it."""

    def __init__(
        self, line: ComplexPoints, crossings: Floats, supply: PieceSupply, most: int
    ) -> None:
        self._length = loop_length(line)
        self._line = resampled_loop(line, round(self._length * _POINTS_TO_AN_EDGE))
        self._ahead = np.exp(1j * np.angle(loop_steps(blurred(self._line, 3))))
        self._bend_costs = bend_costs(self._line, self._length)
        self._first_pass, self._second_pass = np.sort(crossings % 1).T * self._length
        self._supply, self._most = supply, most
        self._limited = supply.pieces_left is not None

    def circuits(self, opening: Ints) -> Iterator[Ints]:
        """Yield the chains that begin with these moves and close, shortest first."""
        key, origin, zero = np.zeros(1, np.int64), np.zeros(1, complex), np.zeros(1)
        unpassed = np.zeros((1, len(self._first_pass)), complex)
        ends = _BeamEnds(key, key, origin, origin, zero, zero, unpassed)
        laid = _BeamTiles(self._most, len(self._first_pass))
        cheapest = np.full(int((self._length + 4) * _STAGES_TO_AN_EDGE), np.inf)
        for step in range(self._most):
            moves = opening[step : step + 1] if step < len(opening) else self._supply.moves
            parents = np.arange(len(ends.key)).repeat(len(moves))
            kinds = np.tile(moves.astype(int) * FULL_TURN, len(ends.key))
            kinds += ends.key[parents] & _HEADING_BITS
            ends = self._grown(ends[parents], kinds)
            rows = self._best(ends, self._most - step - 1, cheapest)
            if self._limited:
                chains = np.column_stack([laid.chains(parents[rows]), kinds[rows] // FULL_TURN])
                rows = rows[self._in_supply(chains)]
            rows = rows[laid.has_room(parents[rows], kinds[rows])]
            firsts = np.unique(ends.key[rows], return_index=True)[1]
            rows = rows[np.sort(firsts)[:_BEAM_WIDTH]]
            ends = ends[rows]
            laid.grow(parents[rows], kinds[rows])
            stages = (ends.along * _STAGES_TO_AN_EDGE).astype(int)
            np.minimum.at(cheapest, stages, ends.cost)
            for row in np.flatnonzero((ends.key == 0) & (ends.along > self._length - 3)):
                yield laid.chains(row)
            if not len(rows):
                return

    def _in_supply(self, chains: Ints) -> Mask:
        """Tell which chains the supply allows, apart from the straights of start and bridges."""
        free = 1 + 2 * len(self._first_pass)
        chains = np.sort(chains, axis=1)
        straights = np.minimum((chains == STRAIGHT).sum(axis=1), free)
        allowed = np.zeros(len(chains), bool)
        for count in np.unique(straights):
            allowed[straights == count] = self._supply.allows(chains[straights == count, count:])
        return allowed

    def _grown(self, ends: _BeamEnds, kinds: Ints) -> _BeamEnds:
        moves = kinds // FULL_TURN
        lengths, turn = MOVE_LENGTHS[moves], TURNS[moves]
        along = ends.along + lengths
        middle, end = self._index(along - lengths / 2), self._index(along)
        xy = ends.xy + _ENDS[kinds]
        off_middle, off_end = ends.xy + _MIDDLES[kinds] - self._line[middle], xy - self._line[end]
        askew = 1 - (_MID_DIRECTIONS[kinds] * self._ahead[middle].conj()).real
        astray = (abs(off_middle) ** 2 + abs(off_end) ** 2) / 2
        cost = ends.cost + lengths * (astray + _ASKEW_COST * askew)
        swerves = SWERVE_COST * (turn * ends.turn < 0)
        cost += (moves != STRAIGHT) * self._bend_costs[middle] + swerves
        cost[abs(off_end) > _MAX_DISTANCE] = np.inf
        along += _CATCH_UP * lengths * (off_end * self._ahead[end].conj()).real.clip(-2, 2)
        bridges = ends.bridges
        if bridges.size:
            passing = (ends.along[:, None] <= self._first_pass) & (
                self._first_pass < along[:, None]
            )
            cost[passing.any(axis=1) & (moves != STRAIGHT)] = np.inf
            middles = ends.conjugate + _CONJUGATE_STEPS[kinds] / 2
            bridges = np.where(passing, middles[:, None], bridges)
        conjugate = ends.conjugate + _CONJUGATE_STEPS[kinds]
        return _BeamEnds(ends.key + _KEY_STEPS[kinds], turn, xy, conjugate, along, cost, bridges)

    def _index(self, along: Floats) -> Ints:
        points = len(self._line)
        return np.asarray(np.rint(along * (points / self._length)).astype(int) % points)

    def _best(self, ends: _BeamEnds, spare: int, cheapest: Floats) -> Ints:
        """Return the most promising rows, best first, that `spare` more segments may close."""
        left = self._length - ends.along
        strayed = abs(ends.conjugate)
        viable = (left > -2) & (left < spare + 1.5) & np.isfinite(ends.cost)
        viable &= np.maximum(strayed, abs(ends.xy)) < spare + 0.01
        rows = np.flatnonzero(viable)
        along, cost, left = ends.along[rows], ends.cost[rows], left[rows].clip(0)
        # A chain is compared with the cheapest that ever got as far, in any number of segments.
        stages = (along * _STAGES_TO_AN_EDGE).astype(int)
        floor = cheapest.copy()
        np.minimum.at(floor, stages, cost)
        floor = np.minimum.accumulate(floor[::-1])[::-1]
        rank = cost - floor[stages] + _out_of_reach(strayed[rows], left)
        rank += _SHORT_OF_SEGMENTS_COST * (left * _SEGMENTS_TO_AN_EDGE - spare).clip(0) ** 2
        if ends.bridges.size:
            to_go = self._second_pass - along[:, None]
            due = (self._first_pass < along[:, None]) & (to_go > 0)
            gaps = abs(ends.bridges[rows] - ends.conjugate[rows, None])
            rank += (due * _out_of_reach(gaps, to_go.clip(0))).sum(axis=1)
        return rows.take(np.argsort(rank, kind="stable")[: 2 * _BEAM_WIDTH])


def _out_of_reach(strayed: Floats, left: Floats) -> Floats:
    return np.asarray(_OUT_OF_REACH_COST * (strayed - _REACH * left).clip(0) ** 2 / (left + 2))


class _BeamTiles:
    """The tiles of the chains in the beam. Chains share the tiles that they began with."""

    def __init__(self, most: int, bridges: int) -> None:
        size = most * _BEAM_WIDTH
        self._tiles = Tiles(np.empty(size, int), np.empty((size, 4), int), np.empty(size, complex))
        self._ids = np.empty((1, 0), int)
        self._points = np.zeros((1, 4), int)
        self._bridged = bool(bridges)

    def chains(self, rows: Any) -> Ints:
        return np.asarray(self._tiles.kind[self._ids[rows]] // FULL_TURN)

    def has_room(self, parents: Ints, kinds: Ints) -> Mask:
        """Tell whether each new tile is clear of its chain, or makes a bridge with a tile of it."""
        new, ids = self._next(parents, kinds), self._ids[parents, :-2]
        apart = self._tiles.xy[ids] - new.xy[:, None]
        rows, columns = np.nonzero(apart.real**2 + apart.imag**2 < MAX_TILE_DIAMETER**2)
        one, other = new[rows], self._tiles[ids[rows, columns]]
        hits = overlaps_any(one, other[:, None])
        if self._bridged:
            hits &= ~lie_across(one, other)
        return np.asarray(np.bincount(rows[hits], minlength=len(kinds)) == 0)

    def grow(self, parents: Ints, kinds: Ints) -> None:
        new = self._next(parents, kinds)
        ids = self._ids.shape[1] * _BEAM_WIDTH + np.arange(len(kinds))
        self._tiles.kind[ids], self._tiles.centre[ids] = new.kind, new.centre
        self._tiles.xy[ids] = new.xy
        self._ids = np.column_stack([self._ids[parents], ids])
        self._points = self._points[parents] + KIND_STEPS[kinds]

    def _next(self, parents: Ints, kinds: Ints) -> Tiles:
        return tiles_entered_at(kinds, self._points[parents])


def lie_across(one: Tiles, other: Tiles) -> Mask:
    """Tell whether two tiles are straights that cross on the same square."""
    straights = (one.kind // FULL_TURN == STRAIGHT) & (other.kind // FULL_TURN == STRAIGHT)
    square = (one.kind - other.kind) % (FULL_TURN // 2) == FULL_TURN // 4
    return np.asarray(straights & square & (one.centre == other.centre).all(axis=-1))
