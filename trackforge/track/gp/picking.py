"""The look-up of the corner, run-off or run of fields that lies under the pointer."""

from collections import deque

import shapely

from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.gp.analysis import as_gp
from trackforge.track.marks import Field
from trackforge.track.picking import hit_at


def corner_at(analysis: TrackAnalysis, point: XY) -> int | None:
    """Return the index of the corner whose fields or run-off lie at the point."""
    hit = hit_at(analysis, point)
    if hit is not None and hit.lane is not None:
        for index, corner in enumerate(analysis.track.corners):
            if hit.field in corner.fields or hit.field.reversed() in corner.fields:
                return index
    return runoff_at(analysis, point)


def runoff_at(analysis: TrackAnalysis, point: XY) -> int | None:
    for index, runoff in as_gp(analysis).runoffs.items():
        if shapely.contains_xy(runoff.area, *point):
            return index
    return None


def fields_between(analysis: TrackAnalysis, one: Field, other: Field) -> list[Field]:
    """Return the shortest run that holds both, as the route drives it, or else only `one`."""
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
