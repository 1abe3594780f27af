"""A reader either refuses in words, or gives a value that can be checked, drawn and saved.

DAMAGE=5000 tries more examples.
"""

import math
import os
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.files.damage import damaged, with_damaged_bytes
from tests.track.circuits import EIGHT, SKETCH, WHOLE_BOX
from trackforge.base.errors import InputError, RuleError
from trackforge.base.game import Game
from trackforge.base.units import parse_length, parse_size
from trackforge.drawing.board import draw_board
from trackforge.engine import quick_setup, start
from trackforge.files.autosave import Draft, load_draft, save_draft
from trackforge.files.examples import example_paths
from trackforge.files.races import load_race, load_recording, save_race
from trackforge.files.results import car_summaries
from trackforge.files.sets import load_set, save_set
from trackforge.files.tracks import load_track, save_track
from trackforge.playtest.drivers import next_action, random_driver
from trackforge.track.checks import check, errors
from trackforge.track.code import code_of, lay_codes, track_from_codes
from trackforge.track.courses import course_of
from trackforge.track.games import analyse
from trackforge.track.model import empty_track
from trackforge.track.summary import measurements
from trackforge.ui.games import GAME_UIS
from trackforge.ui.play.session import RaceSession

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).parent / "samples"
many = settings(max_examples=int(os.environ.get("DAMAGE", "100")))


def session_of(saved):
    return RaceSession(saved, GAME_UIS[saved.track.game].play().lineup_type.of, fresh=False)


def contents(pattern):
    return [path.read_bytes() for path in sorted(SAMPLES.glob(pattern))]


def unless_refused(read, *arguments):
    try:
        return read(*arguments)
    except (InputError, RuleError) as error:
        message = str(error)
    assert 0 < len(message) < 2000
    assert message.replace("\n", "").isprintable()
    return None


def opened(load, content, folder):
    (folder / "damaged").write_bytes(content)
    return unless_refused(load, folder / "damaged")


def drive_on(race):
    rng = Random(0)
    for _action in range(30):
        if not race.over:
            race.apply(next_action(race, random_driver, rng))


def use_track(track, folder):
    analysis = analyse(track)
    assert measurements(analysis)
    code_of(analysis.lap)
    bounds = draw_board(analysis).bounds
    assert math.isfinite(bounds.width + bounds.height)
    save_track(track, folder / "again")
    again = load_track(folder / "again")
    assert (again, check(analyse(again))) == (track, check(analysis))
    if not errors(analysis):
        drive_on(
            start(quick_setup(course_of(analysis.lap), track.house_rules, 1, track.route.terms))
        )


def use_race(saved, folder):
    assert len(car_summaries(saved)) == len(session_of(saved).drivers)
    drive_on(saved.race)
    save_race(saved, folder / "again")
    assert load_race(folder / "again").race.log == saved.race.log


def autosaves():
    for path in sorted(SAMPLES.glob("*.race")):
        race = session_of(load_race(path)).draft()
        with TemporaryDirectory() as folder:
            draft = Draft(track=race.track, path=path, unsaved=True, race=race, racing=True)
            save_draft(draft, Path(folder, "draft"))
            yield Path(folder, "draft").read_bytes()


@many
@given(damaged(*contents("*.track"), example_paths()["gp-flyover"].read_bytes()))
def test_a_track_file(tmp_path, content):
    if track := opened(load_track, content, tmp_path):
        use_track(track, tmp_path)


@many
@given(damaged(*contents("*.race")))
def test_a_race_file(tmp_path, content):
    if recording := opened(load_recording, content, tmp_path):
        "".join(recording.transcript).encode()
    if saved := opened(load_race, content, tmp_path):
        use_race(saved, tmp_path)


@many
@given(damaged(*contents("*.trackset")))
def test_a_set_file(tmp_path, content):
    if segment_set := opened(load_set, content, tmp_path):
        save_set(segment_set, tmp_path / "again")
        assert load_set(tmp_path / "again") == segment_set
        code = " ".join(face.token for face in segment_set.faces)
        for game in Game:
            blank = replace(empty_track(game), segment_set=segment_set, boxes=1)
            if track := unless_refused(lay_codes, blank, [code]):
                use_track(track, tmp_path)


@many
@given(damaged(*autosaves()))
def test_an_autosave(tmp_path, content):
    if draft := opened(load_draft, content, tmp_path):
        save_draft(draft, tmp_path / "again")
        assert load_draft(tmp_path / "again") == replace(draft, race_is_lost=False)
        use_track(draft.track, tmp_path)
        if draft.race:
            use_race(draft.race.replayed(), tmp_path)


WORDS = [*"SBUX[]*:+013²٣,\0  ", "L90", "R60", "L90T", "START", "[L90]", "99", "-1", "1e9"]
CODES = [code.encode() for code in (EIGHT, SKETCH, WHOLE_BOX, "START S:6 [L90*2]:3:2 X S")]
codes = st.lists(st.sampled_from([*WORDS, "9" * 5000]), max_size=12).map("".join) | damaged(
    *CODES, ways=[with_damaged_bytes]
).map(lambda content: content.decode(errors="surrogateescape"))


@many
@given(st.sampled_from(Game), st.lists(codes, min_size=1, max_size=2))
def test_circuit_codes(tmp_path, game, texts):
    if track := unless_refused(track_from_codes, game, texts):
        use_track(track, tmp_path)


PARTS = [*'0.,-x×*m"²٣_\0 ', "18", "1e9", "mm", "cm", "in", "IN", "nan", "inf", "9" * 400]


@settings(many, max_examples=5 * many.max_examples)
@given(st.lists(st.sampled_from(PARTS), max_size=5).map("".join) | st.text(max_size=8))
def test_lengths_and_sizes(text):
    length, size = unless_refused(parse_length, text), unless_refused(parse_size, f"{text}x{text}")
    assert all(0 <= value < math.inf for value in (length or 0, *(size or ())))


def test_a_unit_typed_on_a_turkish_keyboard():
    assert unless_refused(parse_length, "7 İN") in (None, 177.8)
