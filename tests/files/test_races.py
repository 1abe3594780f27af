import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trackforge.base.errors import InputError, RuleError
from trackforge.base.terms import Terms
from trackforge.engine import RULES_REVISION, Entrant
from trackforge.engine.gp.race import Phase
from trackforge.files.examples import open_track
from trackforge.files.races import SavedRace, Seat, load_race, load_recording, save_race
from trackforge.playtest.drivers import run

SAMPLES = Path(__file__).parent / "samples"
FORMULE, GP = SAMPLES / "formule-version-1.race", SAMPLES / "gp-version-1.race"
FORMULE_2, GP_2 = SAMPLES / "formule-version-2.race", SAMPLES / "gp-version-2.race"
GONE = object()


def changed(sample, folder, *changes):
    """A copy of the sample. Each change is the keys that lead to a value, and its new value."""
    document = json.loads(sample.read_bytes())
    for *keys, last, value in changes:
        part = document
        for key in keys:
            part = part[key]
        if value is GONE:
            del part[last]
        else:
            part[last] = value
    path = folder / "changed.race"
    path.write_text(json.dumps(document))
    return path


def test_the_formule_sample_of_version_1_opens_whole():
    saved = load_race(FORMULE)
    race = saved.race
    assert (saved.track.house_rules.pit_tyres, race.setup.laps, saved.real_dice) == (25, 2, False)
    assert race.setup.entrants == (Entrant(7, "Žofie", "Žofie"), Entrant(3, "Řehoř", "Řehoř"))
    assert saved.seats == (Seat("Žofie", "#d0281f", True), Seat("Řehoř", "#1a73e8", False))
    assert (len(race.actions), len(race.log), race.over) == (141, 49, True)
    assert [result.car for result in race.standings()] == [7, 3]


def test_a_race_of_version_1_goes_on_with_the_running_return_even_when_saved_again(tmp_path):
    whole = load_race(FORMULE)
    off = next(index for index, move in enumerate(whole.race.log) if move.outcome == "off")
    save_race(replace(whole, race=whole.race.rewound(off + 1)), tmp_path / "a.race")
    moves = run(load_race(tmp_path / "a.race").race, seed=1).moves
    back = next(move for move in moves if move.start.area == "verge")
    assert back.speed > 0


@pytest.mark.slow
def test_the_formule_sample_of_version_2_opens_whole_with_a_car_about_to_return():
    race = load_race(FORMULE_2).race
    assert {"returned", "off", "pitted"} <= {move.outcome for move in race.moves}
    assert (race.over, race.returning) == (False, True)
    assert run(race, seed=1).over


def test_the_gp_sample_of_version_1_opens_whole_and_goes_on():
    saved = load_race(GP)
    race, setup = saved.race, saved.race.setup
    assert setup.terms == Terms("Pivovar", laps=3, penalty_limit=6, rethrows=7)
    assert (setup.training, setup.number, setup.previous_winner) == (True, 4, 5)
    assert [seat.name for seat in saved.seats] == ["Šárka", "Luděk", "Čeněk", "Růžena"]
    assert saved.real_dice
    assert (len(race.actions), len({action.kind for action in race.actions})) == (131, 11)
    assert (race.turn, race.phase, race.dice) == (1, Phase.DECIDE, (5, 4))
    assert run(race, seed=1).standings()[-1].status == "excluded"


def test_the_gp_sample_of_version_2_opens_whole_in_the_middle_of_a_correction():
    saved = load_race(GP_2)
    kinds = {action.kind for action in saved.race.actions}
    assert {"send-out", "place", "set-penalty", "set-rethrows", "correction"} <= kinds
    assert (len(saved.race.actions), saved.race.cars[6].penalty) == (47, 1)
    assert [turn.car for turn in saved.kept] == [2, 1, 2]


@pytest.mark.slow
@pytest.mark.parametrize("sample", [FORMULE, FORMULE_2, GP])
def test_a_race_saved_at_any_moment_resumes_exactly(sample, tmp_path):
    whole = load_race(sample)
    setup, actions = whole.race.setup, whole.race.actions
    for count in [*range(5), *range(5, len(actions), 7)]:
        race = whole.race.replay(setup, actions[:count])
        save_race(replace(whole, race=race), tmp_path / "a.race")
        again = load_race(tmp_path / "a.race")
        assert replace(again, race=whole.race) == whole
        assert (again.race.setup, again.race.actions) == (setup, race.actions)
        for action in actions[count:]:
            again.race.apply(action)
        assert again.race.log == whole.race.log


def test_a_file_saved_by_notepad_opens_the_same(tmp_path):
    path = tmp_path / "notepad.race"
    path.write_bytes(b"\xef\xbb\xbf" + GP.read_bytes().replace(b"\n", b"\r\n"))
    assert load_recording(path) == load_recording(GP)


def test_a_race_is_not_saved_with_another_track(tmp_path):
    with pytest.raises(InputError, match="not run on this track"):
        save_race(SavedRace(open_track("gp-flyover"), load_race(GP).race), tmp_path / "a.race")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (("format", "trackforge track"), "not a “trackforge race” file"),
        (("version", 99), "A newer trackforge"),
        (("actions", GONE), "actions: This key is missing"),
        (("actions", 4, "kind", "fly"), "Action 5 cannot be read. Its kind must be one of: speed"),
        (("actions", 0, "speed", "fast"), "Action 1 cannot be read. speed: A whole number"),
        (("setup", "cars", 1, "number", 7), "same number"),
        (("setup", "laps", 10**9), "number of laps"),
        (("seats", 1, GONE), "number of seats is 1"),
        (("seats", 1, "colour", "blue"), "“blue” is not a colour"),
        (("track", "segments", GONE), "Its track cannot be read. segments"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(tmp_path, change, cause):
    with pytest.raises(InputError, match=rf"changed\.race\. .*{cause}"):
        load_race(changed(FORMULE, tmp_path, change))


@pytest.mark.parametrize(
    ("sample", "change", "cause"),
    [
        (FORMULE, ("actions", 0, "speed", 50), "Action 1 is not legal: A speed is a multiple"),
        (GP, ("actions", 0, "dice", [7]), "Action 1 is not legal: A die shows"),
        (FORMULE, ("moves", 2, "tyres", 99), "Entry 3 of “moves” records tyres as 99"),
        (GP, ("moves", 0, "from", "field", 1), "Entry 1 of “moves” records from"),
        (FORMULE, ("result", 0, "car", 3), "Entry 1 of “result” records car as 3, but .* 7"),
        (FORMULE, ("moves", -1, GONE), "length of “moves” is 48, but .* 49"),
        (FORMULE, ("track", "segments", 3, GONE), "The track is not legal"),
        (GP, ("setup", "rethrows", 1), "re-throws per stable are 1"),
    ],
)
def test_what_the_rules_would_not_give_is_named(tmp_path, sample, change, cause):
    with pytest.raises(RuleError, match=cause):
        load_recording(changed(sample, tmp_path, change))


def test_facts_that_an_earlier_release_did_not_record_are_not_missed(tmp_path):
    path = changed(GP, tmp_path, ("moves", 0, "victim", GONE), ("moves", 0, "from", "lane", GONE))
    assert load_recording(path) == load_recording(GP)


def test_another_revision_is_shown_as_recorded_but_resumes_only_if_it_plays_the_same(tmp_path):
    revision = ("rules_revision", RULES_REVISION + 1)
    assert load_race(changed(GP, tmp_path, revision)).race.log == load_race(GP).race.log
    path = changed(GP, tmp_path, revision, ("actions", 3, {"kind": "slipstream"}))
    recording, original = load_recording(path), json.loads(GP.read_bytes())
    assert list(recording.moves) == original["moves"]
    assert list(recording.transcript) == original["transcript"]
    assert f"revision {RULES_REVISION + 1}" in recording.note
    with pytest.raises(RuleError, match="trackforge replay"):
        load_race(path)


def keys_within(part, rng):
    """The way to a random value, at a random depth."""
    key = rng.choice(list(part) if isinstance(part, dict) else range(len(part)))
    deeper = part[key] and isinstance(part[key], dict | list) and rng.random() < 0.85
    return [key, *keys_within(part[key], rng)] if deeper else [key]


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.sampled_from([FORMULE, GP]),
    st.sampled_from(["actions", "actions", "setup", "seats", "moves", "result", "track"]),
    st.integers(),
    st.sampled_from([GONE, None, True, "", "\ud800", [], {}, [[]], 0.5, float("nan"), 10**30])
    | st.integers(-2, 9),
)
def test_any_damage_is_refused_in_words_or_leaves_a_race_that_saves_again(
    tmp_path, sample, key, seed, value
):
    keys = keys_within(json.loads(sample.read_bytes())[key], Random(seed))
    saved = None
    with suppress(InputError, RuleError):
        saved = load_race(changed(sample, tmp_path, (key, *keys, value)))
    if saved:
        save_race(saved, tmp_path / "again.race")
        assert load_race(tmp_path / "again.race").race.log == saved.race.log


@given(st.integers(1, GP.stat().st_size - 2))
def test_a_file_cut_short_anywhere_is_refused(tmp_path, length):
    path = tmp_path / "short.race"
    path.write_bytes(GP.read_bytes()[:length])
    with pytest.raises(InputError, match=r"cut short|UTF-8"):
        load_race(path)
