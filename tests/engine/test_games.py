"""What shared code may ask of the house rules, course, setup and race of any game."""

import pytest

from tests.engine.scenarios import OVAL, RING
from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.games import standard_rules
from trackforge.base.terms import Terms
from trackforge.engine import quick_setup, start

COURSES = {Game.FORMULE: OVAL, Game.GP: RING}


@pytest.fixture(params=Game)
def game(request):
    return request.param


def test_a_race_and_its_parts_name_their_game(game):
    race = start(quick_setup(COURSES[game], standard_rules(game), 2, Terms()))
    parts = race, race.setup, race.setup.course, race.setup.rules
    assert {part.game for part in parts} == {game}


def test_a_setup_takes_as_many_cars_as_the_rules_say(game):
    rules = standard_rules(game)
    assert (
        len(quick_setup(COURSES[game], rules, rules.max_cars, Terms()).entrants) == rules.max_cars
    )
    with pytest.raises(InputError, match="number of cars"):
        quick_setup(COURSES[game], rules, rules.max_cars + 1, Terms())


def test_a_setup_takes_as_many_laps_as_the_rules_say(game):
    rules = standard_rules(game)
    least, most = rules.lap_range
    for laps in least, most:
        assert quick_setup(COURSES[game], rules, 1, Terms(laps=laps)).laps == laps
    for laps in least - 1, most + 1:
        with pytest.raises(InputError, match="number of laps"):
            quick_setup(COURSES[game], rules, 1, Terms(laps=laps))


def test_a_course_and_house_rules_of_different_games_are_refused():
    with pytest.raises(TypeError, match="different games"):
        quick_setup(OVAL, standard_rules(Game.GP), 2, Terms())
