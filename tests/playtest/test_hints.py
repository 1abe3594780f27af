from random import Random

import pytest

from tests.engine.scenarios import gp_grid
from tests.playtest.setups import example_setup
from trackforge.base.style import Style
from trackforge.engine import start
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
