"""The functions that keep corners, start lines, fork choices, locks and names on their roads."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import groupby, islice, pairwise
from typing import Any

from trackforge.track.artwork import CornerName
from trackforge.track.lap import Lap, find_lap
from trackforge.track.marks import Corner, Field, Leg, RoadId, Route, StartLine
from trackforge.track.model import Track
from trackforge.track.network import Network
from trackforge.track.segment import Road, Segment, SegmentKind

RoadMapping = Mapping[RoadId, Leg | None]
"""Where each changed road went: None if it is gone, and not `forward` if it was turned round."""

_MAX_GAP = 3  # segments


def carry_marks(old: Track, new: Track, moves: RoadMapping) -> Track:
    """Return `new` with the marks of `old`, stretched to its numbers of fields."""
    mapper = _MarkMapper(old, new, moves)
    corners = (
        replace(corner, fields=fields)
        for corner in old.corners
        if (fields := tuple(mapper.fields(corner)))
    )
    routes = tuple(map(mapper.route, old.routes))
    artwork = new.artwork
    if old.artwork.corner_names:
        artwork = replace(artwork, corner_names=mapper.corner_names())
    return replace(
        new, corners=tuple(corners), routes=routes, locked=mapper.locked(), artwork=artwork
    )


def renumbered(track: Track, ids: Iterable[int], first: int = 1) -> Track:
    """Return the track with its segments in the order of `ids`, numbered from `first`."""
    numbers = {old: new for new, old in enumerate(dict.fromkeys(ids), first)}
    segments = tuple(Segment(new, track.by_id[old].roads) for old, new in numbers.items())
    moves = {RoadId(old, road): Leg(new, road) for old, new in numbers.items() for road in (0, 1)}
    return carry_marks(track, replace(track, segments=segments), moves)


def changed_road(road: Road, **changes: Any) -> Road:
    """Return the road with these changes, and only the paint that still has a lane to lie on."""
    bare = replace(road, paint=(), **changes)
    paint = tuple(p for p in road.paint if p.field < bare.fields and p.lane < bare.lanes)
    return replace(bare, paint=paint)


def fill_corner_gaps(track: Track) -> Track:
    """Let a corner take in segments that were laid into a gap in it."""
    if not track.corners:
        return track
    network = Network(track)
    return replace(
        track, corners=tuple(_with_gaps_filled(network, corner) for corner in track.corners)
    )


def _with_gaps_filled(network: Network, corner: Corner) -> Corner:
    fields = [corner.fields[0]]
    for before, after in pairwise(corner.fields):
        if before.leg != after.leg and after.leg not in network.after(before.leg):
            onward = list(islice(network.follow(before.leg), 1, _MAX_GAP + 2))
            gap = onward[: onward.index(after.leg)] if after.leg in onward else []
            fields += (
                f for leg in gap if leg not in corner.legs for f in network.track.fields(leg)
            )
        fields.append(after)
    return corner if len(fields) == len(corner.fields) else replace(corner, fields=tuple(fields))


class _MarkMapper:
    """A mapping of marks from the roads of one track to those of its edited copy."""

    def __init__(self, old: Track, new: Track, moves: RoadMapping) -> None:
        self._old, self._new, self._moves = old, new, moves

    def fields(self, corner: Corner) -> Iterator[Field]:
        for leg, run in groupby(corner.fields, key=lambda field: field.leg):
            if leg.road_id not in self._moves:
                yield from run
            elif moved := self._leg(leg):
                places = [field.place for field in run]
                low, high = sorted(self._boundary(leg, b) for b in (min(places), max(places) + 1))
                low = min(low, self._new.road(moved).fields - 1)
                yield from (
                    f for f in self._new.fields(moved) if low <= f.place < max(high, low + 1)
                )

    def route(self, route: Route) -> Route:
        lines = (
            StartLine(moved, self._boundary(leg, after))
            for leg, after in route.lines
            if (moved := self._leg(leg))
        )
        branches = (
            moved.road_id
            for branch in route.branches
            if (moved := self._leg(Leg(*branch)))
            and self._new.by_id[moved.segment].kind is SegmentKind.FORK
        )
        return replace(route, lines=tuple(lines), branches=frozenset(branches))

    def locked(self) -> frozenset[int]:
        old = self._old
        legs = (Leg(at, road) for at in old.locked for road in range(len(old.by_id[at].roads)))
        return frozenset(moved.segment for leg in legs if (moved := self._leg(leg)))

    def corner_names(self) -> tuple[CornerName, ...]:
        """Keep each name on its bend or, if that is gone, on another bend of its corner."""
        names = {}
        for at, name in self._old.artwork.corner_names:
            bends = (self._leg(Leg(*bend)) for bend in self._bends_of_corner(at))
            if kept := next((leg for leg in bends if leg and self._new.way(leg).inner_side), None):
                names[kept.segment] = name
        return tuple(CornerName(*each) for each in sorted(names.items()))

    def _bends_of_corner(self, segment: int) -> Iterator[RoadId]:
        own = [RoadId(segment, road) for road in range(len(self._old.by_id[segment].roads))]
        yield from own
        for road in own:
            yield from self._old_lap.bends_with(road)

    @cached_property
    def _old_lap(self) -> Lap:
        return find_lap(Network(self._old))

    def _target(self, leg: Leg) -> Leg | None:
        return self._moves.get(leg.road_id, Leg(*leg.road_id))

    def _leg(self, leg: Leg) -> Leg | None:
        target = self._target(leg)
        return target if target is None or leg.forward else target.reversed()

    def _boundary(self, leg: Leg, boundary: int) -> int:
        target = self._target(leg)
        assert target is not None
        count = self._new.road(target).fields
        stretched = round(boundary * count / self._old.road(leg).fields)
        return stretched if target.forward else count - stretched
