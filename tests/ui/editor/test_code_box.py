from dataclasses import replace

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from tests.track.circuits import LONG_WAY, OVAL, SHORT_WAY, formule
from tests.ui.bot import choose_file, press
from trackforge.files.examples import open_track
from trackforge.files.tracks import load_track

pytestmark = pytest.mark.slow


def hint(bot):
    return bot.editor.hints.text.text()


def test_a_code_that_is_refused_stays_to_be_mended_and_a_good_one_is_one_undo_step(bot):
    bot.edit("formule", OVAL)
    bot.type_in("code", "START S Q")
    assert (bot.code, bot.widget("code").text()) == (OVAL, "START S Q")
    bot.type_in("code", "START S L90")
    assert bot.code == "START S L90"
    bot.keys("S")
    assert bot.code == "START S L90 S"
    bot.keys("Ctrl+Z", "Ctrl+Z")
    assert bot.track == formule(OVAL)


def test_an_added_space_changes_nothing(bot):
    bot.window.edit(track := open_track("gp-flyover"))
    bot.type_in("code", bot.code.replace(" ", "  ", 1))
    assert (bot.track, bot.document.undo_label) == (track, None)


def test_leaving_the_box_takes_the_code_and_esc_drops_it(bot):
    bot.edit("formule", OVAL)
    for key, expected in ("Esc", OVAL), ("Tab", f"{OVAL} laps=3"):
        (box := bot.widget("code")).setFocus()
        bot.keys("End")
        QTest.keyClicks(box, " laps=3")
        bot.keys(key)
        assert (bot.code, box.text()) == (expected, expected)


def test_a_routes_code_pasted_into_the_box_or_onto_the_board_chooses_it(bot):
    bot.edit("gp", SHORT_WAY, LONG_WAY)
    board = bot.track
    QApplication.clipboard().setText(f"> {LONG_WAY}.\n")
    bot.push("code")
    bot.keys("Ctrl+V", "Return")
    assert (bot.track, hint(bot)) == (
        replace(board, chosen=1),
        "The code is the route “Route 2”.",
    )
    QApplication.clipboard().setText(f"{SHORT_WAY} laps=4")
    bot.keys("Ctrl+V")
    assert (bot.track.segments, len(bot.track.routes)) == (board.segments, 3)
    assert (bot.code, hint(bot)) == (
        f"{SHORT_WAY} laps=4",
        "The code was added as “Route 3”.",
    )


def test_the_club_board_survives_select_all_cut_and_paste(bot):
    bot.window.edit(board := open_track("gp-club-board"))
    bot.keys("Ctrl+A", "Ctrl+X", "Ctrl+V")
    assert bot.track == board


def test_copy_offers_the_file_only_when_the_code_is_not_enough(bot, tmp_path):
    bot.edit("formule", OVAL)
    bot.keys("Ctrl+Shift+C")
    assert (QApplication.clipboard().text(), hint(bot)) == (OVAL, "The code is copied.")
    rules, heard = replace(bot.track.house_rules, pit_tyres=20), []
    bot.window.edit(replace(bot.track, house_rules=rules))
    with bot.answering(
        (QMessageBox, press(QMessageBox.StandardButton.Save, heard)),
        (QFileDialog, choose_file(tmp_path / "sent")),
    ):
        bot.keys("Ctrl+Shift+C")
    assert "does not hold this track's house rules" in heard[0]
    assert load_track(tmp_path / "sent.track") == bot.track
