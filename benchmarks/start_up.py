"""From starting Python to the window's first finished paint, beside an empty PySide6 window."""

import statistics
import subprocess
import sys
import time

RUNS = 11

# Both programs get the same exit: it is queued by the first paint event of a window.
_LEAVE_WHEN_PAINTED = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False

def watched_exec(application, run=QApplication.exec):
    watcher = Watcher()
    for window in application.topLevelWidgets():
        window.installEventFilter(watcher)
    return run()

QApplication.exec = watched_exec
"""
PROGRAMS = {
    "An empty window": "app = QApplication(); window = QMainWindow(); window.show(); app.exec()",
    "`trackforge`": "from trackforge.cli import main; main([])",
    "`trackforge gp-flyover`": "from trackforge.cli import main; main(['gp-flyover'])",
}


def seconds(program: str) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", _LEAVE_WHEN_PAINTED + program], check=True)
    return time.perf_counter() - began


def main() -> None:
    rounds = [[seconds(program) for program in PROGRAMS.values()] for _run in range(RUNS)]
    medians = [statistics.median(column) for column in zip(*rounds, strict=True)]
    print("| Program | ms | Ratio |\n|---|---|---|")
    for name, median in zip(PROGRAMS, medians, strict=True):
        print(f"| {name} | {1e3 * median:.0f} | {median / medians[0]:.1f} |")


if __name__ == "__main__":
    main()
