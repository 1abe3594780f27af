"""Whether a GP route's brake zones and return lanes are there, and have room."""

from collections.abc import Iterator
from functools import lru_cache

import shapely

from trackforge.base.i18n import _
from trackforge.geometry.point import EDGE_MM
from trackforge.track.checks.finding import Finding, Severity
from trackforge.track.ribbon import Ribbon, Sweep, gp_half
from trackforge.track.runoff import Runoff, Verge
from trackforge.track.segment import Road, Segment
from trackforge.track.survey import Survey

USUAL_BRAKE_ZONES = (3, 4)
_SHORTEST_FIELD = EDGE_MM / 10
_SLACK = 0.3  # mm, so that outlines which only touch do not count as covering each other


def lengths(survey: Survey) -> Iterator[Finding]:
    for index in survey.lap.corners:
        corner = survey.track.corners[index]
        if not corner.brake_zone:
            message = _("{corner} has no brake zone. Give it one, usually 3 or 4 fields long.")
            yield _finding(survey, index, "no-brake-zone", message, Severity.ERROR)
        elif corner.brake_zone not in USUAL_BRAKE_ZONES:
            message = _("{corner} has an unusual brake zone. Most are 3 or 4 fields long.")
            yield _finding(survey, index, "unusual-brake-zone", message, Severity.WARNING)
        if not corner.return_lane:
            message = _("{corner} has no return lane. Give it one, so that cars can rejoin.")
            yield _finding(survey, index, "no-return-lane", message, Severity.ERROR)


def fit(survey: Survey) -> Iterator[Finding]:
    runoffs = survey.runoffs
    strips = [_strip(runoff) if runoff.fields else shapely.Polygon() for runoff in runoffs]
    all_strips = shapely.STRtree(strips)
    for index in survey.lap.corners:
        runoff, strip = runoffs[index], strips[index]
        if not runoff.fields:
            continue
        nearby = tuple(survey.near(strip.bounds))
        if runoff.verge.length / runoff.fields < _SHORTEST_FIELD:
            message = _(
                "{corner}: the run-off's fields are too short for a car. "
                "Lengthen the corner, flip the run-off or give it fewer fields."
            )
        elif _hangs_off(runoff, nearby):
            message = _("{corner}: the run-off hangs off the board. Flip it or use a full square.")
        elif _covers_road(runoff, nearby):
            message = _("{corner}: the run-off covers a road. Flip it or shorten the corner.")
        elif len(all_strips.query(strip, predicate="intersects")) > 1:
            message = _("{corner}: the run-off covers another. Flip one of them.")
        else:
            continue
        yield _finding(survey, index, "runoff-does-not-fit", message, Severity.WARNING)


def _finding(survey: Survey, index: int, code: str, message: str, severity: Severity) -> Finding:
    text = message.format(corner=survey.corner_title(index))
    return Finding(code, text, survey.track.corners[index].segments, severity, corner=index)


@lru_cache(maxsize=4096)
def _strip(runoff: Runoff) -> shapely.Polygon:
    return shapely.Polygon(runoff.outline).buffer(-_SLACK)


@lru_cache(maxsize=4096)
def _hangs_off(runoff: Runoff, nearby: tuple[Segment, ...]) -> bool:
    ground = [shapely.Polygon(segment.outline_mm).buffer(_SLACK / 2) for segment in nearby]
    return not shapely.union_all(ground).covers(_strip(runoff))


@lru_cache(maxsize=4096)
def _covers_road(runoff: Runoff, nearby: tuple[Segment, ...]) -> bool:
    return any(_surface(road).intersects(_strip(runoff)) for s in nearby for road in s.roads)


@lru_cache(maxsize=4096)
def _surface(road: Road) -> shapely.Polygon:
    half = gp_half(road)
    whole = Sweep(road.entry, Ribbon.even(road.way.turn, half), 0, 1)
    return shapely.Polygon(Verge((whole,), 1).band(0, 1, -2 * half, 0))
