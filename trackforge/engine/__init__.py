"""The rules of both games, with no window and no coordinates. See docs/reference/engine.md."""

from trackforge.base.house_rules import HouseRules
from trackforge.base.i18n import _
from trackforge.base.limits import require_between
from trackforge.base.terms import Terms
from trackforge.course.course import Course
from trackforge.engine.formule.actions import FormuleSetup
from trackforge.engine.formule.race import FormuleRace
from trackforge.engine.games import GAME_ENGINES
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
    """Return a race of the setup's game, in which nothing has happened yet."""
    return GAME_ENGINES[setup.game].start(setup)


def quick_setup(course: Course, rules: HouseRules, cars: int, terms: Terms) -> Setup:
    """Return the simplest setup: so many cars, numbered from 1 in grid order, and no training."""
    require_between(_("The number of cars"), cars, 1, rules.max_cars)
    if course.game is not rules.game:
        raise TypeError("The course and the house rules belong to different games.")
    return GAME_ENGINES[course.game].quick_setup(course, rules, cars, terms)
