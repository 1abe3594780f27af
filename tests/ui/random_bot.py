"""The bot that gives the real window random input."""

from contextlib import contextmanager

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from tests.track.underlays import jpeg
from tests.ui.bot import LEFT, PLAIN, choose_file
from tests.ui.race_bot import RaceBot
from trackforge.files.autosave import load_draft, save_draft
from trackforge.files.races import load_race
from trackforge.files.tracks import load_track
from trackforge.track.checks import check, errors
from trackforge.track.edits.underlay import without_underlay
from trackforge.track.games import analyse
from trackforge.track.picking import segment_at
from trackforge.ui.editor.palette_items import palette_items

EDITOR_KEYS = [
    *"SSSADQEZCBUXWFNVVMTPO",
    *["Shift+S", "Shift+A", "Shift+B", "Shift+W", "Shift+E", "Shift+M", "Shift+Del", "Del"],
    *["Backspace", "Return", "Esc", "Home", "Up", "Left", "PgDown", "Shift+PgUp"],
    *["Ctrl+D", "I", "J", "Shift+L", "Ctrl+Shift+L", "Shift+P", "Shift+O"],
    *["Ctrl+R", "Ctrl+C", "Ctrl+X", "Ctrl+V", "Ctrl+Z", "Ctrl+Y"],
]
EDITOR_COMMANDS = "reverse mirror insert-S insert-B insert-L60 replace-S+L90 remove-branch"
EDITOR_COMMANDS += " show-underlay remove-outline"
RESHAPING_KEYS = "I", "Shift+I", "Shift+V", "Shift+T", "J", "Shift+J", "Shift+N"
RACE_KEYS = [
    *["Return"] * 12,
    *"123456HPR",
    *["Up", "Down", "Left", "Right", "Backspace", "Esc", "F8", "PgUp", "PgDown"],
    *["Ctrl+PgUp", "Ctrl+PgDown", "Ctrl+Z", "Ctrl+R"],
]
RACE_COMMANDS = "real-dice race-on watch new-race"


class RandomBot(RaceBot):
    """A simulated user who presses anything, and checks the window after every step."""

    def __init__(self, race_bot, rng, folder):
        super().__init__(race_bot.qtbot, race_bot.window)
        self.rng, self.folder = rng, folder
        self.opened = self.track
        """The track that the history of edits begins with."""

    @property
    def is_racing(self):
        return self.window.page is not self.editor

    def take_random_steps(self, steps):
        """It ends in the editor."""
        for _step in range(steps):
            steps_by_weight = self._RACING if self.is_racing else self._EDITING
            self.do(*self.rng.choices(list(steps_by_weight), steps_by_weight.values()))
        if self.is_racing:
            self.do(RandomBot.go_editing)

    def do(self, step):
        with self._answering_anything():
            step(self)
        self._inspect()

    def press_a_key(self):
        self.keys(self.rng.choice(RACE_KEYS if self.is_racing else EDITOR_KEYS))

    def use_a_menu(self):
        names = RACE_COMMANDS if self.is_racing else EDITOR_COMMANDS
        self.window.page.commands[self.rng.choice(names.split())].trigger()

    def click_somewhere(self):
        self.click(self._somewhere())

    def drag_somewhere(self):
        self.drag(self._somewhere(), self._somewhere())

    def pull_segments_out(self):
        self.pull_out(self._somewhere(), self._somewhere())

    def reshape(self):
        """It keeps a closed circuit closed and its locks in place, and makes no new error."""
        while not self.document.analysis.lap.closed and self.document.undo_label:
            self.keys("Ctrl+Z")
        if not self.document.analysis.lap.closed:
            return
        self.editor.view.setFocus()
        self.keys("Esc", "Esc", "Esc")
        before, faults = self.track, len(errors(self.document.analysis))
        segment = self.rng.choice(self.document.analysis.lap.legs).segment
        self.document.select_segments([segment])
        arrows = self.rng.choices(["Up", "Down", "Left", "Right"], k=2) * 2
        if self.rng.random() < 0.5:
            self.keys(self.rng.choice(RESHAPING_KEYS))
        elif self.rng.random() < 0.5 and self.editor.commands["drag-road"].isEnabled():
            self.keys("Shift+K", *arrows, "Return")
        elif segment_at(self.document.analysis, self.centre(segment)).id == segment:
            self.drag(self.centre(segment), self._somewhere())
        assert self.document.analysis.lap.closed
        assert len(errors(self.document.analysis)) <= faults
        assert all(self.track.by_id[at] == before.by_id[at] for at in before.locked)

    def lay_a_picture(self):
        (path := self.folder / "map.jpg").write_bytes(jpeg())
        self.window.open(path)

    def doodle_on_the_tracing_page(self):
        """Whatever is drawn, the board stays as it is until a circuit is accepted."""
        segments = self.track.segments
        self.keys("Ctrl+Shift+D")
        view = self.window.tracing.view
        for _stroke in range(5):
            size = view.width(), view.height()
            first, *rest = (QPoint(*map(self.rng.randrange, size)) for _point in range(4))
            pixels = self.rng.choice([[first], [first, *rest], [first, *rest, first]])
            QTest.mousePress(view, LEFT, PLAIN, first)
            for pixel in pixels:
                QTest.mouseMove(view, pixel)
            self.keys(self.rng.choice(["Esc", "Backspace", "Home", "S", "S", "Del"]))
            view.repaint()
            QTest.mouseRelease(view, LEFT, PLAIN, pixels[-1])
        self.keys("F5")
        assert (self.window.page, self.track.segments) == (self.editor, segments)

    def press_a_key_in_a_drag(self):
        self.hold(self._somewhere(), self._somewhere())
        self.press_a_key()
        self.let_go(self._somewhere())

    def drop_a_segment(self):
        self.drop(self.rng.choice(palette_items(self.track.segment_set)).token, self._somewhere())

    def take_a_quick_fix(self):
        if quick_fixes := self.quick_fixes():
            self.push(self.rng.choice(quick_fixes))

    def undo_and_redo(self):
        before, steps = self.track, 0
        while self.document.undo_label and steps < 3:
            later, steps = self.track, steps + 1
            self.keys("Ctrl+Z")
            assert self.track != later
        self.keys(*["Ctrl+Y"] * steps)
        assert self.track == before

    def undo_everything(self):
        while self.document.undo_label:
            self.keys("Ctrl+Z")
        assert self.track == self.opened

    def save_and_reopen_the_track(self):
        track, findings = self.track, check(self.document.analysis)
        self.keys("Ctrl+S")
        assert not self.window.isWindowModified()
        self._reopen(self.document.path)
        assert (self.track, check(self.document.analysis)) == (track, findings)

    def toggle_the_playtest(self):
        track, was_open = self.track, self.editor.playtest.is_open
        self.keys("F6")
        assert (self.track, self.editor.playtest.is_open) == (track, not was_open)

    def go_racing(self):
        """Most random tracks are illegal, so it mostly undoes its way to a legal one first."""
        if self.rng.random() < 0.8:
            while errors(self.document.analysis) and self.document.undo_label:
                self.keys("Ctrl+Z")
        track = self.track
        self.keys("F5")
        assert self.track == track
        assert self.is_racing == (not errors(analyse(track)))

    def click_on_the_race(self):
        board = self.play.views.board
        at = QPoint(self.rng.randrange(board.width()), self.rng.randrange(board.height()))
        QTest.mouseClick(board, LEFT, PLAIN, at)

    def save_and_reopen_the_race(self):
        self.keys("Ctrl+S")
        path, drivers, saved = self.session.path, self.session.drivers, list(self.race.actions)
        assert load_race(path).race.actions == saved
        self._reopen(path)
        assert (self.race.actions, self.session.drivers) == (saved, drivers)

    def go_editing(self):
        actions = list(self.race.actions)
        self.keys("F5")
        assert (self.is_racing, self.race.actions) == (False, actions)

    _EDITING = {  # noqa: RUF012
        press_a_key: 20,
        click_somewhere: 8,
        drag_somewhere: 4,
        pull_segments_out: 3,
        reshape: 3,
        lay_a_picture: 0.7,
        doodle_on_the_tracing_page: 1,
        press_a_key_in_a_drag: 3,
        drop_a_segment: 4,
        use_a_menu: 4,
        take_a_quick_fix: 2,
        undo_and_redo: 3,
        save_and_reopen_the_track: 0.7,
        toggle_the_playtest: 1,
        go_racing: 2.5,
    }
    _RACING = {  # noqa: RUF012
        press_a_key: 16,
        click_on_the_race: 2,
        use_a_menu: 2,
        save_and_reopen_the_race: 1,
        go_editing: 2,
    }

    def _inspect(self):
        assert self.document.selected_segments | self.track.locked <= set(self.track.by_id)
        if self.is_racing:
            self._let_the_computers_move()
            assert self.session.track == without_underlay(self.track)
            assert self.race.replay(self.race.setup, self.race.actions).log == self.race.log
        else:
            on_disk = load_track(self.document.path) if self.document.path else self.opened
            assert self.window.isWindowModified() == (self.track != on_disk)
        draft = self.window.draft()
        assert draft or not self.window.isWindowModified()
        if draft:
            save_draft(draft, self.folder / "autosave.json")
            assert load_draft(self.folder / "autosave.json") == draft

    def _let_the_computers_move(self):
        """How far they had got would otherwise depend on the machine, and not on the seed."""
        if self.session.past:
            self.controller.pause(True)
        self.qtbot.waitUntil(lambda: not self.controller.is_thinking, timeout=30_000)

    def _reopen(self, path):
        self.keys("Ctrl+W")
        assert self.window.page is self.window.welcome
        self.window.open(path)
        self.opened = self.track

    def _somewhere(self):
        segments = self.track.segments
        x, y = self.rng.choice(segments).centre.mm if segments else (0, 0)
        return x + self.rng.uniform(-100, 100), y + self.rng.uniform(-100, 100)

    def keys(self, *keys):
        self._come_back()
        super().keys(*keys)

    def _come_back(self):
        """A dialog that was answered at once may still be activated after it has closed."""
        QApplication.processEvents()
        self.qtbot.waitUntil(
            lambda: self.window.isActiveWindow() or bool(self.window.activateWindow())
        )

    @contextmanager
    def _answering_anything(self):
        def answer():
            dialog = QApplication.activeModalWidget()
            if isinstance(dialog, QFileDialog):
                choose_file(self.folder / str(len(list(self.folder.iterdir()))))(dialog)
            elif isinstance(dialog, QMessageBox):
                (dialog.button(QMessageBox.StandardButton.Discard) or dialog.buttons()[0]).click()
            elif dialog:
                dialog.done(0)

        timer = QTimer(interval=5)
        timer.timeout.connect(answer)
        timer.start()
        try:
            yield
            QApplication.processEvents()
        finally:
            timer.stop()
