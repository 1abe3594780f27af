"""Track → code → track gives the same findings and the same seeded race."""

from dataclasses import replace

import pytest

from tests.track.circuits import GP_OVAL, LONG_WAY, OVAL, SHORT_WAY, code, formule, found, gp
from tests.track.random_edits import edited_example
from trackforge.engine import quick_setup, start
from trackforge.files.examples import example_paths, open_track
from trackforge.files.races import recording_of
from trackforge.playtest.drivers import random_driver, run
from trackforge.track.checks import check, errors
from trackforge.track.code import track_from_codes
from trackforge.track.code.omissions import omissions
from trackforge.track.courses import course_of
from trackforge.track.edits import laying, moving
from trackforge.track.games import analyse
from trackforge.track.gp.edits import mark_corner
from trackforge.track.marks import Leg
from trackforge.track.ways_round import choose_way, ways_round


def through_its_code(track):
    return track_from_codes(track.game, [code(track)])


def findings(track, leaving_out=()):
    """Each with the number of its corner on the lap, which does not depend on names or ids."""
    analysis = analyse(track)
    return sorted(
        (finding.code, analysis.corner_numbers.get(finding.corner, 0), finding.gap_mm or 0)
        for finding in check(analysis)
        if finding.code not in leaving_out
    )


def race(track, seed):
    setup = quick_setup(course_of(analyse(track).lap), track.house_rules, 4, track.route.terms)
    run(driven := start(setup), seed, random_driver)
    recording = recording_of(driven)
    return recording.moves, recording.result


def assert_same_route(track, seed=1):
    copy = through_its_code(track)
    assert code(copy) == code(track)
    if len({leg.segment for leg in analyse(track).lap.legs}) == len(track.segments):
        assert findings(copy) == findings(track)
    else:
        # Only road that the route never drives, which no code holds, can cause these.
        off_route = "stray-segment", "overlap", "runoff-does-not-fit"
        assert findings(copy, off_route) == findings(track, off_route)
    assert bool(omissions(analyse(track))) == (sorted(found(copy)) != sorted(found(track)))
    if not errors(analyse(track)):
        assert race(copy, seed) == race(track, seed)


@pytest.mark.slow
@pytest.mark.parametrize("name", example_paths())
def test_every_way_round_every_example_in_both_directions(name):
    example = open_track(name)
    assert omissions(analyse(example)) == []
    for way in ways_round(example).ways:
        assert_same_route(track := choose_way(example, way))
        assert_same_route(moving.reverse(track))


@pytest.mark.slow
@pytest.mark.parametrize("reshape", [False, True])
@pytest.mark.parametrize("seed", range(60))
def test_an_example_after_random_edits(seed, reshape):
    assert_same_route(edited_example(seed, reshape), seed)


@pytest.mark.slow
@pytest.mark.parametrize("turned", [lambda track: track, moving.reverse, moving.mirror_board])
def test_a_corner_that_the_route_leaves_at_a_fork_is_still_driven_in_part(turned):
    board = gp(SHORT_WAY, LONG_WAY)
    board = mark_corner(board, board.fields(Leg(4)) + board.fields(Leg(5)))
    track = turned(replace(board, chosen=1))
    assert "corner-misdriven" in found(track)
    assert_same_route(track)


def test_a_reversed_circuit_that_has_lost_its_start_is_not_blamed_for_its_corners():
    track = laying.delete(moving.reverse(gp(GP_OVAL)), [1])
    assert found(track) == ["open-end", "no-start"]
    assert_same_route(track)


def test_what_a_code_cannot_hold_is_named():
    track = formule(OVAL)
    rules = replace(track.house_rules, pit_tyres=20)
    assert omissions(analyse(replace(track, house_rules=rules))) == ["house-rules"]
    assert omissions(analyse(replace(track, segment_set=replace(track.segment_set, name="A")))) == [
        "set"
    ]
    assert omissions(analyse(replace(track, table_mm=(100, 100)))) == ["findings"]
