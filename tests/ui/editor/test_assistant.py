from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QFileDialog, QMessageBox, QWidget

from tests.track.circuits import GP_OVAL, gp
from tests.ui.bot import choose_file, press
from trackforge.base.game import Game
from trackforge.drawing.shapes import Rect
from trackforge.files.sets import load_set
from trackforge.track.table import table_fit
from trackforge.ui.editor.assistant.gallery import GalleryDialog
from trackforge.ui.editor.assistant.parts_dialog import PartsDialog
from trackforge.ui.editor.document import EditorState
from trackforge.ui.editor.panels.findings import FindingRow
from trackforge.ui.editor.segment_sets.dialog import SegmentSetDialog

pytestmark = pytest.mark.slow

CHAIN = "START S*2 L90"
OVAL = "START L90*2 S L90*2"


def answer(bot):
    closing_bar = bot.editor.closing_bar
    bot.qtbot.waitUntil(lambda: not closing_bar.is_searching)
    return closing_bar.text.text()


def choose_box(bot, *keys):
    for key in keys:
        QTest.keyClick(bot.widget("box"), key)


def retype(dialog, name, text):
    field = dialog.findChild(QWidget, name)
    QTest.qWaitForWindowActive(dialog)
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Tab)


def confirm(dialog):
    buttons = dialog.findChild(QDialogButtonBox)
    role = QDialogButtonBox.ButtonRole.AcceptRole
    next(b for b in buttons.buttons() if buttons.buttonRole(b) == role).click()


def test_one_click_closes_it_and_one_undo_opens_it(bot):
    bot.edit("formule", CHAIN)
    bot.push(bot.quick_fix("Close it for me"))
    assert answer(bot) == "Way 1 of 20 adds 6 segments."
    bot.keys("Right", "Right", "Left")
    bot.click(bot.centre(1))
    assert answer(bot).startswith("Way 2 of 20")
    preview = bot.document.shown.track
    assert bot.code == CHAIN
    bot.keys("Return")
    assert (bot.track, bot.findings) == (preview, [])
    bot.keys("Ctrl+Z")
    assert (bot.code, bot.document.undo_label) == (CHAIN, None)


@pytest.mark.parametrize("wait", [False, True])
def test_escape_or_an_edit_ends_the_preview(bot, wait):
    bot.edit("formule", CHAIN)
    for leave in (lambda: bot.keys("Esc"), lambda: bot.push("piece-S")):
        bot.keys("K")
        if wait:
            answer(bot)
        leave()
        QTest.qWait(60)
        assert not bot.editor.closing_bar.isVisible()
        assert bot.document.shown.track == bot.track
    bot.keys("S")
    assert bot.code == f"{CHAIN} S*2"


def test_it_offers_to_take_back_what_the_table_has_no_room_for(bot):
    bot.edit("formule", CHAIN)
    bot.type_in("table", "54x36cm")
    bot.push("close-circuit")
    assert "Take back 3 segments" in answer(bot)
    bot.push("take-back")
    answer(bot)
    bot.push("accept-way")
    assert (len(bot.track.segments), bot.findings) == (6, [])


def test_a_click_chooses_the_other_end(bot):
    bot.edit("formule", "START S L90 L90 S*3 L90 L90 S")
    bot.document.select_segments([4, 8])
    bot.keys("Del", "K")
    answer(bot)
    bot.click(bot.track.by_id[5].roads[0].entry.point.mm)
    assert answer(bot).endswith("adds 1 segment.")


def test_the_palette_counts_down_and_the_parts_are_listed(bot):
    bot.edit("formule", OVAL)
    assert bot.widget("piece-S").left is None
    choose_box(bot, Qt.Key.Key_Down)
    assert [bot.widget(f"piece-{t}").left for t in ("S", "R90", "L60", "B")] == [2, 2, 8, 0]
    bot.type_in("boxes", "2")
    assert bot.widget("piece-S").left == 9

    def copy(dialog):
        dialog.findChild(QDialogButtonBox).buttons()[-1].click()
        dialog.reject()

    with bot.answering((PartsDialog, copy)):
        bot.push("parts")
    assert QApplication.clipboard().text().splitlines()[1] == "2. Piece S / L90, with L90 up"


def test_the_table_is_checked_and_the_board_turned_to_it(bot):
    bot.edit("formule", OVAL)
    bot.type_in("table", "50 x 50 cm")
    assert bot.findings == ["over-table"]
    bot.type_in("table", "large")
    assert "not a size" in bot.editor.hints.text.text()
    assert bot.widget("table").text() == "50 × 50 cm"
    bot.type_in("table", "37x55cm")
    bot.push("turn-to-table")
    assert bot.document.analysis.true_size_mm == pytest.approx((360, 540))
    assert bot.findings == []


def test_an_opened_track_shows_its_whole_table_and_the_buttons_take_three_rows(bot):
    bot.edit("formule", OVAL)
    bot.window.edit(replace(bot.track, table_mm=(370, 1200), boxes=1))
    QApplication.processEvents()
    assert bot.editor.view.shows(Rect.around(table_fit(bot.track).corners).grown(-1))
    names = "close-circuit", "parts", "trace", "generate", "turn-to-table"
    assert len({bot.widget(name).y() for name in names}) == 3


def test_an_owner_describes_saves_and_uses_a_set(bot, tmp_path):
    bot.edit("formule", OVAL)

    def describe(dialog):
        dialog.list.setCurrentRow(2)
        bot.push("add-face")
        before = dialog.previews[Game.FORMULE].pixmap().toImage()
        retype(dialog, "face-token", "hl")
        retype(dialog, "face-cells-1", "1")
        assert "marked cell" in dialog.note.text()
        retype(dialog, "face-marked-1", "1")
        assert dialog.previews[Game.FORMULE].pixmap().toImage() != before
        bot.push("add-piece")
        bot.push("save-set")
        confirm(dialog)

    with bot.answering((SegmentSetDialog, describe), (QFileDialog, choose_file(tmp_path / "own"))):
        choose_box(bot, Qt.Key.Key_End)
    assert bot.track.segment_set == load_set(tmp_path / "own.trackset")
    assert bot.track.segment_set.way("HL").face.cells == (1, 4, 5)
    assert bot.widget("piece-HL").left == 1
    bot.keys("Ctrl+Z")
    assert bot.widget("box").currentText() == "Unlimited"


def test_the_gallery_follows_its_options(bot):
    bot.edit("gp", CHAIN)

    def choose(dialog):
        QTest.keyClick(dialog.findChild(QWidget, "box"), Qt.Key.Key_Down)
        QTest.keyClick(bot.widget("game"), Qt.Key.Key_Up)
        retype(dialog, "size", "14")
        bot.qtbot.waitUntil(lambda: dialog.list.count() == 20, timeout=30_000)
        confirm(dialog)

    with bot.answering((GalleryDialog, choose)):
        bot.push("generate")
    assert (bot.track.game, bot.track.boxes, bot.findings) == (Game.FORMULE, 1, [])
    assert 12 <= len(bot.track.segments) <= 14
    bot.keys("Ctrl+Z")
    assert bot.code == CHAIN


def test_a_way_is_shown_whole_and_called_legal_only_if_accepted(bot):
    bot.edit("formule", "START S*2 L90 L60")
    bot.keys("K")
    answer(bot)
    for _way in range(6):
        bot.keys("Right")
        assert bot.editor.view.shows(Rect(*bot.document.shown.bounds).grown(-2))
    assert bot.editor.status.verdict.text() == "If accepted: Legal"
    bot.keys("Return")
    assert bot.editor.status.verdict.text() == "Legal"


def test_opening_another_set_over_a_changed_one_asks_first(bot):
    names = []

    def rename_and_open(dialog):
        retype(dialog, "set-name", "Attic")
        bot.push(dialog.findChild(QWidget, "open-set"))
        names.append(dialog.findChild(QWidget, "set-name").text())
        dialog.accept()

    bot.edit("formule", OVAL)
    cancel = press(QMessageBox.StandardButton.Cancel)
    with bot.answering((SegmentSetDialog, rename_and_open), (QMessageBox, cancel)):
        choose_box(bot, Qt.Key.Key_End)
    assert names == ["Attic"]


def test_leaving_a_changed_set_asks_first(bot):
    def rename_and_leave(dialog):
        retype(dialog, "set-name", "Attic")
        QTest.keyClick(dialog, Qt.Key.Key_Escape)

    bot.edit("formule", OVAL)
    discard = press(QMessageBox.StandardButton.Discard)
    with bot.answering((SegmentSetDialog, rename_and_leave), (QMessageBox, discard)):
        choose_box(bot, Qt.Key.Key_End)
    assert not bot.document.is_modified


def test_a_finding_about_a_preview_is_shown_but_not_selected(bot):
    bot.edit("gp", "START L90 L90 S L90")
    for segment in bot.track.by_id:
        bot.click(bot.centre(segment))
        bot.type_in("fields", "3")
    bot.keys("Esc")
    bot.keys("K")
    answer(bot)
    preview = bot.document.shown.track
    rows = (row for row in bot.editor.findChildren(FindingRow) if row.isVisible())
    bot.push(next(row for row in rows if row.finding.code == "lap-too-short"))
    assert (bot.document.selected_segments, bot.document.shown.track) == (set(), preview)


def test_a_tool_is_put_down_when_the_track_no_longer_has_a_use_for_it(bot):
    bot.edit("formule", OVAL)
    toolbox = bot.editor.toolbox
    bot.document.edit("Generate a circuit", lambda: EditorState(gp(GP_OVAL)))
    bot.keys("M")
    assert toolbox.tool is toolbox.tools["corner"]
    bot.keys("Ctrl+Z")
    assert toolbox.tool is toolbox.select


def test_the_keys_still_choose_a_way_after_a_look_round_the_board(bot):
    bot.edit("formule", CHAIN)
    bot.keys("K")
    answer(bot)
    bot.keys("Tab")
    assert QApplication.focusWidget() is bot.widget("previous-way")
    QTest.mouseClick(bot.editor.view, Qt.MouseButton.MiddleButton)
    bot.keys("Right")
    assert (bot.code, answer(bot)[:5]) == (CHAIN, "Way 2")
    bot.keys("Return")
    assert (bot.findings, QApplication.focusWidget()) == ([], bot.editor.view)
