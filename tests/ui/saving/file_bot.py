"""The bot that saves and opens files, and its answers to their dialogs."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from tests.track.circuits import formule
from tests.ui.bot import choose, choose_file, press
from tests.ui.race_bot import RaceBot
from trackforge.files.tracks import save_track

Button = QMessageBox.StandardButton


def answer(button, heard=None):
    """The next message box gets this standard button, or the one with these words."""
    return QMessageBox, (choose if isinstance(button, str) else press)(button, heard)


def pick_file(path):
    return QFileDialog, choose_file(path)


class FileBot(RaceBot):
    """A simulated user who saves tracks and races in one folder."""

    def __init__(self, bot, folder):
        super().__init__(bot.qtbot, bot.window)
        self.folder = folder

    @property
    def is_marked_unsaved(self):
        return self.window.isWindowModified()

    def open_a_track(self, code="START"):
        save_track(formule(code), path := self.folder / "a.track")
        self.window.open(path)
        return path

    def save_as(self, name):
        with self.answering(pick_file(self.folder / name)):
            self.keys("Ctrl+Shift+S")
        return self.folder / name

    def move(self):
        """One whole turn of a player, and the computers' turns after it."""
        turns = self.session.turns_played
        self.wait()
        while self.session.turns_played == turns or not self._is_at_the_start_of_a_turn:
            self.keys("Return")
            self.wait()

    @property
    def _is_at_the_start_of_a_turn(self):
        return self.race.rewound(len(self.race.log)).actions == self.race.actions

    def retype(self, name, text):
        """Type over a field, and do not press Enter."""
        field = self.widget(name)
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)

    def start_a_named_race(self, example="formule-keyhole"):
        self.start(example)
        self.set_up(lambda _dialog: self.retype("name-1", "Eva"))

    def let_the_window_notice(self):
        self.window.watcher.poll()
        self.qtbot.waitUntil(lambda: not self.window.watcher.is_polling)
