from tests.engine.scenarios import at, full, gp_scenario, play
from trackforge.engine import Throw
from trackforge.engine.gp.actions import Accept, Rethrow
from trackforge.playtest.hints import hint


def test_a_gp_hint_says_what_the_rethrow_escapes():
    race = gp_scenario(at(5), *full(12), turn=1)
    race.apply(Throw((1, 2, 4)))
    assert hint(race).action == Rethrow()
    assert "hits Car 5; both are out" in hint(race).text


def test_a_gp_hint_gives_the_corners_odds_from_the_lane():
    race = gp_scenario(at(21))
    play(race, Throw((1, 2, 4)), Accept())
    assert "the chance of stopping in Corner 1 is" in hint(race).text
