from random import Random

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QWidget

from tests.track.circuits import GP_OVAL, OVAL
from tests.ui.player import PLAIN
from trackforge.base.colours import Colour
from trackforge.drawing.course_map import course_map
from trackforge.engine.gp.actions import Rethrow
from trackforge.files.examples import open_track
from trackforge.files.tracks import load_track
from trackforge.ui.editor.findings import FindingRow
from trackforge.ui.focus import FocusRing
from trackforge.ui.settings import settings


def test_from_the_welcome_view_to_a_saved_track_and_a_finished_formule_race(typist, tmp_path):
    settings().setValue("pace", 0.0)
    typist.window.play.rng = Random(1)
    typist.keys("Return", *"AASAS")
    assert "open-end" in typist.findings
    typist.keys("PgUp", "Shift+A")
    assert (typist.code, typist.findings) == ("START L90*2 S L90*2", [])

    def name_it(dialog):
        dialog.activateWindow()
        typist.qtbot.waitUntil(dialog.isActiveWindow)
        typist.keys("Ctrl+A")
        QTest.keyClicks(QApplication.focusWidget(), str(tmp_path / "oval"))
        typist.keys("Return")

    with typist.answering((QFileDialog, name_it)):
        typist.keys("Ctrl+S")
    assert load_track(tmp_path / "oval.track") == typist.track
    assert typist.window.windowFilePath() == str(tmp_path / "oval.track")

    typist.keys("Ctrl+Return")
    typist.drive_to_the_end()
    typist.tab_to("results-edit")
    typist.keys("Return")
    assert typist.window.page is typist.editor


def test_an_example_opens_with_tab_and_enter(typist):
    typist.qtbot.waitUntil(lambda: typist.window.findChild(QWidget, "formule-flyover") is not None)
    typist.tab_to("formule-flyover")
    typist.keys("Return")
    assert typist.track == open_track("formule-flyover")


def test_the_selection_steps_round_the_lap_and_grows(typist):
    typist.edit("formule", OVAL)
    lap = [leg.segment for leg in typist.document.survey.lap.legs]
    for key, places in (
        (".", [0]),
        (",", [-1]),
        ("PgDown", [0]),
        ("Shift+PgDown", [0, 1]),
        ("Shift+PgUp", [-1, 0, 1]),
    ):
        typist.keys(key)
        assert typist.document.selection == {lap[place] for place in places}
    typist.keys("Ctrl+Backspace")
    assert len(typist.track.segments) == len(lap) - 3


def test_a_corner_and_its_run_off(typist):
    typist.edit("gp", "START S*3 L90 S L90 S*4 L90 S L90")
    fields = typist.document.survey.lap.fields
    corners = len(typist.track.corners)
    typist.keys("M", "Up", "Up", "Up", "Return", "Up", "Up", "Esc")
    assert len(typist.track.corners) == corners
    typist.keys("Down", "Down", "Return", "Up", "Up", "Return")
    assert typist.track.corners[-1].fields == tuple(fields[2:5])
    before = typist.track.corners[-1]
    typist.tab_to("brake-zone")
    typist.keys("Up")
    typist.tab_to("flipped")
    typist.keys("Space", "Esc")
    after = typist.track.corners[-1]
    assert (after.brake_zone, after.flipped) == (before.brake_zone + 1, True)
    typist.keys("Down", "Return", "Del")
    assert len(typist.track.corners) == corners


def test_the_start_line_moves_field_by_field(typist):
    typist.edit("gp", GP_OVAL)
    fields = typist.document.survey.lap.fields
    typist.keys("T", "Up", *["Up"] * 7, "Return")
    assert typist.document.survey.lap.fields[0] == fields[7]
    typist.keys("Down", "Return")
    assert typist.document.survey.lap.fields[0] == fields[6]


def test_a_lane_is_painted_in_the_chosen_colour(typist):
    typist.edit("gp", GP_OVAL)
    typist.keys("P")
    typist.tab_to("paint-red")
    typist.keys("Down", "Down", "Esc")
    assert typist.editor.toolbox.tool is typist.editor.toolbox.paint_lanes
    before = course_map(typist.document.survey).course.fields
    typist.keys("Up", "Up", "Right", "Return")
    after = course_map(typist.document.survey).course.fields
    assert [old != new for old, new in zip(before, after, strict=True)].count(True) == 1
    assert after[1][1] == (Colour.BLUE,)


def test_a_branch_is_chosen_at_a_fork(typist):
    typist.edit("formule", "START")
    typist.tab_to("piece-L60+R60")
    typist.keys("Space", "S")
    assert typist.code == "START L60 S"
    typist.keys("O", "Right", "Return")
    assert typist.code == "START R60"


def test_arrows_still_lay_segments_under_the_select_tool_and_pan_with_ctrl(typist):
    typist.keys("Ctrl+Shift+N", "Left", "Up")
    assert typist.code.endswith("L90 S")
    view, code = typist.editor.view, typist.code
    origin, zoom = view.to_view((0, 0)), view.zoom
    typist.keys("Ctrl+Right", "Ctrl+Up")
    assert (view.to_view((0, 0)) - origin, typist.code) == (QPointF(-60, 60), code)
    typist.keys("+")
    assert view.zoom == pytest.approx(1.25 * zoom)


def test_a_finding_is_one_ringed_stop_that_enter_follows(typist):
    typist.edit("formule", "START L90*4 S")
    row = next(row for row in typist.editor.findChildren(FindingRow) if row.finding.segments)
    typist.tab_to(row)
    assert [r.parent() for r in typist.window.findChildren(FocusRing) if r.isVisible()] == [row]
    typist.keys("Return")
    assert typist.document.selection == set(row.finding.segments)
    assert typist.editor.view.hasFocus()


def test_enter_takes_a_generated_circuit(typist):
    def take(dialog):
        dialog.activateWindow()
        typist.qtbot.waitUntil(lambda: bool(dialog.exhibits), timeout=30_000)
        typist.keys("Return")

    with typist.answering((QDialog, take)):
        typist.window.commands["generate-new"].trigger()
    assert typist.window.page is typist.editor
    assert typist.document.survey.lap.closed
    assert typist.window.isWindowModified()  # so that nothing replaces it without asking


def test_a_gp_race_with_any_choice_reached_by_tab(typist):
    typist.start("gp-full-box")
    typist.wait()
    typist.keys("Return")
    typist.wait()
    taken = len(typist.race.actions)
    typist.tab_to("choice-rethrow")
    typist.keys("Return")
    assert typist.race.actions[taken] == Rethrow()
    assert typist.play.views.board.hasFocus()
    typist.drive_to_the_end()
    assert typist.widget("results").isVisible()


def test_real_dice_are_typed_on_a_czech_digit_row_without_shift(typist):
    typist.start("gp-full-box")
    typist.wait()
    typist.play.commands["real-dice"].trigger()
    board, taken = typist.play.views.board, len(typist.race.actions)
    zoom = board.zoom
    QTest.keyClick(board, "+")
    assert (typist.play.stage.typed, board.zoom) == ((1,), zoom)
    QApplication.sendEvent(board, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_unknown, PLAIN, "ř"))
    assert typist.race.actions[taken].dice == (1, 5)
