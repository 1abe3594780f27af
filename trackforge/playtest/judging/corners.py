"""Verdicts on single corners. Each picks the worst of many, so its intervals are widened."""

from collections.abc import Callable, Iterator, Sequence

from trackforge.base.i18n import _
from trackforge.playtest.estimates import Estimate, format_figure, percent, widened
from trackforge.playtest.judging.verdict import Tone, Verdict, advised
from trackforge.playtest.metrics import Metric, per_car_and_lap, toll, toll_text
from trackforge.playtest.norms import Norm, Norms
from trackforge.playtest.report import CourseCorner, Report
from trackforge.playtest.tally import HeatKind, Incident, Measure

MAX_NAMED = 3
"""Only so many corners get the same verdict."""
_CLEAR_LEAD = 1.1
"""A corner is named as the first only if its figure is surely this many times any other's."""

CornerAdvice = Callable[[CourseCorner], str]
"""A function that says, in a sentence, what to change at a corner."""
CornerRanking = list[tuple[Estimate, CourseCorner]]
"""Each corner with its figure, the highest first."""


def rank_corners(report: Report, figures: Sequence[Estimate]) -> CornerRanking:
    pairs = zip(widened(figures), (each.corner for each in report.corners), strict=True)
    return sorted(pairs, reverse=True)


def by_toll(report: Report) -> CornerRanking:
    return rank_corners(report, [toll(report, corner) for corner in report.corners])


def by_incident(report: Report, incident: Incident) -> CornerRanking:
    return rank_corners(
        report, [per_car_and_lap(report, c.incidents[incident]) for c in report.corners]
    )


def past_the_mark(corners: CornerRanking, norm: Norm) -> CornerRanking:
    return [pair for pair in corners if pair[0].low > norm.mark][:MAX_NAMED]


def corner_verdict(
    corner: CourseCorner, code: str, tone: Tone, message: str, **values: str
) -> Verdict:
    text = message.format(corner=corner.name, **values)
    return Verdict(code, tone, text, corner.number, corner.places)


def judge_tolls(
    report: Report, norms: Norms, ruinous: str, hardest: str, advice: CornerAdvice
) -> Iterator[Verdict]:
    """Name the hard corners, with the game's messages for those past the mark and short of it."""
    corners, norm = by_toll(report), norms[Metric.CORNER_TOLL]
    if not corners:
        return

    def verdict(
        cost: Estimate, corner: CourseCorner, code: str, tone: Tone, message: str
    ) -> Verdict:
        values = {"toll": toll_text(report, cost.mean), "typical": toll_text(report, norm.typical)}
        return corner_verdict(corner, code, tone, message, **values)

    for cost, corner in past_the_mark(corners, norm):
        warning = verdict(cost, corner, "ruinous-corner", Tone.WARNING, ruinous)
        yield advised(warning, advice(corner))
    unsettled = [corner for cost, corner in corners if cost.low <= norm.mark < cost.mean]
    for corner in unsettled[:MAX_NAMED]:
        message = _("{corner} may be too hard, but these races do not settle it. Run more of them.")
        yield corner_verdict(corner, "unsettled-corner", Tone.NOTE, message)
    worst = corners[0][0]
    if worst.mean <= norm.mark and worst.low > norm.typical / 2 and _leads_clearly(corners):
        yield verdict(*corners[0], "hardest-corner", Tone.NOTE, hardest)
    jam_mark = norms[Metric.CORNER_BLOCKS].mark
    may_jam = any(blocks.high > jam_mark for blocks, _c in by_incident(report, Incident.BLOCKS))
    if not may_jam and all(cost.high < norm.comfortable for cost, _corner in corners):
        yield Verdict("sound-corners", Tone.GOOD, _("No corner spoils the race."))


def judge_jams(report: Report, norms: Norms, advice: CornerAdvice) -> Iterator[Verdict]:
    norm = norms[Metric.CORNER_BLOCKS]
    for blocks, corner in past_the_mark(by_incident(report, Incident.BLOCKS), norm):
        message = _(
            "{corner} jams: each car is blocked there {count} times a lap "
            "(typical for the worst corner: {typical})."
        )
        values = {"count": format_figure(blocks.mean), "typical": format_figure(norm.typical)}
        warning = corner_verdict(corner, "jam", Tone.WARNING, message, **values)
        yield advised(warning, advice(corner))


def judge_passing(report: Report) -> Iterator[Verdict]:
    """Name a corner that surely sees more overtakes for its length than any other and the lap."""
    pairs = zip(report.overtakes_by_corner, report.corners, strict=True)
    corners = rank_corners(report, [count.scaled(1 / len(c.corner.places)) for count, c in pairs])
    total, length = report.measures[Measure.OVERTAKES], len(report.heat[HeatKind.SPEED])
    if _leads_clearly(corners) and corners[0][0].low * length > total.high:
        corner = corners[0][1]
        share = percent(report.overtakes_by_corner[corner.number - 1].mean / total.mean)
        message = _("For its length, {corner} sees the most passing: {share} of all overtakes.")
        yield corner_verdict(corner, "passing-place", Tone.NOTE, message, share=share)


def _leads_clearly(corners: CornerRanking) -> bool:
    rivals = [estimate.high for estimate, _corner in corners[1:]]
    return bool(rivals) and corners[0][0].low > _CLEAR_LEAD * max(rivals)
