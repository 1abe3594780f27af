from dataclasses import replace
from random import Random

import pytest

from tests.engine.scenarios import formule_grid, gp_grid
from trackforge.base.gp.house_rules import GpRules
from trackforge.base.terms import Terms
from trackforge.engine.gp.actions import Exclude, Skip
from trackforge.engine.history import CarHistory, RaceHistory, history_of, outcome_text
from trackforge.engine.race import Result, Status
from trackforge.playtest.drivers import next_action, random_driver


def driven(race, rounds=10_000):
    rng = Random(1)
    while not race.over and race.round <= rounds:
        race.apply(next_action(race, random_driver, rng))
    return race


@pytest.mark.parametrize(
    "grid",
    [lambda: formule_grid(4, laps=2), lambda: gp_grid(6, terms=Terms(laps=2, penalty_limit=50))],
)
def test_the_history_agrees_with_the_log(grid):
    race = driven(grid())
    history = history_of(race)
    assert [car.result for car in history.cars] == race.standings()
    car, lap = history.lap_record
    assert car.lap_turns[lap] == min(turns for each in history.cars for turns in each.lap_turns)
    for car in history.cars:
        moves = [move for move in race.moves if move.car == car.result.car]
        assert car.places[0] == list(race.cars).index(car.result.car) + 1
        if not car.is_out:
            assert car.places[race.round :] == (car.result.place,)
            assert car.last_round == moves[-1].round
            laps = range(car.result.laps)
            assert car.lap_turns == tuple(
                sum(move.laps == lap for move in moves) + (lap == 0) for lap in laps
            )
    for number in range(race.round + 1):
        places = sorted(car.places[number] for car in history.cars if car.places[number:])
        assert places == list(range(1, len(places) + 1))


def test_a_car_that_goes_out_has_no_place_from_that_round_on():
    rules = replace(GpRules.standard(), skips_to_exclude=1)
    race = driven(gp_grid(2, rules=rules, terms=Terms(laps=3, penalty_limit=50)), rounds=1)
    race.apply(Skip())
    race.apply(Exclude(race.log[-1].car, stable=False))
    racing, out = history_of(race).cars
    assert (len(racing.places), racing.last_round) == (3, None)
    assert (len(out.places), outcome_text(out)) == (2, "excluded in round 2")


def test_a_gap_is_in_turns_unless_the_car_was_lapped():
    def car(place, laps, last_round, status=Status.FINISHED):
        return CarHistory(Result(place or 9, place, laps, status), (), (), last_round)

    cars = (
        car(1, 2, 20),
        car(2, 2, 20),
        car(3, 2, 23),
        car(4, 1, 21),
        car(None, 1, 12, Status.CRASHED),
    )
    gaps = map(RaceHistory(23, cars).gap_text, cars)
    assert list(gaps) == ["", "same round", "+3 turns", "+1 lap", ""]


def test_the_lap_record_goes_to_whoever_set_it_first():
    def car(number, *laps):
        result = Result(number, number, len(laps), Status.FINISHED)
        return CarHistory(result, (number,) * 30, laps, sum(laps))

    cars = car(1, 13, 12), car(2, 12, 13), car(3, 12, 14)
    assert RaceHistory(26, cars).lap_record == (cars[1], 0)
