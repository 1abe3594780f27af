"""From an input event to new findings and a finished repaint, with the whole board in view.

The baseline paints the same board from scratch, as a view with no memory would on every edit.
"""

import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.circuits import circuit
from trackforge.drawing.board import draw_unscaled_board
from trackforge.ui.board.painter import render_pixmap
from trackforge.ui.window.main_window import MainWindow

STEPS = 20


def milliseconds(steps: Iterable[Callable[[], object]]) -> float:
    times = []
    for step in steps:
        began = time.thread_time()
        step()
        QApplication.processEvents()
        times.append(1e3 * (time.thread_time() - began))
    return statistics.median(times)


def measure(window: MainWindow, game: str, segments: int) -> list[float]:
    window.edit(circuit(game, segments))
    editor, view = window.editor, window.editor.view
    QApplication.processEvents()
    drawing = draw_unscaled_board(editor.document.analysis)
    scratch = milliseconds([partial(render_pixmap, drawing, view.size(), 1)] * 5)
    # Taking back and then laying other segments never returns to a track that is still cached.
    keys = [Qt.Key.Key_Backspace] * STEPS + [Qt.Key.Key_S] * STEPS
    edit = milliseconds(partial(QTest.keyClick, view, key) for key in keys)
    assert len(editor.document.track.segments) == segments
    grip = view.to_view(editor.document.track.segments[20].centre.mm).toPoint()
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=grip)
    drag = milliseconds(
        partial(QTest.mouseMove, view, grip + QPoint(0, 12 + n)) for n in range(STEPS)
    )
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=grip)
    return [edit, drag, scratch]


def main() -> None:
    _application = QApplication([])
    window = MainWindow()
    window.resize(1366, 768)
    window.edit(circuit("formule", 50))
    window.show()
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    print("| Game | Segments | Edit, ms | Drag, ms | Baseline, ms | Edit ÷ baseline |")
    print("|---" * 6 + "|")
    for game in "formule", "gp":
        for segments in 100, 500:
            edit, drag, scratch = measure(window, game, segments)
            times = f"{edit:.1f} | {drag:.1f} | {scratch:.0f}"
            print(f"| {game} | {segments} | {times} | {edit / scratch:.2f} |")


if __name__ == "__main__":
    main()
