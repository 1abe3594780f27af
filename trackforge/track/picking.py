"""The look-up of the segment, road or field that lies under the pointer."""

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
    """Return the topmost segment at a point."""
    under = segments_in(analysis, (*point, *point))
    return under[-1] if under else None


def segments_in(analysis: TrackAnalysis, bounds: Bounds) -> list[Segment]:
    area = shapely.envelope(shapely.MultiPoint([bounds[:2], bounds[2:]]))
    return [s for s in analysis.near(bounds) if shapely.Polygon(s.outline_mm).intersects(area)]


def hit_at(analysis: TrackAnalysis, point: XY) -> RoadHit | None:
    """Return the nearest field of the segment under the point."""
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
    """Return the road, of the segment at a point, whose middle line is nearer."""
    segment = segment_at(analysis, point)
    if segment is None:
        return None

    def offset(at: RoadId) -> float:
        return abs(analysis.ribbon(at).locate(from_board(analysis.track.road(at).entry, point))[1])

    return min((RoadId(segment.id, index) for index in range(len(segment.roads))), key=offset)
