"""Another window, a text editor or a sync client changes a file that is open."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox, QPushButton

from tests.track.circuits import code, formule
from tests.ui.saving.saver import Button, answer
from trackforge.files.races import load_race, save_race
from trackforge.files.tracks import load_track, save_track
from trackforge.ui.play.setup_dialog import SetupDialog
from trackforge.ui.saving import watcher
from trackforge.ui.window import MainWindow

MINE, THEIRS = "START S", "START L90"


@pytest.fixture
def contested(user):
    """A file that has one change in the window and another on the disk."""
    path = user.open_a_track()
    user.keys("S")
    save_track(formule(THEIRS), path)
    return path


@pytest.mark.parametrize("noticed", [False, True])
@pytest.mark.parametrize(
    ("choice", "on_screen", "on_disk"),
    [("Reload", THEIRS, THEIRS), ("Replace the file", MINE, MINE), (Button.Cancel, MINE, THEIRS)],
)
def test_saving_over_a_change_asks_which_to_keep(
    user, contested, noticed, choice, on_screen, on_disk
):
    if noticed:
        user.let_the_window_notice()
    with user.answering(answer(choice)):
        user.keys("Ctrl+S")
    assert (user.code, code(load_track(contested))) == (on_screen, on_disk)
    assert user.is_marked_unsaved == (on_screen != on_disk)


def test_a_copy_keeps_both_versions(user, contested):
    with user.answering(answer("Save a copy…"), (QFileDialog, QFileDialog.accept)):
        user.keys("Ctrl+S")
    assert user.document.path == user.folder / "a (copy).track"
    assert [code(load_track(path)) for path in (user.document.path, contested)] == [MINE, THEIRS]


def test_reloading_instead_of_closing_stays_and_can_be_undone(user, contested):
    with user.answering(answer(Button.Save), answer("Reload")):
        user.keys("Ctrl+W")
    assert (user.window.page, user.code) == (user.editor, THEIRS)
    user.keys("Ctrl+Z")
    assert (user.code, user.is_marked_unsaved) == (MINE, True)


def test_a_damaged_file_is_neither_reloaded_nor_replaced_unasked(user, contested):
    contested.write_text('{"format": "trackforge track", oops')
    heard = []
    with user.answering(answer("Reload"), answer(Button.Ok, heard)):
        user.keys("Ctrl+S")
    assert "damaged" in heard[0]
    assert (user.code, contested.read_text()[-4:]) == (MINE, "oops")


def test_undoing_every_change_does_not_bring_on_a_reload_that_would_end_redo(user, contested):
    user.let_the_window_notice()
    user.keys("Ctrl+Z")
    user.let_the_window_notice()
    assert user.is_marked_unsaved
    user.keys("Ctrl+Y")
    assert user.code == MINE


def test_a_second_window_follows_each_save_by_itself(user, monkeypatch):
    path = user.open_a_track()
    monkeypatch.setattr(watcher, "POLL_MS", 10)
    second = MainWindow()
    second.open(path)
    for key in "SAD":
        user.keys(key, "Ctrl+S")
        user.qtbot.waitUntil(lambda: second.editor.document.track == user.track)
        assert not second.isWindowModified()
    second.deleteLater()


@pytest.mark.parametrize("trouble", ["deleted", "half-written", "emptied"])
def test_a_lost_file_costs_nothing_and_is_followed_once_it_is_whole(user, trouble):
    path = user.open_a_track(MINE)
    whole = path.read_bytes()
    path.unlink()
    if trouble != "deleted":
        path.write_bytes(whole[:200] if trouble == "half-written" else b"")
    user.let_the_window_notice()
    assert (user.code, user.is_marked_unsaved) == (MINE, True)
    assert "gone or cannot be read" in user.editor.hints.text.text()

    path.write_bytes(whole)
    user.let_the_window_notice()
    assert not user.is_marked_unsaved
    save_track(formule(THEIRS), path)
    user.let_the_window_notice()
    assert (user.code, user.is_marked_unsaved) == (THEIRS, False)


def test_nothing_is_reloaded_behind_a_dialog(user):
    path = user.open_a_track(MINE)
    box = QMessageBox(user.window)
    box.open()
    save_track(formule(THEIRS), path)
    user.let_the_window_notice()
    assert user.code == MINE
    box.close()
    user.let_the_window_notice()
    assert user.code == THEIRS


def test_a_race_follows_its_file_until_it_has_moves_of_its_own(user):
    user.start("formule-keyhole")
    user.move()
    path = user.save_as("a.race")
    earlier = load_race(path)
    user.move()
    user.keys("Ctrl+S")
    later = load_race(path)

    save_race(earlier, path)
    user.let_the_window_notice()
    assert (user.race.actions, len(user.log)) == (earlier.race.actions, len(earlier.race.log))
    assert not user.is_marked_unsaved

    user.keys("Ctrl+Z")
    save_race(later, path)
    user.let_the_window_notice()
    assert user.race.actions == []
    with user.answering(answer("Reload")):
        user.keys("Ctrl+S")
    assert user.race.actions == later.race.actions


def test_a_reload_closes_the_form_that_showed_the_old_race(user):
    def start_a_new_race(dialog):
        dialog.findChild(QPushButton, "start-race").click()
        assert not dialog.isVisible()

    user.start("formule-keyhole")
    user.move()
    saved = load_race(path := user.save_as("a.race"))
    user.move()
    seats = tuple(replace(seat, colour="#30343b") for seat in saved.seats)
    save_race(replace(saved, seats=seats), path)
    with user.answering((SetupDialog, start_a_new_race), answer(Button.Save), answer("Reload")):
        user.keys("F2")
    assert (user.session.to_save().seats, user.race.actions) == (seats, saved.race.actions)
    user.move()
