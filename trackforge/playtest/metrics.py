"""The figures by which a circuit is set beside other circuits."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from trackforge.base.i18n import _
from trackforge.playtest.estimates import Estimate, format_figure, percent, share_of
from trackforge.playtest.report import CornerReport, Report
from trackforge.playtest.tally import Incident, Measure

_GRID_GROUPS = 6


class Metric(StrEnum):
    """A figure that has a typical value and a mark. Its value is its key in JSON."""

    ROUNDS = "rounds"
    MINUTES = "minutes"
    LEAD_CHANGES = "lead_changes"
    OVERTAKES = "overtakes"
    CLOSE_FINISHES = "close_finishes"
    LOSSES = "losses"
    """The share of the cars that do not finish."""
    WRECKS = "wrecks"
    """The share of the cars that crash or collide."""
    ROAD_WRECKS = "road_wrecks"
    """The share of the cars that are wrecked away from the corners."""
    RETIREMENTS = "retirements"
    """The share of the cars that penalty points put out."""
    OFFS = "offs"
    """The offs for each car and lap, over the whole circuit."""
    CORNER_TOLL = "corner_toll"
    """The worst corner's `toll`."""
    CORNER_BLOCKS = "corner_blocks"
    """The blocks for each car and lap, at the worst corner."""
    CORNER_TYRES = "corner_tyres"
    """The tyres spent for each car and lap, at the worst corner."""
    POLE_WINS = "pole_wins"
    """Pole position's wins, as a multiple of an even share."""
    FRONT_WINS = "front_wins"
    """The wins of the first of the `grid_groups`, as a multiple of an even share."""
    BACK_WINS = "back_wins"
    """The wins of the last of the `grid_groups`, as a multiple of an even share."""


class GridGroup(NamedTuple):
    """A run of grid places. One place in 24 wins too seldom for a playtest to judge it alone."""

    places: range
    """The grid places are numbered from 1."""
    share: Estimate
    """The share of the races that are won from these places."""
    even: float
    """The share that they would win if the grid made no difference."""

    @property
    def advantage(self) -> Estimate:
        """Their wins as a multiple of an even share."""
        return self.share.scaled(1 / self.even if self.even else 0)

    @property
    def name(self) -> str:
        if len(self.places) == 1:
            return _("Grid place {place}").format(place=self.places[0])
        return _("Grid places {first}–{last}").format(first=self.places[0], last=self.places[-1])


def grid_groups(report: Report, *, together: bool = False) -> list[GridGroup]:
    """Divide the grid into up to six groups. `together` widens the intervals to hold jointly."""
    count = min(report.cars, _GRID_GROUPS)
    edges = [1 + report.cars * index // count for index in range(count + 1)]
    return [
        grid_group(report, range(first, end), count if together else 1)
        for first, end in pairwise(edges)
    ]


def grid_group(report: Report, places: range, among: int = 1) -> GridGroup:
    wins = sum(report.wins_by_grid[place - 1] for place in places)
    return GridGroup(places, share_of(wins, report.races, among), report.fair_share * len(places))


def toll(report: Report, corner: CornerReport) -> Estimate:
    """Return how hard a corner is: the rate there of the incident that the game judges it by."""
    return corner.incidents[report.spec.toll].scaled(1 / report.exposure)


def toll_text(report: Report, value: float) -> str:
    """Word a toll. One that a car can pay on every lap, and more than once, is not a share."""
    return format_figure(value) if report.spec.toll_per_lap else percent(value)


def per_car(report: Report, estimate: Estimate) -> Estimate:
    return estimate.scaled(1 / report.cars)


def per_car_and_lap(report: Report, estimate: Estimate) -> Estimate:
    return estimate.scaled(1 / (report.cars * report.laps))


def at_worst_corner(report: Report, incident: Incident) -> Estimate:
    """Return the incidents for each car and lap at the corner that has the most."""
    return per_car_and_lap(report, _highest(each.incidents[incident] for each in report.corners))


def common_metrics(report: Report) -> dict[Metric, Estimate]:
    """Return the metrics that every game has."""
    groups = grid_groups(report)
    return {Metric(m): report.measures[m] for m in Measure if m is not Measure.FINISHERS} | {
        Metric.CORNER_TOLL: _highest(toll(report, corner) for corner in report.corners),
        Metric.CORNER_BLOCKS: at_worst_corner(report, Incident.BLOCKS),
        Metric.POLE_WINS: grid_group(report, range(1, 2)).advantage,
        Metric.FRONT_WINS: groups[0].advantage,
        Metric.BACK_WINS: groups[-1].advantage,
    }


def _highest(estimates: Iterable[Estimate]) -> Estimate:
    return max(estimates, default=Estimate(0, 0, 0))
