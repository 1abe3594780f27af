import contextlib
import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.track.circuits import (
    EIGHT,
    LONG_WAY,
    OVAL,
    SHORT_WAY,
    SKETCH,
    WHOLE_BOX,
    chains,
    code,
    error_codes,
    formule,
    gp,
)
from trackforge.base.errors import InputError
from trackforge.track.edits.marking import mark_corner, move_start_line
from trackforge.track.marks import Leg, StartLine
from trackforge.track.segment import Kind
from trackforge.track.survey import survey


@pytest.mark.parametrize("text", [SKETCH, EIGHT, "START S [L90]:3 [L90]:4:2 S [L90*2]:0:0"])
def test_a_gp_code_is_written_back_as_it_was_read(text):
    assert code(gp(text)) == text


@given(chains)
def test_any_chain_survives_the_round_trip(text):
    track = formule(text)
    assume("overlap" not in error_codes(track))
    assert formule(code(track)) == track


@pytest.mark.parametrize(
    "typed",
    [
        "start l90 L90 s l90*2",
        "START,L90;L90\r\nS\tL90 , L90;",
        "\ufeffSTART\u00a0L90 * 2 S\u200b L90×2\n",
        "START [L90 L90]:3 S [L90][L90]",
    ],
)
def test_a_code_as_people_type_it(typed):
    assert formule(typed) == formule(OVAL)


def test_a_closed_code_is_written_from_its_start_without_default_lengths():
    assert code(gp("[L90 L90]:4:3 s start s [L90 L90]:4 S S S")) == "START S [L90*2] S*3 [L90*2] S"


def test_an_open_code_is_written_from_its_loose_end():
    assert code(formule("L90 S START R60")) == "L90 S START R60"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("START Q90", "“Q90” is not a segment"),
        ("", "empty"),
        ("S*999999999", "limit of 2000"),
        ("S*" + "9" * 9000, "limit of 2000"),
        ("S*1500 L90*501", "“L90*501” takes the code past"),
        ("S " * 60_000, "at most 100000 characters"),
        ("S*0", "lays no segment"),
        ("S*-1", "cannot be read at “S*-1”"),
        ("S*2.5", "cannot be read at “S*2.5”"),
        ("[L90", "no “]”"),
        ("L90]", "needs a “[”"),
        ("[]", "at least one segment"),
        ("[L90 [L90]]", "inside another"),
        ("[L90]:x", "cannot be read at “:x”"),
        ("[L90]:999", "from 0 to 30"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_code_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        gp(text)


@given(
    st.lists(st.sampled_from([*"[]:*, 03BUXS", "START", "L90", "R60", "٣", "\x00"]), max_size=20)
)
def test_any_text_gives_a_track_or_a_clear_refusal(parts):
    with contextlib.suppress(InputError):
        assert gp(code(gp("".join(parts)))).segments


@pytest.mark.parametrize(("first", "second"), ["BU", "UB", "XX"])
def test_both_passes_of_a_bridge_or_crossing_are_one_segment(first, second):
    text = f"START {first} L90*3 {second} R90*2 R90"
    assert len(formule(text).segments) == 8
    assert code(formule(text)) == f"START {first} L90*3 {second} R90*3"


@pytest.mark.parametrize(("first", "second"), ["BB", "UU", "BX", "BS"])
def test_passes_that_do_not_match_overlap(first, second):
    assert "overlap" in error_codes(formule(f"START {first} L90*3 {second}"))


def test_the_code_leaves_finer_marks_to_the_file():
    track = gp(WHOLE_BOX)
    track = mark_corner(track, track.fields(Leg(3))[1:])
    track = move_start_line(track, StartLine(Leg(2), 1))
    assert code(track) == WHOLE_BOX


def test_several_codes_share_segments_and_make_forks():
    board = gp(SHORT_WAY, LONG_WAY)
    assert [segment.kind for segment in board.segments].count(Kind.FORK) == 2
    assert [route.name for route in board.routes] == ["Route 1", "Route 2"]
    assert len(board.corners) == 6
    assert code(board) == SHORT_WAY
    assert len(survey(board).unused) == 8
