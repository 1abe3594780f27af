"""The matching of a track's faces to the double-sided pieces that its owner has."""

from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from trackforge.track.faces import FORK_SEPARATOR, MAX_PIECES, Piece, Role, SegmentSet, Way
from trackforge.track.game import GameTrack
from trackforge.track.games import game_of
from trackforge.track.model import MAX_BOXES, Track
from trackforge.track.segment import Segment, SegmentKind

AcceptableFaces = frozenset[str]
"""The faces, by `Box.face`, of which any one will do."""

_UNLIMITED = MAX_PIECES * MAX_BOXES


class PieceBox:
    """The pieces in a box, and what each has been taken for so far."""

    def __init__(self, game: GameTrack, segment_set: SegmentSet, boxes: int) -> None:
        self._game, self._set = game, segment_set
        self.pieces = segment_set.pieces
        self.sides = [
            [self.face(*segment_set.ways_on(side)) for side in piece.sides] for piece in self.pieces
        ]
        self.spare = [piece.count * boxes for piece in self.pieces]
        self.taken: Counter[tuple[int, AcceptableFaces]] = Counter()
        """By the index of the piece, and what it was taken for."""

    def face(self, *ways: Way) -> str:
        """Return one name for all the tokens that the same side of a piece can stand for."""
        if len(ways) > 1:
            return FORK_SEPARATOR.join(sorted(way.token for way in ways))
        (way,) = ways
        if way.face.role is Role.UNDER:
            return self._set.straight(Role.OVER).token
        return self._game.piece_side(self._set, way)

    def face_of(self, segment: Segment) -> str:
        if segment.kind is not SegmentKind.FORK:
            return self.face(segment.roads[0].way)
        (entrance,) = set(segment.roads[0].entrances) & set(segment.roads[1].entrances)
        return self.face(
            *(r.way if r.entry == entrance else r.way.reversed() for r in segment.roads)
        )

    def copy(self) -> "PieceBox":
        other = copy(self)
        other.spare, other.taken = list(self.spare), self.taken.copy()
        return other

    def left(self, need: AcceptableFaces) -> int:
        """Count how many more could be laid, turning over pieces already taken if that helps."""
        return self.copy().take(need, _UNLIMITED)

    def allows(self, needs: Mapping[AcceptableFaces, int]) -> bool:
        trial = self.copy()
        return all(trial.take(need, count) == count for need, count in needs.items())

    def take(self, need: AcceptableFaces, count: int) -> int:
        """Take as many as there are, up to `count`, and say how many that was."""
        wanted = count
        while wanted and (swaps := self._swaps(need)):
            last = swaps[-1][0]
            freed = [(piece, swaps[at + 1][1]) for at, (piece, _need) in enumerate(swaps[:-1])]
            amount = min(wanted, self.spare[last], *(self.taken[use] for use in freed))
            self.taken.update(dict.fromkeys(swaps, amount))
            self.taken.subtract(dict.fromkeys(freed, amount))
            self.spare[last] -= amount
            wanted -= amount
        return count - wanted

    def _swaps(self, need: AcceptableFaces) -> list[tuple[int, AcceptableFaces]]:
        """Find an augmenting path: each need takes a piece from the next, the last a spare."""
        paths: list[tuple[AcceptableFaces, list[tuple[int, AcceptableFaces]]]] = [(need, [])]
        unseen = dict(enumerate(self.sides))
        for wanted, path in paths:
            for piece in [piece for piece, sides in unseen.items() if not wanted.isdisjoint(sides)]:
                del unseen[piece]
                longer = [*path, (piece, wanted)]
                if self.spare[piece]:
                    return longer
                paths += ((use, longer) for (at, use), n in self.taken.items() if at == piece and n)
        return []


class PieceUse(NamedTuple):
    """The piece that one segment of the track is built from."""

    segment: int
    face: str
    piece: Piece | None
    """None if the box has run out."""
    side: str | None
    """The piece's side that lies up."""


class PieceAllocation(NamedTuple):
    """The piece for each of a track's segments, and what is left in the box."""

    box: PieceBox
    """With the track's segments taken out. It is shared, so copy it to take more."""
    parts: tuple[PieceUse, ...]

    @property
    def lacking(self) -> list[PieceUse]:
        return [part for part in self.parts if part.piece is None]


@lru_cache(maxsize=8)
def allocate_pieces(track: Track) -> PieceAllocation:
    """Give each segment a piece from the track's boxes, or from one box if it has none.

    If they run out, the segments laid last go without.
    """
    box = PieceBox(game_of(track), track.segment_set, track.boxes or 1)
    faces = [box.face_of(segment) for segment in track.segments]
    needs = Counter(frozenset([face]) for face in faces)
    if box.allows(needs):
        for need, count in needs.items():
            box.take(need, count)
    else:
        run_out = set()
        for face in faces:
            if face not in run_out and not box.take(frozenset([face]), 1):
                run_out.add(face)
    pieces: dict[str, list[int]] = {face: [] for face in faces}
    for (piece, (face,)), count in sorted(box.taken.items(), key=lambda use: -use[0][0]):
        pieces[face] += [piece] * count
    return PieceAllocation(box, tuple(_parts(box, track.segments, faces, pieces)))


def _parts(
    box: PieceBox, segments: Iterable[Segment], faces: list[str], pieces: dict[str, list[int]]
) -> Iterable[PieceUse]:
    for segment, face in zip(segments, faces, strict=True):
        if pieces[face]:
            index = pieces[face].pop()
            piece = box.pieces[index]
            yield PieceUse(segment.id, face, piece, piece.sides[box.sides[index].index(face)])
        else:
            yield PieceUse(segment.id, face, None, None)
