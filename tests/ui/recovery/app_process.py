"""The real program in a process of its own, which runs each line of its input as Python."""

import os
import queue
import signal
import subprocess
import sys
import threading
from pathlib import Path

DIALOG = "app.activeModalWidget()"
_ROOT = Path(__file__).parents[3]
_PATIENCE_S = 120  # it includes the start, which is slow on a busy machine


class AppProcess:
    """A running trackforge that a test can question, signal and kill."""

    def __init__(self, recovery_dir, *arguments):
        self.process = subprocess.Popen(
            [sys.executable, "-m", __name__, recovery_dir, *arguments],
            cwd=_ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def ask(self, expression):
        """`race_bot` is at the window. Returns the value as text."""
        self.tell(expression)
        return self.process.stdout.readline().strip()

    def tell(self, expression):
        print(expression, file=self.process.stdin, flush=True)

    def end(self, number=None):
        """With no signal, it is killed with no warning."""
        self.process.send_signal(number) if number else self.process.kill()
        return self.wait()

    def wait(self):
        self.process.communicate(timeout=_PATIENCE_S)
        return self.process.returncode


def until(qtbot, child, expression):
    qtbot.waitUntil(lambda: child.ask(f"bool({expression})") == "True", timeout=_PATIENCE_S * 1000)


def _serve(recovery_dir, *arguments):
    from PySide6.QtCore import QTimer
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from tests.ui.race_bot import RaceBot
    from trackforge.cli import main
    from trackforge.ui.recovery import manager
    from trackforge.ui.window.main_window import MainWindow

    lines, start = queue.SimpleQueue(), MainWindow.start

    # While a thread waits on the standard input, Windows holds up any library that looks at it.
    pipe = os.fdopen(os.dup(0), encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def listen():
        for line in pipe:
            lines.put(line)

    def start_and_obey(window, path):
        start(window, path)
        QTest.qWaitForWindowActive(window)
        names = {"race_bot": RaceBot(None, window), "app": QApplication.instance(), "later": _later}

        def obey():
            QTimer.singleShot(10, obey)
            if not lines.empty():
                try:
                    print(eval(lines.get(), names), flush=True)
                except Exception as error:
                    print(repr(error), flush=True)

        QTimer.singleShot(10, obey)

    def _later(function):
        QTimer.singleShot(0, function)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    threading.Thread(target=listen, daemon=True).start()
    MainWindow.start, manager.recovery_folder = start_and_obey, lambda: Path(recovery_dir)
    os._exit(main(arguments))  # the listener still holds the input


if __name__ == "__main__":
    _serve(*sys.argv[1:])
