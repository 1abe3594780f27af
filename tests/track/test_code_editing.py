"""A code that is entered over a track changes only what it says."""

import random
import re
from dataclasses import replace

import pytest

from tests.track.circuits import EIGHT, LONG_WAY, OVAL, SHORT_WAY, SKETCH, code, formule, found, gp
from tests.track.random_edits import edited_example
from trackforge.base.errors import InputError
from trackforge.base.terms import Terms
from trackforge.geometry.point import Point
from trackforge.geometry.pose import Pose
from trackforge.track.code import track_from_codes
from trackforge.track.code.entering import choose_route_by_code, enter_code
from trackforge.track.edits import laying, moving, routing
from trackforge.track.formule.edits import set_safe_speeds
from trackforge.track.games import analyse
from trackforge.track.gp.edits import mark_corner, move_start_line
from trackforge.track.marks import Leg, StartLine

FAR_AWAY = Pose(Point(600, 0, 0, 600), 2)


def edited(track, old, new):
    assert old in code(track)
    return enter_code(track, code(track).replace(old, new, 1)).track


def names(track):
    return [track.corners[index].name for index in analyse(track).lap.corners]


@pytest.fixture
def named():
    track = moving.move(gp(SKETCH), gp(SKETCH).by_id, Pose(Point(5, 1, 0, 2), 7))
    corners = (replace(c, name=name) for c, name in zip(track.corners, "ABCDE", strict=True))
    return replace(track, name="Okruh", corners=tuple(corners)).with_terms(Terms("Pivovar"))


@pytest.fixture
def board():
    return gp(SHORT_WAY, LONG_WAY).with_terms(Terms("Pivovar", laps=3))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_another_spelling_of_the_same_code_changes_nothing(seed):
    track = edited_example(seed, reshape=True)
    assert enter_code(track, f" {code(track).lower().replace(' ', '  ')}.").track is track


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_after_any_edit_a_circuit_is_what_its_code_says(seed):
    track, rng = edited_example(seed, reshape=False), random.Random(seed)
    track = track_from_codes(track.game, [code(track)]) if routing.has_choices(track) else track
    words = code(track).split()
    plain = [index for index, word in enumerate(words) if re.fullmatch(r"(?!START)[\w*]+", word)]
    for index in rng.sample(plain, min(2, len(plain))):
        words[index] = rng.choice(["", "S*2", "[R60]:3", "L90T", "S{fields=3}", "lanes=3 S"])
    text = " ".join(words)
    if not routing.has_choices(track):
        assert code(enter_code(track, text).track) == code(track_from_codes(track.game, [text]))


def test_changing_the_terms_changes_nothing_else(named):
    assert edited(named, "[L90] S*2", "[L90] S*2 laps=4") == named.with_terms(
        Terms("Pivovar", laps=4)
    )


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("[R90]", "[R90T]", "ABCDE"),
        ("[R90]", "[R90]:3:flip", "ABCDE"),
        ("[L60*3]", "[L60*2] L60", "ABCDE"),
        ("[L60*3]", "L60{corner=2-8} L60*2", "ABCDE"),
        ("S*3", "S*7", "ABCDE"),
        ("S [R90] S", "S*2 [R90] S*2", "ABCDE"),
        ("[R90]", "R90", "ACDE"),
        ("S [R90] ", "", "ACDE"),
        ("S*4", "S [S] S*2", ["A", "B", "C", "", "D", "E"]),
        ("START", "lanes=3 red=right START{line=2}", "ABCDE"),
    ],
)
def test_names_the_sponsor_and_the_place_on_the_table_stay(named, old, new, expected):
    track = edited(named, old, new)
    assert code(track) == code(named).replace(old, new, 1)
    assert names(track) == list(expected)
    assert (track.name, track.route.terms.sponsor) == ("Okruh", "Pivovar")
    assert track.entry(track.starts[0]) == named.entry(named.starts[0])


def test_retyping_one_token_keeps_the_safe_speeds_of_the_others():
    track = set_safe_speeds(formule(OVAL), Leg(2).road_id, (40, 40, 80))
    assert edited(track, " S ", " L60 ").by_id[2] == track.by_id[2]


def test_loose_segments_stay_with_their_marks(named):
    track, leg = laying.lay(named, named.segment_set.way("L90"), FAR_AWAY)
    track = mark_corner(track, track.fields(leg))
    changed = edited(track, "S*3", "S*5")
    assert changed.segments[-1].roads == track.by_id[leg.segment].roads
    assert (changed.segments[-1].id,) in [corner.segments for corner in changed.corners]


def test_a_bridge_stays_one_segment_when_both_its_loops_grow():
    longer = EIGHT.replace("B S [L90]", "B S*2 [L90]").replace(
        "[L90] S [L90] S U", "[L90] S*2 [L90] S U"
    )
    track = enter_code(gp(EIGHT), longer).track
    assert (found(track), len(track.segments)) == (found(gp(longer)), len(gp(longer).segments))
    assert analyse(track).lap.closed


def test_the_code_of_a_saved_route_chooses_it(board):
    assert enter_code(board, LONG_WAY) == (
        replace(board, chosen=1),
        "The code is the route “Route 2”.",
    )


def test_a_sponsors_code_adds_a_route_wherever_it_starts(board):
    sponsors = move_start_line(replace(board, chosen=1), StartLine(Leg(11), 2))
    track, notice = enter_code(board, code(sponsors.with_terms(Terms(laps=5))))
    assert notice == "The code was added as “Route 3”."
    assert (track.segments, track.corners) == (board.segments, board.corners)
    assert track.routes[:2] == board.routes
    assert track.route == replace(sponsors.route, name="Route 3", terms=Terms(laps=5))


def test_another_routes_code_never_repaints_the_board(board):
    track, notice = enter_code(board, "lanes=3 " + LONG_WAY.replace("[L90]", "[L90]:3"))
    assert track == replace(board, chosen=1)
    assert "differ from this board's, which were kept" in notice


def test_editing_the_chosen_routes_code_changes_that_route(board):
    assert edited(board, "laps=3", "laps=4") == board.with_terms(Terms("Pivovar", laps=4))
    track, notice = enter_code(board, code(board).replace("[L90]", "[L90]:3", 1))
    assert (track.routes, code(track).count(":3")) == (board.routes, 1)
    assert "changed the board itself" in notice


def test_a_way_that_the_board_lacks_is_built_onto_it(board):
    longest = LONG_WAY.replace("S*5", "S*7").replace("S*8", "S*10")
    track = enter_code(board, longest).track
    assert (code(track), found(track)) == (longest, [])
    assert [code(replace(track, chosen=at)) for at in (0, 1)] == [code(board), LONG_WAY]


@pytest.mark.parametrize("text", [SKETCH, "S*3"])
def test_a_code_that_is_no_way_round_leaves_the_board_alone(board, text):
    assert choose_route_by_code(board, text) is None
    with pytest.raises(InputError, match="no way round this board"):
        enter_code(board, text)
