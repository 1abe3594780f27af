"""The Decorate tool, worked with the mouse, the keys and the clipboard."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from tests.track.artworks import png
from tests.ui.desktop.dropping import drop_files
from trackforge.drawing.board_panels import board_panels
from trackforge.drawing.theme import FULL_COLOUR
from trackforge.track.artwork import NO_ARTWORK, BoardPanel, Landscape, SceneryKind
from trackforge.ui.editor.decorating.frame import SelectionFrame
from trackforge.ui.editor.decorating.pictures import PictureUseDialog

pytestmark = pytest.mark.slow
SHIFT = Qt.KeyboardModifier.ShiftModifier
CODE = "START S*2 L90 S*2 L90 S*4 L90 S*2 L90 S"


@pytest.fixture
def decorating(bot):
    bot.edit("formule", CODE)
    bot.keys("Ctrl+Shift+G")
    return bot


def decorations(bot):
    return bot.track.artwork.decorations


def undo_steps(bot):
    steps = 0
    while bot.document.undo_label:
        bot.keys("Ctrl+Z")
        steps += 1
    assert bot.track.artwork == NO_ARTWORK
    return steps


def test_a_text_is_typed_moved_scaled_and_turned_in_one_step_each(decorating):
    bot = decorating
    bot.push("add-text")
    QTest.keyClicks(bot.widget("lettering"), "Go, Sam")
    bot.keys("Esc")
    (text,) = decorations(bot)
    assert text.subject.text == "Go, Sam"
    x, y = text.at[0] + 60, text.at[1] + 40
    bot.drag(text.at, (x, y))

    def frame():
        return SelectionFrame.round(bot.document.selection, bot.document.analysis)

    corner = frame().corners(bot.editor.view.zoom)[2]
    bot.drag(corner, (2 * corner[0] - x, 2 * corner[1] - y))
    bot.drag(frame().stalk(bot.editor.view.zoom)[-1], (x - 200, y))
    bot.keys("Right", "Shift+Right")
    (changed,) = decorations(bot)
    assert changed.at == pytest.approx((x + 22, y), abs=4)
    assert (changed.size, changed.degrees) == (pytest.approx(2 * text.size, rel=0.1), 90)
    assert undo_steps(bot) == 6


def test_the_edit_menu_works_on_objects_and_leaves_the_road_alone(decorating):
    bot, segments = decorating, decorating.track.segments
    bot.push("scenery-tree")
    bot.keys("Ctrl+D")
    first, second = decorations(bot)
    assert first.at != second.at
    bot.keys("Ctrl+Shift+F")
    assert decorations(bot) == (second, first)
    bot.click(first.at, SHIFT)
    bot.keys("Ctrl+X")
    assert decorations(bot) == ()
    bot.keys("Backspace", "V", "Ctrl+V")
    assert [each.subject for each in decorations(bot)] == [SceneryKind.TREE] * 2
    bot.keys("Esc")
    bot.pull_out((-2000, -2000), (2000, 2000))
    bot.keys("Del")
    assert (decorations(bot), bot.track.segments) == ((), segments)


def test_undo_in_another_tool_brings_back_no_selection_of_objects(decorating):
    decorating.push("scenery-tree")
    decorating.keys("Del", "V", "Ctrl+Z", "Del")
    assert len(decorations(decorating)) == 1


def test_the_title_moves_and_goes_back(decorating):
    bot = decorating
    x, y = board_panels(bot.document.analysis, FULL_COLOUR)[BoardPanel.TITLE].at
    bot.drag((x, y), (x + 50, y + 200))
    moved = board_panels(bot.document.analysis, FULL_COLOUR)[BoardPanel.TITLE]
    assert moved.at == pytest.approx((x + 50, y + 200), abs=4)
    bot.keys("Esc")
    bot.push("restore-places")
    assert bot.track.artwork == NO_ARTWORK


@pytest.mark.usefixtures("with_scenery")
def test_automatic_scenery_becomes_the_designers_own_when_it_is_moved(bot, qtbot):
    bot.edit("formule", CODE)
    bot.keys("Ctrl+Shift+G")
    qtbot.waitUntil(lambda: bot.editor.view.scenery is not None, timeout=30_000)
    stand = next(o for o in bot.editor.view.scenery.objects if o.kind is SceneryKind.GRANDSTAND)
    bot.click(stand.at)
    assert bot.track.artwork == NO_ARTWORK
    bot.keys("Shift+Up")
    (own,) = decorations(bot)
    assert (own.subject, own.at[1]) == (stand.kind, pytest.approx(stand.at[1] + 20, abs=0.01))
    bot.keys("Del")
    qtbot.waitUntil(lambda: stand not in bot.editor.view.scenery.objects, timeout=30_000)
    bot.push("restore-scenery")
    assert bot.track.artwork == NO_ARTWORK


def test_the_form_styles_the_whole_board(decorating):
    bot = decorating
    bot.push("landscape-desert")
    bot.push("shuffle")
    bot.type_in("designer", "Sam")
    bot.push("add-name")
    bot.type_in("hoarding-0", "Brewery")
    artwork = bot.track.artwork
    assert (artwork.landscape, artwork.designer) == (Landscape.DESERT, "Sam")
    assert (artwork.seed > 0, artwork.hoardings[0].name) == (True, "Brewery")


@pytest.mark.parametrize("use", ["object", "background", "hoarding", "map"])
def test_a_dropped_picture_is_used_as_the_user_chooses(bot, tmp_path, use):
    bot.edit("formule", CODE)
    (path := tmp_path / "logo.png").write_bytes(png())

    def reply(dialog):
        dialog.findChild(QPushButton, f"use-{use}").click()

    with bot.answering((PictureUseDialog, reply)):
        drop_files(bot, bot.editor.view, path)
        bot.qtbot.waitUntil(lambda: bot.document.undo_label is not None)
    artwork = bot.track.artwork
    found = {
        "object": artwork.decorations,
        "background": artwork.background,
        "hoarding": artwork.hoardings,
        "map": bot.track.underlay,
    }
    assert [name for name, value in found.items() if value] == [use]


def test_a_pasted_picture_warns_once_it_is_too_large_to_print_sharp(decorating):
    bot = decorating
    QGuiApplication.clipboard().setImage(QImage.fromData(png(size=(200, 100))))
    bot.keys("Ctrl+V")
    assert (decorations(bot)[0].size, bot.findings) == (50, [])
    bot.type_in("object-size", "80")
    assert "at most 50 mm wide" in bot.widget("coarse").text()
    assert bot.findings == ["coarse-picture"]


def test_a_formule_corner_is_named_in_its_form(bot):
    bot.edit("formule", "START L90*2 S L90*2")
    bot.click(bot.centre(2))
    bot.type_in("bend-name", "Hairpin")
    bot.click(bot.centre(3))
    assert bot.widget("bend-name").text() == "Hairpin"
    assert bot.track.artwork.corner_name([5, 6]) == ""
