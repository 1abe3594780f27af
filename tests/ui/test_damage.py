"""The window's own readers: the clipboard and the settings file."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from tests.files.damage import damaged
from tests.track.circuits import SKETCH, gp
from trackforge.files.examples import open_track
from trackforge.files.tracks import track_document, track_from_document
from trackforge.ui import settings as remembered
from trackforge.ui.window.main_window import MainWindow

KEYS = "geometry", "recent", "pace", "appearance"
VALUES = [
    *(b"", b"-1", b"nan", b"1e999", b"9" * 200, b"true", b"a, b", b'"open', b"\xff\0"),
    *(rb"a\0b", rb"\xd800", b"@Invalid()", b"@Size(1 2)", rb"@ByteArray(\x1\xd9\xd0\xcb\0\x3)"),
    rb"@Variant(\0\0\0\x7f\0)",
]


@pytest.mark.slow
@settings(max_examples=60)
@given(damaged(json.dumps(track_document(gp(SKETCH))).encode()), st.text(max_size=5))
def test_a_damaged_clipboard_is_refused_in_words_or_pasted_whole(bot, content, text):
    bot.edit("gp", "START S")
    before, refusals, data = bot.track, [], QMimeData()
    data.setData("application/x-trackforge-track", content)
    data.setText(text)
    QApplication.clipboard().setMimeData(data)
    bot.document.refused.connect(refusals.append)
    bot.keys("Ctrl+V")
    bot.editor.view.repaint()
    assert (bot.track == before) == bool(refusals)
    assert track_from_document(track_document(bot.track)) == bot.track


@pytest.mark.slow
@pytest.mark.parametrize("value", VALUES, ids=lambda value: repr(value[:12]))
def test_a_damaged_settings_file_stops_nothing(qtbot, value):
    file = Path(remembered.settings().fileName())
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(b"[General]\n" + b"".join(b"%s=%s\n" % (k.encode(), value) for k in KEYS))
    window = MainWindow()
    qtbot.addWidget(window)
    window.show()
    remembered.remember_file(file)
    assert remembered.recent_files() == [file]
    window.edit(open_track("formule-keyhole"))
    window.commands["race"].trigger()
    assert window.play.controller.pace in (0, 1)


def test_a_recent_file_that_cannot_be_looked_at_is_passed_over():
    remembered.settings().setValue("recent", ["x" * 5000])
    assert remembered.recent_files() == []
