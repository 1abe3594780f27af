"""A report in a player's words. A fault is named only if its whole interval is past the mark."""

from trackforge.base.i18n import _
from trackforge.playtest.calibration import norms_for
from trackforge.playtest.formule import verdicts as formule
from trackforge.playtest.formule.verdicts import RUNNING_RETURN
from trackforge.playtest.gp import verdicts as gp
from trackforge.playtest.judging import corners, grid, race
from trackforge.playtest.judging.verdict import Tone, Verdict
from trackforge.playtest.report import Report

__all__ = ["RUNNING_RETURN", "Tone", "Verdict", "verdicts"]

_MIN_RACES = 10
"""Fewer races say too little about their own spread for the intervals to be trusted."""


def verdicts(report: Report) -> list[Verdict]:
    """Warnings first."""
    norms = norms_for(report.setup)
    found: list[Verdict] = []
    if report.races < _MIN_RACES:
        text = _("So few races cannot judge the layout. Run {count} or more.")
        found.append(Verdict("few-races", Tone.NOTE, text.format(count=_MIN_RACES)))
    else:
        found += (formule if report.is_formule else gp).judge(report, norms)
        found += corners.judge_jams(report, norms)
        if report.cars > 1:
            found += (*grid.judge_grid(report, norms), *race.judge_lead(report, norms))
            found += corners.judge_passing(report)
    found.append(race.judge_length(report, norms))
    if not any(verdict.code == RUNNING_RETURN for verdict in found):
        found += race.condition_notes(report)
    return sorted(found, key=lambda verdict: list(Tone).index(verdict.tone))
