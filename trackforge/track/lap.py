"""The lap, which is the chosen route followed over the board."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from trackforge.course.bends import bend_runs
from trackforge.track.marks import Corner, Field, Leg, RoadId
from trackforge.track.model import Track
from trackforge.track.network import Network


@dataclass(frozen=True, eq=False)
class Lap:
    """The roads that the chosen route drives, in order, with their fields and corners."""

    track: Track
    legs: tuple[Leg, ...]
    """In driving order: from the start if closed, otherwise from one open end to the other."""
    closed: bool

    @cached_property
    def driven(self) -> dict[RoadId, Leg]:
        return {leg.road_id: leg for leg in self.legs}

    def bends_with(self, road: RoadId) -> list[RoadId]:
        """Return the run of bends in one direction that a road is in.

        Any other road stands alone.
        """
        return next((run for run in self._bend_runs if road in run), [road])

    @cached_property
    def _bend_runs(self) -> list[list[RoadId]]:
        runs = bend_runs([self.track.way(leg).turn for leg in self.legs], closed=self.closed)
        return [[self.legs[index].road_id for index in run] for run in runs]

    @cached_property
    def _fields(self) -> list[Field]:
        return [field for leg in self.legs for field in self.track.fields(leg)]

    @cached_property
    def _line(self) -> int:
        """Return how many of the fields along `legs` come before the start line."""
        if not self.track.route.lines:
            return 0
        leg, after = self.track.route.lines[0]
        fields = self.track.fields(leg)
        return self._fields.index(fields[0]) + (after if leg.forward else len(fields) - after)

    @cached_property
    def fields(self) -> list[Field]:
        """List the fields from the line on, round to the line again or up to the open end."""
        ahead = self._fields[self._line :]
        return ahead + self._fields[: self._line] if self.closed else ahead

    @cached_property
    def behind_line(self) -> list[Field]:
        """List the fields from the last one before the line, backwards."""
        return (self.fields if self.closed else self._fields[: self._line])[::-1]

    @cached_property
    def position_of(self) -> dict[Field, int]:
        """Map fields to their index in `fields`. Those behind an open route's line follow on."""
        behind = [] if self.closed else self.behind_line[::-1]
        return {field: place for place, field in enumerate(self.fields + behind)}

    @cached_property
    def corners(self) -> list[int]:
        """List the indices of the corners that the route drives the right way, in that order."""
        corners = self.track.corners
        driven = [index for index, corner in enumerate(corners) if self._drives(corner)]
        return sorted(driven, key=lambda index: self.position_of[corners[index].fields[0]])

    def _drives(self, corner: Corner) -> bool:
        first = self.position_of.get(corner.fields[0])
        return first is not None and all(
            self.position_of.get(field) == (first + step) % len(self.position_of)
            for step, field in enumerate(corner.fields)
        )

    @cached_property
    def fields_to_first_corner(self) -> int | None:
        fields = (field for index in self.corners for field in self.track.corners[index].fields)
        first = min((self.position_of[field] for field in fields), default=len(self.fields))
        return first if first < len(self.fields) else None


def find_lap(network: Network) -> Lap:
    """Follow the chosen route from its start.

    With no start, the lap runs through the largest joined group, the way its corners face.
    """
    track = network.track
    if not track.segments:
        return Lap(track, (), closed=False)
    if track.starts:
        return _lap_from(network, track.starts[0])
    first = Leg(network.groups[0][0])
    laps = (_lap_from(network, leg) for leg in (first, first.reversed()))
    return max(laps, key=lambda lap: len(lap.corners))


def _lap_from(network: Network, start: Leg) -> Lap:
    track = network.track
    ahead = tuple(network.follow(start, track.route.branches))
    if start in network.after(ahead[-1]):
        return Lap(track, ahead, closed=True)
    driven = {leg.road_id for leg in ahead}
    _start, *backwards = network.follow(start.reversed(), track.route.branches)
    behind = [leg.reversed() for leg in takewhile(lambda b: b.road_id not in driven, backwards)]
    return Lap(track, (*behind[::-1], *ahead), closed=False)
