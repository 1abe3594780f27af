"""The rules of both games, with no window and no coordinates. See docs/engine.md."""

from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.gp.house_rules import GpRules
from trackforge.base.house_rules import HouseRules
from trackforge.base.i18n import _
from trackforge.base.limits import require_between
from trackforge.base.terms import ASSUMED_STARTERS, Terms
from trackforge.course.course import Course
from trackforge.course.formule.course import GRID, FormuleCourse
from trackforge.course.gp.course import GpCourse
from trackforge.engine.formule.actions import FormuleSetup
from trackforge.engine.formule.race import FormuleRace
from trackforge.engine.gp.actions import GpSetup
from trackforge.engine.gp.race import GpRace
from trackforge.engine.race import RULES_REVISION, Entrant, Race, Result, Setup, Status, Throw

__all__ = [
    "RULES_REVISION",
    "Entrant",
    "FormuleRace",
    "FormuleSetup",
    "GpRace",
    "GpSetup",
    "Race",
    "Result",
    "Status",
    "Throw",
    "quick_setup",
    "start",
]


def start(setup: Setup) -> Race:
    return FormuleRace(setup) if isinstance(setup, FormuleSetup) else GpRace(setup)  # type: ignore


def quick_setup(course: Course, rules: HouseRules, cars: int, terms: Terms) -> Setup:
    """Cars numbered from 1 in grid order, with no training. Formule takes only the terms' laps."""
    most = rules.grid_places if isinstance(rules, GpRules) else len(GRID)
    require_between(_("The number of cars"), cars, 1, most)
    numbers = range(1, cars + 1)
    if isinstance(course, FormuleCourse) and isinstance(rules, FormuleRules):
        return FormuleSetup(course, rules, tuple(map(Entrant, numbers)), terms.laps)
    if isinstance(course, GpCourse) and isinstance(rules, GpRules):
        size = min(ASSUMED_STARTERS, rules.stable_size)
        entrants = (Entrant(number, team=str((number - 1) // size + 1)) for number in numbers)
        return GpSetup(course, rules, tuple(entrants), terms)
    raise TypeError("The course and the house rules belong to different games.")
