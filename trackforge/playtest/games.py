"""The table of each game's playtest, and the simplest look-ups in it."""

from collections.abc import Mapping
from typing import Any

from trackforge.base.game import Game
from trackforge.course.course import Course
from trackforge.playtest.estimates import Estimate
from trackforge.playtest.formule.game import FormulePlaytest
from trackforge.playtest.game import GamePlaytest
from trackforge.playtest.gp.game import GpPlaytest
from trackforge.playtest.metrics import Metric, common_metrics
from trackforge.playtest.report import Report

GAME_PLAYTESTS: Mapping[Game, GamePlaytest[Any, Any, Any, Any]] = {
    Game.FORMULE: FormulePlaytest(),
    Game.GP: GpPlaytest(),
}


def lap_length(course: Course) -> int:
    """Return the length by which typical figures and the amount of work are reckoned."""
    return GAME_PLAYTESTS[course.game].lap_length(course)


def metrics_of(report: Report) -> dict[Metric, Estimate]:
    """Return every metric that the report's game has."""
    return common_metrics(report) | GAME_PLAYTESTS[report.setup.game].own_metrics(report)
