import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.track.circuits import OVAL, SKETCH
from trackforge.track.segment import SegmentKind
from trackforge.ui.editor.panels.findings import FindingRow
from trackforge.ui.widgets.theme import BAD

pytestmark = pytest.mark.slow

SHIFT = Qt.KeyboardModifier.ShiftModifier


def test_a_first_circuit_in_five_keys(bot):
    bot.push("new-formule-button")
    bot.keys("A", "Left", "S", "L")
    assert bot.editor.status.verdict.text() == "Not legal: 1 error"
    bot.push("piece-L90")
    assert bot.editor.status.verdict.text() == "Legal"
    assert bot.editor.status.measures.text() == "26 cells a lap  ·  6 segments  ·  54 × 36 cm"
    assert bot.editor.status.code.text() == OVAL


def test_backspace_takes_back_even_the_segment_that_closed_the_circuit(bot):
    bot.edit("formule", OVAL)
    bot.keys("Backspace", "Backspace", "Q")
    assert bot.code == "START L90*2 S L60"
    bot.keys(*["Backspace"] * 6, "S")
    assert bot.code == "S"


def test_a_key_on_a_closed_circuit_explains_itself(bot):
    bot.edit("formule", OVAL)
    bot.keys("S")
    assert bot.code == OVAL
    assert "Select a segment" in bot.editor.hints.text.text()


def test_clicking_the_other_open_end_builds_from_there(bot):
    bot.edit("formule", "START")
    bot.click((0, 0))
    bot.keys("D", "N", "Q")
    assert bot.code == "L90 START L60"


def test_the_view_follows_a_growing_track(bot):
    bot.edit("formule", "START")
    bot.keys(*"SSSSSSSSSSSS")
    assert bot.editor.view.rect().contains(bot.pixel(bot.document.end.point.mm))


def test_a_dragged_segment_turns_and_snaps_to_an_open_end(bot):
    bot.edit("formule", "START L60")
    with bot.carrying("R90", (330, 140)):
        assert bot.code == "START L60"
    assert bot.code == "START L60 R90"


def test_a_segment_dropped_far_off_lies_loose(bot):
    bot.edit("formule", "START")
    bot.drop("S", (100, -250))
    assert bot.findings == ["open-end", "stray-segment"]


def test_the_drag_preview_warns_of_an_overlap_and_escape_drops_nothing(bot):
    def red_pixels():
        image = bot.editor.view.grab().toImage()
        return sum(
            image.pixelColor(x, bot.pixel((0, 60)).y()).name() == BAD for x in range(image.width())
        )

    bot.edit("formule", "START L90*3")
    assert not red_pixels()
    with bot.carrying("L60", (90, 70)):
        assert red_pixels()
        bot.keys("Esc")
    assert bot.code == "START L90*3"


def test_a_straight_across_a_straight_offers_a_bridge(bot):
    bot.edit("formule", "START S L90*3")
    before = bot.track
    bot.keys("S")
    assert bot.editor.hints.button.text() == "Make it a bridge"
    bot.keys("Return", "D")
    assert bot.code == "START U L90*3 B R90"
    bot.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Y", "Ctrl+Z", "Ctrl+Z")
    assert bot.track == before


def test_dropping_a_straight_on_a_straight_makes_a_bridge(bot):
    bot.edit("gp", SKETCH)
    bot.drop("S", bot.centre(14))
    assert (bot.track.by_id[14].kind, bot.findings) == (SegmentKind.BRIDGE, [])


def test_the_road_runs_on_through_a_bridge_laid_earlier(bot):
    bot.edit("gp", "START")
    bot.keys(*"BAAAD")
    assert bot.code == "START B L90*3 U R90"
    assert all(leg.forward for leg in bot.document.analysis.lap.legs)
    bot.keys("Backspace", "Backspace")
    assert bot.code == "START B L90*2"


def test_select_by_click_shift_click_and_rubber_band(bot):
    bot.edit("formule", OVAL)
    bot.click(bot.centre(2))
    bot.click(bot.centre(4), SHIFT)
    assert bot.document.selected_segments == {2, 4}
    bot.drag((-190, 275), (-20, 0))
    assert bot.document.selected_segments == {5, 6}
    bot.keys("Esc")
    assert not bot.document.selected_segments


def test_a_segment_moved_away_snaps_back_exactly(bot):
    bot.edit("gp", SKETCH)
    before, (x, y) = bot.track, bot.centre(13)
    bot.pull_out((x, y), (x - 200, y - 300))
    assert bot.findings == ["open-end", "stray-segment"]
    bot.drag(bot.centre(13), (x + 20, y - 25))
    assert bot.track == before


def test_undo_with_the_button_down_cancels_the_drag(bot):
    bot.edit("formule", "START S")
    bot.keys("A")
    bot.hold(bot.centre(3), (300, -200))
    bot.keys("Ctrl+Z")
    bot.let_go((300, -200))
    assert (bot.code, bot.findings) == ("START S", ["open-end"])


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
def test_keys_on_a_selected_bend_and_their_undo(bot, keys, expected):
    bot.edit("formule", "START L90 S")
    before = bot.track
    bot.click(bot.centre(2))
    bot.keys(*keys)
    assert bot.code == expected
    bot.keys("Ctrl+Z", "Ctrl+Z")
    assert bot.track == before


def test_the_clipboard_carries_the_code_both_ways(bot):
    bot.edit("gp", SKETCH)
    bot.keys("Ctrl+A", "Ctrl+C")
    assert QApplication.clipboard().text() == SKETCH
    bot.edit("formule", "START")
    bot.keys("Ctrl+V")
    assert bot.code == SKETCH.replace("[", "").replace("]", "")
    bot.edit("formule", "START")
    QApplication.clipboard().setText("l90 l90, s\nl90*2")
    bot.keys("Ctrl+V")
    assert bot.code == OVAL


def test_pasting_nonsense_says_why_and_changes_nothing(bot):
    bot.edit("formule", "START")
    QApplication.clipboard().setText("S*999999999")
    bot.keys("Ctrl+V")
    assert "limit of 2000" in bot.editor.hints.text.text()
    assert not bot.document.is_modified


def test_clicking_a_finding_goes_there(bot):
    bot.edit("formule", "START S*30 L90*3 S")
    zoom = bot.editor.view.zoom
    rows = bot.editor.findings.findChildren(FindingRow)
    bot.push(next(row for row in rows if row.finding.code == "overlap"))
    assert bot.document.selected_segments == {31, 35}
    assert bot.editor.view.zoom > 3 * zoom
    assert (bot.pixel(bot.centre(31)) - bot.editor.view.rect().center()).manhattanLength() < 30


def test_a_segment_dropped_into_the_last_gap_closes_the_circuit(bot):
    bot.edit("formule", "START L90*2 S L90")
    bot.drop("L90", (-80, -10))
    assert bot.code == OVAL


def test_a_letter_in_an_open_menu_chooses_from_the_menu(bot):
    bot.edit("formule", "START L90")
    bot.keys("Alt+T")
    QTest.keyClick(bot.window.windowHandle(), Qt.Key.Key_R)
    assert bot.code == "R90 START"
