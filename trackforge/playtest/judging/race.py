"""Verdicts on the race as a whole."""

from collections.abc import Iterator

from trackforge.base.durations import rough_duration
from trackforge.base.i18n import _, ngettext
from trackforge.playtest.estimates import format_figure, percent
from trackforge.playtest.judging.verdict import Tone, Verdict
from trackforge.playtest.metrics import Metric
from trackforge.playtest.norms import Norms, RaceSize
from trackforge.playtest.report import Report
from trackforge.playtest.tally import Measure

_MIN_LIVELY_CHANGES = 2
"""Lead changes that a lively race has at the least, however few are typical."""


def judge_lead(report: Report, norms: Norms) -> Iterator[Verdict]:
    changes, close = (report.measures[m] for m in (Measure.LEAD_CHANGES, Measure.CLOSE_FINISHES))
    norm = norms[Metric.LEAD_CHANGES]
    values = {"count": format_figure(changes.mean), "typical": format_figure(norm.typical)}
    if changes.high < norm.mark:
        text = _("It is a procession: the lead changes only {count} times (typical: {typical}).")
        advice = _("Try more corners.")
        yield Verdict("procession", Tone.WARNING, f"{text.format(**values)} {advice}")
    elif changes.low > max(norm.typical, _MIN_LIVELY_CHANGES):
        text = _(
            "The racing is lively: the lead changes {count} times a race (typical: {typical}), "
            "and in {share} of the races the first two finish in the same round."
        )
        if close.mean < norms[Metric.CLOSE_FINISHES].typical:
            text = _("The lead changes often: {count} times a race (typical: {typical}).")
        yield Verdict("lively", Tone.GOOD, text.format(share=percent(close.mean), **values))


def judge_length(report: Report, norms: Norms, advice: str) -> Verdict:
    """Say how long a race takes, with the advice if that is too long."""
    minutes, norm = report.measures[Measure.MINUTES], norms[Metric.MINUTES]
    rounds = round(report.measures[Measure.ROUNDS].mean)
    text = ngettext(
        "A race takes about {rounds} round, or roughly {time} at the table (typical: {typical}).",
        "A race takes about {rounds} rounds, or roughly {time} at the table (typical: {typical}).",
        rounds,
    ).format(rounds=rounds, time=rough_duration(minutes.mean), typical=rough_duration(norm.typical))
    if minutes.low <= norm.mark:
        return Verdict("length", Tone.NOTE, text)
    return Verdict(
        "long-race", Tone.WARNING, " ".join([text, _("That is a long evening."), advice])
    )


def how_to_shorten(report: Report, size: RaceSize, reference: RaceSize) -> str:
    """Say what to cut from a race that takes too long or loses too many cars.

    The marks grow with a race's size up to `reference`, so a smaller race helps only beyond it.
    """
    min_laps, _max_laps = report.setup.rules.lap_range
    if size.laps > max(reference.laps, min_laps):
        return _("Try fewer laps.")
    if size.lap_length > reference.lap_length:
        return _("Try a shorter lap.")
    return _("Try fewer corners.")


def condition_notes(report: Report, *, rule_is_blamed: bool) -> Iterator[Verdict]:
    """Say where these races differ from those that set the typical figures and the marks."""
    if not rule_is_blamed and report.setup.rules != report.setup.rules.standard():
        text = _(
            "This track has its own house rules, but it is compared with circuits under the "
            "standard ones. A difference may come from the rules and not from the layout."
        )
        yield Verdict("house-rules", Tone.NOTE, text)
    if report.has_one_style:
        text = _(
            "All cars were driven in one style, but the typical figures are for mixed drivers. "
            "A difference may come from the drivers and not from the layout."
        )
        yield Verdict("one-style", Tone.NOTE, text)
