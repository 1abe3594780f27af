"""Verdicts on single corners. Each picks the worst of many, so its intervals are widened."""

from collections.abc import Iterator, Sequence

from trackforge.base.i18n import _
from trackforge.playtest.estimates import Estimate, format_figure, percent, widened
from trackforge.playtest.judging.verdict import Tone, Verdict
from trackforge.playtest.metrics import Metric, per_car_and_lap, toll
from trackforge.playtest.norms import Norm, Norms
from trackforge.playtest.report import CourseCorner, Report
from trackforge.playtest.tally import HeatKind, Incident, Measure

_MAX_NAMED = 3
_CLEAR_LEAD = 1.1
"""A corner is named as the first only if its figure is surely this many times any other's."""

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
    return [pair for pair in corners if pair[0].low > norm.mark][:_MAX_NAMED]


def corner_verdict(
    corner: CourseCorner, code: str, tone: Tone, message: str, **values: str
) -> Verdict:
    text = message.format(corner=corner.name, **values)
    return Verdict(code, tone, text, corner.number, corner.places)


def judge_tolls(report: Report, norm: Norm, ruinous: str, hardest: str) -> Iterator[Verdict]:
    """Name the hard corners, with the game's messages for those past the mark and short of it."""
    corners = by_toll(report)
    if not corners:
        return

    def verdict(
        share: Estimate, corner: CourseCorner, code: str, tone: Tone, message: str
    ) -> Verdict:
        values = {"share": percent(share.mean), "typical": percent(norm.typical)}
        return corner_verdict(corner, code, tone, message, **values)

    if ruined := past_the_mark(corners, norm):
        yield from (verdict(*pair, "ruinous-corner", Tone.WARNING, ruinous) for pair in ruined)
    elif corners[0][0].mean > norm.mark:
        message = _("{corner} may be too hard, but these races do not settle it. Run more of them.")
        yield corner_verdict(corners[0][1], "unsettled-corner", Tone.NOTE, message)
    elif _leads_clearly(corners) and corners[0][0].low > norm.typical / 2:
        yield verdict(*corners[0], "hardest-corner", Tone.NOTE, hardest)
    if all(share.high < norm.comfortable for share, _corner in corners):
        yield Verdict("sound-corners", Tone.GOOD, _("No corner spoils the race."))


def judge_jams(report: Report, norms: Norms) -> Iterator[Verdict]:
    norm = norms[Metric.CORNER_BLOCKS]
    for blocks, corner in past_the_mark(by_incident(report, Incident.BLOCKS), norm):
        message = _(
            "{corner} jams: each car is blocked there {count} times a lap "
            "(typical for the worst corner: {typical})."
        )
        values = {"count": format_figure(blocks.mean), "typical": format_figure(norm.typical)}
        yield corner_verdict(corner, "jam", Tone.WARNING, message, **values)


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
