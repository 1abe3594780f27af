"""The graph of how a track's roads join up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from trackforge.geometry.pose import Pose
from trackforge.track.marks import Field, Leg, RoadId
from trackforge.track.model import Track


class Network:
    """The graph of a track's roads, which tells what leads into and out of each."""

    def __init__(self, track: Track) -> None:
        self.track = track
        self._entered_at: dict[Pose, list[Leg]] = {}
        for segment in track.segments:
            for index, road in enumerate(segment.roads):
                along, against = road.entrances
                self._entered_at.setdefault(along, []).append(Leg(segment.id, index, True))
                self._entered_at.setdefault(against, []).append(Leg(segment.id, index, False))

    def entered_at(self, pose: Pose) -> list[Leg]:
        return self._entered_at.get(pose, [])

    def after(self, leg: Leg) -> list[Leg]:
        """Return the legs that a car can drive next: several at a fork or an overlap."""
        return self.entered_at(self.track.exit(leg))

    def before(self, leg: Leg) -> list[Leg]:
        """Return the legs that lead into this one."""
        return [back.reversed() for back in self.after(leg.reversed())]

    def follow(self, start: Leg, branches: frozenset[RoadId] = frozenset()) -> Iterator[Leg]:
        """Drive from `start` until the road ends or comes to one already driven."""
        driven: set[RoadId] = set()
        leg: Leg | None = start
        while leg is not None:
            yield leg
            driven.add(leg.road_id)
            onward = self.after(leg)
            if start in onward:
                return
            leg = self._choose(leg, onward, branches, driven)

    def _choose(
        self, leg: Leg, onward: list[Leg], branches: frozenset[RoadId], driven: set[RoadId]
    ) -> Leg | None:
        if len(onward) > 1:
            # Of overlapping segments, the one laid next continues the road that the user meant.
            onward = [
                min(onward, key=lambda o: (o.road_id not in branches, abs(o.segment - leg.segment)))
            ]
        return onward[0] if onward and onward[0].road_id not in driven else None

    def fields_after(self, field: Field) -> list[Field]:
        place = field.place + (1 if field.leg.forward else -1)
        if 0 <= place < self.track.road(field.leg).fields:
            return [Field(field.leg, place)]
        return [self.track.fields(leg)[0] for leg in self.after(field.leg)]

    @cached_property
    def open_ends(self) -> dict[Pose, Leg]:
        """Return each pose that drives off the end of a road, with the leg that leads there."""
        return {
            outward: legs[0].reversed()
            for entrance, legs in self._entered_at.items()
            if (outward := entrance.about_face()) not in self._entered_at
        }

    @cached_property
    def joints(self) -> list[tuple[int, int]]:
        """Return the ids of segments whose roads meet."""
        return [
            (leg.segment, other.segment)
            for entrance, legs in self._entered_at.items()
            for other in self.entered_at(entrance.about_face())[:1]
            for leg in legs
        ]

    @cached_property
    def groups(self) -> list[list[int]]:
        """Return the ids of segments that are joined by road, largest group first."""
        return sorted(connected_groups(self.track.by_id, self.joints), key=len, reverse=True)


def connected_groups(ids: Iterable[int], pairs: Iterable[tuple[int, int]]) -> list[list[int]]:
    """Divide `ids` into the groups that `pairs` link together."""
    neighbours = defaultdict(list)
    for one, other in pairs:
        neighbours[one].append(other)
        neighbours[other].append(one)
    seen: set[int] = set()
    groups = []
    for first in ids:
        if first in seen:
            continue
        seen.add(first)
        group = [first]
        for member in group:
            fresh = set(neighbours[member]) - seen
            seen |= fresh
            group.extend(fresh)
        groups.append(sorted(group))
    return groups
