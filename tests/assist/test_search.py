"""Tests of the search that closes and counts circuits."""

import random
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.assist import depth_first
from trackforge.assist import tiles
from trackforge.assist.closing import completions, gap_in, shorten_until_closable
from trackforge.assist.counting import count_circuits
from trackforge.base.errors import CancelledError, InputError, RuleError
from trackforge.geometry.outline import exit_pose, outline, overlap
from trackforge.geometry.pose import ORIGIN
from trackforge.track.checks import errors
from trackforge.track.code import code_of, track_from_codes
from trackforge.track.edits import laying, moving
from trackforge.track.edits.segment_set import use_set
from trackforge.track.faces import Piece, standard_set
from trackforge.track.games import analyse


def formule(code, **constraints):
    return replace(track_from_codes("formule", [code]), **constraints)


def code(way):
    return code_of(analyse(way.track).lap)


def added(way):
    return tuple(way.track.by_id[at].roads[0].way.token for at in way.added)


@pytest.mark.slow
def test_the_batched_overlap_test_agrees_with_the_plain_one():
    chance = random.Random(1)
    chains = np.array([chance.choices(range(len(tiles.MOVES)), k=9) for _ in range(400)], np.int8)
    expected = []
    for row, chain in enumerate(chains):
        pose, grounds = ORIGIN, []
        for move in (tiles.MOVES[index] for index in chain):
            grounds.append(tuple(map(pose.place, outline(*move))))
            pose = pose.then(exit_pose(move.turn))
        if not any(overlap(a, b) for at, a in enumerate(grounds) for b in grounds[:at]):
            expected.append(row)
    assert 50 < len(expected) < 380
    assert tiles.clear_of_themselves(tiles.lay_chains(ORIGIN, chains)).tolist() == expected


@pytest.mark.parametrize(
    ("chain", "fewest"),
    [("START S S L90", 6), ("START S*2 L60 S L90 S R60", 9), ("START S*3 L60 S R90 S", 12)],
)
def test_the_shortest_way_comes_first_and_all_are_legal(chain, fewest):
    ways = completions(gap_in(formule(chain)))
    lengths = [len(way.added) for way in ways]
    assert lengths[0] == fewest
    assert lengths == sorted(lengths)
    assert not any(errors(analyse(way.track)) for way in ways)


@pytest.mark.slow
@pytest.mark.parametrize("chain", ["START", "START L90 L60", "START S L60 L60 R90 L90 L90"])
def test_it_finds_just_what_a_plain_search_finds(chain):
    gap = gap_in(formule(chain))
    expected = [way for length in range(1, 8) for way in depth_first(gap, length)]
    assert expected
    assert sorted(map(added, completions(gap, 7, 1000))) == sorted(expected)


@pytest.mark.slow
@pytest.mark.parametrize(
    "constraints", [{"boxes": 1}, {"table_mm": (800, 560)}, {"table_mm": (400, 280), "edge_mm": 90}]
)
def test_the_box_and_the_table_rule_out_just_what_the_checks_do(constraints):
    free = completions(gap_in(formule("START S L90")), 9, 1000)
    legal = [code(way) for way in free if not errors(analyse(replace(way.track, **constraints)))]
    assert 0 < len(legal) < len(free) < 1000
    assert (
        list(map(code, completions(gap_in(formule("START S L90", **constraints)), 9, 1000)))
        == legal
    )


def test_it_lays_the_faces_that_the_set_has_pieces_of():
    pieces = Piece(("START",), 1), Piece(("S",), 1), Piece(("L90",), 1), Piece(("L90T",), 3)
    track = use_set(formule("START"), replace(standard_set(), pieces=pieces))
    ways = completions(gap_in(track))
    assert len(ways) == 8  # to either hand, with the full square in any of four corners
    assert not any(errors(analyse(way.track)) for way in ways)


@pytest.mark.parametrize("backwards", [False, True])
def test_a_gp_closing_keeps_marks_lanes_and_colours(backwards):
    track = track_from_codes("gp", ["S*2 START S*3 [L90]:3:2 S"], lanes=3)
    track = replace(moving.reverse(track) if backwards else track, lanes=4)
    closed = completions(gap_in(track), ways=1)[0].track
    assert (closed.corners, closed.routes) == (track.corners, track.routes)
    assert closed.segments[: len(track.segments)] == track.segments
    lap = analyse(closed).lap
    assert lap.closed
    assert {(closed.road(leg).lanes, leg.forward) for leg in lap.legs} == {(3, not backwards)}


def test_a_gp_box_counts_the_hand_that_is_laid_not_the_one_that_is_driven():
    pieces = Piece(("S",), 4), Piece(("L90",), 4)
    track = use_set(track_from_codes("gp", ["START S"]), replace(standard_set(), pieces=pieces))
    for either in track, moving.reverse(track):
        assert {token for way in completions(gap_in(either)) for token in added(way)} == {
            "S",
            "L90",
        }


def test_any_two_ends_can_be_joined():
    track = laying.delete(formule("START S L90 L90 S*3 L90 L90 S"), [3, 8])
    head = track.by_id[7].roads[0].exit
    assert added(completions(gap_in(track, head), ways=1)[0]) == ("L90",)


def test_it_takes_back_the_fewest_segments():
    gap = gap_in(formule("START S*3 L60 S R90 S"))
    assert completions(gap, 8) == []
    kept = len(shorten_until_closable(gap, 8).track.segments)
    shorter = (laying.delete(gap.track, range(n + 1, 9)) for n in range(kept, 8))
    assert [bool(completions(gap_in(t), 8)) for t in shorter] == [True] + [False] * (7 - kept)


def test_an_overlap_must_be_taken_back_first():
    gap = gap_in(formule("START L90 L90 L90 S"))
    assert completions(gap) == []
    assert not errors(analyse(completions(shorten_until_closable(gap))[0].track))


def test_refusals_come_before_any_work():
    def never(done, total):
        raise AssertionError

    with pytest.raises(InputError, match="1 to 18"):
        completions(gap_in(formule("START")), 19, progress=never)
    with pytest.raises(InputError, match="up to 19"):
        count_circuits(10, 10, never)
    with pytest.raises(RuleError, match="already closed"):
        gap_in(formule("START L90 L90 S L90 L90"))


def test_a_search_can_be_cancelled():
    def cancel(done, total):
        raise CancelledError

    with pytest.raises(CancelledError):
        count_circuits(10, 9, cancel)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("squares", "triangles", "circuits"),
    [(0, 6, 0), (1, 0, 0), (6, 0, 2), (8, 0, 12), (4, 6, 54), (6, 6, 668), (8, 8, 91082)],
)
def test_counts(squares, triangles, circuits):
    assert count_circuits(squares, triangles) == circuits
