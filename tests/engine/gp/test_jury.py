import pytest

from tests.engine.scenarios import at, full, gp_grid, gp_scenario, play, refused, throw
from trackforge.engine import Throw
from trackforge.engine.gp.actions import Accept, DieFell, Exclude, OutOfTurn, Skip, TakeLane


def test_g20_g24_a_fallen_die_costs_a_point_and_is_thrown_again():
    race = gp_scenario(at(5, penalty=3), at(4))
    assert race.apply(DieFell()).penalty == 4
    assert (race.turn, race.dice_due) == (1, 3)
    assert race.apply(DieFell()).out == (1,)
    assert (race.turn, race.cars[1].status) == (2, "retired")


def test_g20_a_throw_out_of_turn_costs_a_point_and_is_void():
    race = gp_scenario(at(5), at(4))
    refused(race, OutOfTurn(1), "this driver's turn")
    refused(race, OutOfTurn(9), "not racing")
    race.apply(OutOfTurn(2))
    assert (race.turn, race.cars[2].penalty, race.cars[2].position.field) == (1, 1, 4)


def test_g20_a_car_that_the_jury_puts_out_is_at_once_out_of_the_way():
    race = gp_scenario(at(5), *full(14)[:3], at(14, 4, penalty=4), turn=1)
    race.apply(Throw((2, 3, 4)))
    assert race.preview().victim == 5
    race.apply(OutOfTurn(5))
    assert race.apply(Accept()).end.lane == 4


def test_g20_the_lane_of_a_car_that_the_jury_puts_out_may_be_taken():
    race = gp_scenario(at(5), at(20, 1, penalty=4), turn=1)
    play(race, Throw((4, 5, 6)), Accept())
    assert TakeLane(1) not in race.legal_actions()
    race.apply(OutOfTurn(2))
    assert race.apply(TakeLane(1)).end.lane == 1


def test_g24_no_skip_or_fallen_die_once_the_throw_is_made():
    race = gp_scenario(at(5))
    race.apply(Throw((2, 3, 4)))
    refused(race, Skip(), "already thrown")
    refused(race, DieFell(), "No dice")
    assert race.jury_calls() == []


def test_g11_a_car_skipped_on_the_grid_still_starts_with_two_dice():
    race = gp_grid()
    race.apply(Skip())
    assert (race.round, race.dice_due) == (2, 2)


@pytest.mark.parametrize(("stable", "out"), [(True, {1, 2, 3}), (False, {1})])
def test_g24_exclusion_after_three_skips(stable, out):
    race = gp_scenario(at(9, skips=2), at(8), at(7), at(6))
    refused(race, Exclude(1), "after 3 skipped")
    race.apply(Skip())
    assert Exclude(1, stable) in race.jury_calls()
    assert set(play(race, Exclude(1, stable)).out) == out
    assert {result.car for result in race.standings() if result.status == "excluded"} == out
    assert throw(race, 2, 3, 4).car == min({2, 4} - out)
