"""A report in a player's words. A fault is named only if its whole interval is past the mark."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from trackforge.base.i18n import _, ngettext
from trackforge.course.cells import cells_of
from trackforge.course.formule import GRID
from trackforge.course.spots import spots_of
from trackforge.engine import FormuleSetup
from trackforge.playtest.corners import Corner, blamed_corner
from trackforge.playtest.estimates import Estimate, figure, percent
from trackforge.playtest.report import CornerReport, Report
from trackforge.playtest.tally import Heat, Measure, Trouble

_MANY_OFFS, _MANY_WRECKS = 0.33, 0.1
"""The `toll` that spoils a Formule bend, and a GP corner, where a wreck ends the car's race."""
_FELT = 0.25
"""Of the toll that spoils a corner."""
_TOO_OFTEN, _TOO_SELDOM = 1.5, 0.5
"""Of a grid place's fair share of the wins."""
_AN_EDGE = 1.2
"""The best grid place's wins against the worst's."""
_JAMMED = 0.2
"""Blocks for each car on each lap."""
_HUNGRY = 6
"""Tyres for each car on each lap."""
_FEW_FINISH = 0.7
_MANY_RETIRE = 0.02
_PROCESSION, _LIVELY = 1, 2
"""Lead changes in a race."""
_LONG_MINUTES = 150
_MOST_NAMED = 3


class Tone(StrEnum):
    WARNING = "warning"
    GOOD = "good"
    NOTE = "note"


class Verdict(NamedTuple):
    code: str
    tone: Tone
    text: str
    corner: int | None = None
    """The number of the corner that it is about."""
    places: tuple[int, ...] = ()
    """Where to point on the board, if anywhere."""


def verdicts(report: Report) -> list[Verdict]:
    """Warnings first."""
    found = [*_corners(report), *_pile_ups(report), *_finishers(report)]
    if report.cars > 1:
        found += (*_grid(report), *_lead(report), *_overtaking(report))
    found.append(_length(report))
    return sorted(found, key=lambda verdict: list(Tone).index(verdict.tone))


def toll(report: Report, corner: CornerReport) -> Estimate:
    """In Formule, offs for each car and lap. In GP, the share of the cars whose race ends there."""
    if report.is_formule:
        return _per_visit(report, corner, Trouble.OFFS)
    return corner.troubles[Trouble.WRECKS].scaled(1 / report.cars)


def ruinous_toll(report: Report) -> float:
    return _MANY_OFFS if report.is_formule else _MANY_WRECKS


def _per_visit(report: Report, corner: CornerReport, trouble: Trouble) -> Estimate:
    return corner.troubles[trouble].scaled(1 / (report.cars * report.laps))


def _about(corner: Corner, code: str, tone: Tone, message: str, **values: str) -> Verdict:
    text = message.format(corner=corner.name, **values)
    return Verdict(code, tone, text, corner.number, corner.places)


def _corners(report: Report) -> Iterator[Verdict]:
    def worst(figures: list[Estimate], mark: float) -> list[tuple[Estimate, Corner]]:
        pairs = zip(figures, (each.corner for each in report.corners), strict=True)
        return sorted((pair for pair in pairs if pair[0].low > mark), reverse=True)[:_MOST_NAMED]

    def per_visit(trouble: Trouble) -> list[Estimate]:
        return [_per_visit(report, corner, trouble) for corner in report.corners]

    tolls = [toll(report, corner) for corner in report.corners]
    ruinous = worst(tolls, ruinous_toll(report))
    if report.is_formule:
        message = _("{corner} throws {share} of the cars off the track on each lap.")
    else:
        message = _(
            "{corner} ends the race for {share} of the cars. Try a longer corner or brake zone."
        )
    for share, corner in ruinous:
        yield _about(corner, "ruinous-corner", Tone.WARNING, message, share=percent(share.mean))
    if tolls and all(share.high < ruinous_toll(report) for share in tolls):
        yield Verdict("sound-corners", Tone.GOOD, _("No corner spoils the race."))
    if not ruinous:
        yield from _hardest(report, tolls)
    for share, corner in worst(per_visit(Trouble.BLOCKS), _JAMMED):
        message = _("{corner} jams: each car is blocked there {count} times a lap.")
        yield _about(corner, "jam", Tone.WARNING, message, count=figure(share.mean))
    for tyres, corner in worst(per_visit(Trouble.TYRES), _HUNGRY):
        message = _("{corner} eats tyres: {count} from each car on each lap.")
        yield _about(corner, "tyre-eater", Tone.NOTE, message, count=figure(tyres.mean))


def _hardest(report: Report, tolls: list[Estimate]) -> Iterator[Verdict]:
    """A corner that surely takes more than any other, and enough to be felt."""
    if len(tolls) < 2:
        return
    *_milder, second, first = sorted(range(len(tolls)), key=tolls.__getitem__)
    share = tolls[first]
    if share.against(tolls[second]) > 0 and share.low > _FELT * ruinous_toll(report):
        if report.is_formule:
            message = _("{corner} is the hardest: {share} of the cars go off there on each lap.")
        else:
            message = _("{corner} is the hardest: it ends the race for {share} of the cars.")
        corner = report.corners[first].corner
        yield _about(corner, "hardest-corner", Tone.NOTE, message, share=percent(share.mean))


def _pile_ups(report: Report) -> Iterator[Verdict]:
    share = report.open_road[Trouble.WRECKS].scaled(1 / report.cars)
    if isinstance(report.setup, FormuleSetup) or share.low <= _MANY_WRECKS:
        return
    crashes, road = report.heat[Heat.CRASHES], spots_of(report.setup.course).road
    spot = max((s for s in road if not blamed_corner(s)), key=lambda s: crashes.get(s.index, 0))
    text = _(
        "Pile-ups away from the corners end the race for {share} of the cars, "
        "most often on field {field}. Try fewer cars, or four lanes."
    ).format(share=percent(share.mean), field=spot.field)
    yield Verdict("pile-ups", Tone.WARNING, text, None, (spot.index,))


def _finishers(report: Report) -> Iterator[Verdict]:
    share = report.measures[Measure.FINISHERS].scaled(1 / report.cars)
    if share.high < _FEW_FINISH:
        text = _("Only {share} of the cars reach the finish.").format(share=percent(share.mean))
        yield Verdict("few-finishers", Tone.WARNING, text)
    places = *(corner.troubles for corner in report.corners), report.open_road
    retired = 1 - share.mean - sum(of[Trouble.WRECKS].mean for of in places) / report.cars
    if retired > _MANY_RETIRE:
        text = _("Penalty points, not crashes, put out {share} of the cars.")
        yield Verdict("penalties", Tone.NOTE, text.format(share=percent(retired)))


def _grid(report: Report) -> Iterator[Verdict]:
    shares, fair = report.win_shares, report.fair_share
    if not fair:
        return
    best = max(range(report.cars), key=shares.__getitem__)
    last = min(range(report.cars), key=shares.__getitem__)

    def about(index: int, code: str, message: str) -> Verdict:
        share = percent(shares[index].mean)
        text = message.format(place=index + 1, share=share, fair=percent(fair))
        return Verdict(code, Tone.WARNING, text, None, (_grid_place(report, index),))

    favoured, hopeless = (
        shares[best].low > _TOO_OFTEN * fair,
        shares[last].high < _TOO_SELDOM * fair,
    )
    if favoured:
        pole = _("Pole position wins far too often: {share} of the races, where {fair} is fair.")
        other = _(
            "Grid place {place} wins far too often: {share} of the races, where {fair} is fair."
        )
        yield about(best, "favoured-place", other if best else pole)
    if hopeless:
        message = _("Grid place {place} has little hope: it wins {share}, where {fair} is fair.")
        yield about(last, "hopeless-place", message)
    if favoured or hopeless:
        return
    most, least = percent(shares[best].mean), percent(shares[last].mean)
    if shares[best].against(shares[last].scaled(_AN_EDGE)) > 0:
        text = _("Grid place {best} has an edge: it wins {most}, and place {last} only {least}.")
        text = text.format(best=best + 1, last=last + 1, most=most, least=least)
        yield Verdict("grid-edge", Tone.NOTE, text, None, (_grid_place(report, best),))
    elif all(_TOO_SELDOM * fair < s.low and s.high < _TOO_OFTEN * fair for s in shares):
        text = _("The grid is fair: every place wins between {least} and {most} of the races.")
        yield Verdict("fair-grid", Tone.GOOD, text.format(least=least, most=most))
    else:
        text = _("These races do not settle whether the grid is fair. Run more of them.")
        yield Verdict("unsettled-grid", Tone.NOTE, text)


def _grid_place(report: Report, index: int) -> int:
    if isinstance(report.setup, FormuleSetup):
        lane, row = GRID[index]
        return cells_of(report.setup.course).index[lane + 1, row + 1]
    return spots_of(report.setup.course).road[-1 - index // 2].index


def _lead(report: Report) -> Iterator[Verdict]:
    changes, close = (report.measures[m] for m in (Measure.LEAD_CHANGES, Measure.CLOSE_FINISHES))
    values = {"count": figure(changes.mean), "share": percent(close.mean)}
    if changes.high < _PROCESSION:
        text = _("It is a procession: the lead changes only {count} times a race.")
        yield Verdict("procession", Tone.WARNING, text.format(**values))
    elif changes.low > _LIVELY:
        text = _(
            "The racing is lively: the lead changes {count} times a race, "
            "and in {share} of the races the first two finish in the same round."
        )
        yield Verdict("lively", Tone.GOOD, text.format(**values))


def _overtaking(report: Report) -> Iterator[Verdict]:
    """The corner whose places see the most, if any sees more than the road does on average."""
    passes, length = report.heat[Heat.OVERTAKING], len(report.heat[Heat.SPEED])
    counts = [
        (sum(passes.get(place, 0) for place in corner.places), corner)
        for corner, _troubles in report.corners
    ]
    if counts and (total := sum(passes.values())):
        count, corner = max(counts, key=lambda pair: pair[0] / len(pair[1].places))
        if count / total > len(corner.places) / length:
            message = _("For its length, {corner} sees the most passing: {share} of all overtakes.")
            yield _about(corner, "passing-place", Tone.NOTE, message, share=percent(count / total))


def _length(report: Report) -> Verdict:
    minutes, rounds = report.measures[Measure.MINUTES], report.measures[Measure.ROUNDS]
    values = {"rounds": round(rounds.mean), "minutes": max(5 * round(minutes.mean / 5), 5)}
    if minutes.low > _LONG_MINUTES:
        text = ngettext(
            "It is a long evening: about {rounds} round and {minutes} minutes. "
            "Try fewer laps or cars.",
            "It is a long evening: about {rounds} rounds and {minutes} minutes. "
            "Try fewer laps or cars.",
            values["rounds"],
        )
        return Verdict("long-race", Tone.WARNING, text.format(**values))
    text = ngettext(
        "A race takes about {rounds} round, or roughly {minutes} minutes at the table.",
        "A race takes about {rounds} rounds, or roughly {minutes} minutes at the table.",
        values["rounds"],
    )
    return Verdict("length", Tone.NOTE, text.format(**values))
