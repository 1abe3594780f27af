import json
import os
import threading
from dataclasses import replace
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QSessionManager
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QPushButton

from tests.track.circuits import OVAL, code, formule
from tests.ui.bot import choose, choose_file, press
from tests.ui.recovery.autosave_helpers import (
    choosing,
    drafts,
    leave_autosave,
    leftover_files,
    rows,
)
from trackforge.files import autosave as draft_files
from trackforge.files.autosave import Draft
from trackforge.files.races import GridMethod
from trackforge.files.tracks import load_track, save_track
from trackforge.ui.recovery.autosave_dirs import AutosaveDir
from trackforge.ui.recovery.dialog import RecoveryDialog

Button = QMessageBox.StandardButton


def named(name, path=None):
    return Draft(track=replace(formule(OVAL), name=name), path=path, unsaved=True)


def codes(recovery_dir):
    return [code(draft.track) for draft in drafts(recovery_dir)]


@pytest.mark.slow
def test_the_copy_follows_the_work_and_goes_when_nothing_is_unsaved(
    race_bot, recovery, recovery_dir, tmp_path
):
    race_bot.edit("formule", "START")
    assert recovery.autosave.save_now()
    assert not leftover_files(recovery_dir)
    race_bot.keys("A")
    race_bot.qtbot.waitUntil(lambda: codes(recovery_dir) == ["START L90"])
    race_bot.keys("Ctrl+Z")
    race_bot.qtbot.waitUntil(lambda: not leftover_files(recovery_dir))
    race_bot.keys("S")
    race_bot.qtbot.waitUntil(lambda: codes(recovery_dir) == ["START S"])
    with race_bot.answering((QFileDialog, choose_file(tmp_path / "kept"))):
        race_bot.keys("Ctrl+S")
    race_bot.qtbot.waitUntil(lambda: not leftover_files(recovery_dir))


def test_a_slow_disk_holds_up_neither_the_window_nor_the_newest_work(
    race_bot, recovery, recovery_dir, monkeypatch
):
    began, free, save = threading.Event(), threading.Event(), draft_files.save_draft

    def slowly(draft, path):
        began.set()
        assert free.wait(10)
        save(draft, path)

    monkeypatch.setattr(draft_files, "save_draft", slowly)
    race_bot.edit("formule", "START")
    race_bot.keys("A")
    race_bot.qtbot.waitUntil(began.is_set)
    race_bot.keys("S", "D")
    free.set()
    race_bot.qtbot.waitUntil(lambda: codes(recovery_dir) == ["START L90 S R90"])


@pytest.mark.slow
def test_a_race_between_computers_is_kept_as_it_runs(race_bot, recovery, recovery_dir):
    race_bot.start("formule-keyhole", pace=0.35)
    race_bot.set_up(lambda _dialog: race_bot.pick("computer-1", "Bold computer"))
    seen = set()

    def kept_at_three_stages():
        seen.update(len(draft.race.actions) for draft in drafts(recovery_dir))
        return len(seen) >= 3

    race_bot.qtbot.waitUntil(kept_at_three_stages, timeout=20_000)
    assert not race_bot.race.over


@pytest.mark.slow
def test_a_race_comes_back_on_its_own_track_behind_an_edited_one(race_bot, recovery, recovery_dir):
    race_bot.start("gp-flyover")
    race_bot.keys("Return")
    race_bot.keys("F5", "Ctrl+A", "Del")
    draft, actions = race_bot.session.draft(), list(race_bot.race.actions)
    recovery.autosave.save_now()
    leave_autosave(recovery_dir, *drafts(recovery_dir))
    race_bot.edit("formule", "START")
    with race_bot.answering(choosing("recover")):
        recovery.offer_recovery()
    assert (race_bot.window.page, race_bot.track.segments) == (race_bot.editor, ())
    assert race_bot.session.draft() == draft
    assert race_bot.race.actions == actions != []
    assert race_bot.session.may_be_put_aside


@pytest.mark.slow
def test_autosaves_are_recovered_discarded_or_put_off_one_by_one(race_bot, recovery, recovery_dir):
    for age, name in enumerate(["<b>New", "Middle", "Old"]):
        leave_autosave(recovery_dir, named(name), 1.7e9 - 86_400 * age)
    heard = []
    with race_bot.answering(choosing("later", heard=heard)):
        recovery.offer_recovery()
    assert [row.split("”")[0][11:] for row in heard] == ["<b>New", "Middle", "Old"]
    assert len({row.splitlines()[1] for row in heard}) == 3

    with race_bot.answering(
        choosing("discard", 2),
        (QMessageBox, press(Button.Cancel)),
        choosing("discard", 0),
        (QMessageBox, press(Button.Discard)),
        choosing("recover", 1),
    ):
        race_bot.window.commands["recover"].trigger()
    assert (race_bot.track.name, race_bot.window.isWindowModified()) == ("Old", True)

    with race_bot.answering(choosing("recover"), (QMessageBox, press(Button.Cancel))):
        recovery.offer_recovery()
    assert race_bot.track.name == "Old"
    assert sorted(draft.track.name for draft in drafts(recovery_dir)) == ["Middle", "Old"]

    with race_bot.answering(choosing("discard"), (QMessageBox, press(Button.Discard))):
        recovery.offer_recovery()
    recovery.autosave.stop(keep=False)
    assert not leftover_files(recovery_dir)


@pytest.mark.slow
@pytest.mark.parametrize("changed", [False, True])
def test_recovered_work_knows_whether_its_file_changed_even_before_the_last_copy(
    race_bot, recovery, recovery_dir, tmp_path, changed
):
    path, heard = tmp_path / "oval.track", []
    save_track(formule("START"), path)
    race_bot.window.open(path)
    if changed:
        save_track(formule(OVAL), path)
    race_bot.keys("S")
    recovery.autosave.save_now()
    leave_autosave(recovery_dir, *drafts(recovery_dir))
    race_bot.edit("formule", "START")
    with race_bot.answering(choosing("recover", heard=heard)):
        recovery.offer_recovery()
    assert ("oval.track has changed since" in heard[0]) == changed
    with race_bot.answering(*[(QMessageBox, choose("Replace the file"))] * changed):
        race_bot.keys("Ctrl+S")
    assert code(load_track(path)) == "START S"


@pytest.mark.parametrize("file_time", [1.6e9, 1.8e9])
def test_a_copy_with_no_fingerprint_goes_by_the_files_time(
    race_bot, recovery, recovery_dir, tmp_path, file_time
):
    path, heard = tmp_path / "oval.track", []
    leave_autosave(recovery_dir, replace(named("", path), fingerprint=None), 1.7e9)
    save_track(formule("START"), path)
    os.utime(path, (file_time, file_time))
    with race_bot.answering(choosing("later", heard=heard)):
        recovery.offer_recovery()
    assert ("oval.track has changed since" in heard[0]) == (file_time > 1.7e9)


def test_an_entry_list_is_kept_before_anyone_has_moved(race_bot, recovery, recovery_dir):
    race_bot.start("gp-flyover")
    race_bot.set_up(lambda _dialog: race_bot.pick("grid", "Played"))
    race_bot.qtbot.waitUntil(
        lambda: [d.race.grid for d in drafts(recovery_dir)] == [GridMethod.TRAINING_PLAYED]
    )


def test_recovering_asks_about_the_work_that_it_would_replace(race_bot, recovery, recovery_dir):
    copy = leave_autosave(recovery_dir, named("Left"))
    race_bot.edit("formule", "START")
    race_bot.keys("S")
    with race_bot.answering(choosing("recover"), (QMessageBox, press(Button.Cancel))):
        recovery.offer_recovery()
    assert (code(race_bot.track), copy.exists()) == ("START S", True)


def test_logging_out_asks_only_if_no_copy_can_be_made(race_bot, recovery, recovery_dir):
    desktop = Mock(QSessionManager)
    recovery.autosave.findChild(QTimer).stop()  # or it would warn of the folder by itself
    race_bot.edit("gp", "START")
    race_bot.widget("laps").setFocus()
    race_bot.keys("Ctrl+A", "7")
    recovery_dir.write_text("A file is in the way.")
    with race_bot.answering((QMessageBox, press(Button.Cancel))):
        recovery.log_out(desktop)
    recovery_dir.unlink()
    recovery.log_out(desktop)
    desktop.cancel.assert_called_once()
    assert [draft.track.route.terms.laps for draft in drafts(recovery_dir)] == [7]


def test_a_damaged_copy_says_so_and_stays_until_it_is_discarded(race_bot, recovery, recovery_dir):
    file = leave_autosave(recovery_dir, named("Cut"))
    file.write_bytes(file.read_bytes()[:300])

    def look(dialog):
        assert "cut short" in rows(dialog)[0]
        assert not dialog.findChild(QPushButton, "recover").isEnabled()
        dialog.reject()

    with race_bot.answering((RecoveryDialog, look)):
        recovery.offer_recovery()
    with race_bot.answering(choosing("discard"), (QMessageBox, press(Button.Discard))):
        recovery.offer_recovery()
    assert not leftover_files(recovery_dir)


def test_a_damaged_race_does_not_take_the_track_with_it(race_bot, recovery, recovery_dir):
    file, heard = leave_autosave(recovery_dir, named("Whole")), []
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"race": {}, "racing": True}))
    with race_bot.answering(choosing("recover", heard=heard)):
        recovery.offer_recovery()
    assert "Its race cannot be read" in heard[0]
    assert (race_bot.window.page, race_bot.track.name) == (race_bot.editor, "Whole")


def test_what_a_kill_in_the_first_write_left_is_swept_away(recovery, recovery_dir):
    autosave_dir = AutosaveDir.new(recovery_dir)
    autosave_dir.prepare()
    autosave_dir.file.with_name(".trackforge-0.tmp").write_text("{")
    autosave_dir.release()
    (recovery_dir / "work-0.lock").touch()
    os.utime(recovery_dir / "work-0.lock", (1e9, 1e9))
    assert not recovery.offer_recovery()
    assert not leftover_files(recovery_dir)


def test_an_unwritable_folder_is_told_once_and_tried_again(race_bot, recovery, recovery_dir):
    recovery_dir.write_text("A file is in the way.")
    race_bot.edit("formule", "START")
    heard = []
    with race_bot.answering((QMessageBox, press(Button.Ok, heard))):
        race_bot.keys("A")
        race_bot.qtbot.waitUntil(lambda: bool(heard))
    assert "cannot keep a safety copy" in heard[0]
    race_bot.keys("S")
    assert not recovery.autosave.save_now()
    race_bot.qtbot.wait(100)
    assert QApplication.activeModalWidget() is None
    recovery_dir.unlink()
    race_bot.qtbot.waitUntil(lambda: codes(recovery_dir) == ["START L90 S"])
