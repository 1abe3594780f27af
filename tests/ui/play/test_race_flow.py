from dataclasses import replace
from threading import Event, get_ident

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QFileDialog, QMessageBox

from tests.ui.bot import choose, choose_file, press
from trackforge.base.terms import Terms
from trackforge.drawing.shapes import Rect
from trackforge.engine import quick_setup, start
from trackforge.files.examples import open_track
from trackforge.files.races import SavedRace, save_race
from trackforge.playtest.drivers import run, sensible_driver
from trackforge.track.courses import course_of
from trackforge.track.games import analyse

pytestmark = pytest.mark.slow

Button = QMessageBox.StandardButton


@pytest.fixture
def under_way(race_bot):
    race_bot.start("formule-keyhole")
    race_bot.keys("Return")
    race_bot.wait()
    return race_bot


@pytest.fixture
def slow_computer(monkeypatch):
    """It thinks until the event is set, and notes its threads."""
    done, threads = Event(), set()

    def driver(race, rng):
        threads.add(get_ident())
        done.wait(10)
        return sensible_driver(race, rng)

    monkeypatch.setattr("trackforge.ui.play.controller.styled_driver", lambda _style: driver)
    yield done, threads
    done.set()


def change_track(race_bot, change):
    race_bot.keys("F5")
    race_bot.document.edit("", lambda: change(race_bot.track))
    race_bot.keys("F5")


def middle(view):
    return view.to_board(QPointF(view.width() / 2, view.height() / 2))


def test_an_illegal_track_says_why_it_cannot_be_raced(race_bot):
    race_bot.edit("formule", "START S S")
    heard = []
    with race_bot.answering((QMessageBox, press(Button.Ok, heard))):
        race_bot.keys("F5")
    assert "cannot be raced" in heard[0]
    assert race_bot.editor.findings.isVisible()


def test_f5_goes_there_and_back_with_the_same_race_and_camera(under_way):
    race, editor, board = under_way.race, under_way.editor.view, under_way.play.views.board
    under_way.keys("F5", "+", "+", "+")
    assert under_way.window.page is under_way.editor
    editor.pan_by(QPointF(90, 40))
    zoom = editor.zoom
    under_way.keys("F5")
    assert under_way.race is race
    assert board.zoom == pytest.approx(zoom)
    assert shows_the_car_on_turn(under_way)
    under_way.keys("+")
    at = middle(board)
    under_way.keys("F5")
    assert (editor.zoom, *middle(editor)) == pytest.approx((zoom * 1.25, *at), abs=1)


def shows_the_car_on_turn(race_bot):
    car = race_bot.play.context.scene.placed_cars(race_bot.race)[race_bot.race.turn]
    return race_bot.play.views.board.shows(Rect.around([car.place.at]).grown(1))


def test_f5_shows_the_cars_wherever_the_editor_was_looking(race_bot):
    race_bot.edit("formule", "START S*6 L90*2 S*7 L90*2")
    far_corner = Rect.around([race_bot.centre(8)]).grown(100)
    race_bot.editor.view.fit(far_corner)
    race_bot.keys("F5")
    race_bot.wait()
    assert race_bot.play.views.board.shows(Rect(*race_bot.document.analysis.bounds).grown(-5))
    race_bot.keys("Return")
    race_bot.wait()
    race_bot.keys("F5")
    race_bot.editor.view.fit(far_corner)
    race_bot.keys("F5")
    assert shows_the_car_on_turn(race_bot)


def test_the_log_heads_each_round_and_tells_each_lap(under_way):
    under_way.drive_to_the_end()
    race, log = under_way.race, under_way.play.log.toPlainText().splitlines()
    headings = [f"Round {number}" for number in range(1, race.moves[-1].round + 1)]
    assert [line for line in log if not line.startswith("●")] == headings
    assert sum(line.endswith("Lap 1 of 2 is complete.") for line in log) == len(race.cars)


def test_a_race_or_hint_past_the_memory_budget_says_so(race_bot, monkeypatch):
    monkeypatch.setattr("trackforge.playtest.memory.MAX_MEMORY_BYTES", 1)
    race_bot.start("formule-keyhole")
    race_bot.keys("H")
    race_bot.qtbot.waitUntil(lambda: "GB of memory" in race_bot.text("race-hint"))
    race_bot.keys("Return")
    race_bot.wait()
    assert race_bot.controller.paused
    assert "GB of memory" in race_bot.text("race-hint")


def test_a_saved_race_opens_and_goes_on(under_way, tmp_path):
    race_bot, path = under_way, tmp_path / "evening.race"
    with race_bot.answering((QFileDialog, choose_file(path))):
        race_bot.keys("Ctrl+S")
    assert not race_bot.window.isWindowModified()
    log = race_bot.log
    race_bot.keys("Ctrl+W")
    with race_bot.answering((QFileDialog, choose_file(path))):
        race_bot.keys("Ctrl+O")
    assert (race_bot.log, race_bot.session.humans) == (log, {1})
    race_bot.keys("Ctrl+Z")
    assert (race_bot.race.actions, race_bot.log) == ([], [])
    assert race_bot.window.isWindowModified()


def test_a_damaged_race_file_is_refused_and_the_race_goes_on(under_way, tmp_path):
    race, heard = under_way.race, []
    (tmp_path / "cut.race").write_text('{"format": "trackforge ra')
    with under_way.answering((QMessageBox, press(Button.Ok, heard))):
        under_way.window.open(tmp_path / "cut.race")
    assert "cut.race" in heard[0]
    assert under_way.race is race


def test_a_finished_race_is_stepped_through_and_taken_up_again(race_bot, tmp_path):
    track = open_track("formule-keyhole")
    setup = quick_setup(course_of(analyse(track).lap), track.house_rules, 2, Terms())
    whole = run(start(setup), seed=1)
    save_race(SavedRace(track, whole), tmp_path / "done.race")
    race_bot.window.open(tmp_path / "done.race")
    assert "wins!" in race_bot.text("winner")
    race_bot.keys("Ctrl+PgUp", "PgDown", "PgDown", "PgDown", "PgUp")
    assert race_bot.text("move-count") == f"Move 2 of {len(whole.log)}"
    assert (len(race_bot.log), race_bot.session.shown.log) == (2, whole.log[:2])
    assert race_bot.race.actions == whole.actions
    race_bot.play.commands["race-on"].trigger()
    assert race_bot.race.log == whole.log[:2]
    race_bot.keys("Esc")
    race_bot.wait()
    assert race_bot.race.over


def test_a_move_is_animated_and_can_be_skipped(race_bot):
    race_bot.start("formule-keyhole", pace=1.8)
    overlay = race_bot.play.views.board.input_handler
    grid = overlay.placed_cars[1].place.at
    race_bot.keys("Return")
    race_bot.qtbot.waitUntil(lambda: overlay.moving.place.at != grid)
    assert race_bot.text("whose-turn") == "Player (car 1)"
    race_bot.keys("Esc")
    assert race_bot.controller.move_animation is None
    race_bot.wait()
    assert race_bot.text("role") == "Your turn"


@pytest.mark.parametrize(("keys", "moves"), [("Ctrl+Z", 0), ("F5", 1), ("Ctrl+R", 0)])
def test_what_a_computer_thought_for_a_race_left_behind_is_dropped(
    race_bot, slow_computer, keys, moves
):
    done, threads = slow_computer
    race_bot.start("formule-keyhole")
    race_bot.keys("Return")
    race_bot.qtbot.waitUntil(lambda: bool(threads))
    assert "thinking" in race_bot.text("prompt")
    with race_bot.answering(*[(QMessageBox, choose("Start a new race"))] * (keys == "Ctrl+R")):
        race_bot.keys(keys)
    done.set()
    race_bot.qtbot.wait(150)
    assert len(race_bot.race.log) == moves
    assert get_ident() not in threads


def test_looking_back_stays_paused_over_a_renamed_track(under_way):
    under_way.keys("Ctrl+PgUp")
    change_track(under_way, lambda track: replace(track, name="Renamed"))
    assert (under_way.session.shown.log, under_way.controller.is_running) == ([], False)
