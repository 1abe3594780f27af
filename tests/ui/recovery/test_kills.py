"""Real processes, really killed."""

import os
import signal
import sys

import pytest
from PySide6.QtWidgets import QMessageBox

from tests.track.circuits import OVAL, code, formule
from tests.ui.bot import press
from tests.ui.recovery.app_process import DIALOG, until
from tests.ui.recovery.autosave_helpers import choosing, drafts, leftover_files
from trackforge.files.tracks import load_track, save_track

pytestmark = pytest.mark.slow


def test_a_track_and_a_race_outlive_a_kill_and_another_right_after(
    launch, recovery_dir, race_bot, recovery, tmp_path, qtbot
):
    path = tmp_path / "můj okruh.track"
    save_track(formule(OVAL), path)
    first = launch(path)
    first.ask("race_bot.editor.commands['mirror'].trigger(), race_bot.keys('F5', 'Return', 'Esc')")
    until(qtbot, first, "race_bot.controller.awaits_player and race_bot.race.log")
    first.ask("race_bot.play.toggle_real_dice()")
    held = (
        "race_bot.code, race_bot.race.actions, race_bot.session.drivers, race_bot.session.real_dice"
    )
    before = first.ask(held)
    qtbot.waitUntil(
        lambda: any(d.race and d.race.real_dice for d in drafts(recovery_dir)), timeout=10_000
    )

    for lock in recovery_dir.glob("*.lock"):
        os.utime(lock, (1e9, 1e9))
    assert not recovery.offer_recovery()  # however long it has run, its work is its own
    first.end()

    second = launch("gp-flyover")
    until(qtbot, second, f"type({DIALOG}).__name__ == 'RecoveryDialog'")
    second.ask(f"{DIALOG}.accept()")
    until(qtbot, second, "race_bot.document.path")
    second.end()

    heard = []
    with race_bot.answering(choosing("recover", heard=heard)):
        recovery.offer_recovery()
    assert [row.splitlines()[0] for row in heard] == ["The track “můj okruh” and a race on it"]
    assert str(eval(held)) == before
    assert race_bot.window.page is race_bot.play
    assert (race_bot.document.path, race_bot.document.is_modified) == (path, True)
    assert load_track(path) == formule(OVAL) != race_bot.track

    race_bot.keys("F5", "Ctrl+S")
    assert load_track(path) == race_bot.track
    with race_bot.answering((QMessageBox, press(QMessageBox.StandardButton.Discard))):
        race_bot.keys("Ctrl+W")
    qtbot.waitUntil(lambda: not leftover_files(recovery_dir))


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_signal_keeps_even_the_last_key_and_ends_the_program(launch, recovery_dir, name):
    child, number = launch(), signal.Signals[name]
    child.tell(
        "race_bot.edit('formule', 'START'), race_bot.keys('A'), "
        f"__import__('signal').raise_signal({number})"
    )
    assert child.wait() == (3 if sys.platform == "win32" else -number)
    assert [code(draft.track) for draft in drafts(recovery_dir)] == ["START L90"]


def test_logging_out_keeps_the_work(launch, recovery_dir):
    child = launch()
    child.tell("race_bot.edit('formule', 'START'), race_bot.keys('A'), app.exit()")
    assert child.wait() == 0
    assert [code(draft.track) for draft in drafts(recovery_dir)] == ["START L90"]


def test_after_an_error_in_painting_the_program_works_and_quits_with_no_litter(
    launch, recovery_dir, qtbot
):
    child = launch()
    child.ask("race_bot.edit('formule', 'START'), race_bot.keys('A')")
    child.ask("setattr(race_bot.editor.toolbox, 'paint', lambda painter: 1 / 0)")
    child.ask("race_bot.editor.view.update()")
    until(qtbot, child, f"{DIALOG} and 'ZeroDivision' in {DIALOG}.detailedText()")
    assert [code(draft.track) for draft in drafts(recovery_dir)] == ["START L90"]
    child.ask(f"{DIALOG}.defaultButton().click(), race_bot.window.activateWindow()")
    until(qtbot, child, "race_bot.window.isActiveWindow()")
    assert child.ask("race_bot.keys('S') or race_bot.code") == "START L90 S"
    child.ask("later(race_bot.window.close)")
    until(qtbot, child, f"{DIALOG} and 'Save the changes' in {DIALOG}.text()")
    child.tell(f"{DIALOG}.button({DIALOG}.StandardButton.Discard).click()")
    assert child.wait() == 0
    assert not leftover_files(recovery_dir)
