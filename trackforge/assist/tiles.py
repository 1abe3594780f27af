"""The exact geometry of `trackforge.geometry`, for thousands of segments at a time.

A chain is a row of moves, each an index into `MOVES`. Lengths are twelfths of an edge.
"""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from trackforge.geometry.outline import SegmentShape, exit_pose, outline
from trackforge.geometry.point import FULL_TURN, UNIT_MM, Point
from trackforge.geometry.pose import Pose
from trackforge.track.faces import Way
from trackforge.track.model import Track

Ints = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]


class ChainMove(NamedTuple):
    """One step of a chain: a segment's shape, and how far its road turns."""

    shape: SegmentShape
    turn: int


MOVES = (
    ChainMove(SegmentShape.SQUARE, 0),
    *(ChainMove(SegmentShape.SQUARE, turn) for turn in (3, -3)),
    *(ChainMove(SegmentShape.TRIANGLE, turn) for turn in (2, -2)),
    *(ChainMove(SegmentShape.HALF_SQUARE, turn) for turn in (3, -3)),
)
STRAIGHT = 0
TURNS = np.array([move.turn for move in MOVES])
REVERSED_MOVES = np.array([MOVES.index(ChainMove(shape, -turn)) for shape, turn in MOVES], np.int8)
"""Each move as it is driven from its other end, which is also its mirror image."""

MOVE_TALLIES = 1 << 8 * np.arange(len(MOVES))
"""A chain's sum of these holds how often it makes each move."""

# A kind is a move at a heading: `move * FULL_TURN + heading`. These tables have a row for each.
# Steps and centres are measured from the segment's entry.
_KINDS = [(move, heading) for move in MOVES for heading in range(FULL_TURN)]
_FIRST_HALF_SQUARE = [move.shape for move, _heading in _KINDS].index(SegmentShape.HALF_SQUARE)
KIND_STEPS = np.array([exit_pose(move.turn).point.turned(heading) for move, heading in _KINDS])
_OUTLINES = [np.array([p.turned(heading) for p in outline(*move)]) for move, heading in _KINDS]
KIND_CENTRES = np.array([vertices.sum(axis=0) // len(vertices) for vertices in _OUTLINES])
_VERTICES = (
    np.array([np.resize(vertices, (4, 4)) for vertices in _OUTLINES]) - KIND_CENTRES[:, None]
)

_UNITS = np.array([Point(1).turned(step) for step in range(FULL_TURN)])
_PLANE = np.exp(1j * np.pi / 6 * np.arange(4))
_CONJUGATE_PLANE = np.exp(5j * np.pi / 6 * np.arange(4))
VERTICES_XY = _VERTICES @ _PLANE
"""About each kind's centre; a triangle repeats its first."""
_OUTER = abs(VERTICES_XY).max(axis=1) + 0.01
MAX_TILE_DIAMETER = float(2 * _OUTER.max())
"""Tiles whose centres are further apart than this cannot touch."""

# Every edge is at right angles to one of these. The diagonals are for a half square's long side.
_AXES = np.concatenate([_UNITS, _UNITS + np.roll(_UNITS, 3, axis=0)])
_OPPOSITE = np.roll(np.arange(len(_AXES)).reshape(2, -1), FULL_TURN // 2, axis=1).ravel()
# Twice the dot product of z^i and z^j is whole + roots·√3, by |i − j|.
_APART = abs(np.arange(4)[:, None] - np.arange(4))
_WHOLE, _ROOTS = (np.array(part)[_APART] @ _AXES.T for part in ((2, 0, 1, 0), (0, 1, 0, 0)))
_FOREMOST = (_VERTICES @ (_WHOLE + _ROOTS * math.sqrt(3))).argmax(axis=1)[:, None]


def _clearance(part: Ints) -> Ints:
    """Return how far apart along each axis the centres of two kinds are when they just touch."""
    reach = np.take_along_axis(_VERTICES @ part, _FOREMOST, axis=1)[:, 0]
    return np.asarray(reach[:, None] + reach[:, _OPPOSITE])


_CLEAR_WHOLE, _CLEAR_ROOTS = _clearance(_WHOLE), _clearance(_ROOTS)
KEY_PACKING = np.array([1 << 46, 1 << 32, 1 << 18, 1 << 4])
MAX_KEY_COORDINATE = 1 << 12
"""Poses have keys of their own while no coordinate is larger than this."""


@dataclass(frozen=True)
class Tiles:
    """An array, of any shape, of placed segments."""

    kind: Ints
    centre: Ints
    """Exact, with four coordinates on a last axis."""
    xy: NDArray[np.complex128]
    """The centre again, only to tell which tiles are too far apart to need the exact test."""

    def __getitem__(self, index: Any) -> "Tiles":
        return Tiles(self.kind[index], self.centre[index], self.xy[index])


def move_of(way: Way) -> int:
    return MOVES.index(ChainMove(way.face.shape, way.turn))


def tiles_of(track: Track, frame: Pose) -> Tiles:
    """Return the track's segments, as seen from `frame`."""
    back = frame.inverse()
    roads = [segment.roads[0] for segment in track.segments]
    entries = [back.then(road.entry) for road in roads]
    kind = np.array([move_of(road.way) for road in roads]) * FULL_TURN
    kind += [entry.heading for entry in entries]
    return tiles_entered_at(kind, np.array([entry.point for entry in entries]))


def lay_chains(start: Pose, chains: Ints) -> Tiles:
    """Return every tile of every chain, laid from `start`."""
    kind = _kinds(start, chains)
    steps = KIND_STEPS.take(kind, axis=0)
    return tiles_entered_at(kind, steps.cumsum(axis=1) - steps + start.point)


def end_keys(start: Pose, chains: Ints, *, facing_back: bool = False) -> Ints:
    """Return the pose where each chain ends, packed into one integer."""
    points = (KIND_STEPS @ KEY_PACKING)[_kinds(start, chains)].sum(
        axis=1
    ) + start.point @ KEY_PACKING
    headings = start.heading + TURNS[chains].sum(axis=1) + facing_back * FULL_TURN // 2
    return np.asarray(points + headings % FULL_TURN)


def driven_back(chains: Ints) -> Ints:
    return REVERSED_MOVES[chains[:, ::-1]]


def xy_of(pose: Pose) -> complex:
    return complex(*pose.point.mm) / UNIT_MM


def conjugates(points: Ints) -> NDArray[np.complex128]:
    """Return where exact points lie when their four integers are read with z⁵ in place of z.

    A place on the board fixes only two of a point's four integers, and its conjugate fixes the
    other two. So a search that steers both together arrives exactly, and not merely nearby.
    """
    return np.asarray(np.einsum("...i,i", points, _CONJUGATE_PLANE))


def overlaps_any(tiles: Tiles, others: Tiles) -> Mask:
    """Tell whether each tile overlaps any in its row of `others`, or in their only row."""
    apart = others.xy - tiles.xy[:, None]
    reach = _OUTER[others.kind] + _OUTER[tiles.kind][:, None]
    rows, columns = np.nonzero(apart.real**2 + apart.imag**2 < reach**2)
    found = np.zeros(len(tiles.kind), bool)
    found[rows[_overlap(tiles[rows], others[rows % len(others.kind), columns])]] = True
    return found


def clear_of_themselves(tiles: Tiles, first: int = 2, before: int | None = None) -> Ints:
    """Return the rows in which no tile from `first` on overlaps an earlier one, up to `before`."""
    rows = np.arange(len(tiles.kind))
    for column in range(first, tiles.kind.shape[1]):
        earlier = column - 1 if before is None else min(column - 1, before)
        rows = rows[~overlaps_any(tiles[rows, column], tiles[rows, :earlier])]
    return rows


def _overlap(one: Tiles, other: Tiles) -> Mask:
    """Apply the separating-axis test, on integers."""
    apart = other.centre - one.centre
    diagonals = max(one.kind.max(initial=0), other.kind.max(initial=0)) >= _FIRST_HALF_SQUARE
    axes = slice(None if diagonals else FULL_TURN)
    whole = apart @ _WHOLE[:, axes] - _CLEAR_WHOLE[one.kind, other.kind, axes]
    roots = apart @ _ROOTS[:, axes] - _CLEAR_ROOTS[one.kind, other.kind, axes]
    # Squaring keeps the order of magnitudes, so this has the sign of whole + roots·√3.
    return np.asarray((whole * abs(whole) + 3 * roots * abs(roots) < 0).all(axis=1))


def _kinds(start: Pose, chains: Ints) -> Ints:
    turns = TURNS[chains]
    headings = (start.heading + turns.cumsum(axis=1) - turns) % FULL_TURN
    return np.asarray(chains * FULL_TURN + headings)


def tiles_entered_at(kind: Ints, entries: Ints) -> Tiles:
    return tiles_centred_at(kind, entries + KIND_CENTRES.take(kind, axis=0))


def tiles_centred_at(kind: Ints, centre: Ints) -> Tiles:
    return Tiles(kind, centre, np.einsum("...i,i", centre, _PLANE))
