import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLabel, QMessageBox, QPushButton

from tests.track.circuits import OVAL
from tests.ui.bot import LEFT, choose_file, press
from trackforge.files.examples import famous_paths, open_track
from trackforge.ui.settings import recent_files
from trackforge.ui.window.famous_dialog import FamousCircuitsDialog

pytestmark = pytest.mark.slow


def wait_for_pictures(bot, dialog, count):
    bot.qtbot.waitUntil(lambda: dialog.list.count() >= count, timeout=60_000)


def test_a_circuit_opens_from_the_welcome_view_and_is_saved_as_the_users_own(bot, tmp_path):
    def double_click_monza(dialog):
        wait_for_pictures(bot, dialog, len(famous_paths()))
        assert "Tomislav Bacinger" in dialog.findChild(QLabel, "credit").text()
        (item,) = dialog.list.findItems("Monza", Qt.MatchFlag.MatchStartsWith)
        assert item.text() == "Monza\nGP · 174 × 84 cm"
        dialog.list.scrollToItem(item)
        middle = dialog.list.visualItemRect(item).center()
        QTest.mouseClick(dialog.list.viewport(), LEFT, pos=middle)
        QTest.mouseDClick(dialog.list.viewport(), LEFT, pos=middle)

    with bot.answering((FamousCircuitsDialog, double_click_monza)):
        bot.push(bot.window.welcome.findChild(QPushButton, "famous-button"))
    assert bot.track == open_track("monza")
    assert bot.document.path is None
    assert not recent_files()
    with bot.answering((QFileDialog, choose_file(tmp_path / "mine.track"))):
        bot.keys("Ctrl+S")
    assert open_track(tmp_path / "mine.track") == open_track("monza")


@pytest.mark.parametrize("answer", ["Cancel", "Discard"])
def test_opening_by_the_keyboard_asks_about_unsaved_work(bot, answer):
    def take_the_second(dialog):
        wait_for_pictures(bot, dialog, 2)
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Right)
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)

    bot.edit("formule", OVAL)
    bot.document.mark_unsaved()
    before = bot.track
    reply = press(QMessageBox.StandardButton[answer])
    with bot.answering((FamousCircuitsDialog, take_the_second), (QMessageBox, reply)):
        bot.window.commands["famous"].trigger()
    assert bot.track == (before if answer == "Cancel" else open_track("hungaroring"))


def test_escape_before_the_pictures_are_drawn_opens_nothing(bot):
    with bot.answering((FamousCircuitsDialog, lambda d: QTest.keyClick(d, Qt.Key.Key_Escape))):
        bot.window.commands["famous"].trigger()
    assert bot.window.page is bot.window.welcome
