"""The table of each game's part in the search, and the look-ups in it."""

from collections.abc import Mapping

from trackforge.base.game import Game
from trackforge.engine import quick_setup
from trackforge.improve.design import Design
from trackforge.improve.formule.game import FormuleImprover
from trackforge.improve.game import GameImprover
from trackforge.improve.gp.game import GpImprover
from trackforge.track.courses import course_of
from trackforge.track.games import analyse
from trackforge.track.model import Track

GAME_IMPROVERS: Mapping[Game, GameImprover] = {
    Game.FORMULE: FormuleImprover(),
    Game.GP: GpImprover(),
}


def design_of(track: Track, cars: int | None) -> Design:
    """Return the design of a legal track, for so many cars or a full grid."""
    lap, rules = analyse(track).lap, track.house_rules
    cars = rules.max_cars if cars is None else cars
    setup = quick_setup(course_of(lap), rules, cars, track.route.terms)
    return Design(track, setup, GAME_IMPROVERS[track.game].corners(lap))
