"""The bot that tests use to work the real window, and its answers to dialogs."""

from contextlib import contextmanager

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QProgressDialog, QPushButton, QWidget

from trackforge.drawing.checks import board_findings
from trackforge.track.code import code_of, track_from_codes

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


class WindowBot:
    """A simulated user of the window, who has only a mouse and a keyboard."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    @property
    def editor(self):
        return self.window.editor

    @property
    def document(self):
        return self.editor.document

    @property
    def track(self):
        return self.document.track

    @property
    def code(self):
        return code_of(self.document.analysis.lap)

    @property
    def findings(self):
        return [finding.code for finding in board_findings(self.document.analysis)]

    def edit(self, game, *codes):
        self.window.edit(track_from_codes(game, codes))
        QApplication.processEvents()

    def keys(self, *keys):
        for key in keys:
            if QApplication.activeWindow() is None:  # as a desktop does after a progress dialog
                self.window.activateWindow()
                QApplication.processEvents()
            combination = QKeySequence(key)[0]
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())

    def widget(self, name):
        QApplication.processEvents()
        found = self.window.findChild(QWidget, name)
        assert found is not None, f"no widget is called {name}"
        assert found.isVisible(), f"{name} is hidden"
        return found

    def push(self, widget):
        QTest.mouseClick(self.widget(widget) if isinstance(widget, str) else widget, LEFT)

    def quick_fixes(self):
        return [b for b in self.editor.findings.findChildren(QPushButton) if b.isVisible()]

    def quick_fix(self, text):
        return next(button for button in self.quick_fixes() if button.text() == text)

    def type_in(self, name, text):
        field = self.widget(name)
        field.setFocus()
        self.keys("Ctrl+A")
        QTest.keyClicks(field, text)
        self.keys("Return")

    def pixel(self, point):
        return self.editor.view.to_view(point).toPoint()

    def centre(self, segment):
        return self.track.by_id[segment].centre.mm

    def click(self, point, modifiers=PLAIN):
        QTest.mouseClick(self.editor.view, LEFT, modifiers, self.pixel(point))

    def hold(self, start, *onward, modifiers=PLAIN):
        QTest.mousePress(self.editor.view, LEFT, modifiers, self.pixel(start))
        for point in onward:
            QTest.mouseMove(self.editor.view, self.pixel(point))
            self.editor.view.repaint()

    def let_go(self, point):
        QTest.mouseRelease(self.editor.view, LEFT, PLAIN, self.pixel(point))

    def pull_out(self, *points):
        self.hold(*points, modifiers=Qt.KeyboardModifier.ShiftModifier)
        self.let_go(points[-1])

    def drag(self, *points):
        self.hold(*points)
        self.let_go(points[-1])

    @contextmanager
    def carrying(self, token, point):
        """Drag a segment from the palette to this point, and drop it when the block ends."""
        button = self.widget(f"piece-{token}")
        there = button.mapFromGlobal(self.editor.view.mapToGlobal(self.pixel(point)))
        QTest.mousePress(button, LEFT)
        QTest.mouseMove(button, there)
        self.editor.view.repaint()
        yield
        QTest.mouseRelease(button, LEFT, PLAIN, there)

    def drop(self, token, point):
        with self.carrying(token, point):
            pass

    @contextmanager
    def answering(self, *replies):
        """Each reply is a (dialog class, function) for the next such modal dialog to open."""
        waiting, failures, timers = list(replies), [], []

        def look():
            dialog = QApplication.activeModalWidget()
            if not waiting:
                return
            timers.append(timer := QTimer(singleShot=True, interval=5))
            timer.timeout.connect(look)
            timer.start()  # before replying, since a reply may itself open the next dialog
            if _is_awaited(dialog, waiting[0][0]):
                try:
                    waiting.pop(0)[1](dialog)
                except BaseException as error:
                    failures.append(error)
                    dialog.done(0)  # `reject` might ask a question of its own

        look()
        yield
        unopened = [kind.__name__ for kind, _reply in waiting]
        waiting.clear()
        if failures:
            raise failures[0]
        assert not unopened, f"never opened: {unopened}"
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)


def _is_awaited(dialog, kind):
    """A progress dialog opens only if the machine is slow, so it must be asked for by name."""
    if isinstance(dialog, QProgressDialog):
        return kind is QProgressDialog
    return isinstance(dialog, kind)


def choose_file(path):
    def reply(dialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return reply


def press(button, heard=None):
    """Answer a message box, noting its text in `heard`."""

    def reply(box):
        if heard is not None:
            heard.append(box.text())
        QTest.mouseClick(box.button(button), LEFT)

    return reply


def choose(words, heard=None):
    """Answer a message box with the button that bears these words, noting its text in `heard`."""

    def reply(box):
        if heard is not None:
            heard.append(box.text())
        (button,) = (b for b in box.buttons() if b.text().replace("&", "") == words)
        QTest.mouseClick(button, LEFT)

    return reply
