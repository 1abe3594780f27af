"""Tests of the checks of whether a track is legal."""

from dataclasses import replace

import pytest

from tests.track.circuits import GP_OVAL, OVAL, SKETCH, error_codes, formule, found, gp, way
from trackforge.base.game import Game
from trackforge.base.terms import Terms
from trackforge.geometry.point import Point
from trackforge.geometry.pose import Pose
from trackforge.track.checks import check
from trackforge.track.edits import laying, pasting
from trackforge.track.games import analyse
from trackforge.track.gp.edits import move_start_line, set_fields, with_corner
from trackforge.track.marks import Corner, Leg, RoadId, StartLine
from trackforge.track.model import empty_track

FAR_AWAY = Pose(Point(0, 0, 0, -60))


def test_an_empty_track_only_lacks_a_start():
    assert found(empty_track(Game.GP)) == ["no-start"]


def test_the_gap_is_measured_at_the_tracks_own_scale():
    (finding,) = check(analyse(replace(formule("START L90 L90 S L90"), edge_mm=90)))
    assert finding.gap_mm == 63.64
    assert "63.6 mm apart, at an angle of 90°" in finding.message
    assert finding.segments == (5, 1)


def test_a_loose_segment_is_a_stray():
    track = formule(OVAL)
    (finding,) = check(analyse(laying.lay(track, way(track, "S"), FAR_AWAY)[0]))
    assert (finding.code, finding.segments) == ("stray-segment", (7,))


def test_a_second_loop_is_one_stray():
    track, loop = pasting.paste(formule(OVAL), formule("L90*4"), None)
    (finding,) = check(analyse(track))
    assert (finding.code, set(finding.segments)) == ("stray-segment", loop)


def test_one_missing_segment_is_one_finding():
    assert found(laying.delete(gp(SKETCH), [6])) == ["open-end"]


@pytest.mark.slow
def test_a_code_that_coils_is_one_overlap():
    assert error_codes(formule("START S L90*1997")) == ["open-end", "overlap"]


def test_independent_faults_are_all_reported_errors_first():
    track = gp("START [L90*2]:0 S [L90*2]:9:0").with_terms(Terms(laps=1, penalty_limit=2))
    assert found(track) == [
        *("start-too-close", "laps-out-of-range", "penalty-limit-too-low"),
        *("no-brake-zone", "no-return-lane", "grid-in-corner", "unusual-brake-zone"),
    ]


def test_gp_has_several_starts_and_none():
    assert error_codes(gp(GP_OVAL.replace("S*6", "START S*5"))) == ["several-starts"]
    assert error_codes(gp(GP_OVAL.replace("START", "S"))) == ["no-start"]


def test_a_line_inside_a_corner():
    (finding,) = check(analyse(move_start_line(gp(GP_OVAL), StartLine(Leg(5), 2))))
    assert (finding.code, "inside a corner" in finding.message) == ("start-too-close", True)


@pytest.mark.parametrize(("after", "findings"), [(2, []), (1, ["grid-in-corner"])])
def test_the_grid_needs_twelve_fields(after, findings):
    assert found(move_start_line(gp(GP_OVAL), StartLine(Leg(1), after))) == findings


@pytest.mark.parametrize(("fields", "errors"), [(4, []), (3, ["lap-too-short"])])
def test_a_lap_needs_twenty_five_fields(fields, errors):
    assert error_codes(set_fields(gp(OVAL), RoadId(4, 0), fields)) == errors


def test_a_closed_lap_should_have_a_corner():
    assert found(gp(OVAL)) == ["no-corner"]


def test_a_corner_driven_backwards():
    track = gp(GP_OVAL)
    turned = with_corner(track, 1, track.corners[1].reversed())
    assert found(turned) == ["corner-misdriven"]


def test_a_corner_driven_in_part():
    board = gp("START S*3 L90 S*2 L90 S*6 L90 S*2 L90 S*2", "START S*2 [S*3] L90")
    assert error_codes(board) == ["corner-misdriven"]


def test_corners_that_share_a_field():
    track = gp(GP_OVAL)
    extra = Corner((track.fields(Leg(6))[-1], *track.fields(Leg(7))), flipped=True)
    assert found(replace(track, corners=(*track.corners, extra))) == ["corner-overlap"]


@pytest.mark.parametrize(
    ("terms", "findings"),
    [
        (Terms(laps=5), []),
        (Terms(laps=6), ["laps-out-of-range"]),
        (Terms(penalty_limit=4), ["penalty-limit-too-low"]),
        (Terms(laps=3, rethrows=6), []),
        (Terms(laps=3, rethrows=5), ["rethrows-too-few"]),
    ],
)
def test_race_terms(terms, findings):
    assert found(gp(GP_OVAL).with_terms(terms)) == findings
    assert found(formule(OVAL).with_terms(terms)) == []
