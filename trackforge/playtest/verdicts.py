"""A report in a player's words. A fault is named only if its whole interval is past the mark."""

from trackforge.base.i18n import _
from trackforge.playtest.calibration import norms_for, reference_size, size_of
from trackforge.playtest.games import GAME_PLAYTESTS
from trackforge.playtest.judging import corners, grid, race
from trackforge.playtest.judging.verdict import Tone, Verdict
from trackforge.playtest.report import Report

_MIN_RACES = 10
"""Fewer races say too little about their own spread for the intervals to be trusted."""
_BLAMING_NO_CORNER = "favoured-place", "hopeless-place", "procession"
"""Only these warnings may stand beside praise of the corners."""


def verdicts(report: Report) -> list[Verdict]:
    """Judge the circuit by its report, and return the verdicts with the warnings first."""
    setup = report.setup
    game, norms = GAME_PLAYTESTS[setup.game], norms_for(setup)
    shorten = race.how_to_shorten(report, size_of(setup), reference_size(setup))
    found: list[Verdict] = []
    if report.races < _MIN_RACES:
        text = _("So few races cannot judge the layout. Run {count} or more.")
        found.append(Verdict("few-races", Tone.NOTE, text.format(count=_MIN_RACES)))
    else:
        found += game.judge(report, norms, shorten)
        if report.cars > 1:
            found += grid.judge_grid(report, norms, game.grid(setup))
            found += race.judge_lead(report, norms)
            found += corners.judge_passing(report)
    found.append(race.judge_length(report, norms, shorten))
    found += race.condition_notes(report, rule_is_blamed=any(map(game.rule_setting, found)))
    if any(v.tone is Tone.WARNING and v.code not in _BLAMING_NO_CORNER for v in found):
        found = [verdict for verdict in found if verdict.code != "sound-corners"]
    return sorted(found, key=lambda verdict: list(Tone).index(verdict.tone))
