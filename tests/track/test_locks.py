from dataclasses import replace

import pytest

from tests.track.circuits import EIGHT, SHORT_WAY, formule, gp, way
from trackforge.drawing.board import draw_unscaled_board
from trackforge.files.tracks import track_document, track_from_document
from trackforge.track.anchors import renumbered
from trackforge.track.edits import junctions, laying, moving, pasting, splicing
from trackforge.track.games import analyse
from trackforge.track.marks import RoadId

LOCKED = replace(gp(SHORT_WAY), locked=frozenset([3, 5]))


@pytest.mark.parametrize(
    "edit",
    [
        moving.mirror_board,
        moving.reverse,
        lambda track: moving.rotate(track, track.by_id, 1),
        lambda track: splicing.replace_segment(track, 3, way(track, "L60")),
        lambda track: splicing.insert_after(track, 2, way(track, "S"))[0],
        lambda track: splicing.delete_and_close(track, frozenset([4])),
        lambda track: track_from_document(track_document(track)),
    ],
)
def test_locks_stay_on_their_segments(edit):
    assert edit(LOCKED).locked == {3, 5}


def test_a_lock_goes_with_its_segment():
    assert laying.delete(LOCKED, [3]).locked == {5}
    assert renumbered(LOCKED, LOCKED.by_id, 101).locked == {103, 105}
    part, rest = pasting.extract_segments(LOCKED, [3]), laying.delete(LOCKED, [3])
    pasted, ids = pasting.paste(rest, part, None)
    assert pasted.locked == {5, *ids}


def test_a_bridge_that_loses_a_road_stays_locked():
    track = replace(formule(EIGHT), locked=frozenset([5]))
    assert junctions.remove_road(track, RoadId(5, 0)).locked == {5}


def test_locks_are_not_printed():
    assert draw_unscaled_board(analyse(LOCKED)) == draw_unscaled_board(analyse(gp(SHORT_WAY)))
