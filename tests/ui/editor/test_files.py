import threading

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox, QProgressDialog, QPushButton, QToolButton

from tests.track.circuits import GP_OVAL, OVAL, formule
from tests.ui.player import LEFT, PLAIN, choose_file, press
from trackforge.files.tracks import load_track, save_track
from trackforge.ui.editor.code_dialog import CodeDialog
from trackforge.ui.tasks import run_with_progress
from trackforge.ui.window import MainWindow

DIRECT = Qt.FindChildOption.FindDirectChildrenOnly
Button = QMessageBox.StandardButton


def test_an_example_opens_from_its_picture_and_is_not_saved_over(player):
    player.qtbot.waitUntil(
        lambda: (
            (b := player.window.findChild(QToolButton, "gp-long-valley")) is not None
            and b.isVisible()
        )
    )
    player.push("gp-long-valley")
    assert (player.track.name, player.document.path) == ("Long Valley", None)


def test_save_then_reopen_from_the_recent_files(player, tmp_path):
    player.edit("formule", "START")
    player.keys("A")
    assert player.window.isWindowModified()
    with player.answering((QFileDialog, choose_file(tmp_path / "můj okruh"))):
        player.keys("Ctrl+S")
    player.keys("S", "Ctrl+S")
    assert not player.window.isWindowModified()
    assert load_track(tmp_path / "můj okruh.track") == player.track
    player.keys("Ctrl+W")
    recent = player.widget("recent")
    QTest.mouseClick(recent.viewport(), LEFT, PLAIN, recent.visualItemRect(recent.item(0)).center())
    assert (player.window.page, player.code) == (player.editor, "START L90 S")


def test_unsaved_work_is_discarded_only_when_the_user_says_so(player):
    player.edit("formule", "START")
    player.keys("A")
    with player.answering((QMessageBox, press(Button.Cancel))):
        assert not player.window.close()
    with player.answering((QMessageBox, press(Button.Save)), (QFileDialog, QFileDialog.reject)):
        player.keys("Ctrl+N")
    assert player.code == "START L90"
    with player.answering((QMessageBox, press(Button.Discard))):
        player.keys("Ctrl+N")
    assert player.code == "START"


def test_a_failed_save_says_so_and_stays_unsaved(player, tmp_path):
    player.window.edit(formule("START"), tmp_path / "gone" / "a.track")
    heard = []
    player.keys("A")
    with player.answering((QMessageBox, press(Button.Ok, heard))):
        player.keys("Ctrl+S")
    assert "Cannot write" in heard[0]
    assert player.window.isWindowModified()


def test_a_broken_file_leaves_the_open_track_alone(player, tmp_path):
    path, heard = tmp_path / "<b>cut.track", []
    save_track(formule(OVAL), path)
    path.write_bytes(path.read_bytes()[:200])
    player.edit("formule", "START")
    player.keys("A")

    def read(box):
        assert box.textFormat() == Qt.TextFormat.PlainText
        press(Button.Ok, heard)(box)

    with player.answering((QFileDialog, choose_file(path)), (QMessageBox, read)):
        player.keys("Ctrl+O")
    assert "cut short" in heard[0]
    assert player.code == "START L90"


def test_the_windows_size_is_remembered(player, qtbot):
    player.window.resize(780, 610)
    player.window.close()
    again = MainWindow()
    qtbot.addWidget(again)
    assert again.size() == QSize(780, 610)


def test_a_new_track_from_a_code_refuses_a_bad_one_first(player):
    def reply(dialog):
        QTest.keyClicks(dialog.code, "START Q")
        dialog.accept()
        assert "“Q” is not a segment" in dialog.note.text()
        dialog.code.setPlainText(GP_OVAL)
        dialog.accept()

    with player.answering((CodeDialog, reply)):
        player.push("new-from-code-button")
    assert (player.track.game, player.code) == ("gp", GP_OVAL)


def test_slow_work_runs_off_the_windows_thread_and_can_be_cancelled(player):
    threads = []

    def endless(progress):
        threads.append(threading.current_thread())
        while True:
            progress(3, 10)

    def cancel(dialog):
        player.qtbot.waitUntil(lambda: dialog.value() == 3)
        player.push(dialog.findChild(QPushButton))

    with player.answering((QProgressDialog, cancel)):
        assert run_with_progress(player.window, "Working", endless) is None
    assert threading.main_thread() not in threads


def test_a_finished_tasks_dialog_has_no_timer_left_to_show_it_again(player):
    assert run_with_progress(player.window, "Working", lambda _progress: 7) == 7
    dialog = player.window.findChild(QProgressDialog)
    assert not any(timer.isActive() for timer in dialog.findChildren(QTimer, options=DIRECT))


def test_a_name_with_a_full_stop_gets_its_suffix_and_overwrites_nothing_unasked(player, tmp_path):
    player.edit("formule", OVAL)
    typed, file = choose_file(tmp_path / "1. kolo"), tmp_path / "1. kolo.track"
    with player.answering((QFileDialog, typed)):
        player.keys("Ctrl+S")
    assert player.document.path == file

    offered, before = [], file.read_bytes()

    def think_again(dialog):
        offered.extend(dialog.selectedFiles())
        dialog.reject()

    player.edit("gp", GP_OVAL)
    with player.answering((QFileDialog, typed), (QFileDialog, think_again)):
        player.keys("Ctrl+S")
    assert (offered, file.read_bytes()) == ([file.as_posix()], before)
