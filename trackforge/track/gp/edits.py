"""The edits that only a GP track has: of corners, the start line, lanes, fields and paint."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from trackforge.base.colours import Lane
from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.track.anchors import carry_marks, changed_road
from trackforge.track.gp.analysis import GpAnalysis
from trackforge.track.marks import Corner, Field, Leg, RoadId, StartLine
from trackforge.track.model import Track
from trackforge.track.network import Network
from trackforge.track.segment import DEFAULT_LANE_COLOURS, LanePaint, Segment


def mark_corner(track: Track, fields: Sequence[Field]) -> Track:
    """Add a corner, last. It replaces any that it covers, and keeps the first one's name."""
    ground = {*fields, *(field.reversed() for field in fields)}
    covered = [corner for corner in track.corners if not ground.isdisjoint(corner.fields)]
    corner = replace(covered[0], fields=tuple(fields)) if covered else Corner(tuple(fields))
    return replace(track, corners=(*(c for c in track.corners if c not in covered), corner))


def mark_all_bends(track: Track) -> Track:
    """Make a corner of each unmarked run of bends in one direction, and of each chicane.

    Every branch is marked. A run ends where roads part or join, so that any route drives it whole
    or not at all.
    """
    network = GpAnalysis.cached(track).network
    marked = {leg.road_id for corner in track.corners for leg in corner.legs}
    ways = {leg: track.way(leg) for leg in _as_driven(network) if leg.road_id not in marked}
    curved = [leg for leg, way in ways.items() if not way.face.is_straight]
    leftward = {leg: way.turn > 0 for leg, way in ways.items() if way.turn}
    following = {
        leg: onward[0]
        for leg, left in leftward.items()
        if len(onward := network.after(leg)) == 1
        and len(network.before(onward[0])) == 1
        and leftward.get(onward[0]) == left
    }
    continuations = set(following.values())
    corners = []
    # Continuations come last: any that are left by then form a ring, which has no first bend.
    for first in sorted(curved, key=continuations.__contains__):
        fields: list[Field] = []
        leg: Leg | None = first
        while leg is not None and leg.road_id not in marked:
            marked.add(leg.road_id)
            fields += track.fields(leg)
            leg = following.get(leg)
        if fields:
            corners.append(Corner(tuple(fields)))
    return replace(track, corners=(*track.corners, *corners))


def _as_driven(network: Network) -> list[Leg]:
    """Return every road in one direction: a saved route's, else that of the road that it joins."""
    track = network.track
    driven: dict[RoadId, Leg] = {}
    for index in dict.fromkeys([track.chosen, *range(len(track.routes))]):
        for leg in GpAnalysis.cached(replace(track, chosen=index)).lap.legs:
            driven.setdefault(leg.road_id, leg)

    def spread(seeds: Iterable[Leg]) -> None:
        for neighbours in network.after, network.before:
            pending = [leg for seed in seeds for leg in neighbours(seed)]
            while pending:
                leg = pending.pop()
                if leg.road_id not in driven:
                    driven[leg.road_id] = leg
                    pending += neighbours(leg)

    spread(list(driven.values()))
    for segment in track.segments:
        for leg in (Leg(segment.id, road) for road in range(len(segment.roads))):
            if leg.road_id not in driven:
                driven[leg.road_id] = leg
                spread([leg])
    return list(driven.values())


def with_corner(track: Track, index: int, corner: Corner | None) -> Track:
    """Return the track with one corner replaced or, for None, removed."""
    middle = () if corner is None else (corner,)
    return replace(track, corners=(*track.corners[:index], *middle, *track.corners[index + 1 :]))


def turn_corners_round(track: Track) -> Track:
    """Reverse the corners that the route drives backwards."""
    driven = GpAnalysis.cached(track).lap.position_of
    corners = (
        turned if all(field in driven for field in turned.fields) else corner
        for corner, turned in zip(track.corners, map(Corner.reversed, track.corners), strict=True)
    )
    return replace(track, corners=tuple(corners))


def flip_runoff(track: Track, index: int) -> Track:
    """Move a corner's run-off across the road from where it lies now."""
    before, corner = GpAnalysis.cached(track), track.corners[index]
    if (runoff := before.runoffs.get(index)) is None:
        return with_corner(track, index, replace(corner, flipped=not corner.flipped))
    flipped = with_corner(track, index, replace(corner, flipped=not before.lies_inside(index)))
    if GpAnalysis.cached(flipped).runoffs[index].side == runoff.side:
        raise InputError(_("There is no room for the run-off on the other side of the road."))
    return flipped


def move_start_line(track: Track, line: StartLine) -> Track:
    return track.with_route(replace(track.route, lines=(line,)))


def set_lanes(track: Track, ids: Collection[int], lanes: int) -> Track:
    changed = track.with_segments(
        Segment(at, tuple(changed_road(road, lanes=lanes) for road in track.by_id[at].roads))
        for at in ids
    )
    return replace(changed, lanes=lanes) if len(ids) == len(track.segments) else changed


def set_fields(track: Track, at: RoadId, fields: int) -> Track:
    road = track.road(at)
    own = None if fields == road.way.face.fields else fields
    return carry_marks(
        track, track.with_road(at, changed_road(road, own_fields=own)), {at: Leg(*at)}
    )


def paint(track: Track, cells: Iterable[tuple[Field, int]], colours: Lane | None) -> Track:
    """Paint lanes, counted from the left as laid. None gives a lane its default colours."""
    for (leg, place), lane in cells:
        road = track.road(leg)
        coats = [coat for coat in road.paint if (coat.field, coat.lane) != (place, lane)]
        if colours and colours != DEFAULT_LANE_COLOURS[road.lanes][lane]:
            coats.append(LanePaint(place, lane, colours))
        track = track.with_road(leg, replace(road, paint=tuple(sorted(coats))))
    return track
