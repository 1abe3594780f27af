"""Verdicts on the starting grid."""

from collections.abc import Iterator, Sequence

from trackforge.base.i18n import _
from trackforge.playtest.estimates import percent
from trackforge.playtest.judging.verdict import Tone, Verdict, advised
from trackforge.playtest.metrics import GridGroup, Metric, grid_groups
from trackforge.playtest.norms import Norms
from trackforge.playtest.report import Report

_FAIR_RANGE = 0.6, 1.4
"""This and the next are multiples of an even share of the wins, kept apart from the marks."""
_MIN_ADVANTAGE = 1.45
_MAX_ADVISED_LAPS = 5

_GridVerdict = tuple[Verdict, GridGroup | None]
"""A verdict, with the part of the grid that it is about."""


def judge_grid(report: Report, norms: Norms, grid: Sequence[int]) -> Iterator[Verdict]:
    """Say how fair the grid is. `grid` gives each car's starting place on the course."""
    if not report.fair_share:
        return
    fairness = _fairness(report, norms, grid)
    yield from (verdict for verdict, _group in fairness)
    if any(group and list(group.places) == [1] for _verdict, group in fairness):
        return  # It has given pole position's figure already.
    text = _("Pole position wins {share} of the races (typical: {typical}; an even share: {even}).")
    values = _shares(report.win_shares[0].mean, report.fair_share, norms[Metric.POLE_WINS].typical)
    yield Verdict("pole", Tone.NOTE, text.format(**values))


def _fairness(report: Report, norms: Norms, grid: Sequence[int]) -> list[_GridVerdict]:
    groups = grid_groups(report, together=True)
    front, back = norms[Metric.FRONT_WINS], norms[Metric.BACK_WINS]
    worst, *_others, best = sorted(groups, key=lambda group: group.advantage)

    def about(
        group: GridGroup, code: str, tone: Tone, message: str, typical: float
    ) -> _GridVerdict:
        text = message.format(places=group.name, **_shares(group.share.mean, group.even, typical))
        places = dict.fromkeys(grid[place - 1] for place in group.places)
        return Verdict(code, tone, text, None, tuple(places)), group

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
        return [(advised(verdict, _advice(report)), group) for verdict, group in warnings]
    if best.advantage.mean > front.mark or worst.advantage.mean < back.mark:
        text = _("These races do not settle whether the grid is fair. Run more of them.")
        return [(Verdict("unsettled-grid", Tone.NOTE, text), None)]
    if best.advantage.low > _MIN_ADVANTAGE:
        if best.advantage.low > front.typical:
            message = _(
                "{places}: more wins than is usual, {share} of the races, though too few for a "
                "warning (typical at the front: {typical}; an even share: {even})."
            )
        else:
            message = _(
                "{places}: the most wins, {share} of the races, which is nothing unusual "
                "(typical at the front: {typical}; an even share: {even})."
            )
        return [about(best, "grid-edge", Tone.NOTE, message, front.typical)]
    if all(
        _FAIR_RANGE[0] < each.advantage.low and each.advantage.high < _FAIR_RANGE[1]
        for each in groups
    ):
        text = _("The grid is fair: no part of it wins far more or far less than an even share.")
        return [(Verdict("fair-grid", Tone.GOOD, text), None)]
    return []


def _advice(report: Report) -> str:
    _min_laps, max_laps = report.setup.rules.lap_range
    if report.laps < min(max_laps, _MAX_ADVISED_LAPS):
        return _("Try more laps, or the start at another place on the lap.")
    return _("Try the start at another place on the lap.")


def _shares(share: float, even: float, typical: float) -> dict[str, str]:
    return {"share": percent(share), "even": percent(even), "typical": percent(typical * even)}
