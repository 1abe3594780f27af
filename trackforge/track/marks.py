"""The marks that are anchored to roads: corners, start lines and routes.

Anchors name a segment, a road and a field within it, so they survive edits elsewhere on the lap.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from trackforge.base.i18n import _
from trackforge.base.limits import require_between, require_name
from trackforge.base.terms import Terms

DEFAULT_BRAKE_ZONE = 4
DEFAULT_RETURN_LANE = 3
MAX_RUNOFF_LENGTH = 30


class RoadId(NamedTuple):
    """The address of a road: its segment's id, and its index on that segment."""

    segment: int
    road: int


class Leg(NamedTuple):
    """A road as it is driven: `forward` is the way that it was laid."""

    segment: int
    road: int = 0
    forward: bool = True

    @property
    def road_id(self) -> RoadId:
        return RoadId(self.segment, self.road)

    def reversed(self) -> "Leg":
        return Leg(self.segment, self.road, not self.forward)


class Field(NamedTuple):
    """One field of a road, in the direction that it is driven."""

    leg: Leg
    place: int
    """Among its road's fields, from 0 along the way that the road was laid."""

    def reversed(self) -> "Field":
        return Field(self.leg.reversed(), self.place)


class StartLine(NamedTuple):
    """A start line that is marked between two fields of a road."""

    leg: Leg
    after: int
    """How many of the road's fields lie before it, along the way that the road was laid."""


@dataclass(frozen=True)
class Corner:
    """A run of fields that is marked as a corner, with the lengths of its run-off."""

    fields: tuple[Field, ...]
    """In driving order."""
    brake_zone: int = DEFAULT_BRAKE_ZONE
    return_lane: int = DEFAULT_RETURN_LANE
    flipped: bool = False
    """Whether the run-off goes inside the corner's last bend, if both sides have room."""
    name: str = ""

    def __post_init__(self) -> None:
        require_between(_("The number of a corner's fields"), len(self.fields), 1, 50_000)
        require_between(_("A brake zone's length"), self.brake_zone, 0, MAX_RUNOFF_LENGTH)
        require_between(_("A return lane's length"), self.return_lane, 0, MAX_RUNOFF_LENGTH)
        require_name(_("A corner's name"), self.name)

    def reversed(self) -> "Corner":
        """Return the same corner, marked for the other direction."""
        return replace(self, fields=tuple(field.reversed() for field in self.fields[::-1]))

    @property
    def legs(self) -> tuple[Leg, ...]:
        return tuple(dict.fromkeys(field.leg for field in self.fields))

    @property
    def segments(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(field.leg.segment for field in self.fields))


@dataclass(frozen=True)
class Route:
    """One named way round a board, with its start line and the terms of its race."""

    name: str = ""
    lines: tuple[StartLine, ...] = ()
    """A legal route has exactly one, unless its game has a start segment instead."""
    branches: frozenset[RoadId] = frozenset()
    """The road taken at each fork. At any other fork it takes the first."""
    terms: Terms = Terms()  # noqa: RUF009 - frozen

    def __post_init__(self) -> None:
        require_name(_("A route's name"), self.name)


def route_name(number: int) -> str:
    return _("Route {number}").format(number=number)
