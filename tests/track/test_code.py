"""Tests of reading and writing circuit codes."""

import contextlib
import re
import textwrap
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.track.circuits import (
    EIGHT,
    GP_OVAL,
    LONG_WAY,
    OVAL,
    SHORT_WAY,
    SKETCH,
    chains,
    code,
    error_codes,
    formule,
    gp,
)
from trackforge.base.errors import InputError
from trackforge.track.code import lay_codes
from trackforge.track.courses import course_of
from trackforge.track.games import analyse
from trackforge.track.segment import SegmentKind


@pytest.mark.parametrize("text", [SKETCH, EIGHT, "START S [L90]:3 [L90]:4:2 S [L90*2]:0:0"])
def test_a_gp_code_is_written_back_as_it_was_read(text):
    assert code(gp(text)) == text


@pytest.mark.slow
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
        ("S " * 600_000, "at most 1000000 characters"),
        ("S*0", "lays no segment"),
        ("S*-1", "cannot be read at “S*-1”"),
        ("S*2.5", "cannot be read at “S*2.5”"),
        ("[L90", "no “]”"),
        ("L90]", "needs a “[”"),
        ("[]", "at least one segment"),
        ("[L90 [L90]]", "inside another"),
        ("[L90]:x", "cannot be read at “:X”"),
        ("S{colour=red}", "“COLOUR=RED” is not a detail"),
        ("S{line=2", "cannot be read at “S{LINE=2”"),
        ("S{line=6}", "In “S{LINE=6}”: The field before the line must be from 0 to 5"),
        ("S{fields=13}", "from 1 to 12, not 13"),
        ("S{paint6=B/B/B/B}", "from 1 to 5, not 6"),
        ("S{paint=B/B/B}", "each of the 4 lanes"),
        ("S{corner=4-2}", "from 4 to 5, not 2"),
        ("S{corner=1-999999999}", "from 1 to 5, not 999999999"),
        ("S{corner=1-9999}*2000", "fields in all corners"),
        ("lanes=5 S", "from 3 to 4, not 5"),
        ("S laps=100", "from 0 to 99"),
        ("[L90]:into=L60 S", "no such fork"),
        ("[L90]:999", "from 0 to 30"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_code_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        gp(text)


@pytest.mark.slow
@given(
    st.lists(
        st.sampled_from(
            [*"[]:*, 03BUXS", *"{}=-", "corner=", "line=", "into=", "START", "L90", "٣", "\x00"]
        ),
        max_size=20,
    )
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


@pytest.mark.parametrize(
    "text",
    [
        "START{line=2} S*3 [L90*2] S*6 [L90*2] S*2",
        "L90{line=0} L90 S L90*2 S",
        "START S*3 L90{corner=2-7:3} L90 S*6 [L90*2]:4:2:flip S*2",
        "START S*3 L90{corner=1-2 corner=4-9} L90 S*6 L90*2 S S{corner=5-6}",
        "START S*3 [L90*2]:reversed S*6 L90{corner=1-2+7-8} L90 S*2",
        "START S*3 [L90]:into=R90 L90 S*6 L90 [L90]:3:from=S S*2",
        "lanes=3 START S lanes=4 S*2 [L90 red=right L90] S*6 red=left [L90*2] S*2",
        "START{fields=6} S{fields=7}*3 [L90{paint=B/B/W/RWB}*2] S{paint1=B/B/B/B paint3-4=R/R/R/R}",
        f"{GP_OVAL} laps=3 penalties=6 rethrows=8",
    ],
)
def test_a_code_with_details_is_written_back_as_it_was_read(text):
    assert code(gp(text)) == text


def test_details_give_the_race_that_they_describe():
    track = gp("START{line=2} S*3 L90{corner=2-7:3} L90 lanes=3 S{paint2=B/W/RW} S*5 L90*2 S*2")
    course = course_of(analyse(track).lap)
    assert [(c.first + 1, c.last + 1, c.brake_zone) for c in course.corners] == [(20, 25, 3)]
    assert [len(lanes) for lanes in course.fields[25:27]] == [4, 3]
    assert course.fields[27] == (("blue",), ("white",), ("red", "white"))


def test_formule_has_safe_speeds_and_laps_and_passes_over_the_rest():
    text = "START L90{speeds=40/80/200} L90 S L90*2 laps=3"
    assert code(formule(text)) == text
    assert formule(text).by_id[2].roads[0].safe_speeds == (40, 80, 200)
    assert code(formule("lanes=3 START{line=1} [L90*2]:flip S L90*2 penalties=7")) == OVAL
    assert code(gp(text)) == f"{OVAL} laps=3"


def test_defaults_are_left_out_when_a_code_is_written():
    spelt_out = "lanes=4 red=left START{line=4 fields=5 paint=R/RW/W/B} L90{corner=1-8:4:3} L90"
    assert code(gp(f"{spelt_out} laps=2 penalties=5 rethrows=5")) == "START [L90*2]"


DETAILED = "START{line=2} S*3 [L90*2]:3 S*6 L90{corner=2-7 paint1=B/B/W/R} L90 S*2 laps=3"


@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: f"{text}.",
        lambda text: f"`{text}`",
        lambda text: f"```text\n{text}\n```",
        lambda text: f"„{text}“.",
        lambda text: f"({text})",
        lambda text: f"Kód trati: {text}",
        lambda text: f"Code:\n`{text}`",
        lambda text: f"- {text}",
        lambda text: text.replace("] ", "] → ").replace("} ", "} -> "),
        lambda text: f"**{text}**",
        lambda text: f"[code]{text}[/code]",
        lambda text: f"[quote=Jan][b]{text}[/b][/quote]",
        lambda text: textwrap.indent(textwrap.fill(text, 20), "> > "),
        lambda text: textwrap.indent(textwrap.fill(text, 30), "&gt;&nbsp;"),
        lambda text: re.sub(r"([*[\]{}])", r"\\\1", text),
        lambda text: text.replace("*", "x"),
        lambda text: text.replace("*", " x "),
        lambda text: text.replace("*", ""),
        lambda text: text.replace("-", " – ").replace("=", " = "),
        lambda text: text.replace("/", "/\u200b").replace("L90", "L90°"),
        lambda text: "\u200e" + "\u2060".join(text) + "\u200e",
        lambda text: text.replace("START", "STA\u00adRT").replace("{", " {").lower(),
    ],
)
def test_a_code_survives_forums_and_e_mail(mangle):
    assert gp(mangle(DETAILED)) == gp(DETAILED)


@pytest.mark.parametrize("text", ["Jan wrote:\n> START L90 L90\n> Thanks", "START L9\n0 L90"])
def test_a_whole_message_or_a_split_word_is_refused_with_advice(text):
    with pytest.raises(InputError, match="Paste the code alone"):
        formule(text)


def test_an_owners_token_is_never_taken_for_a_repeat():
    blank = formule("START")
    straight = blank.segment_set.straight().face
    faces = (replace(straight, token=token) for token in ("SX3", "S3", "X3"))
    own = replace(blank.segment_set, faces=(*blank.segment_set.faces, *faces))
    assert code(lay_codes(replace(blank, segment_set=own), ["S sx3 S3 x3"])) == "S SX3 S3 X3"


def test_codes_that_disagree_about_a_shared_road_are_refused():
    with pytest.raises(InputError, match="Code 2 gives a segment S other lanes"):
        gp(SHORT_WAY, f"lanes=3 {LONG_WAY}")


def test_several_codes_share_segments_and_make_forks():
    board = gp(SHORT_WAY, LONG_WAY)
    assert [segment.kind for segment in board.segments].count(SegmentKind.FORK) == 2
    assert [route.name for route in board.routes] == ["Route 1", "Route 2"]
    assert len(board.corners) == 6
    assert code(board) == SHORT_WAY
    assert len(analyse(board).unused) == 8
