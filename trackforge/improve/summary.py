"""The sentences that sum a search up, and say what to allow next."""

from collections.abc import Iterator, Sequence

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
        return _("Nothing clearly helps: no edit that is allowed here serves this aim.")
    raced = ngettext("{count} edit was raced.", "{count} edits were raced.", candidates)
    if suggestions:
        found = ngettext(
            "{count} clearly helps, as fresh races confirmed.",
            "{count} clearly help, as fresh races confirmed.",
            suggestions,
        ).format(count=suggestions)
    else:
        found = _("Nothing clearly helps.")
    return f"{raced.format(count=candidates)} {found}"


def minutes_of(report: Report) -> float:
    return max(report.measures[Measure.MINUTES].mean, 1)


def is_long_enough(report: Report, options: ImproveOptions) -> bool:
    """Tell whether the race already lasts as long as the aim asks."""
    return (
        options.minutes is not None and abs(options.minutes / minutes_of(report) - 1) < NEAR_ENOUGH
    )


def misses_minutes(report: Report, options: ImproveOptions) -> bool:
    return options.minutes is not None and abs(options.minutes / minutes_of(report) - 1) > _FAR_OFF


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
    if options.minutes and misses_minutes(best, options):
        yield _("The race still takes about {minutes:.0f} minutes.").format(
            minutes=minutes_of(best)
        )
        cars = int(best.cars * options.minutes / minutes_of(best))
        if 1 < cars < best.cars:
            yield ngettext(
                "It would fit with {count} car.", "It would fit with {count} cars.", cars
            ).format(count=cars)
    if options.scope is Scope.PRINTED:
        yield _("Try letting the markings change too.")
    elif options.scope is Scope.MARKINGS:
        yield _("Try letting the layout change too.")
    elif boxed:
        yield _("The pieces of a box cannot be marked anew. Without one, more could be tried.")
    else:
        yield _("Try another aim, or change the circuit by hand and search again.")
