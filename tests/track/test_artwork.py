"""Artwork stays with its road through every edit, and changes no race."""

import math

import pytest

from tests.track.artworks import decorated
from tests.track.circuits import OVAL, formule
from trackforge.assist.reshaping import RoadDrag, lengthen
from trackforge.base.game import Game
from trackforge.geometry.point import Point
from trackforge.geometry.pose import Pose
from trackforge.playtest.corners import corners_of
from trackforge.track.code.entering import enter_code
from trackforge.track.courses import course_of
from trackforge.track.edits import moving, pasting, splicing
from trackforge.track.edits.laying import delete, new_track
from trackforge.track.games import analyse

PLAIN = formule("START S S L90*2 S*3 L90*2")
TRACK = decorated(PLAIN).with_corner_name([4, 5], "Vracečka")


def distances(track):
    """How far each of the first three decorations lies from the first three segments."""
    centres = [track.by_id[at].centre.mm for at in (1, 2, 3)]
    return [math.dist(d.at, c) for d in track.artwork.decorations for c in centres]


def corner_names(track):
    return [corner.name for corner in corners_of(course_of(analyse(track).lap))]


@pytest.mark.parametrize(
    "edit",
    [
        lambda track: moving.move(track, track.by_id, Pose(Point(3, 1, 4, 1), 5)),
        lambda track: moving.rotate(track, track.by_id, 1),
        lambda track: splicing.flip(track, frozenset(track.by_id)),
        moving.mirror_board,
        moving.reverse,
    ],
)
def test_artwork_keeps_its_place_beside_a_board_that_moves(edit):
    assert distances(edit(TRACK)) == pytest.approx(distances(TRACK), abs=0.02)
    assert sum("Vracečka" in name for name in corner_names(edit(TRACK))) == 1


def test_a_mirror_leaves_words_readable_and_undoes_itself():
    upside_down = splicing.flip(TRACK, frozenset(TRACK.by_id))  # about the level start
    for mirrored in moving.mirror_board(TRACK), upside_down:
        assert [each.degrees for each in mirrored.artwork.decorations[1:]] == [-20, 0, 0]
        assert mirrored.artwork.pictures == TRACK.artwork.pictures
    assert moving.mirror_board(moving.mirror_board(TRACK)) == TRACK


@pytest.mark.parametrize(
    "edit",
    [
        lambda track: enter_code(track, "START S S L60 L60 L60 S*3 L90*2").track,
        lambda track: enter_code(track, "START S S L90*2 S*4 L90*2 S").track,
        lambda track: lengthen(track, 7),
        lambda track: RoadDrag(track, 4, (0, 0)).drop((400, -200)),
    ],
)
@pytest.mark.slow
def test_a_corner_keeps_its_name_when_it_is_laid_anew(edit):
    changed = edit(TRACK)
    assert changed.segments != TRACK.segments
    assert sum("Vracečka" in name for name in corner_names(changed)) == 1


def test_a_decoration_goes_with_the_segment_beside_it():
    longer = enter_code(TRACK, "START L60 S S L90*2 S*3 L90*2").track
    tree, text, *_logos = longer.artwork.decorations
    assert tree == TRACK.artwork.decorations[0]
    assert text.degrees == 80
    assert math.dist(text.at, longer.by_id[3].centre.mm) == pytest.approx(70, abs=0.02)


def test_a_name_lasts_as_long_as_one_of_its_bends():
    assert delete(TRACK, [5]).artwork.corner_name([4]) == "Vracečka"
    assert delete(TRACK, [4, 5]).artwork.corner_names == ()


def test_pasting_brings_what_lay_beside_the_segments():
    part = pasting.extract_segments(TRACK, [2, 5])
    pasted, ids = pasting.paste(formule(OVAL), part, None)
    assert [each.subject.text for each in pasted.artwork.decorations] == ["Do toho!"]
    assert pasted.artwork.corner_name(ids) == "Vracečka"
    whole = pasting.extract_segments(TRACK, TRACK.by_id)
    assert pasting.paste(new_track(Game.FORMULE), whole, None)[0].artwork == TRACK.artwork


def test_artwork_is_no_part_of_the_course():
    assert course_of(analyse(TRACK).lap) == course_of(analyse(PLAIN).lap)
    assert corner_names(TRACK) == ["Vracečka (corner 1)", "Corner 2"]
