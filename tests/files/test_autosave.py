"""What a crash left must open in the release that is installed after it."""

import os
from dataclasses import replace
from pathlib import Path

import pytest

from trackforge.base.errors import InputError
from trackforge.files.autosave import load_draft
from trackforge.files.races import GridMethod, load_race

SAMPLES = Path(__file__).parent / "samples"
AUTOSAVE = SAMPLES / "version-1.autosave"


def test_a_version_1_autosave_opens_whole():
    draft, saved = load_draft(AUTOSAVE), load_race(SAMPLES / "gp-version-1.race")
    assert draft.track == replace(saved.track, name="Přejmenovaná")
    assert draft.path == (Path("/tratě/Žlutý okruh.track") if os.name == "posix" else None)
    assert (draft.unsaved, draft.racing, draft.race_is_lost) == (True, True, False)
    assert (draft.race.unsaved, draft.race.planned, draft.race.path) == (True, True, None)
    replayed = draft.race.replayed()
    assert replayed.race.log == saved.race.log
    assert replace(replayed, race=saved.race) == saved


def test_a_version_2_autosave_opens_whole():
    draft, older = load_draft(SAMPLES / "version-2.autosave"), load_draft(AUTOSAVE)
    assert (older.fingerprint, older.race.fingerprint, older.race.grid) == (None, None, None)
    race = replace(older.race, fingerprint="", grid=GridMethod.TRAINING_PLAYED)
    assert draft == replace(older, fingerprint="0123456789abcdef" * 4, race=race)


def test_a_newer_autosave_is_called_so(tmp_path):
    newer = tmp_path / "autosave.json"
    newer.write_bytes(AUTOSAVE.read_bytes().replace(b'"version": 1', b'"version": 99', 1))
    with pytest.raises(InputError, match="A newer trackforge"):
        load_draft(newer)
