import json
from pathlib import Path

import pytest

from trackforge.files.sets import load_set
from trackforge.files.tracks import load_track, track_from_document
from trackforge.track.code.omissions import Omission, omissions
from trackforge.track.faces import standard_set
from trackforge.track.games import analyse

SAMPLES = Path(__file__).parent / "samples"
STANDARD_TRACK = SAMPLES / "box-and-table-version-1.track"


def test_the_standard_set_of_version_1_gains_the_chicane():
    assert load_set(SAMPLES / "standard-version-1.trackset") == standard_set()
    track = load_track(STANDARD_TRACK)
    assert track.segment_set == standard_set()
    assert Omission.SET not in omissions(analyse(track))


@pytest.mark.parametrize(
    ("old", "new"),
    [('"Standard"', '"Mine"'), ('"count": 8', '"count": 9'), ("160, 200", "160, 240")],
)
def test_a_set_that_its_owner_changed_stays_as_it_is(old, new):
    document = json.loads(STANDARD_TRACK.read_text(encoding="utf-8").replace(old, new))
    faces = track_from_document(document).segment_set.faces
    assert [face.token for face in faces] == ["START", "S", "L90", "L60", "L90T", "B", "U", "X"]


def test_version_2_holds_an_owners_chicane():
    old, new = (load_set(SAMPLES / f"version-{version}.trackset") for version in (1, 2))
    assert old.chicane(left=True) is None
    assert new.faces[:-1] == old.faces
    assert new.chicane(left=True).face.safe_speeds == (40, 80, 120)
