"""GP's own metrics and verdicts, which are about the cars that do not finish."""

from collections.abc import Iterator
from functools import partial

from trackforge.base.i18n import _
from trackforge.base.terms import MAX_TERM_VALUE
from trackforge.course.gp.course import USUAL_BRAKE_ZONES
from trackforge.course.gp.spots import spots_of
from trackforge.engine import GpSetup
from trackforge.playtest.estimates import Estimate, percent
from trackforge.playtest.gp.corners import blamed_corner
from trackforge.playtest.judging import corners
from trackforge.playtest.judging.verdict import Tone, Verdict
from trackforge.playtest.metrics import Metric, per_car
from trackforge.playtest.norms import Norm, Norms
from trackforge.playtest.report import CourseCorner, Report
from trackforge.playtest.tally import HeatKind, Incident, Measure

_MAX_LANES = 4


def gp_metrics(report: Report) -> dict[Metric, Estimate]:
    finishers = per_car(report, report.measures[Measure.FINISHERS])
    return {
        Metric.LOSSES: Estimate(1 - finishers.mean, 1 - finishers.high, 1 - finishers.low),
        Metric.WRECKS: per_car(report, report.totals[Incident.WRECKS]),
        Metric.ROAD_WRECKS: per_car(report, report.open_road[Incident.WRECKS]),
        Metric.RETIREMENTS: per_car(report, report.totals[Incident.RETIREMENTS]),
    }


def judge_gp(report: Report, norms: Norms, shorten: str) -> Iterator[Verdict]:
    setup, metrics = report.setup, gp_metrics(report)
    assert isinstance(setup, GpSetup)
    ruinous = _(
        "{corner} ends the race for {toll} of the cars (typical for the worst corner: {typical})."
    )
    hardest = _(
        "{corner} is the hardest: it ends the race for {toll} of the cars "
        "(typical for the worst corner: {typical})."
    )
    advice = partial(_corner_advice, setup)
    yield from corners.judge_tolls(report, norms, ruinous, hardest, advice)
    if (wrecks := metrics[Metric.ROAD_WRECKS]).low > norms[Metric.ROAD_WRECKS].mark:
        yield _pile_ups(report, setup, wrecks, norms[Metric.ROAD_WRECKS])
    if (retired := metrics[Metric.RETIREMENTS]).low > norms[Metric.RETIREMENTS].mark:
        yield _penalties(setup, retired, norms[Metric.RETIREMENTS], shorten)
    yield _finishers(metrics[Metric.LOSSES], norms[Metric.LOSSES], shorten)
    yield from corners.judge_jams(report, norms, advice)


def _corner_advice(setup: GpSetup, corner: CourseCorner) -> str:
    """Advise a longer corner, and no brake zone that the track's checks would warn of."""
    if setup.course.corners[corner.number - 1].brake_zone < (longest := max(USUAL_BRAKE_ZONES)):
        return _("Try a longer corner, or a brake zone of {length}.").format(length=longest)
    return _("Try a longer corner.")


def _pile_ups(report: Report, setup: GpSetup, wrecks: Estimate, norm: Norm) -> Verdict:
    crashes, road = report.heat[HeatKind.CRASHES], spots_of(setup.course).road
    spot = max((s for s in road if not blamed_corner(s)), key=lambda s: crashes.get(s.index, 0))
    text = _(
        "Pile-ups away from the corners end the race for {share} of the cars (typical: {typical}), "
        "in these races most often on field {field}."
    ).format(share=percent(wrecks.mean), typical=percent(norm.typical), field=spot.field)
    advice = _("Try four lanes there.") if len(spot.lanes) < _MAX_LANES else _("Try fewer cars.")
    return Verdict("pile-ups", Tone.WARNING, f"{text} {advice}", None, (spot.index,))


def _penalties(setup: GpSetup, retired: Estimate, norm: Norm, shorten: str) -> Verdict:
    text = _(
        "Penalty points, not crashes, put out {share} of the cars. "
        "In a two-lap race, nine circuits in ten stay under {mark}."
    ).format(share=percent(retired.mean), mark=percent(norm.mark))
    if (limit := setup.terms.penalty_limit) < MAX_TERM_VALUE:
        advice = _("Try a penalty limit higher than {limit}.").format(limit=limit)
    else:
        advice = shorten
    return Verdict("penalties", Tone.WARNING, f"{text} {advice}")


def _finishers(losses: Estimate, norm: Norm, advice: str) -> Verdict:
    values = {"share": percent(1 - losses.mean), "typical": percent(1 - norm.typical)}
    if losses.low > norm.mark:
        text = _("Only {share} of the cars reach the finish (typical: {typical}).")
        return Verdict("few-finishers", Tone.WARNING, f"{text.format(**values)} {advice}")
    text = _("{share} of the cars reach the finish (typical: {typical}).")
    return Verdict("finishers", Tone.NOTE, text.format(**values))
