import threading

import pytest
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox, QProgressDialog, QPushButton, QToolButton

from tests.track.circuits import GP_OVAL, OVAL, formule
from tests.ui.bot import LEFT, PLAIN, choose_file, press
from trackforge.files.tracks import load_track, save_track
from trackforge.ui.editor.code_dialog import CodeDialog
from trackforge.ui.tasks import run_with_progress
from trackforge.ui.window.main_window import MainWindow

pytestmark = pytest.mark.slow

DIRECT = Qt.FindChildOption.FindDirectChildrenOnly
Button = QMessageBox.StandardButton


def test_an_example_opens_from_its_picture_and_is_not_saved_over(bot):
    bot.qtbot.waitUntil(
        lambda: (
            (b := bot.window.findChild(QToolButton, "gp-long-valley")) is not None and b.isVisible()
        )
    )
    bot.push("gp-long-valley")
    assert (bot.track.name, bot.document.path) == ("Long Valley", None)


def test_save_then_reopen_from_the_recent_files(bot, tmp_path):
    bot.edit("formule", "START")
    bot.keys("A")
    assert bot.window.isWindowModified()
    with bot.answering((QFileDialog, choose_file(tmp_path / "můj okruh"))):
        bot.keys("Ctrl+S")
    bot.keys("S", "Ctrl+S")
    assert not bot.window.isWindowModified()
    assert load_track(tmp_path / "můj okruh.track") == bot.track
    bot.keys("Ctrl+W")
    recent = bot.widget("recent")
    QTest.mouseClick(recent.viewport(), LEFT, PLAIN, recent.visualItemRect(recent.item(0)).center())
    assert (bot.window.page, bot.code) == (bot.editor, "START L90 S")


def test_unsaved_work_is_discarded_only_when_the_user_says_so(bot):
    bot.edit("formule", "START")
    bot.keys("A")
    with bot.answering((QMessageBox, press(Button.Cancel))):
        assert not bot.window.close()
    with bot.answering((QMessageBox, press(Button.Save)), (QFileDialog, QFileDialog.reject)):
        bot.keys("Ctrl+N")
    assert bot.code == "START L90"
    with bot.answering((QMessageBox, press(Button.Discard))):
        bot.keys("Ctrl+N")
    assert bot.code == "START"


def test_a_failed_save_says_so_and_stays_unsaved(bot, tmp_path):
    bot.window.edit(formule("START"), tmp_path / "gone" / "a.track")
    heard = []
    bot.keys("A")
    with bot.answering((QMessageBox, press(Button.Ok, heard))):
        bot.keys("Ctrl+S")
    assert "Cannot write" in heard[0]
    assert bot.window.isWindowModified()


def test_a_broken_file_leaves_the_open_track_alone(bot, tmp_path):
    path, heard = tmp_path / "&lt;b&gt;cut.track", []  # markup that Windows allows in a name
    save_track(formule(OVAL), path)
    path.write_bytes(path.read_bytes()[:200])
    bot.edit("formule", "START")
    bot.keys("A")

    def read(box):
        assert box.textFormat() == Qt.TextFormat.PlainText
        press(Button.Ok, heard)(box)

    with bot.answering((QFileDialog, choose_file(path)), (QMessageBox, read)):
        bot.keys("Ctrl+O")
    assert "cut short" in heard[0]
    assert bot.code == "START L90"


def test_the_windows_size_is_remembered(bot, qtbot):
    bot.window.resize(780, 610)
    bot.window.close()
    again = MainWindow()
    qtbot.addWidget(again)
    assert again.size() == QSize(780, 610)


def test_a_new_track_from_a_code_refuses_a_bad_one_first(bot):
    def reply(dialog):
        QTest.keyClicks(dialog.code, "START Q")
        dialog.accept()
        assert "“Q” is not a segment" in dialog.note.text()
        dialog.code.setPlainText(GP_OVAL)
        dialog.accept()

    with bot.answering((CodeDialog, reply)):
        bot.push("new-from-code-button")
    assert (bot.track.game, bot.code) == ("gp", GP_OVAL)


def test_slow_work_runs_off_the_windows_thread_and_can_be_cancelled(bot):
    threads = []

    def endless(progress):
        threads.append(threading.current_thread())
        while True:
            progress(3, 10)

    def cancel(dialog):
        bot.qtbot.waitUntil(lambda: dialog.value() == 3)
        bot.push(dialog.findChild(QPushButton))

    with bot.answering((QProgressDialog, cancel)):
        assert run_with_progress(bot.window, "Working", endless) is None
    assert threading.main_thread() not in threads


def test_a_finished_tasks_dialog_has_no_timer_left_to_show_it_again(bot):
    assert run_with_progress(bot.window, "Working", lambda _progress: 7) == 7
    dialog = bot.window.findChild(QProgressDialog)
    assert not any(timer.isActive() for timer in dialog.findChildren(QTimer, options=DIRECT))


def test_a_name_with_a_full_stop_gets_its_suffix_and_overwrites_nothing_unasked(bot, tmp_path):
    bot.edit("formule", OVAL)
    typed, file = choose_file(tmp_path / "1. kolo"), tmp_path / "1. kolo.track"
    with bot.answering((QFileDialog, typed)):
        bot.keys("Ctrl+S")
    assert bot.document.path == file

    offered, before = [], file.read_bytes()

    def think_again(dialog):
        offered.extend(dialog.selectedFiles())
        dialog.reject()

    bot.edit("gp", GP_OVAL)
    with bot.answering((QFileDialog, typed), (QFileDialog, think_again)):
        bot.keys("Ctrl+S")
    assert (offered, file.read_bytes()) == ([file.as_posix()], before)
