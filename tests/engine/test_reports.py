"""The log in words, and the JSON that people script against."""

from dataclasses import replace

import pytest

from tests.engine.scenarios import (
    along,
    at,
    drive,
    formule_scenario,
    full,
    gp_scenario,
    on,
    play,
    throw,
)
from trackforge.base.terms import Terms
from trackforge.engine import Entrant, Throw, quick_setup, start
from trackforge.engine.formule.actions import CourseArea, NoWay, SetSpeed
from trackforge.engine.gp.actions import OutOfTurn, Rethrow
from trackforge.engine.published import move_json, race_json
from trackforge.engine.words import describe, describe_grid, describe_landing, describe_result
from trackforge.files.examples import open_track
from trackforge.playtest.drivers import run
from trackforge.track.courses import course_of
from trackforge.track.games import analyse


def test_a_formule_move():
    race = formule_scenario(on(1, 15, 120))
    move = drive(race, 160, along(1, 16, 19), [2, 6])
    assert describe(move, race.setup) == (
        "Car 1 goes off the track at 160 km/h. The dice for speeding show 2, 6. "
        "Speeding wears 2 tyres. A 6 puts the car off. "
        "Stopping on the verge from 160 km/h costs 3 tyres. 23 tyres are left."
    )
    assert move_json(move) == {
        "round": move.round,
        "car": 1,
        "speed_before": 120,
        "speed": 160,
        "tyres_before": 28,
        "tyres": 23,
        "path": [[1, 16], [1, 17]],
        "limits": [80],
        "dice": [2, 6],
        "outcome": "off",
    }


@pytest.mark.parametrize(
    ("before", "tyres", "speed", "dice", "payments"),
    [
        (
            0,
            28,
            240,
            [6],
            "Speeding up from 0 km/h costs 4 tyres. The die for speeding shows 6. A 6 puts the "
            "car off. Stopping on the verge from 240 km/h costs 5 tyres. 19 tyres are left.",
        ),
        (
            320,
            4,
            200,
            [6],
            "Braking from 320 km/h costs 2 tyres. The die for speeding shows 6. A 6 puts the car "
            "off. Stopping on the verge from 200 km/h takes all its remaining tyres. "
            "0 tyres are left.",
        ),
        (
            160,
            1,
            160,
            [2],
            "The die for speeding shows 2. Speeding wears 1 tyre. "
            "The car has too few tyres to pay for the 2. 0 tyres are left.",
        ),
    ],
)
def test_the_log_says_why_a_car_went_off_and_what_it_paid_for(before, tyres, speed, dice, payments):
    race = formule_scenario(on(1, 15, before, tyres))
    move = drive(race, speed, along(1, 16, 15 + speed // 40), dice)
    assert describe(move, race.setup) == f"Car 1 goes off the track at {speed} km/h. {payments}"


def test_a_blocked_car_pays_for_stopping():
    race = formule_scenario(*(on(lane, 8) for lane in (1, 2, 3)), on(2, 7, 240, tyres=3), turn=4)
    assert describe(race.apply(NoWay()), race.setup).endswith(
        "Stopping on the verge from 240 km/h takes all its remaining tyres. 0 tyres are left."
    )


def test_a_return_from_the_verge_and_a_wait_for_it():
    race = formule_scenario(*[on(3, 18, area=CourseArea.VERGE)] * 2)
    returned, waited = race.apply(SetSpeed(0)), race.apply(NoWay())
    assert describe(returned, race.setup) == "Car 1 spends the turn getting back on the track."
    assert describe(waited, race.setup).startswith("Car 2 waits on the verge")
    facts = {"outcome": "returned", "speed": 0, "path": [[3, 18]], "dice": []}
    assert facts.items() <= move_json(returned).items()


def test_a_gp_move():
    race = gp_scenario(at(23))
    play(race, Throw((6, 6, 5)))
    assert describe_landing(race.preview(), race.car.spot, race.setup) == (
        "The car runs past the brake zone at corner 1 and crashes out."
    )
    race.apply(Rethrow())
    move = throw(race, 3, 3, 3, fourfold=True)
    named = replace(race.setup, entrants=(Entrant(1, "Jiří {0}"),))
    assert describe(move, named) == (
        "Jiří {0} (car 1) takes back 6+6+5 and throws 3+3+3. Three equal dice make it 12. "
        "The car runs past corner 1, to field 2 of its brake zone."
    )
    assert move_json(move) == {
        "round": move.round,
        "car": 1,
        "dice": [3, 3, 3],
        "distance": 12,
        "from": {"zone": "road", "field": 23, "colours": ["red"], "lane": 1},
        "to": {"zone": "brake", "field": 2, "corner": 1, "colours": ["blue"], "lane": 1},
        "penalty": 0,
        "pit_die": None,
        "victim": None,
        "outcome": "moved",
    }


def test_a_collision_and_the_result():
    race = gp_scenario(*full(12), at(5), turn=5)
    assert describe(throw(race, 1, 2, 4), race.setup).endswith("hits Car 4; both are out.")
    assert describe_result(race.standings()[0], race.setup) == "1. Car 1: racing, 0 laps"
    assert race_json(race)["result"][-1] == {
        "car": 5,
        "place": None,
        "laps": 0,
        "status": "collided",
    }


def test_a_jurys_call():
    race = gp_scenario(at(5), at(4, penalty=4))
    assert describe(race.apply(OutOfTurn(2)), race.setup) == (
        "Car 2 throws out of turn, and the throw is void. The driver now has 5 penalty points. "
        "The car reaches the penalty limit and retires."
    )


def test_the_first_move_after_training_says_who_does_not_start():
    track = open_track("gp-full-box")
    setup = quick_setup(course_of(analyse(track).lap), track.house_rules, 6, Terms())
    race = run(
        start(replace(setup, rules=replace(setup.rules, grid_places=5), training=True)), seed=1
    )
    (said,) = filter(None, (describe_grid(race, index) for index in range(len(race.log))))
    (left_out,) = {1, 2, 3, 4, 5, 6} - set(race.cars)
    assert f"Car {left_out} does not start." in said
