import json
from typing import NamedTuple

import pytest

from trackforge.cli import main


class CommandResult(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def trackforge(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: CommandResult(main([str(word) for word in words]), *capsys.readouterr())
