"""The edits that only a Formule track has, which set the safe speeds of bends."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from trackforge.track.faces import PerLane
from trackforge.track.marks import RoadId
from trackforge.track.model import Track


def set_safe_speeds(track: Track, at: RoadId, speeds: PerLane) -> Track:
    road = track.road(at)
    own = None if speeds == road.way.face.safe_speeds else speeds
    return track.with_road(at, replace(road, own_safe_speeds=own))


def set_lane_speeds(track: Track, bends: Iterable[RoadId], speeds: Mapping[int, int]) -> Track:
    """Give every bend these safe speeds, by lane from 0 for the inner. Other lanes keep theirs."""
    for at in bends:
        if own := track.road(at).safe_speeds:
            inner, middle, outer = (speeds.get(lane, speed) for lane, speed in enumerate(own))
            track = set_safe_speeds(track, at, (inner, middle, outer))
    return track
