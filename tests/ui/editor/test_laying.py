import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.track.circuits import OVAL, SKETCH
from trackforge.track.segment import Kind
from trackforge.ui.editor.findings import FindingRow
from trackforge.ui.widgets import BAD

SHIFT = Qt.KeyboardModifier.ShiftModifier


def test_a_first_circuit_in_five_keys(player):
    player.push("new-formule-button")
    player.keys("A", "Left", "S", "L")
    assert player.editor.status.verdict.text() == "Not legal: 1 error"
    player.push("piece-L90")
    assert player.editor.status.verdict.text() == "Legal"
    assert player.editor.status.measures.text() == "26 cells a lap  ·  6 segments  ·  54 × 36 cm"
    assert player.editor.status.code.text() == OVAL


def test_backspace_takes_back_even_the_segment_that_closed_the_circuit(player):
    player.edit("formule", OVAL)
    player.keys("Backspace", "Backspace", "Q")
    assert player.code == "START L90*2 S L60"
    player.keys(*["Backspace"] * 6, "S")
    assert player.code == "S"


def test_a_key_on_a_closed_circuit_explains_itself(player):
    player.edit("formule", OVAL)
    player.keys("S")
    assert player.code == OVAL
    assert "Select a segment" in player.editor.hints.text.text()


def test_clicking_the_other_open_end_builds_from_there(player):
    player.edit("formule", "START")
    player.click((0, 0))
    player.keys("D", "N", "Q")
    assert player.code == "L90 START L60"


def test_the_view_follows_a_growing_track(player):
    player.edit("formule", "START")
    player.keys(*"SSSSSSSSSSSS")
    assert player.editor.view.rect().contains(player.pixel(player.document.end.point.mm))


def test_a_dragged_segment_turns_and_snaps_to_an_open_end(player):
    player.edit("formule", "START L60")
    with player.carrying("R90", (330, 140)):
        assert player.code == "START L60"
    assert player.code == "START L60 R90"


def test_a_segment_dropped_far_off_lies_loose(player):
    player.edit("formule", "START")
    player.drop("S", (100, -250))
    assert player.findings == ["open-end", "stray-segment"]


def test_the_ghost_warns_of_an_overlap_and_escape_drops_nothing(player):
    def red_pixels():
        image = player.editor.view.grab().toImage()
        return sum(
            image.pixelColor(x, player.pixel((0, 60)).y()).name() == BAD
            for x in range(image.width())
        )

    player.edit("formule", "START L90*3")
    assert not red_pixels()
    with player.carrying("L60", (90, 70)):
        assert red_pixels()
        player.keys("Esc")
    assert player.code == "START L90*3"


def test_a_straight_across_a_straight_offers_a_bridge(player):
    player.edit("formule", "START S L90*3")
    before = player.track
    player.keys("S")
    assert player.editor.hints.button.text() == "Make it a bridge"
    player.keys("Return", "D")
    assert player.code == "START U L90*3 B R90"
    player.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Y", "Ctrl+Z", "Ctrl+Z")
    assert player.track == before


def test_dropping_a_straight_on_a_straight_makes_a_bridge(player):
    player.edit("gp", SKETCH)
    player.drop("S", player.centre(14))
    assert (player.track.by_id[14].kind, player.findings) == (Kind.BRIDGE, [])


def test_the_road_runs_on_through_a_bridge_laid_earlier(player):
    player.edit("gp", "START")
    player.keys(*"BAAAD")
    assert player.code == "START B L90*3 U R90"
    assert all(leg.forward for leg in player.document.survey.lap.legs)
    player.keys("Backspace", "Backspace")
    assert player.code == "START B L90*2"


def test_select_by_click_shift_click_and_rubber_band(player):
    player.edit("formule", OVAL)
    player.click(player.centre(2))
    player.click(player.centre(4), SHIFT)
    assert player.document.selection == {2, 4}
    player.drag((-190, 275), (-20, 0))
    assert player.document.selection == {5, 6}
    player.keys("Esc")
    assert not player.document.selection


def test_a_segment_moved_away_snaps_back_exactly(player):
    player.edit("gp", SKETCH)
    before, (x, y) = player.track, player.centre(13)
    player.drag((x, y), (x - 200, y - 300))
    assert player.findings == ["open-end", "stray-segment"]
    player.drag(player.centre(13), (x + 20, y - 25))
    assert player.track == before


def test_undo_with_the_button_down_cancels_the_drag(player):
    player.edit("formule", "START S")
    player.keys("A")
    player.hold(player.centre(3), (300, -200))
    player.keys("Ctrl+Z")
    player.let_go((300, -200))
    assert (player.code, player.findings) == ("START S", ["open-end"])


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (["F"], "START R90 S"),
        (["Shift+Q"], "START L60 S"),
        (["Shift+Del"], "START S"),
        (["Del"], "START"),
        (["Ctrl+Shift+R"], "START R90"),
        (["Ctrl+C", "Ctrl+V"], "START L90 S L90"),
        (["Ctrl+X", "Ctrl+V"], "START L90 S"),
    ],
)
def test_keys_on_a_selected_bend_and_their_undo(player, keys, expected):
    player.edit("formule", "START L90 S")
    before = player.track
    player.click(player.centre(2))
    player.keys(*keys)
    assert player.code == expected
    player.keys("Ctrl+Z", "Ctrl+Z")
    assert player.track == before


def test_the_clipboard_carries_the_code_both_ways(player):
    player.edit("gp", SKETCH)
    player.keys("Ctrl+A", "Ctrl+C")
    assert QApplication.clipboard().text() == SKETCH
    player.edit("formule", "START")
    player.keys("Ctrl+V")
    assert player.code == SKETCH.replace("[", "").replace("]", "")
    player.edit("formule", "START")
    QApplication.clipboard().setText("l90 l90, s\nl90*2")
    player.keys("Ctrl+V")
    assert player.code == OVAL


def test_pasting_nonsense_says_why_and_changes_nothing(player):
    player.edit("formule", "START")
    QApplication.clipboard().setText("S*999999999")
    player.keys("Ctrl+V")
    assert "limit of 2000" in player.editor.hints.text.text()
    assert not player.document.is_modified


def test_clicking_a_finding_goes_there(player):
    player.edit("formule", "START S*30 L90*3 S")
    zoom = player.editor.view.zoom
    rows = player.editor.findings.findChildren(FindingRow)
    player.push(next(row for row in rows if row.finding.code == "overlap"))
    assert player.document.selection == {31, 35}
    assert player.editor.view.zoom > 3 * zoom
    assert (
        player.pixel(player.centre(31)) - player.editor.view.rect().center()
    ).manhattanLength() < 30


def test_a_segment_dropped_into_the_last_gap_closes_the_circuit(player):
    player.edit("formule", "START L90*2 S L90")
    player.drop("L90", (-80, -10))
    assert player.code == OVAL


def test_a_letter_in_an_open_menu_chooses_from_the_menu(player):
    player.edit("formule", "START L90")
    player.keys("Alt+T")
    QTest.keyClick(player.window.windowHandle(), Qt.Key.Key_R)
    assert player.code == "R90 START"
