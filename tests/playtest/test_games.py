"""Each game has its own entry in the table of playtests."""

import pytest

from tests.playtest.setups import example_setup
from trackforge.base.game import Game
from trackforge.playtest.games import GAME_PLAYTESTS
from trackforge.playtest.odds import odds_of


def test_every_game_has_an_entry():
    assert set(GAME_PLAYTESTS) == set(Game)


def test_odds_refuse_the_house_rules_of_another_game():
    formule, gp = example_setup("formule-keyhole", 1), example_setup("gp-full-box", 1)
    with pytest.raises(TypeError, match="different games"):
        odds_of(formule.course, gp.rules)
