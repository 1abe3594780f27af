import pytest

from tests.playtest.setups import example_setup
from trackforge.engine import start
from trackforge.files.examples import example_paths
from trackforge.playtest.drivers import random_driver, run, sensible_driver


@pytest.mark.slow
@pytest.mark.parametrize("name", example_paths())
def test_the_sensible_driver_finishes_ahead_of_the_random_one_nine_times_in_ten(name):
    races = 200 if name.startswith("gp") else 30
    ahead = 0
    for seed in range(races):
        car = 1 + seed % 2
        race = run(
            start(example_setup(name, 2)), seed, {car: sensible_driver, 3 - car: random_driver}
        )
        ahead += race.standings()[0].car == car
    assert ahead >= 0.9 * races


@pytest.mark.slow
@pytest.mark.parametrize("name", ["formule-keyhole", "gp-full-box"])
def test_the_seed_alone_decides_a_race(name):
    first, other, again = (run(start(example_setup(name, 6)), seed).actions for seed in (1, 2, 1))
    assert first == again != other
