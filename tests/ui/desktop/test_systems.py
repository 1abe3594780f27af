"""The keyboard and the start, with the events and conditions of each system."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QPushButton, QVBoxLayout
from shiboken6 import delete

from trackforge.cli import main
from trackforge.ui.desktop import keyboard_layouts
from trackforge.ui.desktop.application import set_up_keyboard
from trackforge.ui.startup import diagnosis, gui_script

PLAIN, CTRL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier
PLACES = {
    "linux": {"A": 38, "S": 39, "Q": 24, "Z": 52, "0": 19},
    "win32": {"A": 0x1E, "S": 0x1F, "Q": 0x10, "Z": 0x2C, "0": 0x0B},
    "darwin": {"A": 0x00, "S": 0x01, "Q": 0x0C, "Z": 0x06, "0": 0x1D},
}


@pytest.fixture(params=PLACES)
def strike(request, qapp, monkeypatch):
    """Press the key in an American key's place, as a layout that types `text` there."""
    monkeypatch.setattr(
        keyboard_layouts, "sys", SimpleNamespace(platform=request.param, maxunicode=sys.maxunicode)
    )
    layouts = set_up_keyboard(qapp)

    def press(place, text, held=PLAIN):
        code = PLACES[request.param][place]
        scan, virtual = (0, code) if request.param == "darwin" else (code, 0)
        event = QKeyEvent(QEvent.Type.KeyPress, ord(text.upper()), held, scan, virtual, 0, text)
        QApplication.sendEvent(QApplication.focusWindow(), event)

    yield press
    delete(layouts)


@pytest.mark.slow
def test_russian_and_greek_keys_lay_what_their_places_lay(strike, bot):
    bot.edit("gp", "S")
    bot.keys("S", "Q")
    expected = bot.code
    assert len(bot.track.segments) == 3
    for typed in "\u044b\u0439", "\u03c3;":
        bot.edit("gp", "S")
        for place, text in zip("SQ", typed, strict=True):
            strike(place, text)
        assert bot.code == expected
    strike("Z", "\u044f", CTRL)
    strike("A", "ů")  # a Latin letter means itself, wherever it is
    assert len(bot.track.segments) == 2


@pytest.mark.slow
def test_ctrl_and_the_czech_key_for_zero_fit_the_board(strike, bot):
    bot.edit("gp", "S")
    bot.keys("Ctrl+0")
    view = bot.editor.view
    fitted = view.zoom
    view.zoom_by(3)
    strike("0", "é", CTRL)
    assert view.zoom == pytest.approx(fitted)


def test_a_name_is_typed_in_the_layouts_own_letters(strike, qtbot):
    qtbot.addWidget(field := QLineEdit())
    with qtbot.waitActive(field):
        field.show()
    for place, text in ("A", "ф"), ("Q", ";"), ("0", "é"):
        strike(place, text)
    assert field.text() == "ф;é"


def test_tab_reaches_buttons_where_the_system_would_skip_them(qapp, qtbot):
    qapp.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    delete(set_up_keyboard(qapp))
    qtbot.addWidget(dialog := QDialog())
    column, field, button = QVBoxLayout(dialog), QLineEdit(), QPushButton()
    for widget in field, button, QLineEdit():
        column.addWidget(widget)
    with qtbot.waitActive(dialog):
        dialog.show()
    QTest.keyClick(field, Qt.Key.Key_Tab)
    assert button.hasFocus()


@pytest.mark.parametrize("system", ["win32", "darwin"])
@pytest.mark.parametrize("arguments", [[], ["lost.track"]])
def test_the_launcher_says_in_the_systems_own_box_that_qt_cannot_load(
    system, arguments, monkeypatch
):
    shown = []
    user32 = SimpleNamespace(MessageBoxW=lambda _owner, text, *_more: shown.append(text))
    monkeypatch.setattr(diagnosis, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(diagnosis, "ctypes", SimpleNamespace(windll=SimpleNamespace(user32=user32)))
    monkeypatch.setattr(diagnosis.subprocess, "run", lambda words, check: shown.append(words[-1]))
    monkeypatch.setattr(sys, "argv", ["trackforge-gui", *arguments])
    with monkeypatch.context() as broken:
        broken.setitem(sys.modules, "PySide6.QtCore", None)
        assert gui_script.main() == 2
    (text,) = shown
    assert ("install trackforge again" in text, "apt" in text) == (True, False)
    assert "ssh" not in diagnosis.no_window_message(Path(), "No platform plugin")


@pytest.mark.parametrize("name", ["con.pdf", "NUL", "lpt1 .board.svg", "aux/board.pdf"])
def test_a_name_that_windows_keeps_for_a_device_is_refused(name, monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("trackforge.files.atomic.sys", SimpleNamespace(platform="win32"))
    assert main(["set", "-o", name]) == 2
    assert "keeps that name for a device" in capsys.readouterr().err
    assert main(["set", "-o", "console.trackset"]) == 0
