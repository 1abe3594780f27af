"""Mark all bends, on boards with more than one way round."""

from dataclasses import replace

import pytest

from tests.track.circuits import LONG_WAY, SHORT_WAY, code, gp
from trackforge.files.examples import open_track
from trackforge.track.edits import laying
from trackforge.track.gp.edits import mark_all_bends
from trackforge.track.marks import RoadId
from trackforge.track.ways_round import ways_round


def bends(track):
    return sorted(
        RoadId(segment.id, index)
        for segment in track.segments
        for index, road in enumerate(segment.roads)
        if road.way.turn
    )


def marked(track):
    return sorted(leg.road_id for corner in track.corners for leg in corner.legs)


@pytest.mark.parametrize("saved_routes", [1, 2])
@pytest.mark.parametrize(
    "board",
    [
        gp(SHORT_WAY, LONG_WAY),
        gp("START S*3 L90*2 S*6 L90*2 S*2", "START S*3 L90 S L90 S*6 L90 S L90 S*2"),
        open_track("gp-club-board"),
    ],
    ids=["two ways", "a fork inside a hairpin", "club board"],
)
def test_every_bend_is_marked_so_that_every_way_round_drives_it_whole(board, saved_routes):
    track = mark_all_bends(replace(board, corners=(), routes=board.routes[:saved_routes], chosen=0))
    assert marked(track) == bends(track)
    ways = ways_round(track).ways
    assert len(ways) > 1
    assert "corner-misdriven" not in {finding.code for way in ways for finding in way.findings}


def test_bends_that_are_not_joined_on_yet_are_marked_too():
    track = mark_all_bends(laying.delete(gp("START S L90 S R60 R60"), [4]))
    assert [corner.segments for corner in track.corners] == [(3,), (5, 6)]


def test_a_ring_of_bends_is_one_corner():
    assert code(mark_all_bends(gp("L90*4"))) == "[L90*4]"
