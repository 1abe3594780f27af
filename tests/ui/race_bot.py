"""The bot that tests use to work play mode."""

import re
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from tests.ui.bot import LEFT, PLAIN, WindowBot
from trackforge.files.examples import open_track
from trackforge.files.races import SavedRace, Seat, save_race
from trackforge.ui.play.setup_dialog import SetupDialog
from trackforge.ui.settings import settings


class RaceBot(WindowBot):
    """A simulated user who also starts, sets up and drives races."""

    @property
    def play(self):
        return self.window.play

    @property
    def controller(self):
        return self.play.controller

    @property
    def session(self):
        return self.play.session

    @property
    def race(self):
        return self.session.race

    @property
    def car(self):
        return self.race.cars[self.race.turn]

    def start(self, example, pace=0.0):
        """A quick race, with seeded dice."""
        self._prepare(pace)
        self.window.edit(open_track(example))
        QApplication.processEvents()
        self.keys("F5")

    def resume(self, track, race, path, real_dice=True):
        """A race between humans, opened from its file."""
        self._prepare(0.0)
        seats = tuple(Seat("", "#ffd21f", False) for _entrant in race.setup.entrants)
        save_race(SavedRace(track, race, seats, real_dice), path)
        self.window.open(path)
        QApplication.processEvents()

    def _prepare(self, pace):
        settings().setValue("pace", pace)
        self.play.rng = Random(1)

    def set_up(self, fill_in):
        def reply(dialog):
            dialog.activateWindow()
            self.qtbot.waitUntil(dialog.isActiveWindow)
            fill_in(dialog)
            self.keys("Return")
            assert not dialog.isVisible(), self.text("setup-verdict")

        with self.answering((SetupDialog, reply)):
            self.keys("F2")

    def pick(self, name, text):
        """Choose from a drop-down list with the arrow keys."""
        box = self.widget(name)
        steps = box.findText(text) - box.currentIndex()
        for _step in range(abs(steps)):
            QTest.keyClick(box, Qt.Key.Key_Down if steps > 0 else Qt.Key.Key_Up)
        assert box.currentText() == text

    def wait(self):
        """Until a player is to move, or the race is over."""
        self.qtbot.waitUntil(lambda: not self.controller.is_running, timeout=30_000)

    def drive_to_the_end(self):
        self.wait()
        while not self.race.over:
            before = len(self.race.actions)
            self.keys("Return")
            self.wait()
            assert len(self.race.actions) > before

    def widget(self, name):
        (found,) = (w for w in self.window.findChildren(QWidget, name) if w.isVisible())
        return found

    def text(self, name):
        """All that a label, or the labels on a button, say."""
        widget = self.widget(name)
        return " ".join(part.text() for part in widget.findChildren(QLabel) or [widget])

    @property
    def choices(self):
        buttons = self.play.turn.findChildren(QAbstractButton)
        names = (button.objectName() for button in buttons if button.isVisible())
        return [name.removeprefix("choice-") for name in names if name.startswith("choice-")]

    @property
    def log(self):
        """The lines of the log, without the rounds' headings."""
        lines = self.play.log.toPlainText().splitlines()
        return [line for line in lines if not re.fullmatch(r"Round \d+|Training", line)]

    def dial(self, speed):
        dial = self.widget("speedometer")
        QTest.mouseClick(dial, LEFT, PLAIN, dial.point(speed // 40).toPoint())

    def point_at(self, place, view=None):
        view = view or self.play.views.board
        QTest.mouseClick(view, LEFT, PLAIN, view.to_view(place.at).toPoint())
        view.repaint()
