"""No two findings on a track read alike."""

from dataclasses import replace

import pytest
from hypothesis import given

from tests.track.circuits import GP_OVAL, LONG_WAY, SHORT_WAY, chains, formule, gp
from trackforge.track.checks import check
from trackforge.track.edits import laying, moving
from trackforge.track.games import analyse
from trackforge.track.gp.edits import turn_corners_round
from trackforge.track.marks import Corner


def messages(track, code=None):
    return [finding.message for finding in check(analyse(track)) if code in (None, finding.code)]


def test_each_corner_of_a_reversed_route_is_named_by_its_first_field():
    backwards = moving.reverse(gp(SHORT_WAY, LONG_WAY))
    turned = analyse(turn_corners_round(backwards)).lap
    firsts = [turned.position_of[turned.track.corners[at].fields[0]] + 1 for at in turned.corners]
    titles = [text.split(" is marked")[0] for text in messages(backwards, "corner-misdriven")]
    assert titles == [f"The corner at field {first}" for first in firsts]
    assert len(set(titles)) == 4


def test_corners_of_one_name_are_told_apart():
    track = gp(GP_OVAL)
    alike = tuple(replace(corner, name="Hairpin", brake_zone=0) for corner in track.corners)
    first, second = messages(replace(track, corners=alike), "no-brake-zone")
    assert first.startswith("At segment 5: Hairpin has")
    assert second.startswith("At segment 13: Hairpin has")


@pytest.mark.parametrize(
    ("track", "code"),
    [
        (laying.delete(formule("START S*8"), [6, 8]), "stray-segment"),
        (formule("START S L90 L90 L90 S S S R90 R90 R90 S"), "overlap"),
    ],
)
def test_faults_of_one_kind_say_where_they_are(track, code):
    first, second = messages(track, code)
    assert first != second


def test_a_lone_finding_needs_no_place():
    assert messages(laying.delete(formule("START S*4"), [4]), "stray-segment")[0].startswith(
        "1 seg"
    )


@pytest.mark.slow
@given(chains)
def test_no_two_findings_read_alike(code):
    track = gp(code.replace("L60", "[L60]:0").replace("R60", "[R60]"))
    for corners in track.corners, tuple(map(Corner.reversed, track.corners)):
        found = messages(replace(track, corners=tuple(replace(c, name="Oko") for c in corners)))
        assert len(found) == len(set(found))
