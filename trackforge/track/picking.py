"""What lies under the pointer."""

from collections import deque
from typing import NamedTuple

import shapely

from trackforge.geometry.point import XY
from trackforge.track.analysis import Bounds, TrackAnalysis
from trackforge.track.faces import Role
from trackforge.track.marks import Field, Leg, RoadId
from trackforge.track.ribbon import from_board, spans
from trackforge.track.segment import Segment


class RoadHit(NamedTuple):
    """A place on a road, counted as the road was laid."""

    field: Field
    """As the route drives it or, off the route, as laid."""
    lane: int | None
    """None on the verge."""
    boundary: int
    """The nearest line between two fields."""


def segment_at(analysis: TrackAnalysis, point: XY) -> Segment | None:
    """The topmost."""
    under = segments_in(analysis, (*point, *point))
    return under[-1] if under else None


def segments_in(analysis: TrackAnalysis, bounds: Bounds) -> list[Segment]:
    area = shapely.envelope(shapely.MultiPoint([bounds[:2], bounds[2:]]))
    return [s for s in analysis.near(bounds) if shapely.Polygon(s.outline_mm).intersects(area)]


def hit_at(analysis: TrackAnalysis, point: XY) -> RoadHit | None:
    """The nearest field of the segment under the point."""
    segment = segment_at(analysis, point)
    if segment is None:
        return None
    places = []
    for index, road in enumerate(segment.roads):
        at = RoadId(segment.id, index)
        ribbon = analysis.ribbon(at)
        t, offset = ribbon.locate(from_board(road.entry, point))
        share = offset / ribbon.half_at(t)
        on_top = road.role is Role.OVER or (
            road.role is not Role.UNDER and at not in analysis.unused
        )
        places.append((max(abs(share), 1), not on_top, at, t, share))
    _away, _beneath, at, t, share = min(places)
    road = analysis.track.road(at)
    field_spans = spans(road.fields, road.role)
    place = min(range(road.fields), key=lambda place: abs(sum(field_spans[place]) / 2 - t))
    return RoadHit(
        Field(analysis.lap.driven.get(at, Leg(*at)), place),
        int((1 - share) / 2 * road.lanes) if abs(share) < 1 else None,
        place + (t > sum(field_spans[place]) / 2),
    )


def road_at(analysis: TrackAnalysis, point: XY) -> RoadId | None:
    """Of a segment's two roads, the one whose middle line is nearer."""
    segment = segment_at(analysis, point)
    if segment is None:
        return None

    def offset(at: RoadId) -> float:
        return abs(analysis.ribbon(at).locate(from_board(analysis.track.road(at).entry, point))[1])

    return min((RoadId(segment.id, index) for index in range(len(segment.roads))), key=offset)


def corner_at(analysis: TrackAnalysis, point: XY) -> int | None:
    """The index of the corner whose fields or run-off lie at the point."""
    hit = hit_at(analysis, point)
    if hit is not None and hit.lane is not None:
        for index, corner in enumerate(analysis.track.corners):
            if hit.field in corner.fields or hit.field.reversed() in corner.fields:
                return index
    return runoff_at(analysis, point)


def runoff_at(analysis: TrackAnalysis, point: XY) -> int | None:
    for index, runoff in analysis.runoffs.items():
        if shapely.contains_xy(runoff.area, *point):
            return index
    return None


def fields_between(analysis: TrackAnalysis, one: Field, other: Field) -> list[Field]:
    """The shortest run that holds both, the way the route drives it; just `one` if none does."""
    came_from: dict[Field, Field | None] = {one: None, one.reversed(): None}
    queue = deque(came_from)
    while queue and queue[0] not in (other, other.reversed()):
        field = queue.popleft()
        fresh = [f for f in analysis.network.fields_after(field) if f not in came_from]
        came_from.update(dict.fromkeys(fresh, field))
        queue.extend(fresh)
    if not queue or one == other:
        return [one]
    run = [queue[0]]
    while (before := came_from[run[-1]]) is not None:
        run.append(before)
    backwards = [field.reversed() for field in run]
    return backwards if any(field in analysis.lap.position_of for field in backwards) else run[::-1]
