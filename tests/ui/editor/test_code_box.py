from dataclasses import replace

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from tests.track.circuits import LONG_WAY, OVAL, SHORT_WAY, formule
from tests.ui.player import choose_file, press
from trackforge.files.examples import open_track
from trackforge.files.tracks import load_track


def hint(player):
    return player.editor.hints.text.text()


def test_a_code_that_is_refused_stays_to_be_mended_and_a_good_one_is_one_undo_step(player):
    player.edit("formule", OVAL)
    player.type_in("code", "START S Q")
    assert (player.code, player.widget("code").text()) == (OVAL, "START S Q")
    player.type_in("code", "START S L90")
    assert player.code == "START S L90"
    player.keys("S")
    assert player.code == "START S L90 S"
    player.keys("Ctrl+Z", "Ctrl+Z")
    assert player.track == formule(OVAL)


def test_an_added_space_changes_nothing(player):
    player.window.edit(track := open_track("gp-flyover"))
    player.type_in("code", player.code.replace(" ", "  ", 1))
    assert (player.track, player.document.undo_label) == (track, None)


def test_leaving_the_box_takes_the_code_and_esc_drops_it(player):
    player.edit("formule", OVAL)
    for key, expected in ("Esc", OVAL), ("Tab", f"{OVAL} laps=3"):
        (box := player.widget("code")).setFocus()
        player.keys("End")
        QTest.keyClicks(box, " laps=3")
        player.keys(key)
        assert (player.code, box.text()) == (expected, expected)


def test_a_routes_code_pasted_into_the_box_or_onto_the_board_chooses_it(player):
    player.edit("gp", SHORT_WAY, LONG_WAY)
    board = player.track
    QApplication.clipboard().setText(f"> {LONG_WAY}.\n")
    player.push("code")
    player.keys("Ctrl+V", "Return")
    assert (player.track, hint(player)) == (
        replace(board, chosen=1),
        "The code is the route “Route 2”.",
    )
    QApplication.clipboard().setText(f"{SHORT_WAY} laps=4")
    player.keys("Ctrl+V")
    assert (player.track.segments, len(player.track.routes)) == (board.segments, 3)
    assert (player.code, hint(player)) == (
        f"{SHORT_WAY} laps=4",
        "The code was added as “Route 3”.",
    )


def test_the_club_board_survives_select_all_cut_and_paste(player):
    player.window.edit(board := open_track("gp-club-board"))
    player.keys("Ctrl+A", "Ctrl+X", "Ctrl+V")
    assert player.track == board


def test_copy_offers_the_file_only_when_the_code_is_not_enough(player, tmp_path):
    player.edit("formule", OVAL)
    player.keys("Ctrl+Shift+C")
    assert (QApplication.clipboard().text(), hint(player)) == (OVAL, "The code is copied.")
    rules, heard = replace(player.track.house_rules, pit_tyres=20), []
    player.window.edit(replace(player.track, house_rules=rules))
    with player.answering(
        (QMessageBox, press(QMessageBox.StandardButton.Save, heard)),
        (QFileDialog, choose_file(tmp_path / "sent")),
    ):
        player.keys("Ctrl+Shift+C")
    assert "does not hold this track's house rules" in heard[0]
    assert load_track(tmp_path / "sent.track") == player.track
