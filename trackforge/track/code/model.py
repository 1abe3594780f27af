"""The content of a circuit code, whether it was read from text or taken from a lap.

Everything is given as the driver meets it, so equal routes have equal codes however they were laid.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from trackforge.base.terms import Terms
from trackforge.geometry.outline import exit_pose
from trackforge.geometry.pose import ORIGIN, Pose
from trackforge.track.code_steps import CodeStep
from trackforge.track.faces import Way
from trackforge.track.marks import DEFAULT_BRAKE_ZONE, DEFAULT_RETURN_LANE

TERM_KEYS = {"laps": "laps", "penalties": "penalty_limit", "rethrows": "rethrows"}
"""From a word of the code to the attribute of `Terms` that it sets."""


class CodePosition(NamedTuple):
    """A step's index and, within that step, an index of a field or of the gap before one."""

    step: int
    field: int


class CodedCorner(NamedTuple):
    """The part of a marked corner that lies on the route."""

    places: tuple[CodePosition, ...]
    """In driving order, even if the corner is marked for the other direction."""
    brake_zone: int = DEFAULT_BRAKE_ZONE
    return_lane: int = DEFAULT_RETURN_LANE
    flipped: bool = False
    reversed: bool = False
    comes_from: Way | None = None
    """The branch that the corner begins on, if the route joins it halfway."""
    goes_into: Way | None = None
    """The branch that the corner goes on into, if the route leaves it halfway."""

    @property
    def steps(self) -> list[int]:
        return list(dict.fromkeys(place.step for place in self.places))


@dataclass(frozen=True)
class CircuitCode:
    """A route with everything that decides its findings and its races."""

    steps: tuple[CodeStep, ...]
    lines: tuple[CodePosition, ...]
    """The marked start lines, of which a legal route has at most one."""
    corners: tuple[CodedCorner, ...]
    """In the order of their places."""
    terms: Terms

    @cached_property
    def poses(self) -> list[Pose]:
        """Return where each step is entered, from the origin, and then where the last is left."""
        turns = (exit_pose(step.way.turn) for step in self.steps)
        return list(accumulate(turns, Pose.then, initial=ORIGIN))

    @property
    def closed(self) -> bool:
        return self.poses[-1] == ORIGIN


def places_of(steps: Iterable[CodeStep], first: int = 0) -> Iterator[CodePosition]:
    """Yield every field of these steps, the first of which has the index `first`."""
    for index, step in enumerate(steps, first):
        yield from (CodePosition(index, field) for field in range(len(step.rows)))


def in_order(corners: Iterable[CodedCorner]) -> tuple[CodedCorner, ...]:
    return tuple(sorted(corners, key=lambda c: (c.places, c.brake_zone, c.return_lane)))
