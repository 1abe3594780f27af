"""Another window, a text editor or a sync client changes a file that is open."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox, QPushButton

from tests.track.circuits import code, formule
from tests.ui.saving.file_bot import Button, answer
from trackforge.files.races import load_race, save_race
from trackforge.files.tracks import load_track, save_track
from trackforge.ui.play.setup_dialog import SetupDialog
from trackforge.ui.saving import watcher
from trackforge.ui.window.main_window import MainWindow

pytestmark = pytest.mark.slow

MINE, THEIRS = "START S", "START L90"


@pytest.fixture
def contested(file_bot):
    """A file that has one change in the window and another on the disk."""
    path = file_bot.open_a_track()
    file_bot.keys("S")
    save_track(formule(THEIRS), path)
    return path


@pytest.mark.parametrize("noticed", [False, True])
@pytest.mark.parametrize(
    ("choice", "on_screen", "on_disk"),
    [("Reload", THEIRS, THEIRS), ("Replace the file", MINE, MINE), (Button.Cancel, MINE, THEIRS)],
)
def test_saving_over_a_change_asks_which_to_keep(
    file_bot, contested, noticed, choice, on_screen, on_disk
):
    if noticed:
        file_bot.let_the_window_notice()
    with file_bot.answering(answer(choice)):
        file_bot.keys("Ctrl+S")
    assert (file_bot.code, code(load_track(contested))) == (on_screen, on_disk)
    assert file_bot.is_marked_unsaved == (on_screen != on_disk)


def test_a_copy_keeps_both_versions(file_bot, contested):
    with file_bot.answering(answer("Save a copy…"), (QFileDialog, QFileDialog.accept)):
        file_bot.keys("Ctrl+S")
    assert file_bot.document.path == file_bot.folder / "a (copy).track"
    assert [code(load_track(path)) for path in (file_bot.document.path, contested)] == [
        MINE,
        THEIRS,
    ]


def test_reloading_instead_of_closing_stays_and_can_be_undone(file_bot, contested):
    with file_bot.answering(answer(Button.Save), answer("Reload")):
        file_bot.keys("Ctrl+W")
    assert (file_bot.window.page, file_bot.code) == (file_bot.editor, THEIRS)
    file_bot.keys("Ctrl+Z")
    assert (file_bot.code, file_bot.is_marked_unsaved) == (MINE, True)


def test_a_damaged_file_is_neither_reloaded_nor_replaced_unasked(file_bot, contested):
    contested.write_text('{"format": "trackforge track", oops')
    heard = []
    with file_bot.answering(answer("Reload"), answer(Button.Ok, heard)):
        file_bot.keys("Ctrl+S")
    assert "damaged" in heard[0]
    assert (file_bot.code, contested.read_text()[-4:]) == (MINE, "oops")


def test_undoing_every_change_does_not_bring_on_a_reload_that_would_end_redo(file_bot, contested):
    file_bot.let_the_window_notice()
    file_bot.keys("Ctrl+Z")
    file_bot.let_the_window_notice()
    assert file_bot.is_marked_unsaved
    file_bot.keys("Ctrl+Y")
    assert file_bot.code == MINE


def test_a_second_window_follows_each_save_by_itself(file_bot, monkeypatch):
    path = file_bot.open_a_track()
    monkeypatch.setattr(watcher, "POLL_MS", 10)
    second = MainWindow()
    second.open(path)
    for key in "SAD":
        file_bot.keys(key, "Ctrl+S")
        file_bot.qtbot.waitUntil(lambda: second.editor.document.track == file_bot.track)
        assert not second.isWindowModified()
    second.deleteLater()


@pytest.mark.parametrize("trouble", ["deleted", "half-written", "emptied"])
def test_a_lost_file_costs_nothing_and_is_followed_once_it_is_whole(file_bot, trouble):
    path = file_bot.open_a_track(MINE)
    whole = path.read_bytes()
    path.unlink()
    if trouble != "deleted":
        path.write_bytes(whole[:200] if trouble == "half-written" else b"")
    file_bot.let_the_window_notice()
    assert (file_bot.code, file_bot.is_marked_unsaved) == (MINE, True)
    assert "gone or cannot be read" in file_bot.editor.hints.text.text()

    path.write_bytes(whole)
    file_bot.let_the_window_notice()
    assert not file_bot.is_marked_unsaved
    save_track(formule(THEIRS), path)
    file_bot.let_the_window_notice()
    assert (file_bot.code, file_bot.is_marked_unsaved) == (THEIRS, False)


def test_nothing_is_reloaded_behind_a_dialog(file_bot):
    path = file_bot.open_a_track(MINE)
    box = QMessageBox(file_bot.window)
    box.open()
    save_track(formule(THEIRS), path)
    file_bot.let_the_window_notice()
    assert file_bot.code == MINE
    box.close()
    file_bot.let_the_window_notice()
    assert file_bot.code == THEIRS


def test_a_race_follows_its_file_until_it_has_moves_of_its_own(file_bot):
    file_bot.start("formule-keyhole")
    file_bot.move()
    path = file_bot.save_as("a.race")
    earlier = load_race(path)
    file_bot.move()
    file_bot.keys("Ctrl+S")
    later = load_race(path)

    save_race(earlier, path)
    file_bot.let_the_window_notice()
    assert (file_bot.race.actions, len(file_bot.log)) == (
        earlier.race.actions,
        len(earlier.race.log),
    )
    assert not file_bot.is_marked_unsaved

    file_bot.keys("Ctrl+Z")
    save_race(later, path)
    file_bot.let_the_window_notice()
    assert file_bot.race.actions == []
    with file_bot.answering(answer("Reload")):
        file_bot.keys("Ctrl+S")
    assert file_bot.race.actions == later.race.actions


def test_a_reload_closes_the_form_that_showed_the_old_race(file_bot):
    def start_a_new_race(dialog):
        dialog.findChild(QPushButton, "start-race").click()
        assert not dialog.isVisible()

    file_bot.start("formule-keyhole")
    file_bot.move()
    saved = load_race(path := file_bot.save_as("a.race"))
    file_bot.move()
    seats = tuple(replace(seat, colour="#30343b") for seat in saved.seats)
    save_race(replace(saved, seats=seats), path)
    with file_bot.answering((SetupDialog, start_a_new_race), answer(Button.Save), answer("Reload")):
        file_bot.keys("F2")
    assert (file_bot.session.to_save().seats, file_bot.race.actions) == (seats, saved.race.actions)
    file_bot.move()
