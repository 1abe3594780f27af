"""What goes wrong in other editors' windows, tried with every tool and both kinds of work."""

import errno
import os

import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from tests.track.circuits import SKETCH
from tests.ui.bot import choose_file, press
from tests.ui.race_bot import RaceBot

pytestmark = pytest.mark.slow

Button = QMessageBox.StandardButton


@pytest.mark.parametrize("tool", ["select", "route", "corner", "start-line", "paint"])
@pytest.mark.parametrize("undo", [False, True], ids=["escape", "undo"])
def test_a_drag_is_cancelled_whatever_the_tool(bot, tool, undo):
    bot.edit("gp", SKETCH)
    original, toolbox = bot.track, bot.editor.toolbox
    bot.editor.commands["mirror"].trigger()
    mirrored = bot.track
    toolbox.use(toolbox.tools[tool])
    bot.hold(bot.centre(13), bot.centre(14))
    bot.keys("Ctrl+Z" if undo else "Esc")
    bot.let_go(bot.centre(15))
    assert (bot.track, bot.document.is_previewing) == (original if undo else mirrored, False)


def test_undo_cancels_a_segment_on_its_way_from_the_palette(bot):
    bot.edit("formule", "START")
    bot.keys("A")
    with bot.carrying("S", (0, 200)):
        bot.keys("Ctrl+Z")
    assert len(bot.track.segments) == 1


@pytest.mark.parametrize("game", ["formule", "gp"])
def test_a_bridge_undone_redone_and_undone_leaves_the_track_as_it_was(bot, game):
    bot.edit(game, SKETCH)
    before = bot.track
    bot.drop("S", bot.centre(14))
    bridged = bot.track
    for key, expected in ("Ctrl+Z", before), ("Ctrl+Y", bridged), ("Ctrl+Z", before):
        bot.keys(key)
        assert bot.track == expected
    assert bridged != before


@pytest.mark.parametrize("work", ["track", "race"])
def test_a_save_that_fails_on_closing_keeps_the_window_open(bot, work, tmp_path, monkeypatch):
    def full_disk(_file):
        raise OSError(errno.ENOSPC, "")

    race_bot, path, heard = RaceBot(bot.qtbot, bot.window), tmp_path / "kept" / f"a.{work}", []
    path.parent.mkdir()
    race_bot.start("formule-keyhole")
    if work == "track":
        race_bot.keys("F5")
    with race_bot.answering((QFileDialog, choose_file(path))):
        race_bot.keys("Ctrl+S")
    old = path.read_bytes()
    race_bot.keys(*(["Return"] if work == "race" else ["Ctrl+A", "Del"]))
    monkeypatch.setattr(os, "fsync", full_disk)
    with race_bot.answering(
        (QMessageBox, press(Button.Save)), (QMessageBox, press(Button.Ok, heard))
    ):
        assert not race_bot.window.close()
    assert "No space left" in heard[0]
    assert race_bot.window.isWindowModified()
    assert [file.read_bytes() for file in path.parent.iterdir()] == [old]
