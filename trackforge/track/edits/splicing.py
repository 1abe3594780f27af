"""The edits that change the middle of a circuit, and move the road beyond to suit."""

from itertools import takewhile

from trackforge.geometry.pose import Pose
from trackforge.track.anchors import carry_marks, changed_road, fill_corner_gaps
from trackforge.track.edits.junctions import set_road_role
from trackforge.track.edits.laying import delete, lay, matching_road
from trackforge.track.edits.moving import mirror, move, turn_round
from trackforge.track.faces import ROLE_ACROSS, Role, Way
from trackforge.track.games import analyse, game_of
from trackforge.track.marks import Leg, RoadId
from trackforge.track.model import Track
from trackforge.track.segment import Segment, SegmentKind
from trackforge.track.tokens import roads_for


def leg_through(track: Track, segment: int) -> Leg:
    """Return the route's first pass over a segment or, off the route, its first road as laid."""
    return next((leg for leg in analyse(track).lap.legs if leg.segment == segment), Leg(segment))


def insert_after(track: Track, segment: int, way: Way) -> tuple[Track, Leg]:
    leg = leg_through(track, segment)
    road, _forward = matching_road(track, way, track.exit(leg), None)
    parted = _move_road_beyond(track, leg, road.exit)
    if track.exit(leg) not in analyse(parted).network.open_ends:
        # The start stays put, so a segment after the lap's last would land on it: go in before.
        lap, behind = analyse(track).lap, _behind(track, leg)
        if lap.closed and way.turn:  # or the lap would pass the bend by, and stay as it was
            behind.discard(lap.legs[0].segment)
        parted = move(track, behind, road.exit.onto(road.entry))
    return lay(parted, way, parted.exit(leg))


def replace_segment(track: Track, segment: int, way: Way) -> Track:
    leg = leg_through(track, segment)
    old = track.road(leg)
    if old.role in ROLE_ACROSS and way.face.role in ROLE_ACROSS:
        return set_road_role(track, leg.road_id, way.face.role)
    fresh, forward = matching_road(track, way, track.entry(leg), leg)
    road = changed_road(
        old, way=fresh.way, entry=fresh.entry, own_fields=None, own_safe_speeds=None
    )
    new = Leg(segment, 0, forward)
    parted = _move_road_beyond(track, leg, road.entrances[forward].about_face())
    moves = {
        RoadId(segment, 1 - leg.road): None,
        leg.road_id: Leg(segment, 0, forward == leg.forward),
    }
    done = carry_marks(
        parted, parted.with_segments([Segment(segment, roads_for(track, road))]), moves
    )
    return game_of(track).with_only_start(done, new) if way.face.role is Role.START else done


def delete_and_close(track: Track, ids: frozenset[int]) -> Track:
    for segment in sorted(ids):
        leg = leg_through(track, segment)
        track = delete(_move_road_beyond(track, leg, track.entry(leg)), [segment])
    return fill_corner_gaps(track)


def flip(track: Track, ids: frozenset[int]) -> Track:
    """Give a bend or chicane its other hand, turn a straight round, or swap over and under.

    Several segments become their mirror image, still joined where the road enters them.
    """
    first = next((leg for leg in analyse(track).lap.legs if leg.segment in ids), Leg(min(ids)))
    kind = track.by_id[first.segment].kind
    if len(ids) > 1 or kind is SegmentKind.FORK:
        return mirror(track, ids, track.entry(first))
    if kind is not SegmentKind.SINGLE:
        return set_road_role(track, first.road_id, ROLE_ACROSS[track.road(first).role])
    if not track.way(first).face.is_straight:
        return replace_segment(track, first.segment, track.way(first).reversed())
    return turn_round(track, first.road_id)


def _move_road_beyond(track: Track, leg: Leg, new_exit: Pose) -> Track:
    """Move the road beyond `leg` so that it begins at `new_exit`."""
    analysis = analyse(track)
    fixed = _behind(track, leg)
    _leg, *onward = analysis.network.follow(leg, track.route.branches)
    beyond = {other.segment for other in takewhile(lambda o: o.segment not in fixed, onward)}
    return move(track, beyond, track.exit(leg).onto(new_exit))


def _behind(track: Track, leg: Leg) -> set[int]:
    """Return the segments from the beginning of the lap up to this one."""
    legs = analyse(track).lap.legs
    return {other.segment for other in (legs[: legs.index(leg) + 1] if leg in legs else [leg])}
