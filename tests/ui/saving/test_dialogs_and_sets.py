"""What is typed into a dialog, an owner's set, and the files that a file dialog may replace."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialogButtonBox, QFileDialog, QSpinBox

from tests.track.circuits import OVAL, formule
from tests.ui.saving.file_bot import Button, answer, pick_file
from trackforge.files.races import load_race
from trackforge.files.tracks import save_track
from trackforge.track.edits.segment_set import use_set
from trackforge.track.faces import Piece, standard_set
from trackforge.ui.editor.assistant.gallery import GalleryDialog
from trackforge.ui.editor.segment_sets.dialog import SegmentSetDialog
from trackforge.ui.editor.segment_sets.store import own_sets
from trackforge.ui.house_rules.dialog import HouseRulesDialog


def owners_set(straights):
    return replace(standard_set(), name="Mine", pieces=(Piece(("S",), straights),))


def choose_box(file_bot, text):
    box = file_bot.widget("box")
    box.setCurrentText(text)
    assert box.currentText() == text
    box.activated.emit(box.currentIndex())


def activate(file_bot, dialog):
    dialog.activateWindow()
    file_bot.qtbot.waitUntil(dialog.isActiveWindow)


def test_an_owners_set_can_be_chosen_again_even_after_saving_without_it(file_bot):
    path = file_bot.folder / "a.track"
    save_track(original := use_set(formule(OVAL), owners_set(9)), path)
    file_bot.window.open(path)
    choose_box(file_bot, "Formule box")
    file_bot.keys("Ctrl+S", "Ctrl+W")
    file_bot.window.open(path)
    assert file_bot.track.segment_set == standard_set()
    choose_box(file_bot, "Mine")
    assert file_bot.track == original


def test_two_sets_of_one_name_are_both_kept_and_each_only_once(file_bot):
    for straights in 9, 5, 9:
        file_bot.window.edit(use_set(formule(OVAL), owners_set(straights)))
        choose_box(file_bot, "Formule box")
    kept = {path.stem: kept for path, kept in own_sets().items()}
    assert kept == {"Mine": owners_set(9), "Mine (2)": owners_set(5)}


@pytest.mark.slow
def test_editing_a_set_replaces_its_entry_in_the_list(file_bot):
    def add_a_piece(dialog):
        file_bot.push("add-piece")
        dialog.accept()

    file_bot.edit("formule", OVAL)
    for _edit in range(2):
        with file_bot.answering((SegmentSetDialog, add_a_piece)):
            choose_box(file_bot, "Describe my own set…")
    assert list(own_sets().values()) == [file_bot.track.segment_set]
    assert len(file_bot.track.segment_set.pieces) == len(standard_set().pieces) + 2


def test_escape_asks_about_a_house_rule_that_is_still_being_typed(file_bot):
    def type_and_escape(dialog):
        activate(file_bot, dialog)
        box = next(box for box in dialog.findChildren(QSpinBox) if box.objectName() == "most_laps")
        file_bot.retype(box.objectName(), "9")
        QTest.keyClick(box, Qt.Key.Key_Escape)
        dialog.accept()

    file_bot.edit("gp", OVAL)
    with file_bot.answering((HouseRulesDialog, type_and_escape), answer("Keep editing")):
        file_bot.editor.commands["house-rules"].trigger()
    assert file_bot.track.house_rules.most_laps == 9


@pytest.mark.slow
def test_a_table_typed_without_enter_holds_for_the_circuit_that_is_chosen(file_bot):
    def type_and_choose(gallery):
        activate(file_bot, gallery)
        buttons = gallery.findChild(QDialogButtonBox).buttons()
        (use,) = (button for button in buttons if button.isDefault())
        for text in "huge", "2x1 m":
            file_bot.qtbot.waitUntil(use.isEnabled, timeout=60_000)
            file_bot.retype("table", text)
            file_bot.push(use)
            assert gallery.isVisible()
        file_bot.qtbot.waitUntil(use.isEnabled, timeout=60_000)
        file_bot.push(use)

    with file_bot.answering((GalleryDialog, type_and_choose)):
        file_bot.window.commands["generate-new"].trigger()
    assert file_bot.track.table_mm == (2000, 1000)


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["final.json", "final.track"])
def test_a_race_is_saved_under_a_name_that_opens_as_a_race(file_bot, typed):
    file_bot.start("formule-keyhole")
    file_bot.save_as(typed)
    assert file_bot.session.path == file_bot.folder / f"{typed}.race"
    assert load_race(file_bot.session.path).track == file_bot.track


def test_an_export_does_not_replace_a_track(file_bot):
    def pick_without_qts_own_question(dialog):
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        pick_file(path)[1](dialog)

    save_track(formule(OVAL), path := file_bot.folder / "track.json")
    before, heard = path.read_bytes(), []
    file_bot.start("formule-keyhole")
    with file_bot.answering(
        (QFileDialog, pick_without_qts_own_question),
        answer(Button.Ok, heard),
        (QFileDialog, QFileDialog.reject),
    ):
        file_bot.play.commands["export-results"].trigger()
    assert "holds a track" in heard[0]
    assert path.read_bytes() == before
