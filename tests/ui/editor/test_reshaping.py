"""Reshaping a closed circuit in the window, with real input events."""

import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressDialog, QPushButton

from tests.track.circuits import SHORT_WAY, formule
from trackforge.assist import reshaping
from trackforge.assist.reshaping import RefusalReason
from trackforge.assist.road_lines import centre_line
from trackforge.geometry.point import EDGE_MM
from trackforge.track.edits.laying import delete
from trackforge.track.games import analyse
from trackforge.track.underlay import Underlay

pytestmark = pytest.mark.slow

BACK, BEND = 11, 8
SHIFT = Qt.KeyboardModifier.ShiftModifier


def beside(bot, segment, right, up):
    x, y = bot.centre(segment)
    return x + right * EDGE_MM, y + up * EDGE_MM


def offered(bot):
    buttons = bot.editor.view.findChildren(QPushButton)
    return [button.objectName() for button in buttons if button.isVisible()]


def hint(bot):
    return bot.editor.hints.text.text()


def wait_for_ghost(bot):
    bot.qtbot.waitUntil(lambda: bot.document.shown.track != bot.track, timeout=30_000)


def wait_for_ways(bot):
    bot.qtbot.waitUntil(lambda: not bot.editor.closing_bar.is_searching, timeout=30_000)


@pytest.mark.parametrize("game", ["formule", "gp"])
def test_a_drag_shows_a_ghost_and_is_one_undo_step(bot, game):
    bot.edit(game, SHORT_WAY)
    bot.qtbot.wait(20)  # the columns settle, which refits the board
    before, there, camera = bot.track, beside(bot, BACK, 0, 2), bot.editor.view.camera
    bot.hold(bot.centre(BACK), beside(bot, BACK, 0, 1), there)
    wait_for_ghost(bot)
    assert (bot.track, bot.editor.view.camera, offered(bot)) == (before, camera, [])
    bot.let_go(there)
    assert bot.centre(BACK) == pytest.approx(there)
    assert bot.findings == []
    bot.keys("Ctrl+Z")
    assert (bot.track, bot.document.undo_label) == (before, None)


@pytest.mark.parametrize("pull", [(0, 0.3), (0.5, 0)])
def test_a_drag_that_changes_nothing_says_why(bot, pull):
    bot.edit("formule", SHORT_WAY)
    bot.drag(bot.centre(BACK), beside(bot, BACK, *pull))
    assert bot.document.undo_label is None
    assert "whole segments" in hint(bot)


def test_escape_cancels_a_drag(bot):
    bot.edit("formule", SHORT_WAY)
    before, there = bot.track, beside(bot, BACK, 0, 1)
    bot.hold(bot.centre(BACK), there)
    wait_for_ghost(bot)
    bot.keys("Esc")
    bot.let_go(there)
    assert bot.document.shown.track == bot.track == before


def test_the_window_answers_while_a_ghost_is_sought(bot, monkeypatch):
    go_on, ghost = threading.Event(), reshaping.RoadDrag.ghost
    monkeypatch.setattr(reshaping.RoadDrag, "ghost", lambda *a: go_on.wait(30) and ghost(*a))
    bot.edit("formule", SHORT_WAY)
    there = beside(bot, BACK, 0, 2)
    bot.hold(bot.centre(BACK), beside(bot, BACK, 0, 1), there)
    assert not bot.document.is_previewing
    go_on.set()
    bot.qtbot.waitUntil(
        lambda: bot.document.shown.track.by_id[BACK].centre.mm == pytest.approx(there),
        timeout=30_000,
    )


def test_shift_pulls_a_segment_out_and_the_whole_board_just_moves(bot):
    bot.edit("formule", SHORT_WAY)
    bot.click(bot.centre(BACK))
    assert "Shift" in hint(bot)
    bot.pull_out(bot.centre(BACK), beside(bot, BACK, 0, -1.5))
    assert not bot.document.analysis.lap.closed
    bot.keys("Ctrl+Z", "Ctrl+A")
    code, start = bot.code, bot.centre(1)
    bot.drag(bot.centre(BACK), beside(bot, BACK, 0, 1))
    assert bot.code == code
    assert bot.centre(1) != start


def test_the_keys_drag_the_road(bot):
    bot.edit("formule", SHORT_WAY)
    there = beside(bot, BACK, 0, 1)
    bot.click(bot.centre(BACK))
    bot.keys("Shift+K", "Up", "Up", "Esc")
    assert bot.document.undo_label is None
    bot.keys("Shift+K", "Up", "Up", "Return")
    assert bot.centre(BACK) == pytest.approx(there)
    assert bot.findings == []


def test_a_road_that_is_held_back_says_by_what(bot):
    bot.window.edit(replace(formule(SHORT_WAY), table_mm=(1500, 950)))
    bot.drag(bot.centre(BACK), beside(bot, BACK, 0, 6))
    assert bot.document.undo_label == "Drag the road"
    assert RefusalReason.TABLE.message in hint(bot)


def test_a_lock_holds_the_road_and_can_be_undone(bot):
    bot.edit("formule", SHORT_WAY)
    bot.click(bot.centre(BACK))
    bot.push("lock")
    locked = bot.track
    assert (locked.locked, offered(bot)) == ({BACK}, ["unlock"])
    bot.drag(bot.centre(BACK), beside(bot, BACK, 0, 1))
    assert (bot.track, hint(bot)) == (locked, RefusalReason.LOCKED.message)
    bot.drag(bot.centre(14), beside(bot, 14, 0, 1))
    assert bot.track != locked
    assert bot.track.by_id[BACK] == locked.by_id[BACK]
    bot.keys("Ctrl+Z", "Ctrl+Z")
    assert not bot.track.locked


def test_buttons_are_offered_only_where_they_apply(bot):
    bot.edit("formule", "START L90*2 S L90*2")
    assert offered(bot) == []
    bot.click(bot.centre(1))
    assert "lengthen" in offered(bot)
    assert "shorten" not in offered(bot)
    bot.click(bot.centre(2))
    assert offered(bot) == ["take-bend-out", "lock"]
    bot.click(bot.centre(3), SHIFT)
    assert offered(bot) == ["lock"]
    bot.keys("Del")
    bot.click(bot.centre(4))
    assert offered(bot) == []


@pytest.mark.parametrize("game", ["formule", "gp"])
def test_two_clicks_add_a_chicane_and_one_more_takes_it_out(bot, game):
    bot.edit(game, SHORT_WAY)
    before = bot.track
    bot.click(bot.centre(BACK))
    bot.push("add-right-chicane")
    assert "CR" in bot.code
    assert (len(bot.track.segments), bot.findings) == (len(before.segments), [])
    bot.push("take-chicane-out")
    assert bot.track == before


def test_a_straight_can_be_shortened_again_and_again(bot):
    bot.edit("formule", SHORT_WAY)
    bot.click(bot.centre(BACK))
    for _click in range(3):
        bot.push("shorten")
    assert len(bot.track.segments) == 20 - 6
    bot.push("lengthen")
    assert len(bot.track.segments) == 20 - 4


def test_the_context_menu_offers_them_too_and_a_refusal_says_why(bot):
    bot.edit("formule", "START L90*2 S L90*2")
    view = bot.editor.view
    QTest.mouseClick(view, Qt.MouseButton.RightButton, pos=bot.pixel(bot.centre(2)))
    menu = QApplication.activePopupWidget()
    action = bot.editor.commands["take-bend-out"]
    assert menu.actions()[0] is action
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
    assert hint(bot) == RefusalReason.BEND_NEEDED.message


def test_a_slow_change_can_be_cancelled(bot, monkeypatch):
    def endless(*arguments):
        while not threading.Event().wait(0.01):
            arguments[-1](0, 1)

    monkeypatch.setattr(reshaping.actions, "with_change", endless)
    bot.edit("formule", SHORT_WAY)
    bot.click(bot.centre(BACK))
    with bot.answering((QProgressDialog, lambda dialog: bot.push(dialog.findChild(QPushButton)))):
        bot.push("add-hairpin")
    assert bot.document.undo_label is None


@pytest.mark.parametrize("after", [2, BACK, 20])
def test_insertions_follow_one_another_and_the_circuit_closes_round_them(bot, after):
    bot.edit("formule", SHORT_WAY)
    bot.click(bot.centre(after))
    bot.keys("E", "A", "Backspace", "S", "Q")
    assert "R60 S L60" in bot.code
    assert bot.widget("close-again").text() == bot.widget("close-circuit").text()
    bot.push("close-again")
    assert "R60 S L60" in bot.code
    assert bot.findings == []
    assert not bot.editor.hints.findChild(QPushButton, "close-again").isVisible()


@pytest.mark.parametrize("after", [2, 6, 20])
def test_inserted_straights_make_the_opposite_straight_grow(bot, after):
    bot.edit("formule", SHORT_WAY)
    bot.click(bot.centre(after))
    bot.keys("S", "S", "S", "K")
    assert (len(bot.track.segments), bot.findings) == (26, [])


def test_after_a_deletion_the_closer_prefers_the_old_road(bot):
    code = "START S*3 L90 S*2 L90 S*2 R90 L90*2 R90 S*2 L90 S*2 L90 S*2"
    bot.edit("formule", code)
    for segment in 11, 12, 13, 14:
        bot.click(bot.centre(segment), SHIFT)
    bot.keys("Del")
    bot.push("close-again")
    wait_for_ways(bot)
    assert len(bot.document.shown.track.segments) == 22
    QTest.keyClick(bot.widget("prefer-way"), Qt.Key.Key_Down)
    wait_for_ways(bot)
    assert len(bot.document.shown.track.segments) == 20
    QTest.keyClick(bot.widget("prefer-way"), Qt.Key.Key_Up)
    wait_for_ways(bot)
    bot.keys("Return")
    assert bot.code == code


def test_the_closer_follows_an_outline_under_the_board(bot):
    whole = formule("START S*3 L90 S*2 L90 S*2 R90 L90*2 R90 S*2 L90 S*2 L90 S*2")
    outline = Underlay(outline=tuple(centre_line(whole, analyse(whole).lap.legs)[:-1]))
    bot.window.edit(replace(delete(whole, [11, 12, 13, 14]), underlay=outline))
    bot.push("close-circuit")
    wait_for_ways(bot)
    assert bot.widget("prefer-way").currentText() == "Nearest the outline"
    bot.keys("Return")
    assert "R90 L90*2 R90" in bot.code
