"""What many races say about a course."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from trackforge.base.i18n import _
from trackforge.base.style import Style
from trackforge.course.course import Course
from trackforge.course.formule.course import FormuleCourse
from trackforge.engine import FormuleSetup
from trackforge.engine.race import Setup
from trackforge.playtest.corners import CourseCorner, corners_of
from trackforge.playtest.estimates import Estimate, mean_of, share_of
from trackforge.playtest.tally import CountKey, HeatKind, Incident, Measure, Tally


class CornerReport(NamedTuple):
    corner: CourseCorner
    incidents: dict[Incident, Estimate]
    """In one race, over all its cars and laps."""


class HeatMap(NamedTuple):
    kind: HeatKind
    values: dict[int, float]
    """By place. Those where nothing happened are left out."""
    caption: str
    """What the values count."""


@dataclass(frozen=True)
class Report:
    setup: Setup
    """The report is stale once the track gives a different one."""
    seed: int
    races: int
    moves: int
    measures: dict[Measure, Estimate]
    lengths: dict[int, int]
    """Races by their number of rounds, shortest first."""
    wins_by_grid: tuple[int, ...]
    """From place 1. A race that nobody finishes adds to none."""
    wins_by_style: dict[Style, Estimate]
    """The share of its starts that a car in this style won."""
    corners: tuple[CornerReport, ...]
    open_road: dict[Incident, Estimate]
    """The troubles that belong to no corner."""
    heat: dict[HeatKind, dict[int, float]]
    totals: dict[Incident, Estimate]
    """Each trouble over the whole circuit."""
    overtakes_by_corner: tuple[Estimate, ...]
    """Those that end on the corner's own places."""

    @property
    def cars(self) -> int:
        return len(self.wins_by_grid)

    @property
    def laps(self) -> int:
        return laps_of(self.setup)

    @property
    def is_formule(self) -> bool:
        return isinstance(self.setup, FormuleSetup)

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
        """Those that this game has, the gravest first."""
        if self.is_formule:
            return Incident.OFFS, Incident.BLOCKS, Incident.TYRES
        return (
            Incident.WRECKS,
            Incident.CRASHES,
            Incident.COLLISIONS,
            Incident.OFFS,
            Incident.BLOCKS,
        )

    @property
    def totalled(self) -> tuple[Incident, ...]:
        """The troubles whose totals are worth showing."""
        return (Incident.OFFS,) if self.is_formule else (Incident.WRECKS, Incident.RETIREMENTS)

    def label(self, incident: Incident) -> str:
        """A GP car that is off is only in the brake zone."""
        gentle = incident is Incident.OFFS and not self.is_formule
        return _("Into the brake zone") if gentle else incident.label

    def heat_map(self, kind: HeatKind) -> HeatMap:
        formule, gp = {
            HeatKind.CRASHES: (_("Cars off the track per race"), _("Cars wrecked per race")),
            HeatKind.TRAFFIC: (
                _("Cars that drive here per race"),
                _("Cars that stop here per race"),
            ),
            HeatKind.SPEED: (_("Mean speed, km/h"), _("Mean throw, in fields")),
            HeatKind.OVERTAKING: (_("Overtakes that end here per race"),) * 2,
        }[kind]
        return HeatMap(kind, self.heat[kind], formule if self.is_formule else gp)


def laps_of(setup: Setup) -> int:
    return setup.laps if isinstance(setup, FormuleSetup) else setup.terms.laps  # type: ignore


def lap_length(course: Course) -> int:
    """The cells of the middle lane in Formule, and the road's fields in GP."""
    if isinstance(course, FormuleCourse):
        return sum(len(stretch.lanes[1]) for stretch in course.stretches)
    return len(course.fields)  # type: ignore


def report_of(setup: Setup, seed: int, tally: Tally) -> Report:
    races, corners = tally.races, corners_of(setup.course)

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
    )
