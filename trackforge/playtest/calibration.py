"""What is typical of a game, and the marks past which a circuit is warned of.

The data in `resources/calibration/` comes from `python -m benchmarks.calibration`.
"""

from dataclasses import dataclass
from functools import cache
from math import exp, log

from trackforge.base.game import Game
from trackforge.base.schema import parse, read_resource
from trackforge.engine.race import Setup
from trackforge.playtest.games import lap_length
from trackforge.playtest.metrics import Metric
from trackforge.playtest.norms import Norm, Norms, RaceSize
from trackforge.playtest.report import Report
from trackforge.playtest.tally import Incident, Measure

_MIN_MARK_GAP = 0.25
"""A mark lies at least this share of the typical figure away from it."""
_LOW_IS_BAD = Metric.LEAD_CHANGES, Metric.BACK_WINS
_SHARES = Metric.CLOSE_FINISHES, Metric.LOSSES, Metric.WRECKS, Metric.RETIREMENTS
_COUNTS = Metric.ROUNDS, Metric.MINUTES, Metric.LEAD_CHANGES, Metric.OVERTAKES
"""These add up as a race goes on, so their fits hold beyond the sizes in the sample."""
_NEED_RIVALS = Metric.LEAD_CHANGES, Metric.OVERTAKES, Metric.CLOSE_FINISHES
_HARMLESS = {
    Metric.MINUTES: 150,
    Metric.LOSSES: 0.1,
    Metric.ROAD_WRECKS: 0.03,
    Metric.CORNER_TOLL: 0.03,
    Metric.CORNER_BLOCKS: 0.05,
    Metric.FRONT_WINS: 1.5,
    Metric.BACK_WINS: 0.5,
}
"""Players would not mind these figures, however few circuits reach them."""


@dataclass(frozen=True)
class PowerFit:
    """A model of one metric: with its offset, it is a product of powers of the race's size."""

    offset: float
    """The offset lets a figure of zero have a logarithm."""
    powers: tuple[float, float, float]
    """These are the powers of the cars, the laps and the lap's length."""
    factors: tuple[float, float, float]
    """These are the factors of the first decile, the median and the ninth decile."""

    def deciles(self, size: RaceSize) -> list[float]:
        trend = exp(sum(power * log(part) for power, part in zip(self.powers, size, strict=True)))
        return [max(factor * trend - self.offset, 0) for factor in self.factors]


@dataclass(frozen=True)
class Calibration:
    """A game's fits, with the number of circuits and the sizes of race that they come from."""

    circuits: int
    smallest: RaceSize
    largest: RaceSize
    fits: dict[Metric, PowerFit]
    retirement_mark: float | None = None
    """It is the same for every size of race, because the sponsor can suit the limit to the race."""


def calibration_of(setup: Setup) -> Calibration:
    return _read(setup.game)


def size_of(setup: Setup) -> RaceSize:
    return RaceSize(len(setup.entrants), setup.laps, lap_length(setup.course))


def reference_size(setup: Setup) -> RaceSize:
    """Return the race's own size, or the nearest one that the calibration covers."""
    known = calibration_of(setup)
    limits = zip(size_of(setup), known.smallest, known.largest, strict=True)
    return RaceSize(*(min(max(part, least), most) for part, least, most in limits))


def norms_for(setup: Setup) -> Norms:
    """Return the norms of the reference size, with the counts scaled to the race's own size."""
    known, size = calibration_of(setup), size_of(setup)
    norms, own = norms_at(known, reference_size(setup)), norms_at(known, size)
    # A race that outgrows the sample gets no more minutes, and owes no more lead changes.
    marks = {m: min(own[m].mark, norms[m].mark) for m in (Metric.MINUTES, Metric.LEAD_CHANGES)}
    norms |= {m: Norm(own[m].typical, marks.get(m, own[m].mark)) for m in _COUNTS}
    return norms | dict.fromkeys(_NEED_RIVALS if size.cars == 1 else (), Norm(0, 0))


def norms_at(calibration: Calibration, size: RaceSize) -> Norms:
    norms = {metric: _norm(metric, *fit.deciles(size)) for metric, fit in calibration.fits.items()}
    if (mark := calibration.retirement_mark) is not None:
        norms[Metric.RETIREMENTS] = norms[Metric.RETIREMENTS]._replace(mark=mark)
    return norms


def typical_figures(report: Report) -> dict[Measure | Incident, float]:
    """Return what is typical for each of a report's measures and totals, in their own units."""
    typical = {metric: norm.typical for metric, norm in norms_for(report.setup).items()}
    figures: dict[Measure | Incident, float] = {
        measure: typical[Metric(measure)] for measure in Measure if measure is not Measure.FINISHERS
    }
    figures[Measure.FINISHERS] = report.cars * (1 - typical.get(Metric.LOSSES, 0))
    for incident in report.spec.totalled:
        figures[incident] = report.exposure * typical[Metric(incident)]
    return figures


def _norm(metric: Metric, low: float, typical: float, high: float) -> Norm:
    if metric in _LOW_IS_BAD:
        return Norm(typical, min(low, typical * (1 - _MIN_MARK_GAP), _HARMLESS.get(metric, low)))
    mark = max(high, typical * (1 + _MIN_MARK_GAP), _HARMLESS.get(metric, high))
    return Norm(min(typical, 1), min(mark, 1)) if metric in _SHARES else Norm(typical, mark)


@cache
def _read(game: Game) -> Calibration:
    return parse(Calibration, read_resource("calibration", f"{game}.toml"))
