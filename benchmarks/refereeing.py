"""The keys that a referee presses to copy a 24-car GP from the table into the window.

The race is run first, with no window, so its drivers know nothing of the window's guesses. The
baseline is a key for every choice, which is what a referee presses who does not type only dice.
"""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from trackforge.base.style import Style
from trackforge.base.terms import Terms
from trackforge.engine import Throw, quick_setup, start
from trackforge.engine.gp.actions import Accept, Rethrow, TakeDice, TakeLane
from trackforge.engine.race import Action, Race
from trackforge.files.examples import open_track
from trackforge.files.races import SavedRace, Seat
from trackforge.playtest.drivers import random_driver, run, styled_driver
from trackforge.track.courses import course_of
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.ui.play.page import PlayPage
from trackforge.ui.window.main_window import MainWindow

CARS = 24
_CZECH_ROW = "+ěščřž"
_NUM_LOCK_OFF = "End", "Down", "PageDown", "Left", "Clear", "Right"


def on_number_row(page: PlayPage, face: int) -> None:
    QTest.keyClick(page.views.board, str(face))


def on_numpad(page: PlayPage, face: int) -> None:
    QTest.keyClick(page.views.board, str(face), Qt.KeyboardModifier.KeypadModifier)


def without_num_lock(page: PlayPage, face: int) -> None:
    key = getattr(Qt.Key, f"Key_{_NUM_LOCK_OFF[face - 1]}")
    QTest.keyClick(page.views.board, key, Qt.KeyboardModifier.KeypadModifier)


def on_czech_row(page: PlayPage, face: int) -> None:
    letter = _CZECH_ROW[face - 1]
    if letter.isascii():
        QTest.keyClick(page.views.board, letter)
        return
    plain = Qt.KeyboardModifier.NoModifier
    press = QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), plain, letter)
    QApplication.sendEvent(page.views.board, press)


@dataclass
class Referee:
    """A referee who sees only the buttons, and presses a key where they differ from the table."""

    page: PlayPage
    throws: int = 0
    dice: int = 0
    other_keys: int = 0

    def copy(self, actions: Iterable[Action]) -> None:
        rng, ways = Random(0), [on_number_row, on_numpad, on_czech_row, without_num_lock]
        for action in actions:
            match action:
                case Throw(dice):
                    self.throws += 1
                    self.dice += len(dice)
                    for face in dice:
                        rng.choice(ways)(self.page, face)
                case TakeDice(count, pit):
                    self._set(f"take-{count}", True)
                    self._set("pit", pit)
                case TakeLane(lane):
                    self._set(f"lane-{lane}", True)
                case Rethrow():
                    self._set("rethrow", True)
                case Accept(fourfold) if self._button("accept"):
                    self._set("fourfold" if fourfold else "accept", True)
                case Accept(fourfold):
                    self._set("fourfold", fourfold)
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _button(self, name: str) -> QPushButton | None:
        return self.page.turn.findChild(QPushButton, f"choice-{name}")

    def _set(self, name: str, wanted: bool) -> None:
        button = self._button(name)
        if button and button.isChecked() != wanted:
            self.other_keys += 1
            QTest.keyClick(self.page.views.board, button.text()[-2])


def race_at_table(track: Track) -> Race:
    """Run two laps. A quarter each drive carefully, in balance, boldly and at random."""
    setup = quick_setup(course_of(analyse(track).lap), track.house_rules, CARS, Terms(laps=2))
    kinds = [*map(styled_driver, Style), random_driver]
    return run(start(setup), 1, {car: kinds[car % len(kinds)] for car in range(1, CARS + 1)})


def main() -> None:
    _application = QApplication([])
    window = MainWindow()
    window.show()
    print("| Board | Throws | Other keys | A throw | Baseline | CPU a key, ms |")
    print("|---" * 6 + "|")
    for name in "gp-full-box", "gp-club-board":
        track = open_track(name)
        at_table, seats = race_at_table(track), (Seat("", "#ffd21f", False),) * CARS
        window.edit(track)
        window.play.open_race(SavedRace(track, start(at_table.setup), seats, True), None, "")
        window.show_page(window.play)
        referee, began = Referee(window.play), time.thread_time()
        referee.copy(at_table.actions)
        each = 1e3 * (time.thread_time() - began) / (referee.dice + referee.other_keys)
        assert window.play.session.race.actions == at_table.actions
        throws, keys = referee.throws, referee.other_keys
        baseline = (len(at_table.actions) - throws) / throws
        print(
            f"| `{name}` | {throws} | {keys} | {keys / throws:.2f} | {baseline:.2f} | {each:.0f} |"
        )


if __name__ == "__main__":
    main()
