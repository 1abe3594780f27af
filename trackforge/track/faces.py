"""Segment sets, with the faces that a track is laid from and the pieces that carry them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from typing import NamedTuple

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt, require_between, require_each_between, require_name
from trackforge.base.schema import parse, read_resource
from trackforge.base.speeds import MAX_SPEED, SPEED_STEP
from trackforge.geometry.outline import SegmentShape

MAX_FIELDS = 12
"""On one road, and likewise the cells in one lane: more would be shorter than a car."""
MAX_FACES = 100
MAX_PIECE_KINDS = 200
MAX_PIECES = 9999
FORK_SEPARATOR = "+"
"""Joins the two tokens of a fork on a piece's side, as driven from the edge that they share."""
TOKEN_PATTERN = r"[A-Z][A-Z0-9]{0,15}"

PerLane = tuple[int, int, int]


class Role(StrEnum):
    """The part that a face plays: plain road, the start, or a road of a bridge or crossing."""

    PLAIN = "plain"
    START = "start"
    OVER = "over"
    UNDER = "under"
    CROSSING = "crossing"


ROLE_ACROSS = {Role.OVER: Role.UNDER, Role.UNDER: Role.OVER, Role.CROSSING: Role.CROSSING}
"""The road that lies across each road of a bridge or a level crossing."""


class SegmentSetError(InputError):
    """An error that names the faulty key of a face or piece, for whoever edits a set by hand."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


@contextmanager
def _errors_about(key: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise SegmentSetError(key, str(error)) from error


@dataclass(frozen=True, kw_only=True)
class Face:
    """The print of one road.

    A bend is described as driven to the left, and a chicane as it swings left first. Their lanes
    run from inner to outer, which on a chicane refers to its middle bend.
    """

    token: str
    right_token: str | None = None
    """The same bend or chicane entered from its other end. A straight has none."""
    role: Role = Role.PLAIN
    shape: SegmentShape
    chicane: bool = False
    """Whether the road swings to one side and back, and leaves its square as a straight does."""
    fields: int
    cells: PerLane
    marked: PerLane | None = None
    """Which cell of each lane carries the safe speed, counted from 1."""
    safe_speeds: PerLane | None = None

    def __post_init__(self) -> None:
        for key, token in zip(("token", "right_token"), self.tokens, strict=False):
            with _errors_about(key):
                _require_token(token)
        least = self.min_fields
        with _errors_about("fields"):
            require_between(_("The number of fields"), self.fields, least, MAX_FIELDS)
        with _errors_about("cells"):
            require_each_between(_("The cells in a lane"), self.cells, least, MAX_FIELDS)
        self._require_a_possible_road()
        paired = (self.marked is None) == (self.safe_speeds is None)
        if not paired or (self.marked and self.is_straight):
            raise SegmentSetError(
                "marked", _("Marked cells and safe speeds go together, on bends and chicanes only.")
            )
        with _errors_about("marked"):
            for marked, cells in zip(self.marked or (), self.cells, strict=False):
                require_between(_("A marked cell"), marked, 1, cells)
        with _errors_about("safe_speeds"):
            require_safe_speeds(self.safe_speeds or ())

    def __hash__(self) -> int:
        return hash(self.token)  # every cache lookup of a road comes here

    def _require_a_possible_road(self) -> None:
        if self.chicane and self.shape is not SegmentShape.SQUARE:
            raise SegmentSetError("shape", _("Only a square can hold a chicane."))
        if self.chicane and self.right_token is None:
            raise SegmentSetError("right_token", _("A chicane needs a right_token."))
        if self.is_straight and self.shape is not SegmentShape.SQUARE:
            raise SegmentSetError(
                "shape", _("Only a square can hold a straight; a bend needs a right_token.")
            )
        if not self.is_straight and self.role is not Role.PLAIN:
            raise SegmentSetError("role", _("The start, a bridge and a crossing must be straight."))
        if self.role is Role.START and self.cells != (5, 5, 5):
            raise SegmentSetError(
                "cells", _("The start needs five cells in each lane, to hold the grid.")
            )

    @property
    def tokens(self) -> tuple[str, ...]:
        return (self.token,) if self.right_token is None else (self.token, self.right_token)

    @property
    def is_straight(self) -> bool:
        return self.right_token is None

    @property
    def turn(self) -> int:
        """Return how far the road has turned at its exit, in steps of 30°."""
        if self.is_straight or self.chicane:
            return 0
        return 2 if self.shape is SegmentShape.TRIANGLE else 3

    @property
    def min_fields(self) -> int:
        return 2 if self.role is Role.UNDER else 1  # one on each side of the deck


class Way(NamedTuple):
    """A face and the end that it is entered from: what one token of the circuit code names."""

    face: Face
    right: bool = False

    @property
    def token(self) -> str:
        return self.face.tokens[self.right]

    @property
    def turn(self) -> int:
        return -self.face.turn if self.right else self.face.turn

    @property
    def hand(self) -> int:
        """Return the side that the road first bends to: 1 is left, -1 right and 0 neither."""
        return 0 if self.face.is_straight else -1 if self.right else 1

    @property
    def swing(self) -> int:
        """Return the side that a chicane swings out to, or 0 for any other road."""
        return self.hand if self.face.chicane else 0

    @property
    def inner_side(self) -> int:
        """Return the side of the inner lane. A chicane's middle bend turns against its swing."""
        return -self.swing or self.hand

    def reversed(self) -> "Way":
        return Way(self.face, self.hand > 0)


@dataclass(frozen=True)
class Piece:
    """One kind of physical segment: the tokens on its sides, and how many of it there are."""

    sides: tuple[str, ...]
    count: int

    def __post_init__(self) -> None:
        with _errors_about("sides"):
            require_between(_("The number of sides"), len(self.sides), 1, 2)
        with _errors_about("count"):
            require_between(_("The number of pieces"), self.count, 0, MAX_PIECES)


@dataclass(frozen=True)
class SegmentSet:
    """The faces that a track can be laid from, and the pieces that one box of them holds."""

    name: str
    faces: tuple[Face, ...]
    pieces: tuple[Piece, ...] = ()

    def __post_init__(self) -> None:
        require_name(_("The set's name"), self.name)
        require_between(_("The number of faces"), len(self.faces), 1, MAX_FACES)
        require_between(_("The number of kinds of piece"), len(self.pieces), 0, MAX_PIECE_KINDS)
        tokens = Counter(token for face in self.faces for token in face.tokens)
        if tokens.total() > len(tokens):
            message = _("Two faces of the set have the same token, “{token}”.")
            raise InputError(message.format(token=tokens.most_common(1)[0][0]))
        for piece in self.pieces:
            if len({way.face.shape for side in piece.sides for way in self.ways_on(side)}) > 1:
                message = _("The piece {sides} has faces of different shapes.")
                raise InputError(message.format(sides=" / ".join(piece.sides)))
        roles = {face.role for face in self.faces if face.is_straight}
        if not {Role.START, Role.PLAIN} <= roles:
            raise InputError(_("A set needs a start and a plain straight."))
        if (Role.OVER in roles) != (Role.UNDER in roles):
            raise InputError(_("A bridge needs both an over face and an under face."))

    @cached_property
    def ways(self) -> dict[str, Way]:
        ways = (Way(face, bool(end)) for face in self.faces for end in range(len(face.tokens)))
        return {way.token: way for way in ways}

    def way(self, token: str) -> Way:
        if token not in self.ways:
            raise InputError(
                _("“{token}” is not a segment. The segments are {tokens}.").format(
                    token=excerpt(token), tokens=", ".join(self.ways)
                )
            )
        return self.ways[token]

    def ways_on(self, side: str) -> list[Way]:
        return [self.way(token) for token in side.split(FORK_SEPARATOR, 1)]

    def has(self, role: Role) -> bool:
        return any(face.role is role for face in self.faces)

    def straight(self, role: Role = Role.PLAIN) -> Way:
        return next(Way(face) for face in self.faces if face.role is role and face.is_straight)

    def chicane(self, *, left: bool) -> Way | None:
        """Return the set's first chicane, swinging left or right first, if the set has one."""
        return next((Way(face, not left) for face in self.faces if face.chicane), None)


def _require_token(token: str) -> None:
    if not re.fullmatch(TOKEN_PATTERN, token):
        message = _("“{token}” cannot be a token: use capital letters and digits.")
        raise InputError(message.format(token=excerpt(token)))


def require_safe_speeds(speeds: Iterable[int]) -> None:
    for speed in speeds:
        require_between(_("A safe speed"), speed, SPEED_STEP, MAX_SPEED)
        if speed % SPEED_STEP:
            raise InputError(
                _("A safe speed must be a multiple of {step}, not {speed}.").format(
                    step=SPEED_STEP, speed=speed
                )
            )


@cache
def standard_set() -> SegmentSet:
    return parse(SegmentSet, read_resource("sets", "standard.toml"))
