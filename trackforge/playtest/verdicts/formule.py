"""Formule's own verdicts: going off, and tyres."""

from collections.abc import Iterator

from trackforge.base.house_rules import VergeReturn
from trackforge.base.i18n import _
from trackforge.engine import FormuleSetup
from trackforge.playtest.calibration import Norms
from trackforge.playtest.estimates import figure
from trackforge.playtest.metrics import Metric, metrics_of
from trackforge.playtest.report import Report
from trackforge.playtest.tally import Trouble
from trackforge.playtest.verdicts import corners
from trackforge.playtest.verdicts.model import Tone, Verdict

RUNNING_RETURN = "running-return"


def judge(report: Report, norms: Norms) -> Iterator[Verdict]:
    assert isinstance(report.setup, FormuleSetup)
    offs, norm = metrics_of(report)[Metric.OFFS], norms[Metric.OFFS]
    total = _(
        "Each car goes off {count} times a lap (typical: {typical}). Offs in a whole race: {total}."
    ).format(
        count=figure(offs.mean),
        typical=figure(norm.typical),
        total=figure(report.totals[Trouble.OFFS].mean),
    )
    tolls = list(_tolls(report, norms))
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
    yield from _tyre_eaters(report, norms)


def _tolls(report: Report, norms: Norms) -> Iterator[Verdict]:
    ruinous = _(
        "{corner} throws {share} of the cars off the track on each lap "
        "(typical for the worst corner: {typical}). "
        "Try a gentler corner, or higher safe speeds."
    )
    hardest = _(
        "{corner} is the hardest: {share} of the cars go off there on each lap "
        "(typical for the worst corner: {typical})."
    )
    return corners.tolls(report, norms[Metric.CORNER_TOLL], ruinous, hardest)


def _tyre_eaters(report: Report, norms: Norms) -> Iterator[Verdict]:
    norm = norms[Metric.CORNER_TYRES]
    for tyres, corner in corners.past_the_mark(corners.by_trouble(report, Trouble.TYRES), norm):
        message = _(
            "{corner} eats tyres: {count} from each car on each lap "
            "(typical for the worst corner: {typical})."
        )
        values = {"count": figure(tyres.mean), "typical": figure(norm.typical)}
        yield corners.about(corner, "tyre-eater", Tone.NOTE, message, **values)
