"""Mark corners and the start line, and change what is printed on a road."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from trackforge.base.colours import Lane
from trackforge.base.terms import Terms
from trackforge.track.edits.anchors import carry_marks, refitted
from trackforge.track.faces import PerLane
from trackforge.track.marks import Corner, Field, Leg, RoadId, StartLine
from trackforge.track.model import Track
from trackforge.track.segment import LAID_COLOURS, Paint, Segment
from trackforge.track.survey import survey


def mark_corner(track: Track, fields: Sequence[Field]) -> Track:
    """The new corner comes last. It replaces any that it covers, and keeps the first one's name."""
    ground = {*fields, *(field.reversed() for field in fields)}
    covered = [corner for corner in track.corners if not ground.isdisjoint(corner.fields)]
    corner = replace(covered[0], fields=tuple(fields)) if covered else Corner(tuple(fields))
    return replace(track, corners=(*(c for c in track.corners if c not in covered), corner))


def mark_all_bends(track: Track) -> Track:
    """Each run of bends in one direction that has no corner yet becomes one."""
    lap = survey(track).lap
    marked = {leg.road_id for corner in track.corners for leg in corner.legs}

    def hand(leg: Leg) -> int:
        turn = 0 if leg.road_id in marked else track.way(leg).turn
        return (turn > 0) - (turn < 0)

    legs = list(lap.legs)
    if lap.closed:  # begin between two runs, so that none is cut in half
        first = next((at for at, leg in enumerate(legs) if hand(leg) != hand(legs[at - 1])), 0)
        legs = legs[first:] + legs[:first]
    corners = (
        Corner(tuple(field for leg in run for field in track.fields(leg)))
        for bends, run in groupby(legs, key=hand)
        if bends
    )
    return replace(track, corners=(*track.corners, *corners))


def with_corner(track: Track, index: int, corner: Corner | None) -> Track:
    """With one corner replaced or, for None, removed."""
    middle = () if corner is None else (corner,)
    return replace(track, corners=(*track.corners[:index], *middle, *track.corners[index + 1 :]))


def move_start_line(track: Track, line: StartLine) -> Track:
    return track.with_route(replace(track.route, lines=(line,)))


def set_terms(track: Track, terms: Terms) -> Track:
    return track.with_route(replace(track.route, terms=terms))


def set_lanes(track: Track, ids: Collection[int], lanes: int) -> Track:
    changed = track.with_segments(
        Segment(at, tuple(refitted(road, lanes=lanes) for road in track.by_id[at].roads))
        for at in ids
    )
    return replace(changed, lanes=lanes) if len(ids) == len(track.segments) else changed


def set_fields(track: Track, at: RoadId, fields: int) -> Track:
    road = track.road(at)
    own = None if fields == road.way.face.fields else fields
    return carry_marks(track, track.with_road(at, refitted(road, own_fields=own)), {at: Leg(*at)})


def set_safe_speeds(track: Track, at: RoadId, speeds: PerLane) -> Track:
    road = track.road(at)
    own = None if speeds == road.way.face.safe_speeds else speeds
    return track.with_road(at, replace(road, own_safe_speeds=own))


def paint(track: Track, cells: Iterable[tuple[Field, int]], colours: Lane | None) -> Track:
    """Lanes count from the left as laid. None gives a lane the colours it was laid with."""
    for (leg, place), lane in cells:
        road = track.road(leg)
        coats = [coat for coat in road.paint if (coat.field, coat.lane) != (place, lane)]
        if colours and colours != LAID_COLOURS[road.lanes][lane]:
            coats.append(Paint(place, lane, colours))
        track = track.with_road(leg, replace(road, paint=tuple(sorted(coats))))
    return track
