import pytest

from tests.ui.saving.saver import Saver
from trackforge.ui.saving import watcher


@pytest.fixture(autouse=True)
def polling_only_when_asked(monkeypatch):
    monkeypatch.setattr(watcher, "POLL_MS", 10**8)


@pytest.fixture
def user(player, tmp_path):
    return Saver(player, tmp_path)
