"""The sentences that sum a search up, and say what to allow next."""

from collections.abc import Iterator, Sequence

from trackforge.base.durations import rough_duration
from trackforge.base.i18n import _, ngettext
from trackforge.improve.options import ImproveOptions, Scope
from trackforge.improve.proposing import NEAR_ENOUGH
from trackforge.playtest.judging.verdict import Verdict
from trackforge.playtest.report import Report
from trackforge.playtest.tally import Measure

_FAR_OFF = 0.15
"""A race that misses the wanted minutes by this share is said to miss them."""


def wider_than(scope: Scope) -> Scope | None:
    return next((wider for wider in Scope if not scope.includes(wider)), None)


def outcome_text(candidates: int, suggestions: int) -> str:
    if not candidates:
        return _("Nothing clearly helps: no change that is allowed here serves this aim.")
    raced = ngettext(
        "{count} change was tried in races.", "{count} changes were tried in races.", candidates
    )
    if suggestions:
        found = ngettext(
            "{count} clearly helps, as fresh races confirmed.",
            "{count} clearly help, as fresh races confirmed.",
            suggestions,
        ).format(count=suggestions)
    else:
        found = _("Nothing clearly helps.")
    return f"{raced.format(count=candidates)} {found}"


def races_text(races: int, cars: int) -> str:
    return _("Each had {races} with {cars}.").format(
        races=ngettext("{count} race", "{count} races", races).format(count=races),
        cars=ngettext("{count} car", "{count} cars", cars).format(count=cars),
    )


def minutes_of(report: Report) -> float:
    return max(report.measures[Measure.MINUTES].mean, 1)


def is_long_enough(report: Report, options: ImproveOptions) -> bool:
    """Tell whether the race already lasts as long as the aim asks."""
    return (
        options.minutes is not None and abs(options.minutes / minutes_of(report) - 1) < NEAR_ENOUGH
    )


def shortfall_text(report: Report, options: ImproveOptions) -> str:
    """Say how long the race takes and how many cars would fit, if it misses the wanted minutes."""
    minutes = minutes_of(report)
    if options.minutes is None or abs(options.minutes / minutes - 1) <= _FAR_OFF:
        return ""
    text = _("The race still takes about {time}.").format(time=rough_duration(minutes))
    cars = int(report.cars * options.minutes / minutes)
    if 1 < cars < report.cars:
        fit = ngettext("It would fit with {count} car.", "It would fit with {count} cars.", cars)
        text += " " + fit.format(count=cars)
    return text


def next_steps(
    best: Report, options: ImproveOptions, uncured: int, blamed: Sequence[Verdict], *, boxed: bool
) -> Iterator[str]:
    """Say what is left undone, and what would give the search more to try."""
    if uncured:
        yield ngettext(
            "{count} warning is left uncured.", "{count} warnings are left uncured.", uncured
        ).format(count=uncured)
    if blamed:
        yield _("A warning comes from a house rule, and those are never changed for you.")
    if shortfall := shortfall_text(best, options):
        yield shortfall
    if options.scope is Scope.PRINTED:
        yield _("Changing the markings may help, but the board would have to be printed again.")
    elif options.scope is Scope.MARKINGS:
        yield _("Changing the layout may help, but the road would have to be laid anew.")
    elif boxed:
        yield _("The pieces of a box cannot be marked anew. Without one, more could be tried.")
    else:
        yield _("Try another aim, or change the circuit by hand and search again.")
