"""The edit that builds a track from another segment set."""

from dataclasses import replace

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.track.anchors import carry_marks, changed_road
from trackforge.track.faces import Face, SegmentSet
from trackforge.track.marks import Leg, RoadId
from trackforge.track.model import Track
from trackforge.track.segment import Road, Segment


def use_set(track: Track, chosen: SegmentSet, boxes: int = 1) -> Track:
    """Lay the track from another set, token for token.

    A face that the set lacks joins it with no piece, so the track stays whole and `over-box` says
    what is missing.
    """
    laid = dict.fromkeys(road.way.face for segment in track.segments for road in segment.roads)
    missing = tuple(face for face in laid if face.token not in chosen.ways)
    segment_set = replace(chosen, faces=chosen.faces + missing)
    for face in laid:
        _require_same_road(face, segment_set.way(face.token).face)
    segments = tuple(
        Segment(segment.id, tuple(_refaced(road, segment_set) for road in segment.roads))
        for segment in track.segments
    )
    moves = {RoadId(s.id, road): Leg(s.id, road) for s in segments for road in range(len(s.roads))}
    refaced = replace(track, segment_set=segment_set, segments=segments, boxes=boxes)
    return carry_marks(track, refaced, moves)


def _require_same_road(old: Face, new: Face) -> None:
    same_shape = (old.shape, old.turn, old.chicane) == (new.shape, new.turn, new.chicane)
    if not same_shape or (old.token, old.role) != (new.token, new.role):
        raise InputError(
            _(
                "“{token}” has another shape in that set than on the board. "
                "Give it another token, or take it off the board first."
            ).format(token=old.token)
        )


def _refaced(road: Road, segment_set: SegmentSet) -> Road:
    face = segment_set.way(road.way.face.token).face
    speeds = road.own_safe_speeds if face.marked else None
    return changed_road(road, way=road.way._replace(face=face), own_safe_speeds=speeds)
