"""Tests of the edits of a track, and of the marks that they carry along."""

from dataclasses import replace

import pytest
from hypothesis import assume, given

from tests.track.circuits import (
    EIGHT,
    GP_OVAL,
    LONG_WAY,
    OVAL,
    SHORT_WAY,
    SKETCH,
    WHOLE_BOX,
    chains,
    code,
    formule,
    found,
    gp,
    way,
)
from trackforge.base.colours import LaneColour
from trackforge.base.terms import Terms
from trackforge.course.formule.course import Stretch
from trackforge.geometry.point import Point
from trackforge.geometry.pose import ORIGIN, Pose
from trackforge.track.courses import course_of
from trackforge.track.edits import laying, moving, pasting, splicing
from trackforge.track.games import analyse
from trackforge.track.gp.edits import (
    mark_all_bends,
    mark_corner,
    paint,
    set_fields,
    set_lanes,
    with_corner,
)
from trackforge.track.marks import Field, Leg, RoadId

BLUE = (LaneColour.BLUE,)


def course(track):
    return course_of(analyse(track).lap)


def head(track):
    return track.exit(analyse(track).lap.legs[-1])


@pytest.fixture
def marked():
    track = paint(gp(SKETCH), [(Field(Leg(5), 0), 0)], BLUE)
    track = mark_corner(track, track.fields(Leg(13))[1:] + track.fields(Leg(14))[:3])
    return with_corner(track, 0, replace(track.corners[0], name="Vlásenka", brake_zone=3))


@pytest.mark.slow
@given(chains)
def test_laying_one_by_one_equals_laying_the_code(text):
    whole = gp(text)
    assume("overlap" not in found(whole))
    track, pose = replace(whole, segments=(), routes=(replace(whole.route, lines=()),)), ORIGIN
    for token in text.split():
        track, leg = laying.lay(track, way(track, token), pose)
        pose = track.exit(leg)
    assert track == whole


def test_lane_colours_run_on_when_laying_backwards_from_the_start():
    track = gp("START S L90*2 S*2 L90", lanes=3)
    track, _leg = laying.lay(track, way(track, "R90"), ORIGIN.about_face())
    assert len(set(course(track).fields)) == 1


def test_a_second_start_moves_the_first():
    for track in formule("START L90"), gp("START L90"):
        assert code(laying.lay(track, way(track, "START"), head(track))[0]) == "S L90 START"


def test_marks_go_with_moved_and_rotated_segments(marked):
    shifted = moving.move(marked, marked.by_id, Pose(Point(3, 1, 4, 1), 5))
    turned = moving.rotate(marked, marked.by_id, 1)
    assert course(shifted) == course(turned) == course(marked)
    assert moving.rotate(turned, marked.by_id, -1) == marked


def test_a_segment_between_others_rotates_in_its_own_place():
    track = formule(OVAL)
    assert moving.rotate(track, [2], 1).by_id[2].ground == track.by_id[2].ground
    assert found(moving.rotate(track, [2], 1))[0] == "open-end"


def test_a_gp_mirror_image_has_its_lanes_the_other_way_round(marked):
    mirrored = moving.mirror_board(marked)
    assert course(mirrored).fields == tuple(lanes[::-1] for lanes in course(marked).fields)
    assert course(mirrored).corners == course(marked).corners
    assert moving.mirror_board(mirrored) == marked


def test_a_formule_mirror_image_is_the_mirrored_code():
    mirrored = moving.mirror_board(formule(WHOLE_BOX))
    expected = WHOLE_BOX.translate(str.maketrans("LR", "RL")).replace("STALT", "START")
    assert code(mirrored) == expected
    assert course(mirrored) == course(formule(expected))


def test_reversing_keeps_every_mark_where_it_is_on_the_table(marked):
    backwards, forwards = course(moving.reverse(marked)), course(marked)
    last = len(forwards.fields) - 1
    assert backwards.fields == tuple(lanes[::-1] for lanes in reversed(forwards.fields))
    assert [(last - c.last, last - c.first, c.name) for c in reversed(backwards.corners)] == [
        (c.first, c.last, c.name) for c in forwards.corners
    ]
    assert moving.reverse(moving.reverse(marked)) == marked


def test_a_formule_bend_driven_right_has_the_same_printed_cells():
    assert course(formule(OVAL)).stretches[1] == Stretch(
        ((None, 80, None), (None, None, 120, None), (None, None, 160, None, None)), 1
    )
    backwards = moving.reverse(formule(OVAL))
    assert code(backwards) == "START R90*2 S R90*2"
    assert course(backwards).stretches[1] == Stretch(
        ((None, None, 160, None, None), (None, 120, None, None), (None, 80, None)), -1
    )


def test_a_corner_shrinks_to_the_fields_it_keeps_and_takes_back_a_refilled_gap():
    track = gp(SKETCH)
    holed = laying.delete(track, [6])
    assert holed.corners[0].segments == (5, 7)
    assert code(laying.lay(holed, way(track, "L60"), head(holed))[0]) == SKETCH
    assert len(laying.delete(track, [5, 6, 7]).corners) == len(track.corners) - 1


@pytest.mark.parametrize(
    ("after", "token", "expected"),
    [
        (1, "R60", "START R60 S [L90*2] S"),
        (3, "S", "START S [L90 S L90] S"),
        (5, "S", "START S [L90*2] S*2"),
    ],
)
def test_insert(after, token, expected):
    track = gp("START S [L90*2] S")
    assert code(splicing.insert_after(track, after, way(track, token))[0]) == expected


def test_inserting_two_opposite_straights_keeps_an_oval_closed():
    track = formule(OVAL)
    for after in 6, 3:
        track, _leg = splicing.insert_after(track, after, way(track, "S"))
    assert (code(track), found(track)) == ("START L90*2 S*2 L90*2 S", [])


@pytest.mark.parametrize(
    ("segment", "token", "expected"),
    [
        (3, "L60", "START S [L60 L90] S"),
        (2, "B", "START B [L90*2] S"),
        (5, "START", "S*2 [L90*2] START"),
    ],
)
def test_replace(segment, token, expected):
    track = gp("START S [L90*2] S")
    assert code(splicing.replace_segment(track, segment, way(track, token))) == expected


def test_replacing_in_a_reversed_track_follows_the_driver():
    track = moving.reverse(gp(GP_OVAL))
    replaced = splicing.replace_segment(track, 6, way(track, "R90T"))
    assert code(replaced) == "red=right START{line=1} S*2 [R90*2] S*6 [R90T R90] S*3"
    assert course(replaced).fields == course(track).fields


def test_flip():
    track = formule("START L90 S L60 S")
    assert code(splicing.flip(track, frozenset([2]))) == "START R90 S L60 S"
    assert code(splicing.flip(track, frozenset([2, 3, 4, 5]))) == "START R90 S R60 S"
    swapped = EIGHT.replace("B", "?").replace("U", "B").replace("?", "U")
    assert code(splicing.flip(gp(EIGHT), frozenset([5]))) == swapped


def test_delete_and_close_the_gap():
    shorter = splicing.delete_and_close(gp(GP_OVAL), frozenset([2, 8]))
    assert code(shorter) == "START S*2 [L90*2] S*5 [L90*2] S*2"
    assert analyse(shorter).lap.closed


def test_a_copy_carries_its_marks(marked):
    track = gp("START S*3")
    pasted, ids = pasting.paste(track, pasting.extract_segments(marked, [5, 6, 7, 8]), head(track))
    assert code(pasted) == "START S*3 [L60{paint1=B/RW/W/B} L60*2]:3 S"
    assert pasted.corners[0].name == "Vlásenka"
    assert pasted.by_id[min(ids)].roads[0].colours[0][0] == BLUE


def test_a_board_that_is_cut_and_pasted_keeps_every_route():
    board = gp(SHORT_WAY, LONG_WAY).with_terms(Terms("Pivovar", laps=4))
    part, emptied = pasting.extract_segments(board, board.by_id), laying.delete(board, board.by_id)
    assert pasting.paste(emptied, part, None)[0] == board
    assert pasting.paste(gp("START"), part, None)[0] == board


@pytest.mark.slow
@pytest.mark.parametrize("turned", [lambda track: track, moving.reverse, moving.mirror_board])
@pytest.mark.parametrize("ids", [[1], [1, 2, 3], [5], [7, 8, 9]])
def test_segments_that_are_cut_and_pasted_go_back_as_they_were(turned, ids):
    board = turned(gp(SHORT_WAY, LONG_WAY))
    cut = laying.delete(board, ids)
    for end in analyse(cut).network.open_ends:
        pasted, _ids = pasting.paste(cut, pasting.extract_segments(board, ids), end)
        for route in 0, 1:
            assert code(replace(pasted, chosen=route)) == code(replace(board, chosen=route))


def test_a_pasted_start_becomes_a_straight_unless_the_track_is_new():
    track = formule("START L90")
    assert code(pasting.paste(track, track, head(track))[0]) == "START L90 S L90"
    assert pasting.paste(formule("START"), formule(OVAL), None)[0] == formule(OVAL)


def test_mark_all_bends_leaves_corners_alone_and_joins_bends_that_turn_alike():
    track = gp("START S [L60]:3 L60 L90 R60 S R90")
    assert code(mark_all_bends(track)) == "START S [L60]:3 [L60 L90] [R60] S [R90]"


@pytest.mark.parametrize("fields", [1, 2, 7])
def test_a_whole_corner_stays_whole_when_its_fields_change(fields):
    changed = set_fields(gp(GP_OVAL), RoadId(5, 0), fields)
    assert code(changed) == GP_OVAL.replace("L90*2", f"L90{{fields={fields}}} L90", 1)
    assert len(changed.corners[0].fields) == fields + 4


def test_paint_goes_when_its_lane_does():
    track = paint(gp(GP_OVAL), [(Field(Leg(2), 4), 0), (Field(Leg(2), 0), 3)], (LaneColour.WHITE,))
    fewer = set_fields(set_lanes(track, [2], 3), RoadId(2, 0), 4)
    assert len(track.by_id[2].roads[0].paint) == 2
    assert fewer.by_id[2].roads[0].paint == ()


def test_a_narrow_road_flares_to_meet_a_wide_one():
    analysis = analyse(set_lanes(gp(GP_OVAL), [2, 3], 3))
    assert [analysis.ribbon(Leg(2)).half_at(t) for t in (0, 0.5, 1)] == [32, 24, 24]
    assert analysis.ribbon(Leg(1)).half_at(1) == 32
