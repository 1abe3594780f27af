"""A race that may start can be saved, and one that was saved can be opened."""

from dataclasses import replace

import pytest

from trackforge import api
from trackforge.engine import quick_setup, start
from trackforge.files.autosave import Draft, load_draft, save_draft
from trackforge.files.documents import MAX_RACE_MB, MAX_TRACK_MB
from trackforge.files.fingerprint import fingerprint_of
from trackforge.files.races import MAX_SAVED_DISTANCE, SavedRace, load_race, save_race
from trackforge.playtest.drivers import run, sensible_driver

PADDING = b" " * (MAX_TRACK_MB << 20)


@pytest.fixture(scope="module")
def slowest():
    """A race at one cell to a move, over two laps of 8 straights and 4 bends."""
    track = api.track_from_codes("formule", ["START S*3 L90*2 S*4 L90*2"])
    rules = replace(track.house_rules, top_speed=40, speeding_up=(0,), braking=(0,))
    track = replace(track, house_rules=rules)
    race = start(quick_setup(api.course(track), rules, 6, track.route.terms))
    run(race, 1, sensible_driver)
    return SavedRace(track, race)


def test_the_longest_distance_fits_even_at_the_lowest_top_speed(slowest, tmp_path):
    save_race(slowest, path := tmp_path / "slow.race")
    bytes_per_cell = path.stat().st_size / (6 * 2 * (8 * 5 + 4 * 4))
    assert bytes_per_cell * MAX_SAVED_DISTANCE < (MAX_RACE_MB - MAX_TRACK_MB) << 20


@pytest.mark.slow
def test_a_race_larger_than_any_track_opens_and_is_watched_to_its_end(slowest, tmp_path):
    save_race(slowest, path := tmp_path / "long.race")
    path.write_bytes(PADDING + path.read_bytes())
    assert load_race(path).race.actions == slowest.race.actions
    before = fingerprint_of(path)
    path.write_bytes(path.read_bytes() + b"\n")
    assert fingerprint_of(path) != before


def test_an_autosave_larger_than_any_track_opens(slowest, tmp_path):
    save_draft(Draft(track=slowest.track, path=None, unsaved=True), path := tmp_path / "autosave")
    path.write_bytes(PADDING + path.read_bytes())
    assert load_draft(path).track == slowest.track
