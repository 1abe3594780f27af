"""Artwork is saved whole in tracks, races and autosaves, with each picture once."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from tests.track.artworks import LOGO, decorated
from tests.track.circuits import OVAL, formule
from trackforge import api
from trackforge.base.errors import InputError
from trackforge.engine import quick_setup, start
from trackforge.files.autosave import Draft, load_draft, save_draft
from trackforge.files.races import SavedRace, load_race, save_race
from trackforge.files.tracks import load_track, save_track, track_document, track_from_document
from trackforge.track.artwork import MAX_PICTURES_MB, NO_ARTWORK, Background, Hoarding
from trackforge.track.edits.artwork import with_artwork

SAMPLES = Path(__file__).parent / "samples"
TRACK = decorated(formule(OVAL)).with_corner_name([2, 3], "Vracečka")


def test_the_sample_opens_with_all_of_its_artwork():
    artwork = load_track(SAMPLES / "artwork-version-2.track").artwork
    bare = {"background": None, "hoardings": (), "decorations": artwork.decorations[:2]}
    assert replace(artwork, **bare) == replace(TRACK.artwork, **bare)
    assert [(each.width, each.height) for each in artwork.pictures] == [(8, 4), (8, 4)]
    assert artwork.hoardings[1].logo is artwork.decorations[2].subject
    assert load_track(SAMPLES / "gp-version-1.track").artwork == NO_ARTWORK


def test_a_picture_is_stored_once_however_often_it_is_used():
    document = track_document(TRACK)
    assert len(document["artwork"]["pictures"]) == 2
    assert track_from_document(document) == TRACK


@pytest.mark.slow
def test_pictures_at_their_limit_can_be_saved_and_raced_and_no_more_can_be_added(tmp_path):
    padding = bytes((MAX_PICTURES_MB << 20) - 2 * len(LOGO.content))
    large = replace(LOGO, content=LOGO.content + padding)
    full = with_artwork(TRACK, background=Background(large))
    save_track(full, tmp_path / "full.track")
    assert load_track(tmp_path / "full.track") == full
    race = start(quick_setup(api.course(full), full.house_rules, 2, full.route.terms))
    save_race(SavedRace(full, race), tmp_path / "full.race")
    assert load_race(tmp_path / "full.race").track == full
    with pytest.raises(InputError, match="at most 15 MB together"):
        with_artwork(full, hoardings=(Hoarding(logo=TRACK.artwork.background.picture),))


def test_an_autosave_writes_each_picture_once_and_drops_it_when_it_goes(tmp_path):
    path = tmp_path / "autosave.json"

    def pictures_after_saving(track):
        save_draft(Draft(track=track, path=None, unsaved=True), path)
        assert load_draft(path).track == track
        return {(file, file.stat().st_ino) for file in (tmp_path / "autosave.pictures").iterdir()}

    first = pictures_after_saving(TRACK)
    assert len(first) == 2
    assert pictures_after_saving(with_artwork(TRACK, seed=8)) == first
    assert pictures_after_saving(with_artwork(TRACK, background=None)) < first


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"pictures": ["AAAA", "AAAA"]}, "The picture is damaged"),
        ({"background": {"picture": 3}}, "There is no picture 3"),
        ({"decorations": [{"at": [0, 0], "size": 9}]}, "exactly one of"),
        ({"corner_names": [{"segment": 99, "name": "x"}]}, "There is no segment 99"),
        ({"decorations": [{"text": {"text": "x", "colour": "red"}}]}, "Write a colour"),
    ],
)
def test_a_slip_in_the_artwork_is_named(change, cause):
    document = json.loads(json.dumps(track_document(TRACK)))
    document["artwork"] |= change
    with pytest.raises(InputError, match=f"artwork.*{cause}"):
        track_from_document(document)
