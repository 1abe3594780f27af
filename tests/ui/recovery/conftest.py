import pytest

from tests.ui.recovery.app_process import AppProcess
from trackforge.ui.recovery import autosave
from trackforge.ui.recovery.manager import RecoveryManager


@pytest.fixture
def recovery_dir(tmp_path):
    return tmp_path / "recovery"


@pytest.fixture
def recovery(race_bot, recovery_dir, monkeypatch):
    monkeypatch.setattr(autosave, "_POLL_MS", 10)
    recovery = RecoveryManager(race_bot.window, recovery_dir)
    yield recovery
    recovery.autosave.stop(keep=False)


@pytest.fixture
def launch(recovery_dir):
    children = []
    yield lambda *arguments: children.append(AppProcess(recovery_dir, *arguments)) or children[-1]
    for child in children:
        if child.process.returncode is None:
            child.end()
