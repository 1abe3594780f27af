"""The checks of whether a track is legal.

Those that every game shares are here. A game's own are in the module `checks` of its folder.
"""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

from trackforge.base.errors import RuleError
from trackforge.base.i18n import _
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.checks import artwork, constraints, layout
from trackforge.track.findings import Check, Finding
from trackforge.track.games import game_of

_SHARED: list[Check] = [
    layout.open_end,
    layout.overlaps,
    layout.strays,
    layout.one_start,
    layout.level_crossings,
    constraints.box,
    constraints.table,
    artwork.coarse_pictures,
]


def find_all(analysis: TrackAnalysis) -> tuple[Finding, ...]:
    """Return all findings on the chosen route, errors first."""
    rules = *_SHARED, *game_of(analysis.track).checks
    found = [finding for rule in rules for finding in rule(analysis)]
    uses = Counter(finding.message for finding in found)
    distinct = (
        _with_place(analysis, f) if uses[f.message] > 1 and f.segments else f for f in found
    )
    return tuple(sorted(distinct, key=lambda finding: not finding.is_error))


def _with_place(analysis: TrackAnalysis, finding: Finding) -> Finding:
    """Tell a finding from others in the same words, by the first segment that it concerns."""
    number = min(analysis.segment_numbers[segment] for segment in finding.segments)
    message = _("At segment {number}: {finding}").format(number=number, finding=finding.message)
    return replace(finding, message=message)


check = lru_cache(maxsize=8)(find_all)
"""This is `find_all`, cached for the few analyses that the window keeps asking about."""


def errors(analysis: TrackAnalysis) -> list[Finding]:
    return [finding for finding in check(analysis) if finding.is_error]


def require_valid(analysis: TrackAnalysis) -> None:
    if found := errors(analysis):
        raise RuleError("\n".join([_("The track is not legal."), *(f.message for f in found)]))
