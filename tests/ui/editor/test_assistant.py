import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QFileDialog, QMessageBox, QWidget

from tests.track.circuits import GP_OVAL, gp
from tests.ui.player import choose_file, press
from trackforge.drawing.shapes import Box
from trackforge.files.sets import load_set
from trackforge.track.games import Game
from trackforge.ui.editor.assistant.gallery import Gallery
from trackforge.ui.editor.assistant.parts_dialog import PartsDialog
from trackforge.ui.editor.assistant.set_dialog import SetDialog
from trackforge.ui.editor.document import State
from trackforge.ui.editor.findings import FindingRow

CHAIN = "START S*2 L90"
OVAL = "START L90*2 S L90*2"


def answer(player):
    closer = player.editor.assistant.closer
    player.qtbot.waitUntil(lambda: not closer.is_searching)
    return closer.text.text()


def choose_box(player, *keys):
    for key in keys:
        QTest.keyClick(player.widget("box"), key)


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


def test_one_click_closes_it_and_one_undo_opens_it(player):
    player.edit("formule", CHAIN)
    player.push(player.cure("Close it for me"))
    assert answer(player) == "Way 1 of 20 adds 6 segments."
    player.keys("Right", "Right", "Left")
    player.click(player.centre(1))
    assert answer(player).startswith("Way 2 of 20")
    ghost = player.document.shown.track
    assert player.code == CHAIN
    player.keys("Return")
    assert (player.track, player.findings) == (ghost, [])
    player.keys("Ctrl+Z")
    assert (player.code, player.document.undo_label) == (CHAIN, None)


@pytest.mark.parametrize("wait", [False, True])
def test_escape_or_an_edit_puts_the_ghost_away(player, wait):
    player.edit("formule", CHAIN)
    for leave in (lambda: player.keys("Esc"), lambda: player.push("piece-S")):
        player.keys("K")
        if wait:
            answer(player)
        leave()
        QTest.qWait(60)
        assert not player.editor.assistant.closer.isVisible()
        assert player.document.shown.track == player.track
    player.keys("S")
    assert player.code == f"{CHAIN} S*2"


def test_it_offers_to_take_back_what_the_table_has_no_room_for(player):
    player.edit("formule", CHAIN)
    player.type_in("table", "54x36cm")
    player.push("close-circuit")
    assert "Take back 3 segments" in answer(player)
    player.push("take-back")
    answer(player)
    player.push("accept-way")
    assert (len(player.track.segments), player.findings) == (6, [])


def test_a_click_chooses_the_other_end(player):
    player.edit("formule", "START S L90 L90 S*3 L90 L90 S")
    player.document.select([4, 8])
    player.keys("Del", "K")
    answer(player)
    player.click(player.track.by_id[5].roads[0].entry.point.mm)
    assert answer(player).endswith("adds 1 segment.")


def test_the_palette_counts_down_and_the_parts_are_listed(player):
    player.edit("formule", OVAL)
    assert player.widget("piece-S").left is None
    choose_box(player, Qt.Key.Key_Down)
    assert [player.widget(f"piece-{t}").left for t in ("S", "R90", "L60", "B")] == [2, 2, 8, 0]
    player.type_in("boxes", "2")
    assert player.widget("piece-S").left == 9

    def copy(dialog):
        dialog.findChild(QDialogButtonBox).buttons()[-1].click()
        dialog.reject()

    with player.answering((PartsDialog, copy)):
        player.push("parts")
    assert QApplication.clipboard().text().splitlines()[1] == "2. Piece S / L90, with L90 up"


def test_the_table_is_checked_and_the_board_turned_to_it(player):
    player.edit("formule", OVAL)
    player.type_in("table", "50 x 50 cm")
    assert player.findings == ["over-table"]
    player.type_in("table", "large")
    assert "not a size" in player.editor.hints.text.text()
    assert player.widget("table").text() == "50 × 50 cm"
    player.type_in("table", "37x55cm")
    player.push("turn-to-table")
    assert player.document.survey.true_size_mm == pytest.approx((360, 540))
    assert player.findings == []


def test_an_owner_describes_saves_and_uses_a_set(player, tmp_path):
    player.edit("formule", OVAL)

    def describe(dialog):
        dialog.list.setCurrentRow(2)
        player.push("add-face")
        before = dialog.previews[Game.FORMULE].pixmap().toImage()
        retype(dialog, "face-token", "hl")
        retype(dialog, "face-cells-1", "1")
        assert "marked cell" in dialog.note.text()
        retype(dialog, "face-marked-1", "1")
        assert dialog.previews[Game.FORMULE].pixmap().toImage() != before
        player.push("add-piece")
        player.push("save-set")
        confirm(dialog)

    with player.answering((SetDialog, describe), (QFileDialog, choose_file(tmp_path / "own"))):
        choose_box(player, Qt.Key.Key_End)
    assert player.track.segment_set == load_set(tmp_path / "own.trackset")
    assert player.track.segment_set.way("HL").face.cells == (1, 4, 5)
    assert player.widget("piece-HL").left == 1
    player.keys("Ctrl+Z")
    assert player.widget("box").currentText() == "Unlimited"


def test_the_gallery_follows_the_wishes(player):
    player.edit("gp", CHAIN)

    def choose(dialog):
        QTest.keyClick(dialog.findChild(QWidget, "box"), Qt.Key.Key_Down)
        QTest.keyClick(player.widget("game"), Qt.Key.Key_Up)
        retype(dialog, "size", "14")
        player.qtbot.waitUntil(lambda: dialog.list.count() == 20, timeout=30_000)
        confirm(dialog)

    with player.answering((Gallery, choose)):
        player.push("generate")
    assert (player.track.game, player.track.boxes, player.findings) == (Game.FORMULE, 1, [])
    assert 12 <= len(player.track.segments) <= 14
    player.keys("Ctrl+Z")
    assert player.code == CHAIN


def test_a_way_is_shown_whole_and_called_legal_only_if_accepted(player):
    player.edit("formule", "START S*2 L90 L60")
    player.keys("K")
    answer(player)
    for _way in range(6):
        player.keys("Right")
        assert player.editor.view.shows(Box(*player.document.shown.bounds).grown(-2))
    assert player.editor.status.verdict.text() == "If accepted: Legal"
    player.keys("Return")
    assert player.editor.status.verdict.text() == "Legal"


def test_opening_another_set_over_a_changed_one_asks_first(player):
    names = []

    def rename_and_open(dialog):
        retype(dialog, "set-name", "Attic")
        player.push(dialog.findChild(QWidget, "open-set"))
        names.append(dialog.findChild(QWidget, "set-name").text())
        dialog.accept()

    player.edit("formule", OVAL)
    cancel = press(QMessageBox.StandardButton.Cancel)
    with player.answering((SetDialog, rename_and_open), (QMessageBox, cancel)):
        choose_box(player, Qt.Key.Key_End)
    assert names == ["Attic"]


def test_leaving_a_changed_set_asks_first(player):
    def rename_and_leave(dialog):
        retype(dialog, "set-name", "Attic")
        QTest.keyClick(dialog, Qt.Key.Key_Escape)

    player.edit("formule", OVAL)
    discard = press(QMessageBox.StandardButton.Discard)
    with player.answering((SetDialog, rename_and_leave), (QMessageBox, discard)):
        choose_box(player, Qt.Key.Key_End)
    assert not player.document.is_modified


def test_a_finding_about_a_ghost_is_shown_but_not_selected(player):
    player.edit("gp", "START L90 L90 S L90")
    for segment in player.track.by_id:
        player.click(player.centre(segment))
        player.type_in("fields", "3")
    player.keys("Esc")
    player.keys("K")
    answer(player)
    ghost = player.document.shown.track
    rows = (row for row in player.editor.findChildren(FindingRow) if row.isVisible())
    player.push(next(row for row in rows if row.finding.code == "lap-too-short"))
    assert (player.document.selection, player.document.shown.track) == (set(), ghost)


def test_a_tool_is_put_down_when_the_track_no_longer_has_a_use_for_it(player):
    player.edit("formule", OVAL)
    toolbox = player.editor.toolbox
    player.document.edit("Generate a circuit", lambda: State(gp(GP_OVAL)))
    player.keys("M")
    assert toolbox.tool is toolbox.corner
    player.keys("Ctrl+Z")
    assert toolbox.tool is toolbox.select


def test_the_keys_still_choose_a_way_after_a_look_round_the_board(player):
    player.edit("formule", CHAIN)
    player.keys("K")
    answer(player)
    player.keys("Tab")
    assert QApplication.focusWidget() is player.widget("previous-way")
    QTest.mouseClick(player.editor.view, Qt.MouseButton.MiddleButton)
    player.keys("Right")
    assert (player.code, answer(player)[:5]) == (CHAIN, "Way 2")
    player.keys("Return")
    assert (player.findings, QApplication.focusWidget()) == ([], player.editor.view)
