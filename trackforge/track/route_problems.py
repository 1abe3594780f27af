"""The problems that an edit of the chosen route causes for a board's other routes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress
from trackforge.track.checks import find_all
from trackforge.track.findings import Finding
from trackforge.track.games import analyse_uncached
from trackforge.track.model import Track


class RouteProblem(NamedTuple):
    """A finding about a route other than the chosen one."""

    route: int
    finding: Finding


def route_problems(
    before: Track, after: Track, progress: Progress = ignore_progress
) -> Iterator[RouteProblem]:
    """Yield each route but the chosen one that is not legal, or that an edit has diverted."""
    same_routes = [r.name for r in before.routes] == [r.name for r in after.routes]
    for index in range(len(after.routes)):
        progress(index, len(after.routes))
        if index == after.chosen:
            continue
        analysis = analyse_uncached(replace(after, chosen=index))
        if broken := [finding for finding in find_all(analysis) if finding.is_error]:
            yield RouteProblem(index, broken[0])
        elif same_routes and (old := analyse_uncached(replace(before, chosen=index)).lap).closed:
            passed_by = after.by_id.keys() - {leg.segment for leg in analysis.lap.legs}
            if left := [leg.segment for leg in old.legs if leg.segment in passed_by]:
                message = _("It has lost a branch, and now goes another way.")
                yield RouteProblem(index, Finding("diverted", message, tuple(left)))


def other_routes_errors(track: Track) -> Iterator[str]:
    message = _("Another route, “{route}”, is not legal. {finding}")
    for route, finding in route_problems(track, track):
        yield message.format(route=track.route_title(route), finding=finding.message)
