"""Whether a track is legal, and if not, how to mend it."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache

from trackforge.base.errors import RuleError
from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.checks import constraints, corners, formule, layout, runoffs
from trackforge.track.findings import Finding, Severity
from trackforge.track.gp import checks

__all__ = ["Finding", "Severity", "check", "errors", "find_all", "require_valid"]

_Check = Callable[[TrackAnalysis], Iterable[Finding]]
_LAYOUT: list[_Check] = [
    layout.open_end,
    layout.overlaps,
    layout.strays,
    layout.one_start,
    layout.level_crossings,
    constraints.box,
    constraints.table,
]
_CHECKS: dict[Game, list[_Check]] = {
    Game.FORMULE: [*_LAYOUT, formule.laps],
    Game.GP: [
        *_LAYOUT,
        checks.start_line,
        checks.lap_length,
        checks.terms,
        corners.some_corner,
        corners.misdriven,
        corners.shared_fields,
        runoffs.lengths,
        runoffs.fit,
    ],
}


def find_all(analysis: TrackAnalysis) -> tuple[Finding, ...]:
    """All findings on the chosen route, errors first."""
    found = [finding for rule in _CHECKS[analysis.track.game] for finding in rule(analysis)]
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
"""The same, remembered for the few surveys that the window keeps asking about."""


def errors(analysis: TrackAnalysis) -> list[Finding]:
    return [finding for finding in check(analysis) if finding.is_error]


def require_valid(analysis: TrackAnalysis) -> None:
    if found := errors(analysis):
        raise RuleError("\n".join([_("The track is not legal."), *(f.message for f in found)]))
