from dataclasses import replace
from random import Random

import pytest

from trackforge import api
from trackforge.base.errors import RuleError
from trackforge.base.terms import Terms
from trackforge.engine import Status, Throw, corrections, quick_setup, start
from trackforge.engine.gp.actions import (
    Accept,
    PlaceCar,
    SetPenalty,
    SetRethrows,
    TakeDice,
    TakeLane,
)
from trackforge.engine.gp.race import Phase
from trackforge.engine.race import Correction
from trackforge.playtest.drivers import random_driver, run


def setup_of(example, cars):
    track = api.open_track(example)
    return quick_setup(api.course(track), track.house_rules, cars, Terms(laps=2))


def gp_after(cars, *moves):
    """Each move is its dice and, if there is a choice, its lane."""
    race = start(setup_of("gp-full-box", cars))
    for dice, lane in moves:
        if race.phase is Phase.TAKE_DICE:
            race.apply(TakeDice(len(dice)))
        race.apply(Throw(dice))
        race.apply(Accept())
        if race.phase is Phase.LANE and not race.over:
            race.apply(TakeLane(lane) if lane else race.legal_actions()[-1])
    return race


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("example", ["gp-full-box", "formule-keyhole"])
def test_a_turn_corrected_to_itself_keeps_every_later_action(example, seed):
    setup, rng = setup_of(example, 5), Random(seed)
    race = start(replace(setup, training=True) if example.startswith("gp") else setup)
    while not race.over and len(race.log) < 60:
        calls = race.jury_calls() if hasattr(race, "jury_calls") else []
        race.apply(rng.choice(calls if calls and rng.random() < 0.04 else race.legal_actions()))
    entry = rng.choice([at for at in range(9) if corrections.turn_at(race, at)])
    turn = corrections.turn_at(race, entry)
    again, kept = corrections.correct(race, entry, turn.throws, turn.lane)
    assert kept == ()
    assert (again.moves, again.standings()) == (race.moves, race.standings())
    assert sum(isinstance(action, Correction) for action in again.actions) == 1


def test_dice_stay_with_their_car_when_the_order_of_play_changes():
    race = gp_after(2, ((1, 2), None), ((2, 3), None), ((4,), None), ((2,), None))
    assert [move.car for move in race.moves] == [1, 2, 2, 1]
    lane = race.moves[0].end.lane
    again, kept = corrections.correct(race, 0, [(4, 4)], lane)
    assert [(move.car, move.dice) for move in again.moves[2:]] == [(1, (2,)), (2, (4,))]
    assert kept == ()


def test_a_later_throw_that_would_now_crash_is_shown_and_not_played():
    race = gp_after(1, ((3, 4), 1), ((6, 5, 4), 1), ((2,), None))
    again, kept = corrections.correct(race, 0, [(6, 6)], 1)
    assert (len(again.moves), len(kept)) == (1, 2)
    assert corrections.obstacle(again, kept) == (kept[0], "It would now put the car out.")


@pytest.mark.parametrize(("dice", "lane"), [((3, 4, 5), 1), ((1, 2), 2)])
def test_dice_or_a_lane_that_cannot_be_are_refused(dice, lane):
    with pytest.raises(RuleError):
        corrections.correct(gp_after(1, ((3, 4), 1)), 0, [dice], lane)


def test_a_formule_die_is_corrected():
    race = run(start(setup_of("formule-keyhole", 2)), 1, dict.fromkeys((1, 2), random_driver))
    entry, move = next((at, move) for at, move in enumerate(race.log) if move.dice)
    throws = [(7 - face,) for face in move.dice]
    again, _kept = corrections.correct(race, entry, throws, None)
    later = again.actions[len(race.rewound(entry).actions) :]
    assert next(action for action in later if isinstance(action, Throw)) == Throw(throws[0])


def test_the_jury_brings_the_last_car_back_from_its_wreck():
    race = gp_after(1, ((6, 6), 1), ((6, 6, 5), None))
    assert race.over
    race.apply(PlaceCar(1, lap=1, field=15, lane=2))
    car = race.cars[1]
    assert (race.over, car.status, car.position.field, car.rethrows) == (
        False,
        Status.RACING,
        15,
        3,
    )
    assert car.reserved_rethrows == 1


def test_a_drivers_rethrows_are_set_from_the_shared_ones_first():
    race = gp_after(3)
    race.apply(SetRethrows(1, 1))
    assert [car.rethrows for car in race.cars.values()] == [1, 1, 1]
    race.apply(SetRethrows(1, 0))
    assert [car.rethrows for car in race.cars.values()] == [0, 1, 1]


@pytest.mark.parametrize(
    "fix",
    [
        PlaceCar(2, 1, 7, 1),
        PlaceCar(2, 1, 999, 1),
        PlaceCar(2, 1, 8, 5),
        PlaceCar(2, 3, 8, 1),
        PlaceCar(9, 1, 8, 1),
        SetPenalty(1, 6),
        SetRethrows(1, -1),
    ],
)
def test_a_fix_that_cannot_be_changes_nothing(fix):
    race = gp_after(2, ((3, 4), 1))
    before = race.standings(), [car.position for car in race.cars.values()]
    with pytest.raises(RuleError):
        race.apply(fix)
    assert (race.standings(), [car.position for car in race.cars.values()]) == before
