"""Every game has its own drawings."""

import subprocess
import sys

import pytest

from trackforge.base.game import Game
from trackforge.drawing.board import draw_segments
from trackforge.drawing.builder import LayerName
from trackforge.drawing.games import GAME_DRAWINGS
from trackforge.geometry.pose import ORIGIN
from trackforge.track.edits.laying import lay
from trackforge.track.games import analyse
from trackforge.track.model import empty_track


def test_every_game_has_its_entry():
    assert set(GAME_DRAWINGS) == set(Game)


@pytest.mark.parametrize("game", Game)
def test_a_lone_start_segment_shows_its_marks_only_if_asked(game):
    empty = empty_track(game)
    track, _leg = lay(empty, empty.segment_set.ways["START"], ORIGIN)
    assert LayerName.MARKS not in dict(draw_segments(analyse(track)).layers)
    assert len(dict(draw_segments(analyse(track), with_start=True).layers)[LayerName.MARKS]) == 1


@pytest.mark.slow
def test_a_board_is_drawn_without_loading_the_engine():
    script = "import sys, trackforge.drawing.board; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"trackforge.engine", "trackforge.playtest"}.intersection(loaded)
