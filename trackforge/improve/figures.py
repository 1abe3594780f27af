"""The figures before and after an edit that are worth showing, and the warnings that it mends."""

from collections.abc import Iterator
from math import hypot

from trackforge.base.i18n import _
from trackforge.improve.concerns import METRIC_OF, Concern, WarningKey
from trackforge.improve.judge import COMFORTABLE, Judge
from trackforge.improve.options import Aim
from trackforge.improve.racing import Trial
from trackforge.improve.results import ProvenChange, changed_segments
from trackforge.playtest.comparison import Difference, compare
from trackforge.playtest.estimates import Estimate, format_figure, percent
from trackforge.playtest.metrics import Metric
from trackforge.playtest.report import Report
from trackforge.playtest.score import score
from trackforge.playtest.tally import Incident, Measure

_MAX_FIGURES = 4
_NOTABLE_MINUTES = 0.05
"""A change of the playing time by this share is always shown."""
_GRID = WarningKey("favoured-place"), WarningKey("hopeless-place")


def proven_change(before: Trial, after: Trial, judge: Judge, aim: Aim) -> ProvenChange:
    old, new = judge.concerns(before), judge.concerns_after(before, after)
    troubles = sorted((k for k in old if old[k].excess > COMFORTABLE), key=lambda k: -old[k].excess)
    mended = [key for key in troubles if _is_clearly_better(old[key], new[key])]
    cures = [key for key in mended if old[key].excess > 0 > new[key].excess]
    rows = {row.label: row for row in compare(before.report, after.report, {})}
    grid = [_row(before.report, key, old[key], new[key]) for key in _GRID if key in old]
    minutes = rows[Measure.MINUTES.label]
    aimed = {
        Aim.BETTER: [],
        Aim.FAIRER: grid,
        Aim.CLOSER: [rows[Measure.CLOSE_FINISHES.label]],
        Aim.OVERTAKING: [rows[Measure.OVERTAKES.label]],
        Aim.FEWER_WRECKS: [rows[before.report.label(before.report.spec.toll)]],
        Aim.EVENING: [minutes],
    }[aim]
    shown = [*aimed, *(_row(before.report, key, old[key], new[key]) for key in mended)]
    shown += _other_gains(before.report, rows, grid)
    figures = list({row.label: row for row in shown}.values())[:_MAX_FIGURES]
    is_notable = (
        abs(minutes.after.mean - minutes.before.mean) > _NOTABLE_MINUTES * minutes.before.mean
    )
    if is_notable and all(row.label != minutes.label for row in figures):
        figures.append(minutes)
    return ProvenChange(
        after.design.track,
        changed_segments(before.design.track, after.design.track),
        score(before.report),
        score(after.report),
        tuple(figures),
        tuple(cures),
        tuple(key for key in mended if key not in cures),
    )


def figure_text(row: Difference, *, brief: bool = False) -> str:
    """Return a figure before and after, in one line. A `brief` percentage has no unit."""
    name = row.label if brief and row.share else f"{row.label} ({row.unit})"
    show = percent if row.share else format_figure
    return f"{name}: {show(row.before.mean)} → {show(row.after.mean)}"


def _other_gains(
    report: Report, rows: dict[str, Difference], grid: list[Difference]
) -> Iterator[Difference]:
    """Yield the parts of the score that are clearly better."""
    measures = Measure.CLOSE_FINISHES, Measure.LEAD_CHANGES, Measure.FINISHERS
    labels = *(measure.label for measure in measures), report.label(report.spec.toll)
    return (row for row in (*grid, *map(rows.__getitem__, labels)) if row.gain > 0)


def _is_clearly_better(old: Concern, new: Concern) -> bool:
    """Tell whether the 95% interval of the difference lies on the good side of zero."""

    def reach(figure: Estimate) -> float:
        return (figure.high - figure.low) / 2

    drop = old.sense * (old.figure.mean - new.figure.mean)
    return new.excess < old.excess and drop > hypot(reach(old.figure), reach(new.figure))


def _row(report: Report, key: WarningKey, old: Concern, new: Concern) -> Difference:
    of_cars, per_lap = _("share of the cars"), _("for each car and lap")
    toll = report.label(report.spec.toll), per_lap if report.spec.toll_per_lap else of_cars
    label, unit = {
        Metric.CORNER_TOLL: toll,
        Metric.CORNER_BLOCKS: (report.label(Incident.BLOCKS), per_lap),
        Metric.OFFS: (report.label(Incident.OFFS), per_lap),
        Metric.ROAD_WRECKS: (_("Cars wrecked away from the corners"), of_cars),
        Metric.RETIREMENTS: (report.label(Incident.RETIREMENTS), of_cars),
        Metric.LOSSES: (_("Cars that do not finish"), of_cars),
        Metric.FRONT_WINS: (_("Wins from the best part of the grid"), _("times an even share")),
        Metric.BACK_WINS: (_("Wins from the worst part of the grid"), _("times an even share")),
        Metric.LEAD_CHANGES: (Measure.LEAD_CHANGES.label, _("in one race")),
        Metric.MINUTES: (Measure.MINUTES.label, _("in one race")),
    }[METRIC_OF[key.code]]
    if key.corner:
        label = f"{report.corners[key.corner - 1].corner.name}: {label}"
    return Difference(
        label, old.figure, new.figure, unit == of_cars, new.own_corner, unit, -old.sense
    )
