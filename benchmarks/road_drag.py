"""From the mouse move that begins a drag of the road to its first painted ghost, on 40 segments.

The time is the clock's, because the search has a thread of its own. Each drag is made on a newly
opened track. The baseline paints the same board from scratch.
"""

import statistics
import time

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.reshaping import circuits, outwards, xy
from trackforge.base.game import Game
from trackforge.drawing.board import draw_unscaled_board
from trackforge.geometry.point import EDGE_MM
from trackforge.track.model import Track
from trackforge.ui.board.painter import render_pixmap
from trackforge.ui.window.main_window import MainWindow

SEGMENTS = 40


def measure(window: MainWindow, track: Track, place: int) -> tuple[float, float]:
    window.edit(track)
    document, view = window.editor.document, window.editor.view
    QApplication.processEvents()
    began = time.perf_counter()
    render_pixmap(draw_unscaled_board(document.analysis), view.size(), 1)
    baseline = time.perf_counter() - began
    pressed, away = outwards(track, place)
    grip, pointer = (view.to_view(xy(pressed + n * EDGE_MM * away)).toPoint() for n in (0, 2))
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=grip)
    QApplication.processEvents()
    began = time.perf_counter()
    QTest.mouseMove(view, pointer)
    while not document.is_previewing:
        QTest.qWait(1)
    view.repaint()
    ghost = time.perf_counter() - began
    assert document.shown.track != track
    QTest.keyClick(view, Qt.Key.Key_Escape)
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=pointer)
    return 1e3 * ghost, 1e3 * baseline


def main() -> None:
    _application = QApplication([])
    tracks = circuits(SEGMENTS, 2)
    window = MainWindow()
    window.resize(1366, 768)
    window.edit(tracks[0])
    window.show()
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    print("| Game | Drags | Median, ms | Worst, ms | Baseline, ms | Median ÷ baseline |")
    print("|---" * 6 + "|")
    for game in Game:
        places = ((t, place) for t in tracks if t.game is game for place in range(1, 38, 6))
        ghosts, baselines = zip(*(measure(window, *place) for place in places), strict=True)
        ghost, baseline = statistics.median(ghosts), statistics.median(baselines)
        times = f"{ghost:.0f} | {max(ghosts):.0f} | {baseline:.0f}"
        print(f"| {game} | {len(ghosts)} | {times} | {ghost / baseline:.1f} |")


if __name__ == "__main__":
    main()
