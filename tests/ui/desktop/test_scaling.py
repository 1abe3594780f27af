import json
import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height", "scale"), [(1366, 768, "1.5"), (1920, 1080, "2")])
def test_the_window_on_a_scaled_screen(width, height, scale, tmp_path):
    screen = {"name": "laptop", "x": 0, "y": 0, "width": width, "height": height, "logicalDpi": 96}
    (tmp_path / "screen.json").write_text(json.dumps({"screens": [screen]}))
    checks = Path(__file__).with_name("on_a_scaled_screen.py")
    program = (
        "import sys, pytest; from PySide6.QtWidgets import QApplication;"
        "application = QApplication(['', '-platform', 'offscreen:configfile=screen.json']);"
        "sys.exit(pytest.main(sys.argv[1:]))"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, str(checks)],
        cwd=tmp_path,
        env=os.environ | {"QT_SCALE_FACTOR": scale},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stdout + done.stderr
