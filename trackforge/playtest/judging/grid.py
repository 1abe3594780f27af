"""Verdicts on the starting grid."""

from collections.abc import Iterator

from trackforge.base.i18n import _
from trackforge.course.formule.cells import cells_of
from trackforge.course.formule.course import GRID
from trackforge.course.gp.spots import spots_of
from trackforge.engine import FormuleSetup
from trackforge.playtest.calibration import Norms
from trackforge.playtest.estimates import percent
from trackforge.playtest.judging.verdict import Tone, Verdict
from trackforge.playtest.metrics import GridGroup, Metric, grid_groups
from trackforge.playtest.report import Report

_FAIR_RANGE = 0.6, 1.4
"""Of an even share of the wins. This and the next leave a gap to each other and to the marks."""
_MIN_ADVANTAGE = 1.45


def judge_grid(report: Report, norms: Norms) -> Iterator[Verdict]:
    if not report.fair_share:
        return
    fairness = _fairness(report, norms)
    yield from fairness
    if any(verdict.places == (_on_the_board(report, 1),) for verdict in fairness):
        return  # It has given pole position's figure already.
    text = _("Pole position wins {share} of the races (typical: {typical}; an even share: {even}).")
    values = _shares(report.win_shares[0].mean, report.fair_share, norms[Metric.POLE_WINS].typical)
    yield Verdict("pole", Tone.NOTE, text.format(**values))


def _fairness(report: Report, norms: Norms) -> list[Verdict]:
    groups = grid_groups(report, together=True)
    front, back = norms[Metric.FRONT_WINS], norms[Metric.BACK_WINS]
    worst, *_others, best = sorted(groups, key=lambda group: group.advantage)

    def about(group: GridGroup, code: str, tone: Tone, message: str, typical: float) -> Verdict:
        text = message.format(places=group.name, **_shares(group.share.mean, group.even, typical))
        places = dict.fromkeys(_on_the_board(report, place) for place in group.places)
        return Verdict(code, tone, text, None, tuple(places))

    warnings = []
    if best.advantage.low > front.mark:
        message = _(
            "{places}: far too many wins, {share} of the races "
            "(typical at the front: {typical}; an even share: {even})."
        )
        warnings.append(about(best, "favoured-place", Tone.WARNING, message, front.typical))
    if worst.advantage.high < back.mark:
        message = _(
            "{places}: little hope of a win, {share} of the races "
            "(typical at the back: {typical}; an even share: {even})."
        )
        warnings.append(about(worst, "hopeless-place", Tone.WARNING, message, back.typical))
    if warnings:
        return warnings
    if best.advantage.mean > front.mark or worst.advantage.mean < back.mark:
        text = _("These races do not settle whether the grid is fair. Run more of them.")
        return [Verdict("unsettled-grid", Tone.NOTE, text)]
    if best.advantage.low > _MIN_ADVANTAGE:
        message = _(
            "{places}: an edge, with {share} of the wins "
            "(typical at the front: {typical}; an even share: {even})."
        )
        return [about(best, "grid-edge", Tone.NOTE, message, front.typical)]
    if all(
        _FAIR_RANGE[0] < each.advantage.low and each.advantage.high < _FAIR_RANGE[1]
        for each in groups
    ):
        text = _("The grid is fair: no part of it wins far more or far less than an even share.")
        return [Verdict("fair-grid", Tone.GOOD, text)]
    return []


def _shares(share: float, even: float, typical: float) -> dict[str, str]:
    return {"share": percent(share), "even": percent(even), "typical": percent(typical * even)}


def _on_the_board(report: Report, grid_place: int) -> int:
    if isinstance(report.setup, FormuleSetup):
        lane, row = GRID[grid_place - 1]
        return cells_of(report.setup.course).index[lane + 1, row + 1]
    return spots_of(report.setup.course).road[-1 - (grid_place - 1) // 2].index
