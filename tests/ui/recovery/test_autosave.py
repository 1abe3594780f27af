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
from tests.ui.player import choose, choose_file, press
from tests.ui.recovery.leavings import choosing, drafts, leave, litter, rows
from trackforge.files import drafts as draft_files
from trackforge.files.drafts import Draft
from trackforge.files.races import Grid
from trackforge.files.tracks import load_track, save_track
from trackforge.ui.recovery.lockers import Locker
from trackforge.ui.recovery.offer import RecoveryDialog

Button = QMessageBox.StandardButton


def named(name, path=None):
    return Draft(track=replace(formule(OVAL), name=name), path=path, unsaved=True)


def codes(home):
    return [code(draft.track) for draft in drafts(home)]


def test_the_copy_follows_the_work_and_goes_when_nothing_is_unsaved(racer, guard, home, tmp_path):
    racer.edit("formule", "START")
    assert guard.autosave.save_now()
    assert not litter(home)
    racer.keys("A")
    racer.qtbot.waitUntil(lambda: codes(home) == ["START L90"])
    racer.keys("Ctrl+Z")
    racer.qtbot.waitUntil(lambda: not litter(home))
    racer.keys("S")
    racer.qtbot.waitUntil(lambda: codes(home) == ["START S"])
    with racer.answering((QFileDialog, choose_file(tmp_path / "kept"))):
        racer.keys("Ctrl+S")
    racer.qtbot.waitUntil(lambda: not litter(home))


def test_a_slow_disk_holds_up_neither_the_window_nor_the_newest_work(
    racer, guard, home, monkeypatch
):
    began, free, save = threading.Event(), threading.Event(), draft_files.save_draft

    def slowly(draft, path):
        began.set()
        assert free.wait(10)
        save(draft, path)

    monkeypatch.setattr(draft_files, "save_draft", slowly)
    racer.edit("formule", "START")
    racer.keys("A")
    racer.qtbot.waitUntil(began.is_set)
    racer.keys("S", "D")
    free.set()
    racer.qtbot.waitUntil(lambda: codes(home) == ["START L90 S R90"])


def test_a_race_between_computers_is_kept_as_it_runs(racer, guard, home):
    racer.start("formule-keyhole", pace=0.35)
    racer.set_up(lambda _dialog: racer.pick("computer-1", "Bold computer"))
    seen = set()

    def kept_at_three_stages():
        seen.update(len(draft.race.actions) for draft in drafts(home))
        return len(seen) >= 3

    racer.qtbot.waitUntil(kept_at_three_stages, timeout=20_000)
    assert not racer.race.over


def test_a_race_comes_back_on_its_own_track_behind_an_edited_one(racer, guard, home):
    racer.start("gp-flyover")
    racer.keys("Return")
    racer.keys("F5", "Ctrl+A", "Del")
    draft, actions = racer.session.draft(), list(racer.race.actions)
    guard.autosave.save_now()
    leave(home, *drafts(home))
    racer.edit("formule", "START")
    with racer.answering(choosing("recover")):
        guard.offer_orphans()
    assert (racer.window.page, racer.track.segments) == (racer.editor, ())
    assert racer.session.draft() == draft
    assert racer.race.actions == actions != []
    assert racer.session.may_be_put_aside


def test_orphans_are_recovered_discarded_or_put_off_one_by_one(racer, guard, home):
    for age, name in enumerate(["<b>New", "Middle", "Old"]):
        leave(home, named(name), 1.7e9 - 86_400 * age)
    heard = []
    with racer.answering(choosing("later", heard=heard)):
        guard.offer_orphans()
    assert [row.split("”")[0][11:] for row in heard] == ["<b>New", "Middle", "Old"]
    assert len({row.splitlines()[1] for row in heard}) == 3

    with racer.answering(
        choosing("discard", 2),
        (QMessageBox, press(Button.Cancel)),
        choosing("discard", 0),
        (QMessageBox, press(Button.Discard)),
        choosing("recover", 1),
    ):
        racer.window.commands["recover"].trigger()
    assert (racer.track.name, racer.window.isWindowModified()) == ("Old", True)

    with racer.answering(choosing("recover"), (QMessageBox, press(Button.Cancel))):
        guard.offer_orphans()
    assert racer.track.name == "Old"
    assert sorted(draft.track.name for draft in drafts(home)) == ["Middle", "Old"]

    with racer.answering(choosing("discard"), (QMessageBox, press(Button.Discard))):
        guard.offer_orphans()
    guard.autosave.stop(keep=False)
    assert not litter(home)


@pytest.mark.parametrize("changed", [False, True])
def test_recovered_work_knows_whether_its_file_changed_even_before_the_last_copy(
    racer, guard, home, tmp_path, changed
):
    path, heard = tmp_path / "oval.track", []
    save_track(formule("START"), path)
    racer.window.open(path)
    if changed:
        save_track(formule(OVAL), path)
    racer.keys("S")
    guard.autosave.save_now()
    leave(home, *drafts(home))
    racer.edit("formule", "START")
    with racer.answering(choosing("recover", heard=heard)):
        guard.offer_orphans()
    assert ("oval.track has changed since" in heard[0]) == changed
    with racer.answering(*[(QMessageBox, choose("Replace the file"))] * changed):
        racer.keys("Ctrl+S")
    assert code(load_track(path)) == "START S"


@pytest.mark.parametrize("file_time", [1.6e9, 1.8e9])
def test_a_copy_with_no_fingerprint_goes_by_the_files_time(racer, guard, home, tmp_path, file_time):
    path, heard = tmp_path / "oval.track", []
    leave(home, replace(named("", path), fingerprint=None), 1.7e9)
    save_track(formule("START"), path)
    os.utime(path, (file_time, file_time))
    with racer.answering(choosing("later", heard=heard)):
        guard.offer_orphans()
    assert ("oval.track has changed since" in heard[0]) == (file_time > 1.7e9)


def test_an_entry_list_is_kept_before_anyone_has_moved(racer, guard, home):
    racer.start("gp-flyover")
    racer.set_up(lambda _dialog: racer.pick("grid", "Played"))
    racer.qtbot.waitUntil(lambda: [d.race.grid for d in drafts(home)] == [Grid.TRAINING_PLAYED])


def test_recovering_asks_about_the_work_that_it_would_replace(racer, guard, home):
    copy = leave(home, named("Left"))
    racer.edit("formule", "START")
    racer.keys("S")
    with racer.answering(choosing("recover"), (QMessageBox, press(Button.Cancel))):
        guard.offer_orphans()
    assert (code(racer.track), copy.exists()) == ("START S", True)


def test_logging_out_asks_only_if_no_copy_can_be_made(racer, guard, home):
    desktop = Mock(QSessionManager)
    guard.autosave.findChild(QTimer).stop()  # or it would warn of the folder by itself
    racer.edit("gp", "START")
    racer.widget("laps").setFocus()
    racer.keys("Ctrl+A", "7")
    home.write_text("A file is in the way.")
    with racer.answering((QMessageBox, press(Button.Cancel))):
        guard.log_out(desktop)
    home.unlink()
    guard.log_out(desktop)
    desktop.cancel.assert_called_once()
    assert [draft.track.route.terms.laps for draft in drafts(home)] == [7]


def test_a_damaged_copy_says_so_and_stays_until_it_is_discarded(racer, guard, home):
    file = leave(home, named("Cut"))
    file.write_bytes(file.read_bytes()[:300])

    def look(dialog):
        assert "cut short" in rows(dialog)[0]
        assert not dialog.findChild(QPushButton, "recover").isEnabled()
        dialog.reject()

    with racer.answering((RecoveryDialog, look)):
        guard.offer_orphans()
    with racer.answering(choosing("discard"), (QMessageBox, press(Button.Discard))):
        guard.offer_orphans()
    assert not litter(home)


def test_a_damaged_race_does_not_take_the_track_with_it(racer, guard, home):
    file, heard = leave(home, named("Whole")), []
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"race": {}, "racing": True}))
    with racer.answering(choosing("recover", heard=heard)):
        guard.offer_orphans()
    assert "Its race cannot be read" in heard[0]
    assert (racer.window.page, racer.track.name) == (racer.editor, "Whole")


def test_what_a_kill_in_the_first_write_left_is_swept_away(guard, home):
    locker = Locker.new(home)
    locker.prepare()
    locker.file.with_name(".trackforge-0.tmp").write_text("{")
    locker.release()
    (home / "work-0.lock").touch()
    os.utime(home / "work-0.lock", (1e9, 1e9))
    assert not guard.offer_orphans()
    assert not litter(home)


def test_an_unwritable_folder_is_told_once_and_tried_again(racer, guard, home):
    home.write_text("A file is in the way.")
    racer.edit("formule", "START")
    heard = []
    with racer.answering((QMessageBox, press(Button.Ok, heard))):
        racer.keys("A")
        racer.qtbot.waitUntil(lambda: bool(heard))
    assert "cannot keep a safety copy" in heard[0]
    racer.keys("S")
    assert not guard.autosave.save_now()
    racer.qtbot.wait(100)
    assert QApplication.activeModalWidget() is None
    home.unlink()
    racer.qtbot.waitUntil(lambda: codes(home) == ["START L90 S"])
