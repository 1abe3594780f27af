"""A GP computer drives as a good player would."""

from dataclasses import replace
from random import Random

import pytest

from tests.engine.scenarios import at, full, gp_grid, gp_scenario, play
from tests.playtest.random_tracks import random_track
from tests.playtest.setups import decide, example_setup
from trackforge.base.style import Style
from trackforge.base.terms import Terms
from trackforge.engine import Entrant, Throw, quick_setup, start
from trackforge.engine.gp.actions import Accept, Rethrow, TakeDice
from trackforge.playtest.drivers import random_driver, run, sensible_driver, styled_driver
from trackforge.track.courses import course_of
from trackforge.track.games import analyse


@pytest.mark.slow
def test_with_a_stable_of_its_own_a_gp_driver_wins_on_a_circuit_full_of_corners():
    track = random_track("gp", 0)
    setup = quick_setup(course_of(analyse(track).lap), track.house_rules, 2, Terms())
    assert len(setup.course.corners) > 8
    setup = replace(setup, entrants=(Entrant(1), Entrant(2)))
    races = [run(start(setup), seed, {1: random_driver, 2: sensible_driver}) for seed in range(100)]
    assert sum(race.standings()[0].car == 2 for race in races) >= 90


@pytest.mark.parametrize(
    ("cars", "dice", "action"),
    [
        ([at(25)], (6, 6, 5), Rethrow()),
        ([at(25)], (1, 2, 4), Accept()),
        ([at(5), *full(12)], (1, 2, 4), Rethrow()),
        ([at(5, 4, penalty=4)], (1,), Rethrow()),
        ([at(21)], (4, 4, 4), Accept()),
    ],
)
def test_a_gp_driver_rethrows_to_survive(cars, dice, action):
    race = gp_scenario(*cars, turn=1)
    race.apply(Throw(dice))
    assert decide(race) == action


def test_a_gp_driver_slows_for_a_corner():
    race = gp_scenario(at(21))
    play(race, Throw((1, 2, 4)), Accept())
    assert race.apply(decide(race)).end.lane > 2


def test_a_gp_driver_announces_the_pit_stop():
    assert decide(gp_scenario(at(58, 4), terms=Terms(laps=3))) == TakeDice(1, pit=True)


def test_a_careful_gp_driver_slows_sooner_for_a_corner():
    def dice_taken(style):
        dice = 0
        for field in range(8, 23):
            race = gp_scenario(at(field, reserved_rethrows=0))
            race.car.stable.shared_rethrows = 0
            play(race, Throw((1, 2, 4)), Accept())
            dice += race.apply(styled_driver(style)(race, Random(0))).end.colours[-1].dice
        return dice

    assert dice_taken(Style.CAREFUL) < dice_taken(Style.BALANCED)


@pytest.mark.slow
def test_bold_gp_drivers_go_out_more_often():
    def out(style):
        races = (
            run(start(example_setup("gp-full-box", 6)), n, styled_driver(style)) for n in range(40)
        )
        return sum(result.place is None for race in races for result in race.standings())

    assert out(Style.BOLD) > 1.5 * out(Style.BALANCED)


def test_a_whole_gp_with_training():
    race = run(gp_grid(27, training=True), seed=1)
    assert len(race.standings()) == 24
    assert any(training_run.repeat for training_run in race.training.ranking())
