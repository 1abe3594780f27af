"""One number for how well a circuit races, to rank many of them."""

from trackforge.base.progress import Progress, unwatched
from trackforge.base.style import Style
from trackforge.engine import FormuleSetup, GpSetup
from trackforge.playtest.batch import playtest
from trackforge.playtest.report import Report
from trackforge.playtest.tally import Measure
from trackforge.playtest.verdicts import ruinous_toll, toll

_RACES = 40
_LIVELY = 0.3
"""Lead changes a round that earn full marks."""


def quick_score(
    setup: FormuleSetup | GpSetup, seed: int = 0, progress: Progress = unwatched
) -> float:
    """`score` after a few races in this process. It tells good from bad, but not near equals."""
    return score(playtest(setup, _RACES, seed, (Style.BALANCED,), 1, progress))


def score(report: Report) -> float:
    """From 0 to 100, in five equal parts."""
    means = {measure: estimate.mean for measure, estimate in report.measures.items()}
    worst = max((toll(report, corner).mean for corner in report.corners), default=0)
    parts = (
        _fairness(report),
        means[Measure.FINISHERS] / report.cars,
        min(means[Measure.LEAD_CHANGES] / means[Measure.ROUNDS] / _LIVELY, 1),
        means[Measure.CLOSE_FINISHES],
        max(1 - worst / (2 * ruinous_toll(report)), 0),
    )
    return 100 * sum(parts) / len(parts)


def _fairness(report: Report) -> float:
    """1 when the grid's front half wins as often as its back half. Halves need fewer races."""
    wins, half = report.wins_by_grid, report.cars // 2
    front, back = sum(wins[:half]), sum(wins[report.cars - half :])
    return 1 - abs(front - back) / (front + back) if front + back else 0
