"""Formule's entry in the table of playtests.

Hints, odds and verdicts are imported when first used, since a race and a worker need none.
"""

from collections.abc import Hashable, Iterator

from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.i18n import N_, ngettext
from trackforge.base.progress import Progress
from trackforge.base.style import Style
from trackforge.course.formule.cells import cells_of
from trackforge.course.formule.course import GRID, FormuleCourse
from trackforge.engine import FormuleRace, FormuleSetup
from trackforge.playtest.estimates import Estimate
from trackforge.playtest.formule.course import formule_corners, middle_lane_length
from trackforge.playtest.formule.driver import formule_driver
from trackforge.playtest.formule.observer import FormuleObserver
from trackforge.playtest.formule.plan import formule_memory
from trackforge.playtest.game import Driver, GamePlaytest, Hint, JsonObject, Odds
from trackforge.playtest.judging.verdict import Verdict
from trackforge.playtest.memory import MemoryEstimate
from trackforge.playtest.metrics import Metric
from trackforge.playtest.norms import Norms
from trackforge.playtest.report import CourseCorner, Report, ReportSpec
from trackforge.playtest.tally import HeatKind, Incident


class FormulePlaytest(GamePlaytest[FormuleCourse, FormuleRules, FormuleSetup, FormuleRace]):
    """Formule's computer driver, and its part in odds, reports and verdicts."""

    default_style = Style.BALANCED
    report_spec = ReportSpec(
        incidents=(Incident.OFFS, Incident.BLOCKS, Incident.TYRES),
        totalled=(Incident.OFFS,),
        toll=Incident.OFFS,
        toll_per_lap=True,
        heat_captions={
            HeatKind.CRASHES: N_("Cars off the track per race"),
            HeatKind.TRAFFIC: N_("Cars that drive here per race"),
            HeatKind.SPEED: N_("Mean speed, km/h"),
        },
    )

    def driver(self, race: FormuleRace, style: Style, progress: Progress) -> Driver:
        return formule_driver(race, style, progress).decide

    def hint(self, race: FormuleRace, style: Style) -> Hint:
        from trackforge.playtest.formule.hints import formule_hint

        return formule_hint(race, style)

    def memory(self, setup: FormuleSetup) -> MemoryEstimate:
        return formule_memory(setup)

    def odds(self, course: FormuleCourse, rules: FormuleRules, progress: Progress) -> Odds:
        from trackforge.playtest.formule.odds import formule_odds

        return formule_odds(course, rules, progress)

    def corners(self, course: FormuleCourse) -> list[CourseCorner]:
        return formule_corners(course)

    def corner_design(self, course: FormuleCourse, corner: CourseCorner) -> Hashable:
        stretch = cells_of(course).stretch
        bends = dict.fromkeys(stretch[cell] for cell in corner.places)
        return tuple(course.stretches[bend] for bend in bends)

    def lap_length(self, course: FormuleCourse) -> int:
        return middle_lane_length(course)

    def length_text(self, length: int) -> str:
        return ngettext("{count} cell", "{count} cells", length).format(count=length)

    def grid(self, setup: FormuleSetup) -> list[int]:
        index = cells_of(setup.course).index
        return [index[lane + 1, row + 1] for lane, row in GRID[: len(setup.entrants)]]

    def place_documents(self, course: FormuleCourse) -> list[JsonObject]:
        return [{"lane": lane, "cell": cell} for lane, cell in cells_of(course).name]

    def observer(self, setup: FormuleSetup) -> FormuleObserver:
        return FormuleObserver(setup)

    def own_metrics(self, report: Report) -> dict[Metric, Estimate]:
        from trackforge.playtest.formule.verdicts import formule_metrics

        return formule_metrics(report)

    def judge(self, report: Report, norms: Norms, shorten: str) -> Iterator[Verdict]:
        from trackforge.playtest.formule.verdicts import judge_formule

        return judge_formule(report, norms)

    def rule_setting(self, verdict: Verdict) -> str | None:
        from trackforge.playtest.formule.verdicts import RUNNING_RETURN

        return '"verge_return": "whole-turn"' if verdict.code == RUNNING_RETURN else None
