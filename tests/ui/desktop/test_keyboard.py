from random import Random

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QWidget

from tests.track.circuits import GP_OVAL, OVAL
from tests.ui.bot import PLAIN
from trackforge.base.colours import LaneColour
from trackforge.drawing.course_map import course_map
from trackforge.engine.gp.actions import Rethrow
from trackforge.files.examples import open_track
from trackforge.files.tracks import load_track
from trackforge.ui.editor.panels.findings import FindingRow
from trackforge.ui.settings import settings
from trackforge.ui.widgets.focus import FocusRing

pytestmark = pytest.mark.slow


def test_from_the_welcome_view_to_a_saved_track_and_a_finished_formule_race(keyboard_bot, tmp_path):
    settings().setValue("pace", 0.0)
    keyboard_bot.window.play.rng = Random(1)
    keyboard_bot.keys("Return", *"AASAS")
    assert "open-end" in keyboard_bot.findings
    keyboard_bot.keys("PgUp", "Shift+A")
    assert (keyboard_bot.code, keyboard_bot.findings) == ("START L90*2 S L90*2", [])

    def name_it(dialog):
        dialog.activateWindow()
        keyboard_bot.qtbot.waitUntil(dialog.isActiveWindow)
        keyboard_bot.keys("Ctrl+A")
        QTest.keyClicks(QApplication.focusWidget(), str(tmp_path / "oval"))
        keyboard_bot.keys("Return")

    with keyboard_bot.answering((QFileDialog, name_it)):
        keyboard_bot.keys("Ctrl+S")
    assert load_track(tmp_path / "oval.track") == keyboard_bot.track
    assert keyboard_bot.window.windowFilePath() == str(tmp_path / "oval.track")

    keyboard_bot.keys("Ctrl+Return")
    keyboard_bot.drive_to_the_end()
    keyboard_bot.tab_to("results-edit")
    keyboard_bot.keys("Return")
    assert keyboard_bot.window.page is keyboard_bot.editor


def test_an_example_opens_with_tab_and_enter(keyboard_bot):
    keyboard_bot.qtbot.waitUntil(
        lambda: keyboard_bot.window.findChild(QWidget, "formule-flyover") is not None
    )
    keyboard_bot.tab_to("formule-flyover")
    keyboard_bot.keys("Return")
    assert keyboard_bot.track == open_track("formule-flyover")


def test_the_selection_steps_round_the_lap_and_grows(keyboard_bot):
    keyboard_bot.edit("formule", OVAL)
    lap = [leg.segment for leg in keyboard_bot.document.analysis.lap.legs]
    for key, places in (
        (".", [0]),
        (",", [-1]),
        ("PgDown", [0]),
        ("Shift+PgDown", [0, 1]),
        ("Shift+PgUp", [-1, 0, 1]),
    ):
        keyboard_bot.keys(key)
        assert keyboard_bot.document.selected_segments == {lap[place] for place in places}
    keyboard_bot.keys("Ctrl+Backspace")
    assert len(keyboard_bot.track.segments) == len(lap) - 3


def test_a_corner_and_its_run_off(keyboard_bot):
    keyboard_bot.edit("gp", "START S*3 L90 S L90 S*4 L90 S L90")
    fields = keyboard_bot.document.analysis.lap.fields
    corners = len(keyboard_bot.track.corners)
    keyboard_bot.keys("M", "Up", "Up", "Up", "Return", "Up", "Up", "Esc")
    assert len(keyboard_bot.track.corners) == corners
    keyboard_bot.keys("Down", "Down", "Return", "Up", "Up", "Return")
    assert keyboard_bot.track.corners[-1].fields == tuple(fields[2:5])
    before = keyboard_bot.track.corners[-1]
    keyboard_bot.tab_to("brake-zone")
    keyboard_bot.keys("Up")
    keyboard_bot.tab_to("flipped")
    keyboard_bot.keys("Space", "Esc")
    after = keyboard_bot.track.corners[-1]
    assert (after.brake_zone, after.flipped) == (before.brake_zone + 1, True)
    keyboard_bot.keys("Down", "Return", "Del")
    assert len(keyboard_bot.track.corners) == corners


def test_the_start_line_moves_field_by_field(keyboard_bot):
    keyboard_bot.edit("gp", GP_OVAL)
    fields = keyboard_bot.document.analysis.lap.fields
    keyboard_bot.keys("T", "Up", *["Up"] * 7, "Return")
    assert keyboard_bot.document.analysis.lap.fields[0] == fields[7]
    keyboard_bot.keys("Down", "Return")
    assert keyboard_bot.document.analysis.lap.fields[0] == fields[6]


def test_a_lane_is_painted_in_the_chosen_colour(keyboard_bot):
    keyboard_bot.edit("gp", GP_OVAL)
    keyboard_bot.keys("P")
    keyboard_bot.tab_to("paint-red")
    keyboard_bot.keys("Down", "Down", "Esc")
    assert keyboard_bot.editor.toolbox.tool is keyboard_bot.editor.toolbox.tools["paint"]
    before = course_map(keyboard_bot.document.analysis).course.fields
    keyboard_bot.keys("Up", "Up", "Right", "Return")
    after = course_map(keyboard_bot.document.analysis).course.fields
    assert [old != new for old, new in zip(before, after, strict=True)].count(True) == 1
    assert after[1][1] == (LaneColour.BLUE,)


def test_a_branch_is_chosen_at_a_fork(keyboard_bot):
    keyboard_bot.edit("formule", "START")
    keyboard_bot.tab_to("piece-L60+R60")
    keyboard_bot.keys("Space", "S")
    assert keyboard_bot.code == "START L60 S"
    keyboard_bot.keys("O", "Right", "Return")
    assert keyboard_bot.code == "START R60"


def test_arrows_still_lay_segments_under_the_select_tool_and_pan_with_ctrl(keyboard_bot):
    keyboard_bot.keys("Ctrl+Shift+N", "Left", "Up")
    assert keyboard_bot.code.endswith("L90 S")
    view, code = keyboard_bot.editor.view, keyboard_bot.code
    origin, zoom = view.to_view((0, 0)), view.zoom
    keyboard_bot.keys("Ctrl+Right", "Ctrl+Up")
    assert (view.to_view((0, 0)) - origin, keyboard_bot.code) == (QPointF(-60, 60), code)
    keyboard_bot.keys("+")
    assert view.zoom == pytest.approx(1.25 * zoom)


def test_a_finding_is_one_ringed_stop_that_enter_follows(keyboard_bot):
    keyboard_bot.edit("formule", "START L90*4 S")
    row = next(row for row in keyboard_bot.editor.findChildren(FindingRow) if row.finding.segments)
    keyboard_bot.tab_to(row)
    assert [r.parent() for r in keyboard_bot.window.findChildren(FocusRing) if r.isVisible()] == [
        row
    ]
    keyboard_bot.keys("Return")
    assert keyboard_bot.document.selected_segments == set(row.finding.segments)
    assert keyboard_bot.editor.view.hasFocus()


def test_enter_takes_a_generated_circuit(keyboard_bot):
    def take(dialog):
        dialog.activateWindow()
        keyboard_bot.qtbot.waitUntil(lambda: bool(dialog.entries), timeout=30_000)
        keyboard_bot.keys("Return")

    with keyboard_bot.answering((QDialog, take)):
        keyboard_bot.window.commands["generate-new"].trigger()
    assert keyboard_bot.window.page is keyboard_bot.editor
    assert keyboard_bot.document.analysis.lap.closed
    assert keyboard_bot.window.isWindowModified()  # so that nothing replaces it without asking


def test_a_gp_race_with_any_choice_reached_by_tab(keyboard_bot):
    keyboard_bot.start("gp-full-box")
    keyboard_bot.wait()
    keyboard_bot.keys("Return")
    keyboard_bot.wait()
    taken = len(keyboard_bot.race.actions)
    keyboard_bot.tab_to("choice-rethrow")
    keyboard_bot.keys("Return")
    assert keyboard_bot.race.actions[taken] == Rethrow()
    assert keyboard_bot.play.views.board.hasFocus()
    keyboard_bot.drive_to_the_end()
    assert keyboard_bot.widget("results").isVisible()


def test_real_dice_are_typed_on_a_czech_digit_row_without_shift(keyboard_bot):
    keyboard_bot.start("gp-full-box")
    keyboard_bot.wait()
    keyboard_bot.play.commands["real-dice"].trigger()
    board, taken = keyboard_bot.play.views.board, len(keyboard_bot.race.actions)
    zoom = board.zoom
    QTest.keyClick(board, "+")
    assert (keyboard_bot.play.context.typed, board.zoom) == ((1,), zoom)
    QApplication.sendEvent(board, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_unknown, PLAIN, "ř"))
    assert keyboard_bot.race.actions[taken].dice == (1, 5)
