"""What many races say about a course."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from trackforge.base.i18n import N_, _
from trackforge.base.style import Style
from trackforge.engine.race import Setup
from trackforge.playtest.estimates import Estimate, mean_of, share_of
from trackforge.playtest.tally import CountKey, HeatKind, Incident, Measure, Tally


class CourseCorner(NamedTuple):
    """A corner as a report sees it: a named group of places on the course."""

    number: int
    """The corners are numbered from 1, in driving order."""
    name: str
    places: tuple[int, ...]
    """A place is the index of a cell or a field in the game's table of the course."""


@dataclass(frozen=True)
class ReportSpec:
    """What one game's reports show, and under which names. Its texts are not yet translated."""

    incidents: tuple[Incident, ...]
    """The incidents that are listed for each corner, the gravest first."""
    totalled: tuple[Incident, ...]
    """The incidents whose totals over the circuit are listed."""
    toll: Incident
    """The incident by which a corner is judged hard."""
    toll_per_lap: bool
    """Whether a car races on after that incident, so that it may meet it on every lap."""
    heat_captions: dict[HeatKind, str]
    labels: dict[Incident, str] = field(default_factory=dict)
    """The game's own names for incidents, where the usual ones would mislead."""


class CornerReport(NamedTuple):
    """A corner with the incidents that happened there."""

    corner: CourseCorner
    incidents: dict[Incident, Estimate]
    """The counts are for one race, over all its cars and laps."""


class HeatMap(NamedTuple):
    """A figure for each place on the course, to be shown as colours."""

    kind: HeatKind
    values: dict[int, float]
    """The keys are places. Those where nothing happened are left out."""
    caption: str
    """What the values count."""


@dataclass(frozen=True)
class Report:
    """The figures of a playtest, each with its confidence interval."""

    setup: Setup
    """The report is stale once the track gives a different one."""
    seed: int
    races: int
    moves: int
    measures: dict[Measure, Estimate]
    lengths: dict[int, int]
    """Races by their number of rounds, shortest first."""
    wins_by_grid: tuple[int, ...]
    """The races won from each grid place, pole first. A race that nobody finishes adds to none."""
    wins_by_style: dict[Style, Estimate]
    """The share of its starts that a car in this style won."""
    corners: tuple[CornerReport, ...]
    open_road: dict[Incident, Estimate]
    """The incidents that belong to no corner."""
    heat: dict[HeatKind, dict[int, float]]
    totals: dict[Incident, Estimate]
    """Each incident over the whole circuit."""
    overtakes_by_corner: tuple[Estimate, ...]
    """The overtakes that end on each corner's own places."""
    spec: ReportSpec

    @property
    def cars(self) -> int:
        return len(self.wins_by_grid)

    @property
    def laps(self) -> int:
        return self.setup.laps

    @property
    def has_one_style(self) -> bool:
        return len(self.wins_by_style) == 1

    @property
    def win_shares(self) -> list[Estimate]:
        return [share_of(wins, self.races) for wins in self.wins_by_grid]

    @property
    def fair_share(self) -> float:
        """What each grid place would win if the grid made no difference."""
        return sum(self.wins_by_grid) / self.races / self.cars

    @property
    def incidents(self) -> tuple[Incident, ...]:
        """The incidents that this game has at its corners, the gravest first."""
        return self.spec.incidents

    @property
    def exposure(self) -> int:
        """The divisor that turns a race's toll into a rate: its cars, or its cars times laps."""
        return self.cars * (self.laps if self.spec.toll_per_lap else 1)

    def label(self, incident: Incident) -> str:
        """Return the game's name for an incident."""
        return _(self.spec.labels[incident]) if incident in self.spec.labels else incident.label

    def heat_map(self, kind: HeatKind) -> HeatMap:
        captions = {HeatKind.OVERTAKING: N_("Overtakes that end here per race")}
        return HeatMap(kind, self.heat[kind], _((captions | self.spec.heat_captions)[kind]))


def report_of(
    setup: Setup, seed: int, tally: Tally, corners: Sequence[CourseCorner], spec: ReportSpec
) -> Report:
    """Turn the counts of many races into means and shares."""
    races = tally.races

    def mean(key: CountKey) -> Estimate:
        return mean_of(tally.sums[key], tally.squares[key], races)

    def incidents(number: int) -> dict[Incident, Estimate]:
        return {incident: mean((incident, number)) for incident in Incident if incident.has_place}

    def per_race(counts: Counter[int]) -> dict[int, float]:
        return {place: count / races for place, count in sorted(counts.items())}

    close = share_of(tally.sums[Measure.CLOSE_FINISHES], races)
    finishers, cars = mean(Measure.FINISHERS), tally.style_starts.total() // races
    return Report(
        setup,
        seed,
        races,
        tally.moves,
        {measure: mean(measure) for measure in Measure}
        | {
            Measure.CLOSE_FINISHES: close,
            Measure.FINISHERS: finishers._replace(high=min(finishers.high, cars)),
        },
        dict(sorted(tally.lengths.items())),
        tuple(tally.winners[place] for place in range(1, cars + 1)),
        {
            style: share_of(tally.style_wins[style], starts)
            for style in Style
            if (starts := tally.style_starts[style])
        },
        tuple(CornerReport(corner, incidents(corner.number)) for corner in corners),
        incidents(0),
        {
            HeatKind.CRASHES: per_race(tally.crashes),
            HeatKind.TRAFFIC: per_race(tally.traffic),
            HeatKind.SPEED: {
                at: tally.pace[at] / count for at, count in sorted(tally.passes.items())
            },
            HeatKind.OVERTAKING: per_race(tally.overtakes),
        },
        {incident: mean(incident) for incident in Incident},
        tuple(mean((Measure.OVERTAKES, corner.number)) for corner in corners),
        spec,
    )
