"""From starting Python to the window's first paint, beside an empty PySide6 window.

With a track, the window goes up first and the board follows, so both moments are measured.
"""

import statistics
import subprocess
import sys
import time

RUNS = 11

# Every program gets the same exit: on the first paint of a widget of the awaited class.
_LEAVE_WHEN_PAINTED = """
import os
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QMainWindow

class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint and watched.inherits(AWAITED):
            watched.event(event)
            os._exit(0)
        return False

watcher = Watcher()

def show(window, show=QMainWindow.show):
    QApplication.instance().installEventFilter(watcher)
    show(window)

QMainWindow.show = show
"""
_EMPTY = "app = QApplication(); window = QMainWindow(); window.show(); app.exec()"
_EDITOR = "from trackforge.cli import main; main({})"
PROGRAMS = {
    "An empty window": ("QMainWindow", _EMPTY),
    "`trackforge`: the welcome view": ("WelcomePage", _EDITOR.format([])),
    "`trackforge gp-flyover`: the window": ("QMainWindow", _EDITOR.format(["gp-flyover"])),
    "`trackforge gp-flyover`: the board": ("BoardView", _EDITOR.format(["gp-flyover"])),
}


def seconds(awaited: str, program: str) -> float:
    script = f"AWAITED = {awaited!r}\n{_LEAVE_WHEN_PAINTED}\n{program}"
    began = time.perf_counter()
    # With a timeout but no pipe to watch, Python would look for the exit only every 50 ms.
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60, stdout=subprocess.PIPE)
    return time.perf_counter() - began


def main() -> None:
    rounds = [[seconds(*program) for program in PROGRAMS.values()] for _run in range(RUNS)]
    medians = [statistics.median(column) for column in zip(*rounds, strict=True)]
    print("| Program | ms | Ratio |\n|---|---|---|")
    for name, median in zip(PROGRAMS, medians, strict=True):
        print(f"| {name} | {1e3 * median:.0f} | {median / medians[0]:.1f} |")


if __name__ == "__main__":
    main()
