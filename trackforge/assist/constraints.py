"""The limits that a track's box and table set, tested for many chains at once."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from trackforge.assist.tiles import MOVE_TALLIES, MOVES, VERTICES_XY, Ints, Mask, Tiles, move_of
from trackforge.base.errors import RuleError
from trackforge.base.i18n import _
from trackforge.geometry.point import EDGE, UNIT_MM
from trackforge.geometry.pose import ORIGIN
from trackforge.track.box import AcceptableFaces, allocate_pieces
from trackforge.track.edits.laying import lay
from trackforge.track.faces import Role, Way
from trackforge.track.model import Track
from trackforge.track.table import fitting_angle, hull_of

_ANGLES = 120
_TURNED = np.exp(-2j * np.pi * np.arange(_ANGLES) / _ANGLES)
_REACH = (VERTICES_XY[:, :, None] * _TURNED).real.max(axis=1).astype(np.float32)
_ALONG = np.array([_TURNED.real, -_TURNED.imag], np.float32)


class PieceSupply:
    """The straights and bends that a set has pieces of and, in a box, how many are left."""

    def __init__(self, track: Track, *, turned_round: bool = False) -> None:
        """`turned_round` says that new roads will be laid against the way they are driven."""
        self._limited, self._turned_round = bool(track.boxes), turned_round
        self._box = allocate_pieces(track).box
        ways = track.segment_set.ways.values()
        plain = [way for way in ways if way.face.role is Role.PLAIN and not way.face.chicane]
        owned = {face for sides in self._box.sides for face in sides}
        if self._limited:
            plain = [way for way in plain if self._face(way) in owned]
        elif owned:  # more can be printed: straights, and either hand of a bend
            owned.add(self._face(track.segment_set.straight()))
            plain = [way for way in plain if {self._face(way), self._face(way.reversed())} & owned]
        self._ways: dict[int, list[Way]] = {}
        for way in plain:
            self._ways.setdefault(move_of(way), []).append(way)
        self.moves = np.array(sorted(self._ways), np.int8)
        self._allows_tally = cache(self._allows)

    @property
    def pieces_left(self) -> int | None:
        every = frozenset().union(*map(self._need, self._ways))
        return self._box.left(every) if self._limited else None

    def allows(self, chains: Ints) -> Mask:
        if not self._limited:
            return np.ones(len(chains), bool)
        tallies, which = np.unique(MOVE_TALLIES[chains].sum(axis=1), return_inverse=True)
        return np.array([self._allows_tally(tally) for tally in tallies.tolist()], bool)[which]

    def ways(self, chain: Sequence[int]) -> list[Way]:
        """Pick a face for each move of a chain: the set's first that leaves enough over."""
        if not self._limited:
            return [self._ways[move][0] for move in chain]
        needs = Counter(map(self._need, chain))
        chosen = []
        for move in chain:
            needs[self._need(move)] -= 1
            trials = ((w, needs + Counter([frozenset([self._face(w)])])) for w in self._ways[move])
            way, needs = next(trial for trial in trials if self._box.allows(trial[1]))
            chosen.append(way)
        return chosen

    def _allows(self, tally: int) -> bool:
        needs: Counter[AcceptableFaces] = Counter()
        for move, count in enumerate(tally.to_bytes(len(MOVES), "little")):
            needs[self._need(move)] += count
        return self._box.allows(needs)

    def _need(self, move: int) -> AcceptableFaces:
        return frozenset(map(self._face, self._ways.get(move, [])))

    def _face(self, way: Way) -> str:
        return self._box.face(way.reversed() if self._turned_round else way)


def supply_after_start(blank: Track, bridges: int) -> PieceSupply | None:
    """Return what is left to lay once a start and so many bridges have come out of the box.

    The answer is None if the set or the box has too few bridges.
    """
    track, pieces = blank, blank.segment_set
    if bridges and not pieces.has(Role.OVER):
        return None
    for place, role in enumerate([Role.START] + [Role.OVER] * bridges):
        track, _leg = lay(track, pieces.straight(role), ORIGIN.ahead(place * EDGE))
        if track.boxes and allocate_pieces(track).lacking:
            if role is Role.OVER:
                return None
            raise RuleError(_("The box has no start. Add one to the set's pieces."))
    return PieceSupply(track)


class TableSpace:
    """The space on a track's table, with some tiles already on it."""

    def __init__(self, track: Track, laid: Tiles | None = None) -> None:
        self._table = track.table_mm and np.divide(track.table_mm, track.scale * UNIT_MM)
        self._hull = np.empty(0, complex) if laid is None else hull_of(_vertices(laid))
        self._reach = (self._hull[:, None] * _TURNED).real.max(axis=0, initial=-np.inf)

    def may_hold(self, chains: Tiles) -> Mask:
        """Tell quickly which chains fit, letting through some that miss by a little."""
        if self._table is None:
            return np.ones(len(chains.kind), bool)
        reach = np.tile(self._reach.astype(np.float32), (len(chains.kind), 1))
        centres = np.stack([chains.xy.real.T, chains.xy.imag.T], axis=-1).astype(np.float32)
        for kind, centre in zip(chains.kind.T, centres, strict=True):
            np.maximum(reach, np.einsum("ni,ia->na", centre, _ALONG) + _REACH[kind], out=reach)
        spans = reach[:, : _ANGLES // 2] + reach[:, _ANGLES // 2 :]
        # What fits at an angle between two of these fits this larger table at the nearer one.
        width, height = self._table + self._table[::-1] * np.pi / _ANGLES + 0.01
        across = np.roll(spans, _ANGLES // 4, axis=1)
        return np.asarray(((spans <= width) & (across <= height)).any(axis=1))

    def holds(self, chain: Tiles) -> bool:
        if self._table is None:
            return True
        hull = hull_of(np.concatenate([self._hull, _vertices(chain)]) * UNIT_MM)
        return fitting_angle(hull, tuple(self._table * UNIT_MM)) is not None


def _vertices(tiles: Tiles) -> np.typing.NDArray[np.complex128]:
    return np.asarray(tiles.xy[:, None] + VERTICES_XY[tiles.kind]).ravel()
