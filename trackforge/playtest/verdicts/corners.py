"""Verdicts on single corners. Each picks the worst of many, so its intervals are widened."""

from collections.abc import Iterator, Sequence

from trackforge.base.i18n import _
from trackforge.playtest.calibration import Norm, Norms
from trackforge.playtest.corners import Corner
from trackforge.playtest.estimates import Estimate, figure, percent, widened
from trackforge.playtest.metrics import Metric, per_car_and_lap, toll
from trackforge.playtest.report import Report
from trackforge.playtest.tally import Heat, Measure, Trouble
from trackforge.playtest.verdicts.model import Tone, Verdict

_MAX_NAMED = 3
_CLEAR_LEAD = 1.1
"""A corner is named as the first only if its figure is surely this many times any other's."""

Ranking = list[tuple[Estimate, Corner]]
"""Each corner with its figure, the highest first."""


def ranking(report: Report, figures: Sequence[Estimate]) -> Ranking:
    pairs = zip(widened(figures), (each.corner for each in report.corners), strict=True)
    return sorted(pairs, reverse=True)


def by_toll(report: Report) -> Ranking:
    return ranking(report, [toll(report, corner) for corner in report.corners])


def by_trouble(report: Report, trouble: Trouble) -> Ranking:
    return ranking(report, [per_car_and_lap(report, c.troubles[trouble]) for c in report.corners])


def past_the_mark(corners: Ranking, norm: Norm) -> Ranking:
    return [pair for pair in corners if pair[0].low > norm.mark][:_MAX_NAMED]


def about(corner: Corner, code: str, tone: Tone, message: str, **values: str) -> Verdict:
    text = message.format(corner=corner.name, **values)
    return Verdict(code, tone, text, corner.number, corner.places)


def tolls(report: Report, norm: Norm, ruinous: str, hardest: str) -> Iterator[Verdict]:
    """The two messages are the game's own, for a corner past the mark and for one short of it."""
    corners = by_toll(report)
    if not corners:
        return

    def told(share: Estimate, corner: Corner, code: str, tone: Tone, message: str) -> Verdict:
        values = {"share": percent(share.mean), "typical": percent(norm.typical)}
        return about(corner, code, tone, message, **values)

    if ruined := past_the_mark(corners, norm):
        yield from (told(*pair, "ruinous-corner", Tone.WARNING, ruinous) for pair in ruined)
    elif corners[0][0].mean > norm.mark:
        message = _("{corner} may be too hard, but these races do not settle it. Run more of them.")
        yield about(corners[0][1], "unsettled-corner", Tone.NOTE, message)
    elif _leads_clearly(corners) and corners[0][0].low > norm.typical / 2:
        yield told(*corners[0], "hardest-corner", Tone.NOTE, hardest)
    if all(share.high < norm.comfortable for share, _corner in corners):
        yield Verdict("sound-corners", Tone.GOOD, _("No corner spoils the race."))


def jams(report: Report, norms: Norms) -> Iterator[Verdict]:
    norm = norms[Metric.CORNER_BLOCKS]
    for blocks, corner in past_the_mark(by_trouble(report, Trouble.BLOCKS), norm):
        message = _(
            "{corner} jams: each car is blocked there {count} times a lap "
            "(typical for the worst corner: {typical})."
        )
        values = {"count": figure(blocks.mean), "typical": figure(norm.typical)}
        yield about(corner, "jam", Tone.WARNING, message, **values)


def passing_place(report: Report) -> Iterator[Verdict]:
    """The corner that surely sees more, for its length, than any other and than the whole lap."""
    pairs = zip(report.overtakes_by_corner, report.corners, strict=True)
    corners = ranking(report, [count.scaled(1 / len(c.corner.places)) for count, c in pairs])
    total, length = report.measures[Measure.OVERTAKES], len(report.heat[Heat.SPEED])
    if _leads_clearly(corners) and corners[0][0].low * length > total.high:
        corner = corners[0][1]
        share = percent(report.overtakes_by_corner[corner.number - 1].mean / total.mean)
        message = _("For its length, {corner} sees the most passing: {share} of all overtakes.")
        yield about(corner, "passing-place", Tone.NOTE, message, share=share)


def _leads_clearly(corners: Ranking) -> bool:
    rivals = [estimate.high for estimate, _corner in corners[1:]]
    return bool(rivals) and corners[0][0].low > _CLEAR_LEAD * max(rivals)
