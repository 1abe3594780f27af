from dataclasses import replace
from random import Random

import pytest

from tests.export.gp.sample_races import entered, stables
from trackforge.base.errors import RuleError
from trackforge.engine import Entrant, GpRace, Throw, corrections
from trackforge.engine.gp.actions import Repeat, SendOut
from trackforge.engine.gp.late_entries import with_runs_kept
from trackforge.files.examples import open_track
from trackforge.files.races import SavedRace, load_race, save_race
from trackforge.playtest.drivers import run

TRACK = open_track("gp-full-box")
SETUP = entered(TRACK, stables(6), training=True).race.setup
"""Its cars train in the order 1, 4, 2, 5, 3, 6."""


def after_throws(count, setup=SETUP):
    return GpRace.replay(setup, [Throw((2,))] * count)


def joined(setup, *cars):
    return replace(setup, entrants=(*setup.entrants, *cars))


def test_a_latecomer_whose_turn_has_passed_runs_after_the_run_under_way():
    before = after_throws(10)
    race = with_runs_kept(before, joined(SETUP, Entrant(7, "Eva", "Late")))
    assert (race.log, race.turn, race.training.throws) == (before.log, 5, [(2,)])
    for _throw in range(11):
        race.apply(Throw((2,)))
    assert [entry.car for entry in race.log] == [1, 4, 2, 5, 7, 3, 6]


def test_a_car_may_leave_only_before_it_has_thrown():
    def without(number):
        cars = tuple(car for car in SETUP.entrants if car.number != number)
        return with_runs_kept(after_throws(4), replace(SETUP, entrants=cars))

    assert (without(1), without(4), without(2).turn) == (None, None, 4)


def test_a_run_does_not_pass_to_another_driver_with_the_same_number():
    cars = Entrant(1, "Somebody else"), *SETUP.entrants[1:]
    assert with_runs_kept(after_throws(3), replace(SETUP, entrants=cars)) is None


def test_the_list_closes_with_the_first_answer_about_a_repeat():
    race, setup = after_throws(18), joined(SETUP, Entrant(7))
    assert with_runs_kept(race, setup).turn == 7
    race.apply(Repeat(False))
    assert with_runs_kept(race, setup) is None


@pytest.mark.parametrize(("throws", "car"), [(1, 4), (3, 1), (0, 99), (18, 1)])
def test_only_a_car_that_has_not_run_is_sent_out_and_only_between_runs(throws, car):
    with pytest.raises(RuleError, match="first training run"):
        after_throws(throws).apply(SendOut(car))


@pytest.mark.parametrize("seed", range(8))
def test_a_race_with_two_latecomers_can_be_corrected_finished_and_saved(seed, tmp_path):
    rng = Random(seed)
    race = after_throws(rng.randint(3, 15), replace(SETUP, number=1 + seed % 2))
    for number in 7, 8:
        race = with_runs_kept(race, joined(race.setup, Entrant(number)))
        for _throw in range(3):
            race.apply(Throw((2,)))
    mended, waiting = corrections.correct(race, 0, [(1,), (1,), (1,)], None)
    assert (mended.log[1:], waiting) == (race.log[1:], ())
    save_race(SavedRace(TRACK, run(mended, seed)), tmp_path / "a.race")
    assert len(load_race(tmp_path / "a.race").race.cars) == 8
