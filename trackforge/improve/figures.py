"""The figures before and after an edit that are worth showing, and the warnings that it mends."""

from math import hypot

from trackforge.base.durations import rough_duration
from trackforge.base.i18n import _
from trackforge.base.wording import corner_title
from trackforge.improve.concerns import METRIC_OF, WarningKey
from trackforge.improve.judge import COMFORTABLE, Judge
from trackforge.improve.options import Aim, ImproveOptions
from trackforge.improve.racing import Trial
from trackforge.improve.results import ProvenChange, changed_segments
from trackforge.improve.summary import shortfall_text
from trackforge.playtest.comparison import Difference, changed_corners, compare
from trackforge.playtest.estimates import Estimate, format_figure, percent
from trackforge.playtest.metrics import Metric
from trackforge.playtest.score import score
from trackforge.playtest.tally import Incident, Measure

_MAX_FIGURES = 4
_NOTABLE_MINUTES = 0.05
"""A change of the playing time by this share is always shown."""
_NOTABLE_LOSS = 0.05
"""A figure that worsens by a smaller share of itself is left out, however sure that is."""
_GRID = WarningKey("favoured-place"), WarningKey("hopeless-place")
_GROW_WITH_DISTANCE = Measure.LEAD_CHANGES, Measure.OVERTAKES


def proven_change(
    before: Trial, after: Trial, judge: Judge, options: ImproveOptions
) -> ProvenChange:
    table = _Table(before, after, judge)
    old, new = table.old, table.new
    troubles = sorted((k for k in old if old[k].excess > COMFORTABLE), key=lambda k: -old[k].excess)
    mended = [
        key
        for key in troubles
        if new[key].excess < old[key].excess and _sure_gain(table.row(key)) > 0
    ]
    cures = [key for key in mended if old[key].excess > 0 > new[key].excess]
    worse = table.losses()
    shown = [*table.aimed(options.aim), *map(table.row, mended), *table.edited(), *table.gains()]
    rows = {row.label: row for row in shown if all(row.label != each.label for each in worse)}
    figures = list(rows.values())[:_MAX_FIGURES]
    minutes = table.measure(Measure.MINUTES)
    is_notable = (
        abs(minutes.after.mean - minutes.before.mean) > _NOTABLE_MINUTES * minutes.before.mean
    )
    if is_notable and all(row.label != minutes.label for row in figures):
        figures.append(minutes)
    return ProvenChange(
        track=after.design.track,
        segments=changed_segments(before.design.track, after.design.track),
        score_before=score(before.report),
        score_after=score(after.report),
        figures=tuple(figures),
        cures=tuple(cures),
        eases=tuple(key for key in mended if key not in cures),
        worse=tuple(worse),
        renumbers=any(now != was for now, was in table.same.items()),
        shortfall=shortfall_text(after.report, options),
    )


def figure_text(row: Difference, *, brief: bool = False) -> str:
    """Return a figure before and after, in one line. If `brief`, a plain unit is left out."""
    name, before, after = _parts(row, brief=brief)
    return f"{name}: {before} → {after}"


def standing_text(trial: Trial, judge: Judge, aim: Aim) -> str:
    """Give the figures that an aim goes by, for a track that stays as it is."""
    parts = (_parts(row, brief=False) for row in _Table(trial, trial, judge).aimed(aim))
    return " ".join(f"{name}: {figure}." for name, figure, _same in parts)


def _parts(row: Difference, *, brief: bool) -> tuple[str, str, str]:
    if row.label == Measure.MINUTES.label:
        name, show = _("Time at the table"), rough_duration
        return name, show(row.before.mean), show(row.after.mean)
    needs_unit = row.unit in (_("times an even share"), _("share of the wins"))
    name = row.label if brief and not needs_unit else f"{row.label} ({row.unit})"
    before, after = map(percent if row.share else format_figure, (row.before.mean, row.after.mean))
    return name, before, after


class _Table:
    """All the figures of two trials. A corner goes by its name or number before the edit."""

    def __init__(self, before: Trial, after: Trial, judge: Judge) -> None:
        self._before, self._after = before, after
        self.old, self.new = judge.concerns(before), judge.concerns_after(before, after)
        matches = ((after.design.counterpart(was), was) for was in before.design.corners)
        self.same = {now.number: was.number for now, was in matches if now}
        self._whole = {row.label: row for row in compare(before.report, after.report, {})}

    def measure(self, measure: Measure) -> Difference:
        return self._whole[measure.label]

    def aimed(self, aim: Aim) -> list[Difference]:
        return {
            Aim.BETTER: [],
            Aim.FAIRER: self._grid(),
            Aim.CLOSER: [self.measure(Measure.CLOSE_FINISHES)],
            Aim.OVERTAKING: [self.measure(Measure.OVERTAKES)],
            Aim.FEWER_WRECKS: [self._toll()],
            Aim.EVENING: [self.measure(Measure.MINUTES)],
        }[aim]

    def edited(self) -> list[Difference]:
        """Return the toll of the corner that the edit changes, if it changes just one."""
        numbers = changed_corners(self._before.report, self._after.report, self.same)
        keys = [WarningKey("ruinous-corner", self.same[number]) for number in numbers]
        return [] if keys[1:] else list(map(self.row, keys))

    def gains(self) -> list[Difference]:
        """Return the parts of the score that are clearly better."""
        measures = Measure.CLOSE_FINISHES, Measure.LEAD_CHANGES, Measure.FINISHERS
        rows = *self._grid(), *map(self.measure, measures), self._toll()
        return [row for row in rows if row.gain > 0]

    def losses(self) -> list[Difference]:
        """Return what is clearly worse: the whole race's figures, and then those of corners."""
        ratio = min(self._after.design.distance / self._before.design.distance, 1)
        counts = [measure.label for measure in _GROW_WITH_DISTANCE]
        whole = (
            row
            for row in self._whole.values()
            # A shorter race is not blamed for what comes with its length alone.
            for allowance in [1 / ratio if row.label in counts else 1]
            if _sure_gain(row._replace(after=row.after.scaled(allowance))) < 0
        )
        # Among so many corners one would seem worse by luck, so theirs is the stricter test.
        corners = (row for key in self.old if key.corner and (row := self.row(key)).gain < 0)
        return [
            row
            for row in (*whole, *corners)
            if abs(row.after.mean - row.before.mean) > _NOTABLE_LOSS * row.before.mean
        ]

    def row(self, key: WarningKey) -> Difference:
        report, old, new = self._before.report, self.old[key], self.new[key]
        of_cars, per_lap = _("share of the cars"), _("for each car and lap")
        of_even = _("times an even share")
        toll = report.label(report.spec.toll), per_lap if report.spec.toll_per_lap else of_cars
        label, unit = {
            Metric.CORNER_TOLL: toll,
            Metric.CORNER_BLOCKS: (_("Jams"), _("blocks for each car and lap")),
            Metric.OFFS: (report.label(Incident.OFFS), per_lap),
            Metric.ROAD_WRECKS: (_("Cars wrecked away from the corners"), of_cars),
            Metric.RETIREMENTS: (report.label(Incident.RETIREMENTS), of_cars),
            Metric.LOSSES: (_("Cars that do not finish"), of_cars),
            Metric.FRONT_WINS: (_("Wins from the best part of the grid"), of_even),
            Metric.BACK_WINS: (_("Wins from the worst part of the grid"), of_even),
            Metric.LEAD_CHANGES: (Measure.LEAD_CHANGES.label, _("in one race")),
            Metric.MINUTES: (Measure.MINUTES.label, _("in one race")),
        }[METRIC_OF[key.code]]
        if key.corner:
            label = f"{self._corner_title(key.corner, new.own_corner)}: {label}"
        return Difference(
            label, old.figure, new.figure, unit == of_cars, new.own_corner, unit, -old.sense
        )

    def _corner_title(self, old: int, new: int | None) -> str:
        name = self._before.design.corners[old - 1].name
        if name or new in (old, None):
            return corner_title(old, name)
        return _("Corner {old} (new number {new})").format(old=old, new=new)

    def _grid(self) -> list[Difference]:
        return [self.row(key) for key in _GRID if key in self.old]

    def _toll(self) -> Difference:
        report = self._before.report
        return self._whole[report.label(report.spec.toll)]


def _sure_gain(row: Difference) -> int:
    """Return 1 for better and -1 for worse, or 0 if the difference's 95% interval holds zero."""

    def reach(figure: Estimate) -> float:
        return (figure.high - figure.low) / 2

    gain = row.wanted * (row.after.mean - row.before.mean)
    margin = hypot(reach(row.before), reach(row.after))
    return (gain > margin) - (gain < -margin)
