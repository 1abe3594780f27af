"""What scenery costs in the window, as ratios to the same work with Show scenery switched off."""

import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEventLoop, QPointF, QSettings, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.circuits import circuit
from trackforge.track.model import Track
from trackforge.ui.board.view import BoardView
from trackforge.ui.settings import remember_scenery
from trackforge.ui.window.main_window import MainWindow

EDITS = 8


def cost(view: BoardView, step: Callable[[], object]) -> float:
    """The window thread's CPU milliseconds from an input to the finished repaint."""
    began = time.thread_time()
    step()
    view.repaint()
    return 1e3 * (time.thread_time() - began)


def fill_in(view: BoardView) -> tuple[float, float]:
    """Wait for the scenery. Return all threads' CPU ms, and the window's longest step."""
    loop, timer, marks = QEventLoop(), QTimer(interval=1), [time.thread_time()]

    def tick() -> None:
        marks.append(time.thread_time())
        if not view.ground.is_busy:
            loop.quit()

    began = time.process_time()
    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    longest = max(later - earlier for earlier, later in pairwise(marks))
    return 1e3 * (time.process_time() - began), 1e3 * longest


def in_window(window: MainWindow, track: Track) -> dict[str, float]:
    window.edit(track)
    view = window.editor.view
    view.repaint()
    first, longest = fill_in(view)
    edits, fills = [], []
    # Taking back and then laying other segments never returns to a track that is still cached.
    for key in [Qt.Key.Key_Backspace] * EDITS + [Qt.Key.Key_S] * EDITS:
        edits.append(cost(view, partial(QTest.keyClick, view, key)))
        fills.append(fill_in(view)[0])
    view.fit()
    zooms = [cost(view, partial(view.zoom_by, 1.1)) for _step in range(10)]
    QTest.qWait(200)
    fill_in(view)
    pans = [cost(view, partial(view.pan_by, QPointF(12, 7))) for _step in range(20)]
    frames = [cost(view, view.update) for _step in range(20)]
    steps = {"Edit": edits, "Zoom": zooms, "Pan": pans, "Frame": frames, "Refill": fills}
    medians = {name: statistics.median(times) for name, times in steps.items()}
    return medians | {"First fill": first, "Longest step": longest}


def window_table() -> None:
    _application = QApplication([])
    window = MainWindow()
    window.resize(1366, 768)
    window.edit(circuit("formule", 50))
    window.show()
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    print("| Game | Edit | Edit ÷ baseline | Zoom | Pan | Frame | First fill | Refill | Longest |")
    print("|---" * 9 + "|")
    for game in "formule", "gp":
        track = circuit(game, 50)
        remember_scenery(False)
        in_window(window, track)  # so that both runs find the road's figures cached
        bare = in_window(window, track)
        remember_scenery(True)
        full = in_window(window, track)
        cells = [
            f"{full[name]:.1f} ({bare[name]:.1f})" for name in ("Edit", "Zoom", "Pan", "Frame")
        ]
        cells.insert(1, f"{full['Edit'] / bare['Edit']:.2f}")
        cells += (f"{full[name]:.0f}" for name in ("First fill", "Refill", "Longest step"))
        print(f"| {game} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:  # the user's own switch stays as it is
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        window_table()


if __name__ == "__main__":
    main()
