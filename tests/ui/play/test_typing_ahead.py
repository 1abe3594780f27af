"""Keys that are typed while a move is shown, or while a computer thinks."""

from random import Random
from threading import Event

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.ui.bot import PLAIN
from trackforge.base.terms import Terms
from trackforge.engine import Entrant, GpSetup, Status, quick_setup, start
from trackforge.engine.gp.race import Phase
from trackforge.files.examples import open_track
from trackforge.playtest.drivers import sensible_driver
from trackforge.track.courses import course_of
from trackforge.track.games import analyse

pytestmark = pytest.mark.slow

SPRINT = open_track("gp-full-box")
"""Its first corner is fields 14 to 19, with a brake zone of 4."""
COURSE = course_of(analyse(SPRINT).lap)
NEVER_ENDING = 1000.0
"""A pace at which a move is shown until the test skips it."""


def gp_of(cars):
    return start(quick_setup(COURSE, SPRINT.house_rules, cars, Terms()))


def training_of(cars):
    entrants = tuple(Entrant(number, team=str(number)) for number in range(1, cars + 1))
    return start(GpSetup(COURSE, SPRINT.house_rules, entrants, Terms(), training=True))


@pytest.fixture
def at_the_table(race_bot, tmp_path):
    def resume(race, pace=NEVER_ENDING):
        race_bot.resume(SPRINT, race, tmp_path / "a.race")
        race_bot.controller.pace = pace
        return race_bot

    return resume


@pytest.fixture
def two_dice_ahead(at_the_table):
    """Car 1's move is being shown, and car 2's dice are already typed."""
    race_bot = at_the_table(gp_of(2))
    race_bot.keys("3", "4", "Return", "1", "5", "6")
    assert (len(race_bot.race.log), race_bot.race.dice) == (1, ())
    return race_bot


def settle(race_bot):
    """Skip every move, until no key is waiting and a player is asked something."""

    def is_quiet():
        race_bot.keys("Esc")
        QApplication.processEvents()
        busy = race_bot.controller.is_running or race_bot.play.context.adviser.is_thinking
        return not busy and "waiting" not in race_bot.text("race-hint")

    race_bot.qtbot.waitUntil(is_quiet, timeout=30_000)


def test_each_driver_gets_the_dice_that_were_typed_for_the_run(at_the_table):
    race_bot = at_the_table(training_of(3), pace=0.1)
    race_bot.keys(*"333123221")
    race_bot.qtbot.waitUntil(lambda: len(race_bot.race.log) == 3)
    runs = [[die for (die,) in run.throws] for run in race_bot.race.log]
    assert runs == [[3, 3, 3], [1, 2, 3], [2, 2, 1]]


def test_dice_typed_just_after_a_lane_are_shown_waiting_and_then_count(two_dice_ahead):
    race_bot = two_dice_ahead
    assert "waiting for the next turn: 5 6\n" in race_bot.text("race-hint")
    race_bot.keys("Backspace", "2")
    settle(race_bot)
    assert (race_bot.race.turn, race_bot.race.dice) == (2, (5, 2))


def test_a_czech_keyboards_one_waits_and_does_not_zoom(two_dice_ahead):
    race_bot, board = two_dice_ahead, two_dice_ahead.play.views.board
    zoom = board.zoom
    race_bot.keys("Backspace")
    QTest.keyClick(board, Qt.Key.Key_Plus)
    assert board.zoom == zoom
    settle(race_bot)
    assert race_bot.race.dice == (5, 1)


@pytest.mark.parametrize("seed", range(3))
def test_typing_ahead_gives_the_same_gp_as_typing_in_time(at_the_table, seed):
    rng, typed = Random(seed), []
    race_bot = at_the_table(gp_of(4), pace=0.0)
    while len(race_bot.race.log) < 12:
        choices = race_bot.play.context.prompt().choices
        keys = [choice.key for choice in choices if not choice.dangerous] or "23"
        typed.append(rng.choice(keys))
        race_bot.keys(typed[-1])
    actions = list(race_bot.race.actions)
    while race_bot.race.actions:
        race_bot.keys("Ctrl+Z")
    race_bot.controller.pace = NEVER_ENDING
    race_bot.keys(*typed)
    assert len(race_bot.race.log) == 1
    settle(race_bot)
    assert race_bot.race.actions == actions


@pytest.mark.parametrize("interruption", ["Ctrl+Z", "F8", "PgUp", "F5"])
def test_waiting_keys_do_not_outlive_an_undo_a_pause_or_leaving(two_dice_ahead, interruption):
    race_bot = two_dice_ahead
    race_bot.keys(interruption)
    if interruption == "F5":
        race_bot.keys("F5")
    assert race_bot.text("race-hint") == "These keys were not used: 5 6"
    settle(race_bot)
    assert (race_bot.race.dice, race_bot.play.context.typed) == ((), ())


def test_waiting_keys_do_not_reach_another_race(two_dice_ahead, tmp_path):
    race_bot = two_dice_ahead
    race_bot.keys("Ctrl+S")
    race_bot.resume(SPRINT, gp_of(3), tmp_path / "b.race")
    settle(race_bot)
    assert (len(race_bot.race.cars), race_bot.race.actions, race_bot.play.context.typed) == (
        3,
        [],
        (),
    )


def test_waiting_dice_go_when_real_dice_are_switched_off(two_dice_ahead):
    two_dice_ahead.play.commands["real-dice"].trigger()
    assert two_dice_ahead.text("race-hint") == "These keys were not used: 5 6"


def test_waiting_keys_go_to_the_race_and_not_to_a_dialog(two_dice_ahead):
    race_bot = two_dice_ahead
    race_bot.keys("Return")

    def let_the_move_end(dialog):
        race_bot.controller.skip_move()
        race_bot.qtbot.waitUntil(lambda: race_bot.race.phase is Phase.LANE)
        assert dialog.isVisible()
        dialog.reject()

    with race_bot.answering((QFileDialog, let_the_move_end)):
        race_bot.window.commands["save-as"].trigger()
    assert race_bot.race.dice == (5, 6)


@pytest.mark.parametrize("accept", ["Return", "A"])
def test_a_waiting_key_neither_accepts_a_crash_nor_spends_a_rethrow_on_it(at_the_table, accept):
    race_bot = at_the_table(gp_of(1))
    race_bot.keys("6", "6", "Return", "1", "6", "6", "5", accept, "2")
    rethrows = race_bot.car.rethrows
    settle(race_bot)
    assert (race_bot.car.status, race_bot.car.rethrows) == (Status.RACING, rethrows)
    assert "crashes out" in race_bot.text("choice-accept")
    assert "in danger" in race_bot.text("race-hint")
    assert race_bot.text("race-hint").endswith(" 2")
    race_bot.keys("A")
    assert race_bot.race.over


def test_a_key_that_does_not_fit_takes_the_later_ones_with_it(two_dice_ahead):
    race_bot = two_dice_ahead
    race_bot.keys("2", "Return", "1")
    settle(race_bot)
    assert race_bot.race.phase is Phase.DECIDE
    assert race_bot.text("race-hint") == "2 is not a choice here.\nThese keys were not used: 2 ↵ 1"


def test_a_held_key_is_not_queued(two_dice_ahead):
    race_bot = two_dice_ahead
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Up, PLAIN, "", True)
    QApplication.sendEvent(race_bot.play.views.board, held)
    assert "next turn: 5 6\n" in race_bot.text("race-hint")


@pytest.fixture
def thinking(race_bot, monkeypatch):
    """A Formule race in which the player has moved, and the computers think until it is set."""
    done = Event()

    def driver(race, rng):
        done.wait(10)
        return sensible_driver(race, rng)

    monkeypatch.setattr("trackforge.ui.play.controller.styled_driver", lambda _style: driver)
    race_bot.start("formule-keyhole")
    race_bot.keys("Down", "Down", "Return")
    assert "thinking" in race_bot.text("prompt")
    yield done
    done.set()


def own_speeds(race_bot):
    return [move.speed for move in race_bot.race.log if move.car == 1]


def test_a_formule_turn_typed_while_the_computers_think_is_driven(race_bot, thinking):
    race_bot.keys(*["Down"] * 9, "Up", "Return")
    thinking.set()
    settle(race_bot)
    assert own_speeds(race_bot) == [40, 40]


def test_a_waiting_enter_does_not_take_a_path_that_is_likely_to_go_off(race_bot, tmp_path):
    keyhole = open_track("formule-keyhole")
    race = start(quick_setup(course_of(analyse(keyhole).lap), keyhole.house_rules, 1, Terms()))
    race_bot.resume(keyhole, race, tmp_path / "a.race")
    race_bot.controller.pace = NEVER_ENDING
    race_bot.dial(160)
    race_bot.keys("Return", *["Up"] * 8, "Return")
    settle(race_bot)
    assert (own_speeds(race_bot), race_bot.race.speed) == ([160], None)
    assert "in danger" in race_bot.text("race-hint")


def test_impatient_enters_skip_moves_and_never_take_the_turn(race_bot, thinking):
    race_bot.controller.pace = NEVER_ENDING
    race_bot.keys(*["Return"] * 30)
    thinking.set()
    race_bot.wait()
    settle(race_bot)
    assert len(own_speeds(race_bot)) == 1


def test_enters_left_over_from_one_turn_never_take_the_next(race_bot, thinking):
    race_bot.keys("Down", *["Return"] * 30)
    thinking.set()
    settle(race_bot)
    assert len(own_speeds(race_bot)) == 2


def test_an_enter_that_waits_behind_a_request_for_a_hint_takes_the_advice(race_bot, thinking):
    race_bot.keys(*["Down"] * 9, "H", "Return")
    thinking.set()
    settle(race_bot)
    assert own_speeds(race_bot)[1] > 40
