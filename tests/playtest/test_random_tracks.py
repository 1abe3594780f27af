"""Any track that the checks call legal can be raced to the end, saved and replayed."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.playtest.random_tracks import random_track
from trackforge.engine import quick_setup, start
from trackforge.files.races import SavedRace, load_race, save_race
from trackforge.playtest.drivers import next_action, random_driver, sensible_driver
from trackforge.track.courses import course_of
from trackforge.track.games import analyse

MOST_ACTIONS = 20_000


@pytest.mark.slow
@pytest.mark.parametrize(("game", "most_cars"), [("formule", 6), ("gp", 24)])
@settings(max_examples=12)
@given(seed=st.integers(0, 2**32))
def test_races_on_random_legal_tracks(tmp_path, game, most_cars, seed):
    track, rng = random_track(game, seed), Random(seed)
    course, cars = course_of(analyse(track).lap), rng.randint(1, most_cars)
    race = start(quick_setup(course, track.house_rules, cars, track.route.terms))
    while not race.over:
        assert len(race.actions) < MOST_ACTIONS
        race.apply(next_action(race, sensible_driver if race.turn % 2 else random_driver, rng))
        places = [car.position for car in race.cars.values() if car.position]
        assert len(set(places)) == len(places)
        assert min(car.rethrows if game == "gp" else car.tyres for car in race.cars.values()) >= 0
    assert "racing" not in {result.status for result in race.standings()}
    save_race(SavedRace(track, race), tmp_path / "random.race")
    again = load_race(tmp_path / "random.race")
    assert (again.track, again.race.log) == (track, race.log)
