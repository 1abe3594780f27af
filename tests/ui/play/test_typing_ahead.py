"""Keys that are typed while a move is shown, or while a computer thinks."""

from random import Random
from threading import Event

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.ui.player import PLAIN
from trackforge.base.terms import Terms
from trackforge.engine import Entrant, GpSetup, Status, quick_setup, start
from trackforge.engine.gp.race import Phase
from trackforge.files.examples import open_track
from trackforge.playtest.drivers import sensible_driver
from trackforge.track.courses import course_of
from trackforge.track.survey import survey

SPRINT = open_track("gp-full-box")
"""Its first corner is fields 14 to 19, with a brake zone of 4."""
COURSE = course_of(survey(SPRINT).lap)
NEVER_ENDING = 1000.0
"""A pace at which a move is shown until the test skips it."""


def gp_of(cars):
    return start(quick_setup(COURSE, SPRINT.house_rules, cars, Terms()))


def training_of(cars):
    entrants = tuple(Entrant(number, team=str(number)) for number in range(1, cars + 1))
    return start(GpSetup(COURSE, SPRINT.house_rules, entrants, Terms(), training=True))


@pytest.fixture
def at_the_table(racer, tmp_path):
    def resume(race, pace=NEVER_ENDING):
        racer.resume(SPRINT, race, tmp_path / "a.race")
        racer.director.pace = pace
        return racer

    return resume


@pytest.fixture
def two_dice_ahead(at_the_table):
    """Car 1's move is being shown, and car 2's dice are already typed."""
    racer = at_the_table(gp_of(2))
    racer.keys("3", "4", "Return", "1", "5", "6")
    assert (len(racer.race.log), racer.race.dice) == (1, ())
    return racer


def settle(racer):
    """Skip every move, until no key is waiting and a player is asked something."""

    def is_quiet():
        racer.keys("Esc")
        QApplication.processEvents()
        busy = racer.director.is_running or racer.play.stage.adviser.is_thinking
        return not busy and "waiting" not in racer.text("race-hint")

    racer.qtbot.waitUntil(is_quiet, timeout=30_000)


def test_each_driver_gets_the_dice_that_were_typed_for_the_run(at_the_table):
    racer = at_the_table(training_of(3), pace=0.1)
    racer.keys(*"333123221")
    racer.qtbot.waitUntil(lambda: len(racer.race.log) == 3)
    runs = [[die for (die,) in run.throws] for run in racer.race.log]
    assert runs == [[3, 3, 3], [1, 2, 3], [2, 2, 1]]


def test_dice_typed_just_after_a_lane_are_shown_waiting_and_then_count(two_dice_ahead):
    racer = two_dice_ahead
    assert "waiting for the next turn: 5 6\n" in racer.text("race-hint")
    racer.keys("Backspace", "2")
    settle(racer)
    assert (racer.race.turn, racer.race.dice) == (2, (5, 2))


def test_a_czech_keyboards_one_waits_and_does_not_zoom(two_dice_ahead):
    racer, board = two_dice_ahead, two_dice_ahead.play.views.board
    zoom = board.zoom
    racer.keys("Backspace")
    QTest.keyClick(board, Qt.Key.Key_Plus)
    assert board.zoom == zoom
    settle(racer)
    assert racer.race.dice == (5, 1)


@pytest.mark.parametrize("seed", range(3))
def test_typing_ahead_gives_the_same_gp_as_typing_in_time(at_the_table, seed):
    rng, typed = Random(seed), []
    racer = at_the_table(gp_of(4), pace=0.0)
    while len(racer.race.log) < 12:
        choices = racer.play.stage.prompt().choices
        keys = [choice.key for choice in choices if not choice.dangerous] or "23"
        typed.append(rng.choice(keys))
        racer.keys(typed[-1])
    actions = list(racer.race.actions)
    while racer.race.actions:
        racer.keys("Ctrl+Z")
    racer.director.pace = NEVER_ENDING
    racer.keys(*typed)
    assert len(racer.race.log) == 1
    settle(racer)
    assert racer.race.actions == actions


@pytest.mark.parametrize("interruption", ["Ctrl+Z", "F8", "PgUp", "F5"])
def test_waiting_keys_do_not_outlive_an_undo_a_pause_or_leaving(two_dice_ahead, interruption):
    racer = two_dice_ahead
    racer.keys(interruption)
    if interruption == "F5":
        racer.keys("F5")
    assert racer.text("race-hint") == "These keys were not used: 5 6"
    settle(racer)
    assert (racer.race.dice, racer.play.stage.typed) == ((), ())


def test_waiting_keys_do_not_reach_another_race(two_dice_ahead, tmp_path):
    racer = two_dice_ahead
    racer.keys("Ctrl+S")
    racer.resume(SPRINT, gp_of(3), tmp_path / "b.race")
    settle(racer)
    assert (len(racer.race.cars), racer.race.actions, racer.play.stage.typed) == (3, [], ())


def test_waiting_dice_go_when_real_dice_are_switched_off(two_dice_ahead):
    two_dice_ahead.play.commands["real-dice"].trigger()
    assert two_dice_ahead.text("race-hint") == "These keys were not used: 5 6"


def test_waiting_keys_go_to_the_race_and_not_to_a_dialog(two_dice_ahead):
    racer = two_dice_ahead
    racer.keys("Return")

    def let_the_move_end(dialog):
        racer.director.skip_move()
        racer.qtbot.waitUntil(lambda: racer.race.phase is Phase.LANE)
        assert dialog.isVisible()
        dialog.reject()

    with racer.answering((QFileDialog, let_the_move_end)):
        racer.window.commands["save-as"].trigger()
    assert racer.race.dice == (5, 6)


@pytest.mark.parametrize("accept", ["Return", "A"])
def test_a_waiting_key_neither_accepts_a_crash_nor_spends_a_rethrow_on_it(at_the_table, accept):
    racer = at_the_table(gp_of(1))
    racer.keys("6", "6", "Return", "1", "6", "6", "5", accept, "2")
    rethrows = racer.car.rethrows
    settle(racer)
    assert (racer.car.status, racer.car.rethrows) == (Status.RACING, rethrows)
    assert "crashes out" in racer.text("choice-accept")
    assert "in danger" in racer.text("race-hint")
    assert racer.text("race-hint").endswith(" 2")
    racer.keys("A")
    assert racer.race.over


def test_a_key_that_does_not_fit_takes_the_later_ones_with_it(two_dice_ahead):
    racer = two_dice_ahead
    racer.keys("2", "Return", "1")
    settle(racer)
    assert racer.race.phase is Phase.DECIDE
    assert racer.text("race-hint") == "2 is not a choice here.\nThese keys were not used: 2 ↵ 1"


def test_a_held_key_is_not_queued(two_dice_ahead):
    racer = two_dice_ahead
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Up, PLAIN, "", True)
    QApplication.sendEvent(racer.play.views.board, held)
    assert "next turn: 5 6\n" in racer.text("race-hint")


@pytest.fixture
def thinking(racer, monkeypatch):
    """A Formule race in which the player has moved, and the computers think until it is set."""
    done = Event()

    def driver(race, rng):
        done.wait(10)
        return sensible_driver(race, rng)

    monkeypatch.setattr("trackforge.ui.play.director.styled_driver", lambda _style: driver)
    racer.start("formule-keyhole")
    racer.keys("Down", "Down", "Return")
    assert "thinking" in racer.text("prompt")
    yield done
    done.set()


def own_speeds(racer):
    return [move.speed for move in racer.race.log if move.car == 1]


def test_a_formule_turn_typed_while_the_computers_think_is_driven(racer, thinking):
    racer.keys(*["Down"] * 9, "Up", "Return")
    thinking.set()
    settle(racer)
    assert own_speeds(racer) == [40, 40]


def test_a_waiting_enter_does_not_take_a_path_that_is_likely_to_go_off(racer, tmp_path):
    keyhole = open_track("formule-keyhole")
    race = start(quick_setup(course_of(survey(keyhole).lap), keyhole.house_rules, 1, Terms()))
    racer.resume(keyhole, race, tmp_path / "a.race")
    racer.director.pace = NEVER_ENDING
    racer.dial(160)
    racer.keys("Return", *["Up"] * 8, "Return")
    settle(racer)
    assert (own_speeds(racer), racer.race.speed) == ([160], None)
    assert "in danger" in racer.text("race-hint")


def test_impatient_enters_skip_moves_and_never_take_the_turn(racer, thinking):
    racer.director.pace = NEVER_ENDING
    racer.keys(*["Return"] * 30)
    thinking.set()
    racer.wait()
    settle(racer)
    assert len(own_speeds(racer)) == 1


def test_enters_left_over_from_one_turn_never_take_the_next(racer, thinking):
    racer.keys("Down", *["Return"] * 30)
    thinking.set()
    settle(racer)
    assert len(own_speeds(racer)) == 2


def test_an_enter_that_waits_behind_a_request_for_a_hint_takes_the_advice(racer, thinking):
    racer.keys(*["Down"] * 9, "H", "Return")
    thinking.set()
    settle(racer)
    assert own_speeds(racer)[1] > 40
