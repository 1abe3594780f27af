import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import start
from trackforge.ui.startup import diagnosis, gui_script


def test_a_program_that_we_start_gets_only_the_users_own_paths(tmp_path):
    bundle = tmp_path / "_internal"
    own = os.pathsep.join(map(str, (tmp_path, tmp_path / "_internal-tools")))
    environment = {
        "PATH": os.pathsep.join((str(bundle), own, str(bundle / "PySide6"))),
        "LD_LIBRARY_PATH": str(bundle),
        "QT_PLUGIN_PATH": str(bundle / "plugins"),
    }
    start.remove_bundle_paths(environment, bundle)
    assert environment == {"PATH": own, "PYINSTALLER_RESET_ENVIRONMENT": "1"}


@pytest.fixture
def started_as(monkeypatch):
    monkeypatch.setattr(start, "remove_bundle_paths", lambda *_arguments: None)
    monkeypatch.setattr(gui_script, "main", lambda: "window")

    def run(*words):
        monkeypatch.setattr(sys, "argv", list(words))
        return start.main()

    return run


def test_the_programs_name_chooses_the_window_or_the_command_line(started_as, capsys):
    assert started_as("Programs/Trackforge-GUI.exe", "oval.track") == "window"
    assert started_as("bin/trackforge", "examples") == 0
    assert "formule-keyhole" in capsys.readouterr().out


def test_even_the_windows_program_runs_a_module_as_python_would(started_as, tmp_path, monkeypatch):
    (tmp_path / "echo_words.py").write_text("import sys; sys.exit(sys.argv[1:])")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(SystemExit) as ending:
        started_as("trackforge-gui", "-P", "-m", "echo_words", "64")
    assert ending.value.code == ["64"]


def test_a_missing_library_is_named_though_pyinstaller_hides_it(monkeypatch):
    def load(_name):
        raise OSError("Failed to load dynlib/dll") from OSError("libEGL.so.1: cannot open")

    monkeypatch.setattr(diagnosis, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(diagnosis, "ctypes", SimpleNamespace(CDLL=load))
    monkeypatch.setenv("DISPLAY", "unused")
    assert "libEGL.so.1" in diagnosis.no_window_message(Path(), "")
