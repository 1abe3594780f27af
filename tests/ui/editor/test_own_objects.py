"""Where the designer's objects land, how their words are typed, and what is said about them."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from tests.track.artworks import png
from tests.ui.bot import choose_file, press
from trackforge.drawing.board_panels import board_panels
from trackforge.drawing.extent import board_size
from trackforge.drawing.theme import FULL_COLOUR
from trackforge.files.examples import open_track
from trackforge.track.artwork import BoardPanel
from trackforge.ui.editor.panels.findings import FindingRow

pytestmark = pytest.mark.slow
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def decorating(bot):
    bot.window.edit(open_track("formule-full-box"))
    QApplication.processEvents()
    bot.editor.commands["decorate-tool"].trigger()
    return bot


def decorations(bot):
    return bot.track.artwork.decorations


def double_click(bot, point):
    bot.click(point)
    QTest.mouseDClick(bot.editor.view, LEFT, pos=bot.pixel(point))


def type_on(text):
    QTest.keyClicks(QApplication.focusWidget(), text)


def test_new_objects_neither_enlarge_the_board_nor_move_the_view(decorating):
    bot = decorating
    before = board_size(bot.document.analysis), bot.editor.view.camera
    QGuiApplication.clipboard().setImage(QImage.fromData(png(size=(600, 800))))
    for _paste in range(8):
        bot.keys("Ctrl+V")
    bot.keys("Ctrl+D")
    bot.push("add-text")
    assert (len(decorations(bot)), bot.findings) == (10, [])
    assert (board_size(bot.document.analysis), bot.editor.view.camera) == before


def test_an_object_shrinks_to_the_free_ground_that_there_is(decorating):
    bot = decorating
    bot.push("scenery-football-pitch")
    bot.type_in("object-size", "500")
    bot.push("copy")
    assert decorations(bot)[1].size < 400


def test_a_dragged_or_double_clicked_text_takes_the_keyboard(decorating):
    bot, view = decorating, decorating.editor.view
    button, at = bot.widget("add-text"), view.extent.centre
    there = button.mapFromGlobal(view.mapToGlobal(bot.pixel(at)))
    QTest.mousePress(button, LEFT)
    QTest.mouseMove(button, there)
    QTest.mouseRelease(button, LEFT, pos=there)
    type_on("Love, Anna")
    assert decorations(bot)[0].subject.text == "Love, Anna"
    bot.keys("Esc", "Esc")
    double_click(bot, at)
    type_on("Sam")
    assert decorations(bot)[0].subject.text == "Sam"


def test_the_title_is_reworded_in_its_form_and_says_why_it_stays(decorating):
    bot = decorating
    double_click(bot, board_panels(bot.document.analysis, FULL_COLOUR)[BoardPanel.TITLE].at)
    type_on("Grand Prix")
    bot.type_in("title-designer", "Anna")
    assert (bot.track.name, bot.track.artwork.designer) == ("Grand Prix", "Anna")
    bot.keys("Esc", "Del")
    assert "cannot be deleted" in bot.editor.hints.text.text()


def test_a_buried_text_is_found_by_its_finding_and_moved_clear(decorating):
    bot = decorating
    bot.push("add-text")
    bot.drag(decorations(bot)[0].at, bot.centre(2))
    bot.keys("Esc", "Esc", "Esc")
    assert (bot.findings, bot.editor.status.verdict.text()) == (
        ["under-road"],
        "Legal, with 1 warning",
    )
    bot.push(bot.editor.findings.findChild(FindingRow))
    assert bot.widget("lettering").toPlainText() == "Your text"
    bot.push(bot.quick_fix("Move it clear"))
    assert bot.findings == []


def test_a_logo_that_lacks_its_linked_picture_says_so(decorating, tmp_path):
    (path := tmp_path / "logo.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10"><circle r="5"/>'
        '<image width="10" height="10" href="photo.png"/></svg>'
    )
    heard = []
    with decorating.answering(
        (QFileDialog, choose_file(path)), (QMessageBox, press(QMessageBox.StandardButton.Ok, heard))
    ):
        decorating.push("add-picture")
    assert ("photo.png" in heard[0], len(decorations(decorating))) == (True, 1)
