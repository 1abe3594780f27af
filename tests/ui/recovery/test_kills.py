"""Real processes, really killed."""

import os
import signal
import sys

import pytest
from PySide6.QtWidgets import QMessageBox

from tests.track.circuits import OVAL, code, formule
from tests.ui.player import press
from tests.ui.recovery.leavings import choosing, drafts, litter
from tests.ui.recovery.victim import Victim
from trackforge.files.tracks import load_track, save_track

DIALOG = "app.activeModalWidget()"


@pytest.fixture
def launch(home):
    victims = []
    yield lambda *arguments: victims.append(Victim(home, *arguments)) or victims[-1]
    for victim in victims:
        if victim.process.returncode is None:
            victim.end()


def until(qtbot, victim, expression):
    qtbot.waitUntil(lambda: victim.ask(f"bool({expression})") == "True", timeout=30_000)


def test_a_track_and_a_race_outlive_a_kill_and_another_right_after(
    launch, home, racer, guard, tmp_path, qtbot
):
    path = tmp_path / "můj okruh.track"
    save_track(formule(OVAL), path)
    first = launch(path)
    first.ask("racer.editor.commands['mirror'].trigger(), racer.keys('F5', 'Return', 'Esc')")
    until(qtbot, first, "racer.director.awaits_player and racer.race.log")
    first.ask("racer.play.toggle_real_dice()")
    held = "racer.code, racer.race.actions, racer.session.drivers, racer.session.real_dice"
    before = first.ask(held)
    qtbot.waitUntil(lambda: any(d.race and d.race.real_dice for d in drafts(home)), timeout=10_000)

    for lock in home.glob("*.lock"):
        os.utime(lock, (1e9, 1e9))
    assert not guard.offer_orphans()  # however long it has run, its work is its own
    first.end()

    second = launch("gp-flyover")
    until(qtbot, second, f"type({DIALOG}).__name__ == 'RecoveryDialog'")
    second.ask(f"{DIALOG}.accept()")
    until(qtbot, second, "racer.document.path")
    second.end()

    heard = []
    with racer.answering(choosing("recover", heard=heard)):
        guard.offer_orphans()
    assert [row.splitlines()[0] for row in heard] == ["The track “můj okruh” and a race on it"]
    assert str(eval(held)) == before
    assert racer.window.page is racer.play
    assert (racer.document.path, racer.document.is_modified) == (path, True)
    assert load_track(path) == formule(OVAL) != racer.track

    racer.keys("F5", "Ctrl+S")
    assert load_track(path) == racer.track
    with racer.answering((QMessageBox, press(QMessageBox.StandardButton.Discard))):
        racer.keys("Ctrl+W")
    qtbot.waitUntil(lambda: not litter(home))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends no signals between processes")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_signal_keeps_even_the_last_key_and_ends_the_program(launch, home, name):
    victim, number = launch(), signal.Signals[name]
    victim.tell(
        "racer.edit('formule', 'START'), racer.keys('A'), "
        f"__import__('signal').raise_signal({number})"
    )
    assert victim.wait() == -number
    assert [code(draft.track) for draft in drafts(home)] == ["START L90"]


def test_logging_out_keeps_the_work(launch, home):
    victim = launch()
    victim.tell("racer.edit('formule', 'START'), racer.keys('A'), app.exit()")
    assert victim.wait() == 0
    assert [code(draft.track) for draft in drafts(home)] == ["START L90"]


def test_after_an_error_in_painting_the_program_works_and_quits_with_no_litter(launch, home, qtbot):
    victim = launch()
    victim.ask("racer.edit('formule', 'START'), racer.keys('A')")
    victim.ask("setattr(racer.editor.toolbox, 'paint', lambda painter: 1 / 0)")
    victim.ask("racer.editor.view.update()")
    until(qtbot, victim, f"{DIALOG} and 'ZeroDivision' in {DIALOG}.detailedText()")
    assert [code(draft.track) for draft in drafts(home)] == ["START L90"]
    victim.ask(f"{DIALOG}.defaultButton().click(), racer.window.activateWindow()")
    until(qtbot, victim, "racer.window.isActiveWindow()")
    assert victim.ask("racer.keys('S') or racer.code") == "START L90 S"
    victim.ask("later(racer.window.close)")
    until(qtbot, victim, f"{DIALOG} and 'Save the changes' in {DIALOG}.text()")
    victim.tell(f"{DIALOG}.button({DIALOG}.StandardButton.Discard).click()")
    assert victim.wait() == 0
    assert not litter(home)
