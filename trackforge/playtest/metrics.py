"""The figures by which a circuit is set beside other circuits."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from trackforge.base.i18n import _
from trackforge.playtest.estimates import Estimate, share_of
from trackforge.playtest.report import CornerReport, Report
from trackforge.playtest.tally import Incident, Measure

_GRID_GROUPS = 6


class Metric(StrEnum):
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
    """The same, away from the corners."""
    RETIREMENTS = "retirements"
    """The share of the cars that penalty points put out."""
    OFFS = "offs"
    """For each car and lap, over the whole circuit."""
    CORNER_TOLL = "corner_toll"
    """The worst corner's `toll`."""
    CORNER_BLOCKS = "corner_blocks"
    """For each car and lap, at the worst corner."""
    CORNER_TYRES = "corner_tyres"
    """For each car and lap, at the worst corner."""
    POLE_WINS = "pole_wins"
    """As a multiple of an even share of the wins, like the next two."""
    FRONT_WINS = "front_wins"
    """Of the first of the `grid_groups`."""
    BACK_WINS = "back_wins"
    """Of the last of them."""


class GridGroup(NamedTuple):
    """Neighbouring grid places. One place in 24 wins too seldom for a playtest to judge it."""

    places: range
    """From 1."""
    share: Estimate
    """Of the races, those won from these places."""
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
    """The grid in up to six groups, from the front. With `together`, see `estimates.widened`."""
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
    """In Formule, offs for each car and lap. In GP, the share of the cars whose race ends there."""
    if report.is_formule:
        return per_car_and_lap(report, corner.incidents[Incident.OFFS])
    return per_car(report, corner.incidents[Incident.WRECKS])


def per_car(report: Report, estimate: Estimate) -> Estimate:
    return estimate.scaled(1 / report.cars)


def per_car_and_lap(report: Report, estimate: Estimate) -> Estimate:
    return estimate.scaled(1 / (report.cars * report.laps))


def metrics_of(report: Report) -> dict[Metric, Estimate]:
    """Those that the report's game has."""

    def worst(estimates: Iterable[Estimate]) -> Estimate:
        return max(estimates, default=Estimate(0, 0, 0))

    def worst_corner(incident: Incident) -> Estimate:
        return per_car_and_lap(report, worst(each.incidents[incident] for each in report.corners))

    groups, finishers = grid_groups(report), per_car(report, report.measures[Measure.FINISHERS])
    found = {Metric(m): report.measures[m] for m in Measure if m is not Measure.FINISHERS} | {
        Metric.CORNER_TOLL: worst(toll(report, corner) for corner in report.corners),
        Metric.CORNER_BLOCKS: worst_corner(Incident.BLOCKS),
        Metric.POLE_WINS: grid_group(report, range(1, 2)).advantage,
        Metric.FRONT_WINS: groups[0].advantage,
        Metric.BACK_WINS: groups[-1].advantage,
    }
    if report.is_formule:
        return found | {
            Metric.OFFS: per_car_and_lap(report, report.totals[Incident.OFFS]),
            Metric.CORNER_TYRES: worst_corner(Incident.TYRES),
        }
    return found | {
        Metric.LOSSES: Estimate(1 - finishers.mean, 1 - finishers.high, 1 - finishers.low),
        Metric.WRECKS: per_car(report, report.totals[Incident.WRECKS]),
        Metric.ROAD_WRECKS: per_car(report, report.open_road[Incident.WRECKS]),
        Metric.RETIREMENTS: per_car(report, report.totals[Incident.RETIREMENTS]),
    }
