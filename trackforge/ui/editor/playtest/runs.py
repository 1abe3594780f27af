"""Finished playtests, and how they relate to the track as it is now."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from trackforge.base.house_rules import HouseRules
from trackforge.base.terms import Terms
from trackforge.course.course import Course
from trackforge.course.formule.cells import cells_of
from trackforge.course.formule.course import FormuleCourse
from trackforge.playtest.comparison import Difference, compare
from trackforge.playtest.report import Report
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.checks import errors
from trackforge.track.courses import course_of
from trackforge.track.games import analyse
from trackforge.track.model import Track


class PlaytestInputs(NamedTuple):
    """All of a track that affects a race. Renaming, moving or rescaling leaves it the same."""

    course: Course
    rules: HouseRules
    terms: Terms


@lru_cache(maxsize=2)
def inputs_of(analysis: TrackAnalysis) -> PlaytestInputs | None:
    """None for a track that is not legal."""
    if errors(analysis):
        return None
    terms = replace(analysis.track.route.terms, sponsor="")
    return PlaytestInputs(course_of(analysis.lap), analysis.track.house_rules, terms)


class PlaytestRun(NamedTuple):
    track: Track
    inputs: PlaytestInputs
    report: Report


def differences(before: PlaytestRun, after: PlaytestRun) -> list[Difference]:
    return compare(before.report, after.report, _same_corners(before, after))


def _same_corners(before: PlaytestRun, after: PlaytestRun) -> dict[int, int]:
    """An edit renumbers corners, so they are recognised by the road that they lie on."""
    old, new = _roads(before.track), _roads(after.track)
    if 2 * len(old & new) < min(len(old), len(new)):
        return {}  # another circuit, whose segments only happen to have the same ids
    earlier = {part: number for number, parts in _corner_parts(before).items() for part in parts}
    return {
        number: earlier[part]
        for number, parts in _corner_parts(after).items()
        for part in parts
        if part in earlier
    }


def _roads(track: Track) -> set[Hashable]:
    return {(leg, track.road(leg).way.face) for leg in analyse(track).lap.legs}


def _corner_parts(run: PlaytestRun) -> dict[int, tuple[Hashable, ...]]:
    analysis, course = analyse(run.track), run.inputs.course
    if not isinstance(course, FormuleCourse):
        return {n: run.track.corners[index].fields for index, n in analysis.corner_numbers.items()}
    stretch = cells_of(course).stretch
    return {
        corner.number: (analysis.lap.legs[stretch[corner.places[0]]],)
        for corner, _troubles in run.report.corners
    }
