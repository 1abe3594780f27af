"""A referee who copies a race from the table into the window, and counts the keys."""

from dataclasses import dataclass
from random import Random

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from trackforge.engine import Throw
from trackforge.engine.gp.actions import Accept, Rethrow, TakeDice, TakeLane

_CZECH_ROW = "+ěščřž"
_NUM_LOCK_OFF = "End", "Down", "PageDown", "Left", "Clear", "Right"


def on_number_row(face):
    QTest.keyClick(QApplication.focusWidget(), str(face))


def on_numpad(face):
    QTest.keyClick(QApplication.focusWidget(), str(face), Qt.KeyboardModifier.KeypadModifier)


def without_num_lock(face):
    key = getattr(Qt.Key, f"Key_{_NUM_LOCK_OFF[face - 1]}")
    QTest.keyClick(QApplication.focusWidget(), key, Qt.KeyboardModifier.KeypadModifier)


def on_czech_row(face):
    letter = _CZECH_ROW[face - 1]
    if letter.isascii():
        QTest.keyClick(QApplication.focusWidget(), letter)
        return
    plain = Qt.KeyboardModifier.NoModifier
    press = QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), plain, letter)
    QApplication.sendEvent(QApplication.focusWidget(), press)


@dataclass
class Referee:
    """It sees only the buttons, and presses a key where they differ from the table."""

    bot: object
    throws: int = 0
    other_keys: int = 0

    def copy(self, actions):
        rng = Random(0)
        for action in actions:
            match action:
                case Throw(dice):
                    self.throws += 1
                    for face in dice:
                        rng.choice([on_number_row, on_numpad, on_czech_row, without_num_lock])(face)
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

    def _button(self, name):
        return self.bot.play.turn.findChild(QPushButton, f"choice-{name}")

    def _set(self, name, wanted):
        button = self._button(name)
        if button and button.isChecked() != wanted:
            self.other_keys += 1
            self.bot.keys(button.text()[-2])
