"""The figures that a playtest warns of, each measured against its mark."""

from collections.abc import Iterator
from typing import NamedTuple

from trackforge.improve.design import Design
from trackforge.improve.racing import Trial
from trackforge.playtest.calibration import norms_for
from trackforge.playtest.estimates import Estimate
from trackforge.playtest.games import metrics_of
from trackforge.playtest.judging.verdict import Tone
from trackforge.playtest.metrics import Metric, grid_groups, per_car_and_lap, toll
from trackforge.playtest.norms import Norm
from trackforge.playtest.report import CornerReport, Report
from trackforge.playtest.tally import Incident
from trackforge.playtest.verdicts import verdicts

METRIC_OF = {
    "ruinous-corner": Metric.CORNER_TOLL,
    "jam": Metric.CORNER_BLOCKS,
    "many-offs": Metric.OFFS,
    "pile-ups": Metric.ROAD_WRECKS,
    "penalties": Metric.RETIREMENTS,
    "few-finishers": Metric.LOSSES,
    "favoured-place": Metric.FRONT_WINS,
    "hopeless-place": Metric.BACK_WINS,
    "procession": Metric.LEAD_CHANGES,
    "long-race": Metric.MINUTES,
}
"""The metric whose mark each warning of a playtest goes by."""
_AT_CORNERS = "ruinous-corner", "jam"
_NEED_RIVALS = "favoured-place", "hopeless-place", "procession"
_LOW_IS_BAD = "hopeless-place", "procession"
_MIN_SCALE = 0.25
"""An excess is never reckoned in smaller units than this share of the mark."""
_ERRORS_IN_INTERVAL = 2 * 1.96


class WarningKey(NamedTuple):
    """The name of a warning that a playtest may give: its verdict's code and corner."""

    code: str
    corner: int | None = None
    """The corner has its number on the track that the search began with."""


class Concern(NamedTuple):
    """One figure that a playtest warns of when it is past its mark."""

    figure: Estimate
    norm: Norm
    sense: int
    """It is 1 if a high figure is bad, and -1 if a low one is."""
    own_corner: int | None = None
    """The corner's number on the track that was raced."""

    @property
    def excess(self) -> float:
        """It is 0 at the mark, about -1 for a typical circuit, and positive past the mark."""
        return self.sense * (self.figure.mean - self.norm.mark) / self._scale

    @property
    def error(self) -> float:
        """The standard error of the excess."""
        return (self.figure.high - self.figure.low) / _ERRORS_IN_INTERVAL / self._scale

    @property
    def _scale(self) -> float:
        typical, mark = self.norm
        return max(abs(mark - typical), _MIN_SCALE * mark) or 1

    def held_to(self, other: "Concern") -> "Concern":
        """Go by the other's mark if that is stricter, so that moving the mark cures nothing."""
        stricter = self.sense * other.norm.mark < self.sense * self.norm.mark
        return self._replace(norm=other.norm) if stricter else self


Concerns = dict[WarningKey, Concern]


def concerns_of(trial: Trial, original: Design) -> Concerns:
    """Return a trial's concerns, with those at corners named by the original's corners."""
    report = trial.report
    norms, metrics = norms_for(report.setup), metrics_of(report)
    advantages = [group.advantage for group in grid_groups(report)]
    metrics |= {Metric.FRONT_WINS: max(advantages), Metric.BACK_WINS: min(advantages)}
    found: Concerns = {}
    for code, metric in METRIC_OF.items():
        if code in _AT_CORNERS:
            for number, corners in _corners_for(trial, original):
                figures = ((_at_corner(report, c, metric), c.corner.number) for c in corners)
                figure, own = max(figures, default=(Estimate(0, 0, 0), None))
                found[WarningKey(code, number)] = Concern(figure, norms[metric], 1, own)
        elif metric in metrics and (report.cars > 1 or code not in _NEED_RIVALS):
            sense = -1 if code in _LOW_IS_BAD else 1
            found[WarningKey(code)] = Concern(metrics[metric], norms[metric], sense)
    return found


def warned_of(trial: Trial, concerns: Concerns) -> set[WarningKey]:
    """Return the concerns on which the trial's own verdicts give a warning."""
    given = {(v.code, v.corner) for v in verdicts(trial.report) if v.tone is Tone.WARNING}
    return {key for key, concern in concerns.items() if (key.code, concern.own_corner) in given}


def _corners_for(trial: Trial, original: Design) -> Iterator[tuple[int | None, list[CornerReport]]]:
    """Match corners. New ones stand in for any that are gone, and are also listed under None."""
    reports = dict(zip(trial.design.corners, trial.report.corners, strict=True))
    matches = {corner.number: trial.design.counterpart(corner) for corner in original.corners}
    new = [report for corner, report in reports.items() if corner not in matches.values()]
    yield None, new
    for number, match in matches.items():
        yield number, [reports[match]] if match else new


def _at_corner(report: Report, corner: CornerReport, metric: Metric) -> Estimate:
    if metric is Metric.CORNER_TOLL:
        return toll(report, corner)
    return per_car_and_lap(report, corner.incidents[Incident.BLOCKS])
