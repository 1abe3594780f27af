"""Finished playtests, and how they relate to the track as it is now."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from trackforge.base.house_rules import HouseRules
from trackforge.base.terms import Terms
from trackforge.course.course import Course
from trackforge.playtest.comparison import CornerMatches
from trackforge.playtest.report import Report
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.checks import errors
from trackforge.track.courses import course_of
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.ui.editor.playtest.game import CornerKeys


class PlaytestInputs(NamedTuple):
    """The parts of a track that affect a race, which renaming, moving and rescaling do not."""

    course: Course
    rules: HouseRules
    terms: Terms


@lru_cache(maxsize=2)
def inputs_of(analysis: TrackAnalysis) -> PlaytestInputs | None:
    """Return the track's inputs, or None if it is not legal."""
    if errors(analysis):
        return None
    terms = replace(analysis.track.route.terms, sponsor="")
    return PlaytestInputs(course_of(analysis.lap), analysis.track.house_rules, terms)


class PlaytestRun(NamedTuple):
    """A playtest, finished or as far as it has got, with the track that it was run on."""

    track: Track
    inputs: PlaytestInputs
    report: Report
    corner_keys: CornerKeys


def same_corners(before: PlaytestRun, after: PlaytestRun) -> CornerMatches:
    """Match corners by the road that they lie on, because an edit renumbers them."""
    old, new = _roads(before.track), _roads(after.track)
    if 2 * len(old & new) < min(len(old), len(new)):
        return {}  # another circuit, whose segments only happen to have the same ids
    earlier = {key: number for number, keys in before.corner_keys.items() for key in keys}
    return {
        number: earlier[key]
        for number, keys in after.corner_keys.items()
        for key in keys
        if key in earlier
    }


def _roads(track: Track) -> set[Hashable]:
    return {(leg.road_id, track.road(leg).way.face) for leg in analyse(track).lap.legs}
