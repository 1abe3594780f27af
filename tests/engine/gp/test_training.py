from dataclasses import replace

import pytest

from tests.engine.scenarios import gp_grid, order, play, refused, throw
from trackforge.base.errors import InputError
from trackforge.base.gp.house_rules import GpRules
from trackforge.engine import Throw
from trackforge.engine.gp.actions import DieFell, Repeat, Rethrow, Skip, StandIn
from trackforge.engine.gp.training import qualify
from trackforge.engine.words import describe_grid


def train(race, *throws):
    return play(race, *map(Throw, throws))


def run_of(distance):
    """Three single dice that add up to 3 to 12."""
    first = min(distance - 2, 3)
    second = min(distance - first - 1, 3)
    return (first,), (second,), (distance - first - second,)


def trained(distances, **setup):
    race = gp_grid(len(distances), training=True, **setup)
    for _car in distances:
        train(race, *run_of(distances[race.turn - 1]))
    return race


def decline_repeats(race):
    while Repeat(False) in race.legal_actions():
        race.apply(Repeat(False))
    return race


@pytest.mark.parametrize(("number", "cars"), [(1, [1, 4, 2, 5, 3]), (2, [4, 1, 5, 2, 3])])
def test_g6_stables_take_turns(number, cars):
    assert [run.car for run in trained([5] * 5, number=number).log] == cars


def test_g7_the_dice_follow_the_last_throw_and_three_equal_count_four_times():
    race = gp_grid(training=True)
    refused(race, Throw((4, 4)), "Throw 1 die")
    race.apply(Throw((4,)))
    refused(race, Rethrow(), "training throw")
    assert train(race, (3, 4), (5, 5, 5)).distance == 4 + 7 + 20


def test_g7_ties_go_to_the_faster_colour_and_then_to_the_earlier_run():
    race = gp_grid(3, training=True)
    train(race, (3,), (3,), (2,), (3,), (2,), (3,), (2,), (2,), (4,))
    assert order(decline_repeats(race)) == [3, 1, 2]


def test_g8_one_repeat_after_all_have_run_and_it_stands():
    race = trained([9, 6])
    race.apply(Repeat(True))
    assert train(race, *run_of(4)).repeat
    race.apply(Repeat(False))
    assert order(race) == [2, 1]
    assert race.cars[1].rethrows == 3
    refused(race, Repeat(True), "must be thrown")


def test_g9_no_stable_loses_more_than_one_car():
    stables = [[car, car + 1, car + 2] for car in range(1, 28, 3)]
    grid = qualify(list(range(1, 28)), stables, 24)
    assert grid == [*range(1, 21), 22, 23, 25, 26]


def test_g9_an_entry_list_too_long_is_refused():
    assert gp_grid(36, training=True).turn == 1
    with pytest.raises(InputError, match="Too many cars"):
        gp_grid(38, training=True)
    with pytest.raises(InputError, match="1 to 24"):
        gp_grid(25)


@pytest.mark.parametrize(("replaces", "grid"), [(None, [1, 2, 4]), (1, [2, 4, 3])])
def test_g10_a_stand_in_starts_last(replaces, grid):
    race = decline_repeats(trained([9, 8, 3, 7], rules=replace(GpRules.standard(), grid_places=3)))
    assert race.turn == 3
    refused(race, StandIn(4), "stablemate")
    race.apply(StandIn(replaces))
    assert order(race) == grid


def test_g20_training_earns_no_penalty():
    race = gp_grid(training=True)
    assert race.jury_calls() == [DieFell()]
    refused(race, Skip(), "in training")
    race.apply(DieFell())
    train(race, (1,), (1,), (1,))
    assert decline_repeats(race).cars[1].penalty == 0


def test_a_car_that_gave_way_to_a_stand_in_is_named_among_those_that_do_not_start():
    race = decline_repeats(trained([9, 8, 3, 7], rules=replace(GpRules.standard(), grid_places=3)))
    race.apply(StandIn(1))
    throw(race, 2, 3)
    assert describe_grid(race, len(race.log) - 1).startswith(
        "Training is over. The grid is: 2, 4, 3. Car 1 does not start."
    )
