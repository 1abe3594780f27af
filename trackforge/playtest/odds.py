"""Exact figures for a lone car, and the line that it should drive."""

from trackforge.base.house_rules import HouseRules
from trackforge.base.progress import Progress, ignore_progress
from trackforge.course.course import Course
from trackforge.playtest.game import Odds
from trackforge.playtest.games import GAME_PLAYTESTS


def odds_of(course: Course, rules: HouseRules, progress: Progress = ignore_progress) -> Odds:
    """Solve the course for a lone car. It takes seconds on a long circuit."""
    if course.game is not rules.game:
        raise TypeError("The course and the house rules belong to different games.")
    return GAME_PLAYTESTS[course.game].odds(course, rules, progress)
