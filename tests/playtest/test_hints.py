from random import Random

import pytest

from tests.engine.scenarios import at, formule_scenario, full, gp_grid, gp_scenario, on, play
from tests.playtest.setups import example_setup
from trackforge.base.style import Style
from trackforge.engine import Throw, start
from trackforge.engine.formule.actions import Area
from trackforge.engine.gp.actions import Accept, Rethrow
from trackforge.playtest.drivers import next_action, styled_driver
from trackforge.playtest.hints import hint


@pytest.mark.parametrize("game", ["formule", "gp"])
def test_every_decision_of_a_race_has_a_hint_that_is_the_computers_choice(game):
    race = (
        start(example_setup("formule-keyhole", 6))
        if game == "formule"
        else gp_grid(27, training=True)
    )
    rng = Random(1)
    while not race.over:
        advice, action = hint(race), next_action(race, styled_driver(Style.BALANCED), rng)
        if race.dice_due:
            assert advice is None
        else:
            assert advice.action == action
            assert advice.text.endswith(".")
        race.apply(action)
    assert hint(race) is None


def test_a_formule_hint_gives_the_risk_of_the_path_that_it_means():
    race = formule_scenario(on(3, 14, 320, tyres=1))
    advice = hint(race)
    speed = advice.action.speed
    assert advice.text.startswith(f"Drive at {speed} km/h")
    assert f"{race.risk(speed, advice.path).off:.0%} chance of going off" in advice.text
    race.apply(advice.action)
    assert hint(race).action == advice.path.drive


def test_a_blocked_car_is_told_so():
    wall = [on(lane, 8) for lane in (1, 2, 3)]
    assert "No path is free" in hint(formule_scenario(on(2, 6, 320, tyres=0), *wall, turn=1)).text


def test_a_car_on_the_verge_is_told_to_return_or_to_wait():
    race = formule_scenario(*[on(3, 18, area=Area.VERGE)] * 2)
    for words in "Return to the track", "Wait":
        assert hint(race).text.startswith(words)
        race.apply(hint(race).action)


def test_a_gp_hint_says_what_the_rethrow_escapes():
    race = gp_scenario(at(5), *full(12), turn=1)
    race.apply(Throw((1, 2, 4)))
    assert hint(race).action == Rethrow()
    assert "hits Car 5; both are out" in hint(race).text


def test_a_gp_hint_gives_the_corners_odds_from_the_lane():
    race = gp_scenario(at(21))
    play(race, Throw((1, 2, 4)), Accept())
    assert "the chance of stopping in Corner 1 is" in hint(race).text
