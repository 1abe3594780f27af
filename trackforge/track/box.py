"""Whether the owned pieces can make a track: a matching of faces to double-sided pieces."""

from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from trackforge.track.faces import FORK, MOST_PIECES, Piece, Role, SegmentSet, Way
from trackforge.track.games import Game
from trackforge.track.model import MOST_BOXES, Track
from trackforge.track.segment import Kind, Segment

Need = frozenset[str]
"""The faces, by `Box.face`, of which any one will do."""

_PLENTY = MOST_PIECES * MOST_BOXES


class Box:
    """The pieces, and what each has been taken for so far."""

    def __init__(self, game: Game, segment_set: SegmentSet, boxes: int) -> None:
        self._game, self._set = game, segment_set
        self.pieces = segment_set.pieces
        self.sides = [
            [self.face(*segment_set.ways_on(side)) for side in piece.sides] for piece in self.pieces
        ]
        self.spare = [piece.count * boxes for piece in self.pieces]
        self.taken: Counter[tuple[int, Need]] = Counter()
        """By the index of the piece, and what it was taken for."""

    def face(self, *ways: Way) -> str:
        """One name for all the tokens that the same side of a piece can stand for."""
        if len(ways) > 1:
            return FORK.join(sorted(way.token for way in ways))
        (way,) = ways
        if way.face.role is Role.UNDER:
            return self._set.straight(Role.OVER).token
        if not self._game.has_marks:
            return way.face.token
        return (self._set.straight() if way.face.role is Role.START else way).token

    def face_of(self, segment: Segment) -> str:
        if segment.kind is not Kind.FORK:
            return self.face(segment.roads[0].way)
        (door,) = set(segment.roads[0].doors) & set(segment.roads[1].doors)
        return self.face(*(r.way if r.entry == door else r.way.twin() for r in segment.roads))

    def copy(self) -> "Box":
        other = copy(self)
        other.spare, other.taken = list(self.spare), self.taken.copy()
        return other

    def left(self, need: Need) -> int:
        """How many more of these could be laid, turning over pieces already taken if that helps."""
        return self.copy().take(need, _PLENTY)

    def allows(self, needs: Mapping[Need, int]) -> bool:
        trial = self.copy()
        return all(trial.take(need, count) == count for need, count in needs.items())

    def take(self, need: Need, count: int) -> int:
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

    def _swaps(self, need: Need) -> list[tuple[int, Need]]:
        """An augmenting path: each need takes a piece from the next, and the last a spare one."""
        paths: list[tuple[Need, list[tuple[int, Need]]]] = [(need, [])]
        unseen = dict(enumerate(self.sides))
        for wanted, path in paths:
            for piece in [piece for piece, sides in unseen.items() if not wanted.isdisjoint(sides)]:
                del unseen[piece]
                longer = [*path, (piece, wanted)]
                if self.spare[piece]:
                    return longer
                paths += ((use, longer) for (at, use), n in self.taken.items() if at == piece and n)
        return []


class Part(NamedTuple):
    """What one segment of the track is built from."""

    segment: int
    face: str
    piece: Piece | None
    """None if the box has run out."""
    side: str | None
    """The piece's side that lies up."""


class Packing(NamedTuple):
    box: Box
    """With the track's segments taken out. It is shared, so copy it to take more."""
    parts: tuple[Part, ...]

    @property
    def lacking(self) -> list[Part]:
        return [part for part in self.parts if part.piece is None]


@lru_cache(maxsize=8)
def packing(track: Track) -> Packing:
    """Of the track's boxes, or of one if it has none. The segments laid last go without."""
    box = Box(track.game, track.segment_set, track.boxes or 1)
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
    return Packing(box, tuple(_parts(box, track.segments, faces, pieces)))


def _parts(
    box: Box, segments: Iterable[Segment], faces: list[str], pieces: dict[str, list[int]]
) -> Iterable[Part]:
    for segment, face in zip(segments, faces, strict=True):
        if pieces[face]:
            index = pieces[face].pop()
            piece = box.pieces[index]
            yield Part(segment.id, face, piece, piece.sides[box.sides[index].index(face)])
        else:
            yield Part(segment.id, face, None, None)
