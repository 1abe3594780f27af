"""Formule's own metrics and verdicts, which are about going off and about tyres."""

from collections.abc import Iterator

from trackforge.base.formule.house_rules import VergeReturn
from trackforge.base.i18n import _
from trackforge.engine import FormuleSetup
from trackforge.playtest.estimates import Estimate, format_figure
from trackforge.playtest.judging import corners
from trackforge.playtest.judging.verdict import Tone, Verdict
from trackforge.playtest.metrics import Metric, at_worst_corner, per_car_and_lap
from trackforge.playtest.norms import Norms
from trackforge.playtest.report import CourseCorner, Report
from trackforge.playtest.tally import Incident

RUNNING_RETURN = "running-return"
"""The code of the verdict that blames the running return from the verge."""


def formule_metrics(report: Report) -> dict[Metric, Estimate]:
    return {
        Metric.OFFS: per_car_and_lap(report, report.totals[Incident.OFFS]),
        Metric.CORNER_TYRES: at_worst_corner(report, Incident.TYRES),
    }


def judge_formule(report: Report, norms: Norms) -> Iterator[Verdict]:
    yield from _judge_offs(report, norms)
    yield from corners.judge_jams(report, norms, _corner_advice)


def _judge_offs(report: Report, norms: Norms) -> Iterator[Verdict]:
    assert isinstance(report.setup, FormuleSetup)
    offs, norm = formule_metrics(report)[Metric.OFFS], norms[Metric.OFFS]
    total = _(
        "Each car goes off {count} times a lap (typical: {typical}). Offs in a whole race: {total}."
    ).format(
        count=format_figure(offs.mean),
        typical=format_figure(norm.typical),
        total=format_figure(report.totals[Incident.OFFS].mean),
    )
    tolls = list(_judge_tolls(report, norms))
    too_many = offs.low > norm.mark
    ruinous = any(verdict.tone is Tone.WARNING for verdict in tolls)
    if report.setup.rules.verge_return is VergeReturn.RUNNING and (too_many or ruinous):
        # Under that rule drivers go off on purpose, so their offs say nothing about the layout.
        cause = _(
            "The cause is a house rule, not the layout: this track keeps the running return "
            "from the verge, so going off costs too little. Let the return take the whole turn."
        )
        yield Verdict(RUNNING_RETURN, Tone.WARNING, f"{total} {cause}")
        return
    if too_many:
        advice = _("Try fewer or gentler corners.")
        yield Verdict("many-offs", Tone.WARNING, f"{total} {advice}")
    else:
        yield Verdict("offs", Tone.NOTE, total)
    # Corners that are each mild earn no praise while their total may be too high.
    yield from (v for v in tolls if v.tone is not Tone.GOOD or offs.high < norm.comfortable)
    yield from _judge_tyres(report, norms)


def _judge_tolls(report: Report, norms: Norms) -> Iterator[Verdict]:
    ruinous = _(
        "{corner} throws each car off the track {toll} times a lap "
        "(typical for the worst corner: {typical})."
    )
    hardest = _(
        "{corner} is the hardest: each car goes off there {toll} times a lap "
        "(typical for the worst corner: {typical})."
    )
    return corners.judge_tolls(report, norms, ruinous, hardest, _corner_advice)


def _corner_advice(_corner: CourseCorner) -> str:
    return _("Try a gentler corner, or higher safe speeds.")


def _judge_tyres(report: Report, norms: Norms) -> Iterator[Verdict]:
    norm = norms[Metric.CORNER_TYRES]
    for tyres, corner in corners.past_the_mark(corners.by_incident(report, Incident.TYRES), norm):
        message = _(
            "{corner} eats tyres: {count} from each car on each lap "
            "(typical for the worst corner: {typical})."
        )
        values = {"count": format_figure(tyres.mean), "typical": format_figure(norm.typical)}
        yield corners.corner_verdict(corner, "tyre-eater", Tone.NOTE, message, **values)
