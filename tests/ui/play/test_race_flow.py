from dataclasses import replace
from threading import Event, get_ident

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QFileDialog, QMessageBox

from tests.ui.player import choose, choose_file, press
from trackforge.base.terms import Terms
from trackforge.engine import quick_setup, start
from trackforge.files.examples import open_track
from trackforge.files.races import SavedRace, save_race
from trackforge.playtest.drivers import run, sensible_driver
from trackforge.track.courses import course_of
from trackforge.track.survey import survey

Button = QMessageBox.StandardButton


@pytest.fixture
def under_way(racer):
    racer.start("formule-keyhole")
    racer.keys("Return")
    racer.wait()
    return racer


@pytest.fixture
def slow_computer(monkeypatch):
    """It thinks until the event is set, and notes its threads."""
    done, threads = Event(), set()

    def driver(race, rng):
        threads.add(get_ident())
        done.wait(10)
        return sensible_driver(race, rng)

    monkeypatch.setattr("trackforge.ui.play.director.styled_driver", lambda _style: driver)
    yield done, threads
    done.set()


def change_track(racer, change):
    racer.keys("F5")
    racer.document.edit("", lambda: change(racer.track))
    racer.keys("F5")


def middle(view):
    return view.to_board(QPointF(view.width() / 2, view.height() / 2))


def test_an_illegal_track_says_why_it_cannot_be_raced(racer):
    racer.edit("formule", "START S S")
    heard = []
    with racer.answering((QMessageBox, press(Button.Ok, heard))):
        racer.keys("F5")
    assert "cannot be raced" in heard[0]
    assert racer.editor.findings.isVisible()


def test_f5_goes_there_and_back_with_the_same_race_and_camera(under_way):
    race, editor, board = under_way.race, under_way.editor.view, under_way.play.views.board
    under_way.keys("F5", "+", "+", "+")
    assert under_way.window.page is under_way.editor
    editor.pan_by(QPointF(90, 40))
    zoom, at = editor.zoom, middle(editor)
    under_way.keys("F5")
    assert under_way.race is race
    assert (board.zoom, *middle(board)) == pytest.approx((zoom, *at), abs=1)
    under_way.keys("+", "F5")
    assert editor.zoom == pytest.approx(zoom * 1.25)


def test_a_saved_race_opens_and_goes_on(under_way, tmp_path):
    racer, path = under_way, tmp_path / "evening.race"
    with racer.answering((QFileDialog, choose_file(path))):
        racer.keys("Ctrl+S")
    assert not racer.window.isWindowModified()
    log = racer.log
    racer.keys("Ctrl+W")
    with racer.answering((QFileDialog, choose_file(path))):
        racer.keys("Ctrl+O")
    assert (racer.log, racer.session.humans) == (log, {1})
    racer.keys("Ctrl+Z")
    assert (racer.race.actions, racer.log) == ([], [])
    assert racer.window.isWindowModified()


def test_a_damaged_race_file_is_refused_and_the_race_goes_on(under_way, tmp_path):
    race, heard = under_way.race, []
    (tmp_path / "cut.race").write_text('{"format": "trackforge ra')
    with under_way.answering((QMessageBox, press(Button.Ok, heard))):
        under_way.window.open(tmp_path / "cut.race")
    assert "cut.race" in heard[0]
    assert under_way.race is race


def test_a_finished_race_is_stepped_through_and_taken_up_again(racer, tmp_path):
    track = open_track("formule-keyhole")
    setup = quick_setup(course_of(survey(track).lap), track.house_rules, 2, Terms())
    whole = run(start(setup), seed=1)
    save_race(SavedRace(track, whole), tmp_path / "done.race")
    racer.window.open(tmp_path / "done.race")
    assert "wins!" in racer.text("winner")
    racer.keys("Ctrl+PgUp", "PgDown", "PgDown", "PgDown", "PgUp")
    assert racer.text("move-count") == f"Move 2 of {len(whole.log)}"
    assert (len(racer.log), racer.session.shown.log) == (2, whole.log[:2])
    assert racer.race.actions == whole.actions
    racer.play.commands["race-on"].trigger()
    assert racer.race.log == whole.log[:2]
    racer.keys("Esc")
    racer.wait()
    assert racer.race.over


def test_a_move_is_animated_and_can_be_skipped(racer):
    racer.start("formule-keyhole", pace=1.8)
    overlay = racer.play.views.board.hand
    grid = overlay.pawns[1].place.at
    racer.keys("Return")
    racer.qtbot.waitUntil(lambda: overlay.moving.place.at != grid)
    assert racer.text("whose-turn") == "Player (car 1)"
    racer.keys("Esc")
    assert racer.director.motion is None
    racer.wait()
    assert racer.text("role") == "Your turn"


@pytest.mark.parametrize(("keys", "moves"), [("Ctrl+Z", 0), ("F5", 1), ("Ctrl+R", 0)])
def test_what_a_computer_thought_for_a_race_left_behind_is_dropped(
    racer, slow_computer, keys, moves
):
    done, threads = slow_computer
    racer.start("formule-keyhole")
    racer.keys("Return")
    racer.qtbot.waitUntil(lambda: bool(threads))
    assert "thinking" in racer.text("prompt")
    with racer.answering(*[(QMessageBox, choose("Start a new race"))] * (keys == "Ctrl+R")):
        racer.keys(keys)
    done.set()
    racer.qtbot.wait(150)
    assert len(racer.race.log) == moves
    assert get_ident() not in threads


def test_looking_back_stays_paused_over_a_renamed_track(under_way):
    under_way.keys("Ctrl+PgUp")
    change_track(under_way, lambda track: replace(track, name="Renamed"))
    assert (under_way.session.shown.log, under_way.director.is_running) == ([], False)
