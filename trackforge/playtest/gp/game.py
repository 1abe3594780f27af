"""GP's entry in the table of playtests.

Hints, odds and verdicts are imported when first used, since a race and a worker need none.
"""

from collections.abc import Hashable, Iterator

from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import N_
from trackforge.base.progress import Progress
from trackforge.base.style import Style
from trackforge.base.wording import field_count
from trackforge.course.gp.course import GpCourse
from trackforge.course.gp.spots import Zone, spots_of
from trackforge.engine import GpRace, GpSetup
from trackforge.playtest.estimates import Estimate
from trackforge.playtest.game import Driver, GamePlaytest, Hint, JsonObject, Odds
from trackforge.playtest.gp.corners import gp_corners
from trackforge.playtest.gp.driver import gp_driver
from trackforge.playtest.gp.observer import GpObserver
from trackforge.playtest.gp.plan import gp_memory
from trackforge.playtest.judging.verdict import Verdict
from trackforge.playtest.memory import MemoryEstimate
from trackforge.playtest.metrics import Metric
from trackforge.playtest.norms import Norms
from trackforge.playtest.report import CourseCorner, Report, ReportSpec
from trackforge.playtest.tally import HeatKind, Incident


class GpPlaytest(GamePlaytest[GpCourse, GpRules, GpSetup, GpRace]):
    """GP's computer driver, and its part in odds, reports and verdicts."""

    default_style = Style.CAREFUL  # A mistake ends the car's race.
    report_spec = ReportSpec(
        incidents=(
            Incident.WRECKS,
            Incident.CRASHES,
            Incident.COLLISIONS,
            Incident.OFFS,
            Incident.BLOCKS,
        ),
        totalled=(Incident.WRECKS, Incident.RETIREMENTS),
        toll=Incident.WRECKS,
        toll_per_lap=False,
        heat_captions={
            HeatKind.CRASHES: N_("Cars wrecked per race"),
            HeatKind.TRAFFIC: N_("Cars that stop here per race"),
            HeatKind.SPEED: N_("Mean throw, in fields"),
        },
        labels={Incident.OFFS: N_("Into the brake zone")},
    )

    def driver(self, race: GpRace, style: Style, progress: Progress) -> Driver:
        return gp_driver(race, style, progress).decide

    def hint(self, race: GpRace, style: Style) -> Hint:
        from trackforge.playtest.gp.hints import gp_hint

        return gp_hint(race, style)

    def memory(self, setup: GpSetup) -> MemoryEstimate:
        return gp_memory(setup)

    def odds(self, course: GpCourse, rules: GpRules, progress: Progress) -> Odds:
        from trackforge.playtest.gp.odds import gp_odds

        return gp_odds(course, rules, progress)

    def corners(self, course: GpCourse) -> list[CourseCorner]:
        return gp_corners(course)

    def corner_design(self, course: GpCourse, corner: CourseCorner) -> Hashable:
        marked = course.corners[corner.number - 1]
        return course.fields[marked.first : marked.last + 1], marked.brake_zone, marked.return_lane

    def lap_length(self, course: GpCourse) -> int:
        return course.lap_length

    def length_text(self, length: int) -> str:
        return field_count(length)

    def grid(self, setup: GpSetup) -> list[int]:
        road = spots_of(setup.course).road
        return [road[-1 - car // 2].index for car in range(len(setup.entrants))]

    def place_documents(self, course: GpCourse) -> list[JsonObject]:
        return [
            {"zone": s.zone, "field": s.field, "corner": None if s.zone is Zone.ROAD else s.corner}
            for s in spots_of(course).every
        ]

    def observer(self, setup: GpSetup) -> GpObserver:
        return GpObserver(setup)

    def own_metrics(self, report: Report) -> dict[Metric, Estimate]:
        from trackforge.playtest.gp.verdicts import gp_metrics

        return gp_metrics(report)

    def judge(self, report: Report, norms: Norms, shorten: str) -> Iterator[Verdict]:
        from trackforge.playtest.gp.verdicts import judge_gp

        return judge_gp(report, norms, shorten)

    def rule_setting(self, verdict: Verdict) -> str | None:
        return None
