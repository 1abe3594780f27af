"""The edits that put segments on the board and take them off."""

from collections.abc import Collection
from dataclasses import replace

from trackforge.base.game import Game
from trackforge.geometry.pose import ORIGIN, Pose
from trackforge.track.anchors import carry_marks, fill_corner_gaps
from trackforge.track.faces import ROLE_ACROSS, Role, Way
from trackforge.track.games import analyse, game_of
from trackforge.track.marks import Leg, RoadId
from trackforge.track.model import Track, empty_track
from trackforge.track.segment import Road, Segment
from trackforge.track.tokens import printed_way, roads_for


def new_track(game: Game) -> Track:
    """Return a track that has only its start, to build on."""
    blank = empty_track(game)
    return lay(blank, blank.segment_set.straight(Role.START), ORIGIN)[0]


def lay(track: Track, way: Way, pose: Pose) -> tuple[Track, Leg]:
    """Lay a segment whose road is entered at `pose`, and give the leg that drives it too."""
    behind = analyse(track).network.open_ends.get(pose)
    road, forward = matching_road(track, way, pose, behind)
    leg = Leg(track.next_id, 0, forward)
    laid = track.with_segments([Segment(leg.segment, roads_for(track, road))])
    if way.face.role is Role.START:
        laid = game_of(track).with_only_start(laid, leg)
    return fill_corner_gaps(_align_road_across(laid, leg)), leg


def matching_road(track: Track, way: Way, pose: Pose, beside: Leg | None) -> tuple[Road, bool]:
    """Return a road whose lanes continue those of `beside`, and whether it is laid from `pose`."""
    lanes = track.road(beside).lanes if beside else track.lanes
    road = Road(printed_way(track, way), pose, lanes)
    if beside is None or beside.forward or road.role is Role.START:
        return road, True
    return road.turned_round(), False


def _align_road_across(track: Track, leg: Leg) -> Track:
    """The idle road of a bridge takes its direction from the first segment to reach it."""
    network = analyse(track).network
    for onward in network.after(leg):
        road = track.road(onward)
        idle = road.role in ROLE_ACROSS and not network.after(onward) and not road.paint
        if idle and onward.forward != leg.forward:
            turned = track.with_road(onward, road.turned_round())
            return carry_marks(track, turned, {onward.road_id: Leg(*onward.road_id, forward=False)})
    return track


def delete(track: Track, ids: Collection[int]) -> Track:
    kept = tuple(segment for segment in track.segments if segment.id not in ids)
    gone = (RoadId(at, road) for at in ids for road in range(len(track.by_id[at].roads)))
    return carry_marks(track, replace(track, segments=kept), dict.fromkeys(gone))


def last_laid(track: Track, end: Pose | None) -> Leg:
    """Return what Backspace takes: the segment at this open end or, with none, the newest."""
    network = analyse(track).network
    if end not in network.open_ends:
        newest = max(track.by_id)
        return analyse(track).lap.driven.get(RoadId(newest, 0), Leg(newest))
    assert end is not None
    for back in network.follow(network.open_ends[end].reversed()):
        # A bridge that the road only passes again was laid earlier, and stays.
        others = (Leg(back.segment, 1 - back.road, forward) for forward in (True, False))
        if track.road(back).role not in ROLE_ACROSS or not any(map(network.after, others)):
            return back.reversed()
    return network.open_ends[end]
