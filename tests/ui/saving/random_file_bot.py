"""A bot that also opens, saves, restarts, quits and crashes, while others change its files.

After every step, whatever it made must be on the disk or on the screen, unless it chose to discard
it; and what another program wrote must be in its file, unless the bot chose to replace it.
"""

from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox, QPushButton

from tests.ui.bot import choose_file
from tests.ui.random_bot import RandomBot
from tests.ui.saving.inventory import TYPED, FileInventory, Played, is_among, played
from trackforge.files.autosave import load_draft, save_draft
from trackforge.files.examples import example_paths
from trackforge.files.races import load_race, save_race
from trackforge.files.tracks import load_track, save_track
from trackforge.ui.play.setup_dialog import SetupDialog
from trackforge.ui.saving.unsaved_races import unsaved_races_folder


class RandomFileBot(RandomBot):
    """A random bot that checks after every step that no work was lost."""

    def __init__(self, race_bot, rng, folder):
        super().__init__(race_bot, rng, folder)
        self._first = self.track
        self._inventory, self._numbers = FileInventory(folder, unsaved_races_folder()), count(1)
        self._given = [self.track]
        """What the bot did not make, or what another program replaced after it was saved."""
        self._theirs = {}
        """What another program wrote to each file, until the window has shown it."""
        self._answers = []
        """The words of each question in this step, and of the button that answered it."""
        self._typed = None
        self.history = []

    def do(self, step):
        self.history.append(step.__name__)
        self._answers, self._typed = [], None
        track, race, files, paths = (
            self.track,
            self._played(),
            self._inventory.files(),
            self._paths(),
        )
        with self._answering_anything():
            step(self)
        self.history += self._answers
        if step not in self._CHANGING_THE_TRACK and not self._chose("Save the changes", "Discard"):
            self._require_kept(track)
        reloaded = self._chose(".race has", "Reload")
        if not (reloaded or self._chose("Save the race", "Discard")):
            self._require_race_kept(race, step)
        if self._typed and not (reloaded or self._chose("Discard what", "Discard")):
            self._require_kept(Played(frozenset([self._typed]), ()))
        if step not in self._OUTSIDE:
            self._require_files_kept(files, paths | self._paths())
        if not self.window.isVisible() or self.window.page is self.window.welcome:
            self._start_again()
        if self.is_racing:
            self._let_the_computers_move()

    # What it checks

    def _require_kept(self, thing):
        kept = *self._on_screen(), *self._inventory.on_disk(), *self._given
        assert is_among(thing, kept), f"{type(thing).__name__} lost after {self.history[-12:]}"

    def _require_race_kept(self, race, step):
        """The names may go on to a new race, while the moves are saved with the old one."""
        if race and race.names and not self._typed:
            self._require_kept(race._replace(actions=()))
        if race and race.actions and step is not RandomFileBot.undo_a_move:
            self._require_kept(race._replace(names=frozenset()))

    def _require_files_kept(self, before, open_paths):
        now, shown = self._inventory.files(), self._on_screen()
        for path, content in before.items():
            if now.get(path) != content:
                assert path in open_paths & now.keys(), f"{path} lost after {self.history[-12:]}"
                unseen = self._theirs.pop(path, None) == content
                assert not unseen or self._chose(path.name, "Replace the file"), self.history[-12:]
        for path in self._paths() & self._theirs.keys() & now.keys():
            if any(is_among(thing, shown) for thing in self._inventory.held_by(path)[-1:]):
                del self._theirs[path]

    def _on_screen(self):
        """The track before a reload counts, since one Ctrl+Z brings it back."""
        if not self.window.isVisible() or self.window.page is self.window.welcome:
            return []
        shown = [self.track, *([played(self.race)] if self.window.race else [])]
        if self.document.undo_label == "Reload the file":
            self.document.undo()
            shown.append(self.track)
            self.document.redo()
        return shown

    def _played(self):
        return played(self.race, self.session.humans) if self.window.race else None

    def _paths(self):
        return {work.path for work in (self.document, self.window.race) if work and work.path}

    def _chose(self, question, button):
        return any(question in text and button == words for text, words in self._answers)

    # What it does

    def rename_the_track(self):
        """An edit that leaves the track fit to race."""
        self.document.edit("", lambda: replace(self.track, name=f"Track {next(self._numbers)}"))

    def mirror_the_track(self):
        self.editor.commands["mirror"].trigger()

    def lay_or_undo(self):
        self.keys(self.rng.choice(["S", "Backspace", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y"]))

    def drive(self):
        self.keys("Ctrl+PgDown")
        for _key in range(self.rng.randint(1, 4)):
            self.keys("Return")
            self._let_the_computers_move()

    def undo_a_move(self):
        self.keys("Ctrl+Z")

    def set_up_the_race(self):
        self.keys("F2")

    def restart(self):
        self.keys("Ctrl+R")

    def race_on_from_earlier(self):
        self.keys(*["PgUp"] * self.rng.randint(1, 6))
        self.play.commands["race-on"].trigger()

    def switch_pages(self):
        self.keys("F5")

    def save(self):
        self.keys(self.rng.choice(["Ctrl+S", "Ctrl+S", "Ctrl+S", "Ctrl+Shift+S"]))

    def open_a_file(self):
        """Often the one that is open. A drop and the list of recent files end in the same call."""
        paths = [*self._inventory.files(), *sorted(self._paths()) * 3]
        if paths:
            self.window.open(self.rng.choice(paths))

    def open_an_example(self):
        path = example_paths()["formule-keyhole"]
        self._given.append(load_track(path))
        self.window.open(path)

    def begin_anew(self):
        before = self.track
        self.keys("Ctrl+N")
        if self.track is not before:
            self._given.append(self.track)
            self.editor.begin(self._first, None, "")  # a bare start could not be raced

    def close_or_quit(self):
        self.keys(self.rng.choice(["Ctrl+W", "Ctrl+Q"]))

    def crash_and_recover(self):
        self.look_at_the_disk()
        file, draft = self.folder / "autosave.json", self.window.draft()
        self._given += self._on_screen()[-1:] * (self.document.undo_label == "Reload the file")
        self._start_again()
        if draft:
            save_draft(draft, file)
            self.window.restore(load_draft(file))

    def look_at_the_disk(self):
        self.window.watcher.poll()
        self.qtbot.waitUntil(lambda: not self.window.watcher.is_polling, timeout=30_000)

    def have_a_file_changed(self):
        if (path := self._an_open_file()) and self._inventory.held_by(path):
            self._given += self._inventory.held_by(path)
            name = f"{TYPED} from outside {next(self._numbers)}"
            if path.suffix == ".track":
                save_track(replace(load_track(path), name=name), path)
            else:
                saved = load_race(path)
                first, *others = saved.race.setup.entrants
                setup = replace(saved.race.setup, entrants=(replace(first, name=name), *others))
                save_race(replace(saved, race=saved.race.replay(setup, saved.race.actions)), path)
            self._given += self._inventory.held_by(path)
            self._theirs[path] = path.read_bytes()

    def have_a_file_lost(self):
        if path := self._an_open_file():
            if path.suffix == ".race":  # the race's own track is lost with it, not the editor's
                self._given += [self.session.track]
            if self.rng.random() < 0.5:
                path.unlink()
            else:
                path.write_bytes(path.read_bytes()[:100])
                self._theirs[path] = path.read_bytes()

    def _an_open_file(self):
        paths = sorted(path for path in self._paths() if path.exists())
        return self.rng.choice(paths) if paths else None

    def _start_again(self):
        self.window.show()
        self.window.edit(self._first)

    _CHANGING_THE_TRACK = rename_the_track, mirror_the_track, lay_or_undo
    _OUTSIDE = have_a_file_changed, have_a_file_lost
    _ANYWHERE = {  # noqa: RUF012
        save: 5,
        open_a_file: 3,
        open_an_example: 0.3,
        begin_anew: 0.7,
        close_or_quit: 1.5,
        crash_and_recover: 1,
        look_at_the_disk: 3,
        have_a_file_changed: 3,
        have_a_file_lost: 1,
    }
    _EDITING = _ANYWHERE | {
        rename_the_track: 5,
        mirror_the_track: 2,
        lay_or_undo: 2,
        switch_pages: 6,
    }
    _RACING = _ANYWHERE | {
        drive: 9,
        undo_a_move: 1,
        set_up_the_race: 4,
        restart: 2,
        race_on_from_earlier: 1.5,
        switch_pages: 4,
    }

    # How it answers

    @contextmanager
    def _answering_anything(self):
        """One answer may open the next dialog before it returns, so each look has its own timer."""
        answering, is_over = [], []

        def look():
            if is_over:
                return
            QTimer.singleShot(2, look)
            dialog = QApplication.activeModalWidget()
            if dialog and dialog not in answering:
                answering.append(dialog)
                self._answer(dialog)
                answering.pop()

        QTimer.singleShot(2, look)
        try:
            yield
            QApplication.processEvents()
        finally:
            is_over.append(True)

    def _answer(self, dialog):
        if isinstance(dialog, QMessageBox):
            button = self.rng.choice(sorted(dialog.buttons(), key=lambda button: button.text()))
            words = button.text().replace("&", "")
            is_discard = button is dialog.button(QMessageBox.StandardButton.Discard)
            self._answers.append((dialog.text(), "Discard" if is_discard else words))
            button.click()
        elif isinstance(dialog, SetupDialog):
            self._fill_in(dialog)
        elif isinstance(dialog, QFileDialog) and self.rng.random() < 0.85:
            choose_file(self.folder / str(next(self._numbers)))(dialog)
        else:
            dialog.reject()

    def _fill_in(self, dialog):
        if not self._typed and self.rng.random() < 0.8:
            self._typed = f"{TYPED} {next(self._numbers)}"
            field = dialog.findChild(QLineEdit, "name-1")
            field.selectAll()
            QTest.keyClicks(field, self._typed)
        buttons = (dialog.findChild(QPushButton, name) for name in ("amend-race", "start-race"))
        self.rng.choice([dialog.reject, *(b.click for b in buttons if b.isEnabled())])()
