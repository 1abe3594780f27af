"""Tests of the routes and ways round a board with forks."""

from dataclasses import replace

import pytest

from tests.track.circuits import (
    EIGHT,
    LONG_WAY,
    OVAL,
    SHORT_WAY,
    code,
    error_codes,
    formule,
    found,
    gp,
    way,
)
from trackforge.base.errors import InputError
from trackforge.base.terms import Terms
from trackforge.files.examples import open_track
from trackforge.track.edits import junctions, laying, moving, routing
from trackforge.track.formule.course import cells_per_lane
from trackforge.track.games import analyse
from trackforge.track.gp.edits import move_start_line, set_lanes
from trackforge.track.marks import Leg, RoadId, StartLine
from trackforge.track.route_problems import route_problems
from trackforge.track.segment import SegmentKind
from trackforge.track.ways_round import MAX_WAYS, choose_way, describe_result, ways_round

BOARD = gp(SHORT_WAY, LONG_WAY)
FORKS = [segment.id for segment in BOARD.segments if segment.kind is SegmentKind.FORK]


def ladder(rungs, order=1):
    """A ring with this many lay-bys, each of which doubles the ways round."""
    back = f"L90*2 S*{4 * rungs + 1} L90*2"
    codes = f"START {'S*4 ' * rungs} {back}", f"START {'R90 L90 L90 R90 S*2 ' * rungs} {back}"
    return formule(*codes[::order])


def test_the_club_board_is_what_the_manual_says():
    board = open_track("gp-club-board")
    kinds = [segment.kind for segment in board.segments]
    assert [
        kinds.count(kind) for kind in (SegmentKind.FORK, SegmentKind.BRIDGE, SegmentKind.CROSSING)
    ] == [4, 1, 1]
    assert [found(replace(board, chosen=index)) for index in range(len(board.routes))] == [[], []]


def test_only_the_way_through_both_roads_of_a_crossing_is_illegal_for_it():
    ways = ways_round(open_track("gp-club-board")).ways
    passes = [code(way.analysis.track).split().count("X") for way in ways]
    crossing = ["level-crossing" in [finding.code for finding in way.findings] for way in ways]
    assert (passes, crossing) == ([1, 0, 2, 1], [False, False, True, False])


def test_each_lay_by_doubles_the_ways_round():
    found_ways = ways_round(ladder(5))
    assert (len({code(way.analysis.track) for way in found_ways.ways}), found_ways.complete) == (
        32,
        True,
    )
    assert all(way.valid for way in found_ways.ways)


@pytest.mark.slow
def test_a_board_with_very_many_ways_stops_and_says_so():
    found_ways = ways_round(ladder(12))
    assert (found_ways.searched, found_ways.complete) == (MAX_WAYS, False)
    assert f"stopped at {MAX_WAYS}" in describe_result(found_ways)


@pytest.mark.slow
@pytest.mark.parametrize("order", [1, -1])
def test_the_shortest_ways_are_the_ones_kept_and_the_longest_is_listed_if_it_is_saved(order):
    lengths = [cells_per_lane(way.analysis.lap)[1] for way in ways_round(ladder(8, order)).ways]
    shortest, lay_by = lengths[0], lengths[1] - lengths[0]
    every = sorted(shortest + lay_by * taken.bit_count() for taken in range(2**8))
    assert lengths == [*every[:MAX_WAYS], every[-1]]
    assert shortest == cells_per_lane(analyse(formule("START S*32 L90*2 S*33 L90*2")).lap)[1]


def test_a_saved_route_is_listed_with_its_own_start_line_and_terms():
    moved = move_start_line(replace(BOARD, chosen=1), StartLine(Leg(2), 1))
    board = replace(moved.with_terms(Terms(laps=9)), chosen=0)
    found_ways = ways_round(board)
    assert [(way.saved, way.valid) for way in found_ways.ways] == [
        (0, True),
        (1, False),
        (None, True),
    ]
    assert (
        describe_result(found_ways)
        == "There are 2 ways round from this route's start. The list also has 1 other saved route."
    )


def test_a_plain_circuit_has_one_way_and_an_open_one_none():
    assert [len(ways_round(track).ways) for track in (gp(EIGHT), gp("START S"), gp("L90*4"))] == [
        1,
        0,
        0,
    ]
    assert not routing.has_choices(gp(EIGHT))


def test_adopting_a_way_saves_it_once():
    board = routing.remove_route(replace(BOARD, chosen=1))
    adopted = choose_way(board, ways_round(board).ways[1])
    assert (code(adopted), len(adopted.routes)) == (LONG_WAY, 2)
    assert choose_way(adopted, ways_round(adopted).ways[0]) == replace(adopted, chosen=0)


@pytest.mark.parametrize("at", sorted(analyse(BOARD).unused))
def test_any_part_of_an_unused_road_leads_the_route_over_all_of_it(at):
    assert code(routing.take_road(BOARD, at)) == LONG_WAY


def test_the_start_line_moves_across_a_fork_with_the_route():
    board = move_start_line(BOARD, StartLine(Leg(FORKS[0]), 1))
    rerouted = routing.take_road(board, RoadId(FORKS[0], 1))
    assert len(analyse(rerouted).lap.fields) == 116


def test_a_reversed_route_keeps_its_way_and_leaves_the_boards_corners_alone():
    unpinned = replace(BOARD, chosen=1)
    unpinned = unpinned.with_route(
        replace(unpinned.route, branches=frozenset([RoadId(FORKS[0], 1)]))
    )
    backwards = moving.reverse(unpinned)
    assert len(analyse(backwards).lap.fields) == 116
    assert backwards.corners == BOARD.corners
    assert error_codes(backwards) == ["corner-misdriven"] * 4


def test_an_edit_that_breaks_another_route_says_which_and_where():
    ((route, finding),) = route_problems(BOARD, laying.delete(BOARD, [max(BOARD.by_id) - 2]))
    assert (route, finding.code) == (1, "open-end")
    assert max(BOARD.by_id) - 3 in finding.segments


def test_an_edit_that_diverts_another_route_says_so():
    ((route, finding),) = route_problems(BOARD, junctions.remove_road(BOARD, RoadId(FORKS[0], 1)))
    assert (route, finding.code) == (1, "diverted")


def test_a_harmless_edit_keeps_every_route():
    mirrored = moving.mirror_board(set_lanes(BOARD, BOARD.by_id, 3))
    assert list(route_problems(BOARD, mirrored)) == []
    assert len(analyse(replace(mirrored, chosen=1)).lap.fields) == 116


def test_triangles_fork_and_half_squares_do_not():
    track = formule("START L60 L90T")
    assert junctions.junction_at(track, way(track, "R60"), track.entry(Leg(2))).segment == 2
    assert junctions.junction_at(track, way(track, "R90T"), track.entry(Leg(3))) is None


def test_a_route_is_found_by_its_name_as_typed_or_its_number():
    board = open_track("gp-club-board")
    assert [routing.choose_route_named(board, name).chosen for name in (" outer  RING", "1")] == [
        1,
        0,
    ]
    with pytest.raises(InputError, match="Its routes are: Route 1"):
        routing.choose_route_named(formule(OVAL), "Long")


def test_adopting_a_way_sets_a_route_that_was_just_added():
    board = routing.add_route(routing.remove_route(replace(BOARD, chosen=1)))
    adopted = choose_way(board, ways_round(board).ways[-1])
    assert (code(adopted), len(adopted.routes)) == (LONG_WAY, 2)
