"""What goes wrong in other editors' windows, tried with every tool and both kinds of work."""

import errno
import os

import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from tests.track.circuits import SKETCH
from tests.ui.play.racer import Racer
from tests.ui.player import choose_file, press

Button = QMessageBox.StandardButton


@pytest.mark.parametrize("tool", ["select", "route", "corner", "start_line", "paint_lanes"])
@pytest.mark.parametrize("undo", [False, True], ids=["escape", "undo"])
def test_a_drag_is_cancelled_whatever_the_tool(player, tool, undo):
    player.edit("gp", SKETCH)
    original, toolbox = player.track, player.editor.toolbox
    player.editor.commands["mirror"].trigger()
    mirrored = player.track
    toolbox.use(getattr(toolbox, tool))
    player.hold(player.centre(13), player.centre(14))
    player.keys("Ctrl+Z" if undo else "Esc")
    player.let_go(player.centre(15))
    assert (player.track, player.document.is_previewing) == (original if undo else mirrored, False)


def test_undo_cancels_a_segment_on_its_way_from_the_palette(player):
    player.edit("formule", "START")
    player.keys("A")
    with player.carrying("S", (0, 200)):
        player.keys("Ctrl+Z")
    assert len(player.track.segments) == 1


@pytest.mark.parametrize("game", ["formule", "gp"])
def test_a_bridge_undone_redone_and_undone_leaves_the_track_as_it_was(player, game):
    player.edit(game, SKETCH)
    before = player.track
    player.drop("S", player.centre(14))
    bridged = player.track
    for key, expected in ("Ctrl+Z", before), ("Ctrl+Y", bridged), ("Ctrl+Z", before):
        player.keys(key)
        assert player.track == expected
    assert bridged != before


@pytest.mark.parametrize("work", ["track", "race"])
def test_a_save_that_fails_on_closing_keeps_the_window_open(player, work, tmp_path, monkeypatch):
    def full_disk(_file):
        raise OSError(errno.ENOSPC, "")

    racer, path, heard = Racer(player.qtbot, player.window), tmp_path / "kept" / f"a.{work}", []
    path.parent.mkdir()
    racer.start("formule-keyhole")
    if work == "track":
        racer.keys("F5")
    with racer.answering((QFileDialog, choose_file(path))):
        racer.keys("Ctrl+S")
    old = path.read_bytes()
    racer.keys(*(["Return"] if work == "race" else ["Ctrl+A", "Del"]))
    monkeypatch.setattr(os, "fsync", full_disk)
    with racer.answering((QMessageBox, press(Button.Save)), (QMessageBox, press(Button.Ok, heard))):
        assert not racer.window.close()
    assert "No space left" in heard[0]
    assert racer.window.isWindowModified()
    assert [file.read_bytes() for file in path.parent.iterdir()] == [old]
