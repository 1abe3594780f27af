"""What is typed into a dialog, an owner's set, and the files that a file dialog may replace."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialogButtonBox, QFileDialog, QSpinBox

from tests.track.circuits import OVAL, formule
from tests.ui.saving.saver import Button, answer, pick_file
from trackforge.files.races import load_race
from trackforge.files.tracks import save_track
from trackforge.track.edits.furnishing import use_set
from trackforge.track.faces import Piece, standard_set
from trackforge.ui.editor.assistant.gallery import Gallery
from trackforge.ui.editor.assistant.own_sets import own_sets
from trackforge.ui.editor.assistant.set_dialog import SetDialog
from trackforge.ui.house_rules.dialog import HouseRulesDialog


def owners_set(straights):
    return replace(standard_set(), name="Mine", pieces=(Piece(("S",), straights),))


def choose_box(user, text):
    box = user.widget("box")
    box.setCurrentText(text)
    assert box.currentText() == text
    box.activated.emit(box.currentIndex())


def activate(user, dialog):
    dialog.activateWindow()
    user.qtbot.waitUntil(dialog.isActiveWindow)


def test_an_owners_set_can_be_chosen_again_even_after_saving_without_it(user):
    path = user.folder / "a.track"
    save_track(original := use_set(formule(OVAL), owners_set(9)), path)
    user.window.open(path)
    choose_box(user, "Formule box")
    user.keys("Ctrl+S", "Ctrl+W")
    user.window.open(path)
    assert user.track.segment_set == standard_set()
    choose_box(user, "Mine")
    assert user.track == original


def test_two_sets_of_one_name_are_both_kept_and_each_only_once(user):
    for straights in 9, 5, 9:
        user.window.edit(use_set(formule(OVAL), owners_set(straights)))
        choose_box(user, "Formule box")
    kept = {path.stem: kept for path, kept in own_sets().items()}
    assert kept == {"Mine": owners_set(9), "Mine (2)": owners_set(5)}


def test_editing_a_set_replaces_its_entry_in_the_list(user):
    def add_a_piece(dialog):
        user.push("add-piece")
        dialog.accept()

    user.edit("formule", OVAL)
    for _edit in range(2):
        with user.answering((SetDialog, add_a_piece)):
            choose_box(user, "Describe my own set…")
    assert list(own_sets().values()) == [user.track.segment_set]
    assert len(user.track.segment_set.pieces) == len(standard_set().pieces) + 2


def test_escape_asks_about_a_house_rule_that_is_still_being_typed(user):
    def type_and_escape(dialog):
        activate(user, dialog)
        box = next(box for box in dialog.findChildren(QSpinBox) if box.objectName() == "most_laps")
        user.retype(box.objectName(), "9")
        QTest.keyClick(box, Qt.Key.Key_Escape)
        dialog.accept()

    user.edit("gp", OVAL)
    with user.answering((HouseRulesDialog, type_and_escape), answer("Keep editing")):
        user.editor.commands["house-rules"].trigger()
    assert user.track.house_rules.most_laps == 9


def test_a_table_typed_without_enter_holds_for_the_circuit_that_is_chosen(user):
    def type_and_choose(gallery):
        activate(user, gallery)
        buttons = gallery.findChild(QDialogButtonBox).buttons()
        (use,) = (button for button in buttons if button.isDefault())
        for text in "huge", "2x1 m":
            user.qtbot.waitUntil(use.isEnabled, timeout=60_000)
            user.retype("table", text)
            user.push(use)
            assert gallery.isVisible()
        user.qtbot.waitUntil(use.isEnabled, timeout=60_000)
        user.push(use)

    with user.answering((Gallery, type_and_choose)):
        user.window.commands["generate-new"].trigger()
    assert user.track.table_mm == (2000, 1000)


@pytest.mark.parametrize("typed", ["final.json", "final.track"])
def test_a_race_is_saved_under_a_name_that_opens_as_a_race(user, typed):
    user.start("formule-keyhole")
    user.save_as(typed)
    assert user.session.path == user.folder / f"{typed}.race"
    assert load_race(user.session.path).track == user.track


def test_an_export_does_not_replace_a_track(user):
    def pick_without_qts_own_question(dialog):
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        pick_file(path)[1](dialog)

    save_track(formule(OVAL), path := user.folder / "track.json")
    before, heard = path.read_bytes(), []
    user.start("formule-keyhole")
    with user.answering(
        (QFileDialog, pick_without_qts_own_question),
        answer(Button.Ok, heard),
        (QFileDialog, QFileDialog.reject),
    ):
        user.play.commands["export-results"].trigger()
    assert "holds a track" in heard[0]
    assert path.read_bytes() == before
