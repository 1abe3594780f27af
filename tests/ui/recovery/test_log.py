"""The log file, as the real program writes it."""

import subprocess
import sys

import pytest

from tests.track.circuits import OVAL, formule
from tests.ui.recovery.app_process import DIALOG, until
from tests.ui.recovery.autosave_helpers import leave_autosave
from trackforge import __version__
from trackforge.files.autosave import Draft
from trackforge.files.tracks import save_track
from trackforge.ui.log_file import MAX_BYTES

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="no variable moves its log folder")


@pytest.fixture(autouse=True)
def log(tmp_path, monkeypatch):
    for variable in "XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA":
        monkeypatch.setenv(variable, str(tmp_path / "state"))
    folder = "Logs" if sys.platform == "win32" else "log"
    return tmp_path / "state" / "trackforge" / folder / "trackforge.log"


@pytest.mark.slow
def test_the_log_tells_what_was_recovered_opened_saved_and_exported(
    launch, log, recovery_dir, tmp_path, qtbot
):
    autosave = leave_autosave(recovery_dir, Draft(track=formule(OVAL), path=None, unsaved=False))
    save_track(formule(OVAL), track := tmp_path / "můj okruh.track")
    child = launch()
    until(qtbot, child, f"type({DIALOG}).__name__ == 'RecoveryDialog'")
    child.ask(f"{DIALOG}.accept()")
    until(qtbot, child, "race_bot.window.page.work")
    child.ask(f"race_bot.window.open(__import__('pathlib').Path({str(track)!r}))")
    child.ask(
        "race_bot.window.commands['save'].trigger(), race_bot.window.commands['race'].trigger()"
    )
    child.ask("later(race_bot.play.export_results)")
    until(qtbot, child, DIALOG)
    child.ask(f"{DIALOG}.accept()")
    until(qtbot, child, f"type({DIALOG}).__name__ == 'QMessageBox'")

    started, *rest = (line.split(": ", 1)[1] for line in log.read_text("utf-8").splitlines())
    assert started.startswith(f"Started trackforge {__version__}, Python 3.")
    assert rest == [
        "Autosaves to recover: 1",
        f"Recovered {autosave}",
        f"Opening {track}",
        f"Saved {track}",
        f"Exported the results to {tmp_path / 'Results.xlsx'}",
    ]


@pytest.mark.slow
def test_every_error_is_logged_once_and_the_message_names_the_file(launch, log, qtbot):
    child = launch()
    child.ask("[later(lambda: 1 / 0) for _repeat in range(5)]")
    until(qtbot, child, DIALOG)
    assert child.ask(f"{DIALOG}.text().splitlines()[-1]").endswith(f"log file {log}.")
    child.ask(f"{DIALOG}.defaultButton().click(), later(lambda: [][0])")  # too soon for a message
    qtbot.waitUntil(lambda: "IndexError" in log.read_text("utf-8"))
    text = log.read_text("utf-8")
    assert (text.count("ZeroDivisionError"), text.count("Traceback (most recent")) == (1, 2)


@pytest.mark.slow
def test_the_log_stays_small(launch, log):
    write = f"__import__('logging').getLogger('trackforge.ui').info('x' * {MAX_BYTES // 10})"
    assert launch().ask(f"len([{write} for _record in range(50)])") == "50"
    sizes = [file.stat().st_size for file in log.parent.iterdir()]
    assert len(sizes) == 2
    assert max(sizes) <= MAX_BYTES


@pytest.mark.slow
def test_the_window_works_without_a_log_and_names_none(launch, tmp_path, qtbot):
    (tmp_path / "state").write_text("a file where the folder should be")
    child = launch()
    child.ask("later(lambda: 1 / 0)")
    until(qtbot, child, DIALOG)
    assert child.ask(f"{DIALOG}.text().splitlines()[-1]").startswith("Your work is safe")


@pytest.mark.slow
def test_commands_and_library_use_write_no_log_and_print_none(log, tmp_path):
    script = (
        "import logging, trackforge.cli, trackforge.ui; "
        "logging.getLogger('trackforge.ui.tasks').warning('unheard'); "
        "raise SystemExit(trackforge.cli.main(['check', 'formule-keyhole']))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert done.stderr == b""
    assert not (tmp_path / "state").exists()
