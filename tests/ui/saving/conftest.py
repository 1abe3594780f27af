import pytest

from tests.ui.saving.file_bot import FileBot
from trackforge.ui.saving import watcher


@pytest.fixture(autouse=True)
def polling_only_when_asked(monkeypatch):
    monkeypatch.setattr(watcher, "POLL_MS", 10**8)


@pytest.fixture
def file_bot(bot, tmp_path):
    return FileBot(bot, tmp_path)
