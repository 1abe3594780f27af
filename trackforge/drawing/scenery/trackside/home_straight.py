"""The straight that holds the start, along which the pits and the main stands lie."""

import math
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

import shapely

from trackforge.drawing.primitives import start_line_position
from trackforge.drawing.scenery.trackside.path import RoadPath
from trackforge.geometry.point import EDGE_MM
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.games import analyse
from trackforge.track.lap import Lap
from trackforge.track.marks import Leg
from trackforge.track.segment import SegmentKind

_NEIGHBOURS = 3
_WIDEST_GAP = 3.5 * EDGE_MM
_PRINTED_LINE = 0.6
"""Where the line lies on a start segment, as a share of its length."""


class HomeStraight(NamedTuple):
    """The start's segment and its neighbours. Distances are along `path`."""

    path: RoadPath
    start: float
    """Where the segment with the first pit boxes begins."""
    first: float
    last: float
    """The ends of the straight."""
    pit_side: int
    edge: float
    """The offset of the asphalt's edge."""
    line: float | None
    """Where the start line lies, if it is on this straight."""

    @property
    def middle(self) -> complex:
        return self.path.point(self.start + EDGE_MM / 2)


def home_straight(analysis: TrackAnalysis) -> HomeStraight | None:
    """Finds the straight at the start or, if the start is on no straight, the one just before."""
    track, lap, style = analysis.track, analysis.lap, analysis.roadside_style
    if not track.starts or track.starts[0] not in lap.legs:
        return None
    legs, start = lap.legs, lap.legs.index(track.starts[0])
    nearest = (start + step for step in (0, -1, 1, -2, 2))
    indices = (i % len(legs) for i in nearest if lap.closed or 0 <= i < len(legs))
    at = next((index for index in indices if is_plain_straight(analysis, legs[index])), None)
    if at is None:
        return None
    reach = min(_NEIGHBOURS, (len(legs) - 1) // 2) if lap.closed else _NEIGHBOURS
    behind, ahead = (
        [legs[i % len(legs)] for i in around if lap.closed or 0 <= i < len(legs)]
        for around in (range(at - 1, at - reach - 1, -1), range(at + 1, at + reach + 1))
    )
    path = RoadPath.along(analysis, [*behind[::-1], legs[at], *ahead])
    here = path.joints[len(behind)]
    before, after = (
        EDGE_MM * len(list(takewhile(lambda leg: is_plain_straight(analysis, leg), side)))
        for side in (behind, ahead)
    )
    side = style.pit_side or _roomier_side(analysis, legs[at], path, here)
    edge = analysis.ribbon(legs[at]).half + style.shoulder
    line = here + EDGE_MM * _line_share(analysis) if at == start else None
    return HomeStraight(path, here, here - before, here + EDGE_MM + after, side, edge, line)


def first_route(analysis: TrackAnalysis) -> TrackAnalysis:
    """Returns the analysis that a neutral board is laid out by, whichever route is chosen."""
    return analyse(replace(analysis.track, chosen=0)) if analysis.track.chosen else analysis


def is_plain_straight(analysis: TrackAnalysis, leg: Leg) -> bool:
    segment = analysis.track.by_id[leg.segment]
    return segment.kind is SegmentKind.SINGLE and segment.roads[0].way.face.is_straight


@lru_cache(maxsize=8)
def infield(lap: Lap) -> shapely.Polygon:
    """Returns roughly the ground that a lap encloses, which is none until it is nearly closed.

    So a segment that is taken out and put back does not move the title or the pits meanwhile.
    """
    joints = (lap.track.entry(leg).point.mm for leg in lap.legs)
    ends = (lap.track.entry(leg).point.mm for leg in lap.legs[:1] + lap.legs[-1:])
    encloses = len(lap.legs) > 3 and math.dist(*ends) <= _WIDEST_GAP
    return shapely.Polygon(list(joints) if encloses else None)


def _line_share(analysis: TrackAnalysis) -> float:
    if not (lines := analysis.track.route.lines):
        return _PRINTED_LINE
    _section, t = start_line_position(analysis, lines[0])
    return t if lines[0].leg.forward else 1 - t


def _roomier_side(analysis: TrackAnalysis, leg: Leg, path: RoadPath, start: float) -> int:
    """Prefers a side with no run-off, and then the infield's."""
    runoffs = [each.area for each in analysis.roadside_on(analysis.track.by_id[leg.segment])]

    def merit(side: int) -> tuple[bool, bool]:
        at = path.point(start + EDGE_MM / 2, side * EDGE_MM / 2)
        spot = shapely.Point(at.real, at.imag)
        clear = all(spot.distance(runoff) > EDGE_MM / 2 for runoff in runoffs)
        return clear, infield(analysis.lap).contains(spot)

    return max((-1, 1), key=merit)
