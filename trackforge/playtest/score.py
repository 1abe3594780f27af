"""One number for how well a circuit races, to rank many of them."""

from trackforge.base.progress import Progress, ignore_progress
from trackforge.engine.race import Setup
from trackforge.playtest.batch import playtest
from trackforge.playtest.calibration import norms_for
from trackforge.playtest.games import metrics_of
from trackforge.playtest.metrics import Metric
from trackforge.playtest.report import Report
from trackforge.playtest.tally import Measure

_MAX_RACES = 40
_MAX_STARTS = 480
"""A quick score needs no more cars to start, over all its races."""
_TYPICAL_RACES = {
    Metric.FRONT_WINS: 200,
    Metric.BACK_WINS: 200,
    Metric.CLOSE_FINISHES: 200,
    Metric.LEAD_CHANGES: 20,
}
"""A figure that luck sways is averaged with so many typical races, to steady a short run."""
_TOP_SCORE_RATIO = 1.5
"""This multiple of the typical lead changes or close finishes earns that part's full score."""


def quick_score(setup: Setup, seed: int = 0, progress: Progress = ignore_progress) -> float:
    """Score a few races in this process. That tells good circuits from bad, but not near equals."""
    return score(playtest(setup, quick_races(setup), seed, processes=1, progress=progress))


def quick_races(setup: Setup) -> int:
    """Return the number of races behind a quick score."""
    return min(_MAX_STARTS // len(setup.entrants), _MAX_RACES)


def score(report: Report) -> float:
    """Rate a report from 0 to 100, in five equal parts."""
    norms = norms_for(report.setup)
    means = {metric: estimate.mean for metric, estimate in metrics_of(report).items()}

    def steadied(metric: Metric) -> float:
        weight = _TYPICAL_RACES[metric]
        total = means[metric] * report.races + norms[metric].typical * weight
        return total / (report.races + weight)

    def against_typical(metric: Metric) -> float:
        top = _TOP_SCORE_RATIO * norms[metric].typical
        return min(steadied(metric) / top, 1) if top else 0

    front, back = steadied(Metric.FRONT_WINS), steadied(Metric.BACK_WINS)
    parts = (
        1 - abs(front - back) / (front + back),
        report.measures[Measure.FINISHERS].mean / report.cars,
        against_typical(Metric.LEAD_CHANGES),
        against_typical(Metric.CLOSE_FINISHES),
        max(1 - means[Metric.CORNER_TOLL] / (2 * norms[Metric.CORNER_TOLL].mark), 0),
    )
    return 100 * sum(parts) / len(parts)
