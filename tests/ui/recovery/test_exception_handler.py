from threading import Thread

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QMessageBox, QPushButton, QWidget

from tests.track.circuits import code
from tests.ui.recovery.autosave_helpers import drafts
from trackforge.ui.recovery import exception_handler
from trackforge.ui.tasks import TaskRunner

pytestmark = pytest.mark.qt_no_exception_capture


@pytest.fixture
def at_work(race_bot, recovery):
    race_bot.edit("formule", "START")
    race_bot.keys("A")
    with recovery.exception_handler.catching():
        yield race_bot


def fail(*_arguments):
    raise LookupError("<b>lost</b>")


class BrokenWidget(QWidget):
    def paintEvent(self, event):  # noqa: N802
        painter = QPainter(self)  # never ended
        fail(painter)


def in_a_slot(window):
    QTimer.singleShot(0, fail)


def in_painting(window):
    BrokenWidget(window).show()


def in_a_task(window):
    TaskRunner(window, print).start(fail)


def in_a_thread(window):
    Thread(target=fail).start()


def messages(race_bot):
    return [box for box in race_bot.window.findChildren(QMessageBox) if box.isVisible()]


def the_message(race_bot):
    race_bot.qtbot.waitUntil(lambda: bool(messages(race_bot)))
    (box,) = messages(race_bot)
    return box


def carry_on(race_bot):
    race_bot.push(the_message(race_bot).defaultButton())
    race_bot.window.activateWindow()
    race_bot.qtbot.waitUntil(race_bot.window.isActiveWindow)


@pytest.mark.slow
@pytest.mark.parametrize("cause", [in_a_slot, in_painting, in_a_task, in_a_thread])
def test_an_error_is_told_with_its_details_and_the_work_goes_on(at_work, recovery_dir, cause):
    cause(at_work.window)
    box = the_message(at_work)
    assert "Your work is safe" in box.text()
    assert [code(draft.track) for draft in drafts(recovery_dir)] == ["START L90"]
    at_work.push(box.findChild(QPushButton, "copy-details"))
    assert "LookupError: <b>lost</b>" in QApplication.clipboard().text()
    carry_on(at_work)
    at_work.keys("S")
    assert at_work.code == "START L90 S"
    for widget in at_work.window.findChildren(BrokenWidget):
        widget.hide()


def test_a_storm_of_errors_is_one_message_and_a_new_fault_gets_another(at_work, monkeypatch):
    storm = QTimer(interval=0)
    storm.timeout.connect(fail)
    storm.start()
    the_message(at_work)
    QTimer.singleShot(0, lambda: 1 / 0)
    at_work.qtbot.waitUntil(lambda: "ZeroDivisionError:" in the_message(at_work).detailedText())
    details = the_message(at_work).detailedText()
    assert (details.count("LookupError:"), details.count("ZeroDivisionError:")) == (1, 1)
    carry_on(at_work)
    QTimer.singleShot(0, lambda: [][0])
    at_work.qtbot.wait(50)
    assert not messages(at_work)

    a_minute_on = exception_handler.monotonic() + 60
    monkeypatch.setattr(exception_handler, "monotonic", lambda: a_minute_on)
    at_work.qtbot.wait(50)
    assert not messages(at_work)
    QTimer.singleShot(0, lambda: [][0])
    assert "LookupError" not in the_message(at_work).detailedText()
    storm.stop()


def test_the_work_is_not_called_safe_when_the_autosave_is_what_fails(at_work, monkeypatch):
    monkeypatch.setattr(at_work.window, "draft", fail)
    assert "Save it now" in the_message(at_work).text()
    monkeypatch.undo()
