import pytest

from tests.ui.play.racer import Racer
from trackforge.ui.recovery import autosave
from trackforge.ui.recovery.guard import Guard


@pytest.fixture
def home(tmp_path):
    return tmp_path / "recovery"


@pytest.fixture
def racer(player):
    return Racer(player.qtbot, player.window)


@pytest.fixture
def guard(racer, home, monkeypatch):
    monkeypatch.setattr(autosave, "_LOOK_MS", 10)
    guard = Guard(racer.window, home)
    yield guard
    guard.autosave.stop(keep=False)
