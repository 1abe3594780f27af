"""From the mouse move that begins a drag of the road to its first painted ghost, on 40 segments.

CPU time is that of all threads, because the search has one of its own; the clock's time also grows
with whatever else the machine does. Each drag is made on a newly opened track, with the scenery
off, since its first drawing would be counted too. The baseline paints the same board from scratch.
"""

import statistics
import tempfile
import time

from PySide6.QtCore import QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.reshaping import circuits, outwards, xy
from trackforge.base.game import Game
from trackforge.drawing.board import draw_unscaled_board
from trackforge.geometry.point import EDGE_MM
from trackforge.track.model import Track
from trackforge.ui.board.painter import render_pixmap
from trackforge.ui.settings import remember_scenery
from trackforge.ui.window.main_window import MainWindow

SEGMENTS = 40


def measure(window: MainWindow, track: Track, place: int) -> tuple[float, float, float]:
    window.edit(track)
    document, view = window.editor.document, window.editor.view
    QApplication.processEvents()
    began = time.process_time()
    render_pixmap(draw_unscaled_board(document.analysis), view.size(), 1)
    baseline = time.process_time() - began
    pressed, away = outwards(track, place)
    grip, pointer = (view.to_view(xy(pressed + n * EDGE_MM * away)).toPoint() for n in (0, 2))
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=grip)
    QApplication.processEvents()
    began, clock = time.process_time(), time.perf_counter()
    QTest.mouseMove(view, pointer)
    while not document.is_previewing:
        assert time.perf_counter() - clock < 10, "the road does not follow"
        # QTest.qWait would keep Python's lock while it sleeps, and so starve the search.
        time.sleep(0.001)
        QApplication.processEvents()
    view.repaint()
    ghost, clock = time.process_time() - began, time.perf_counter() - clock
    QTest.keyClick(view, Qt.Key.Key_Escape)
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=pointer)
    return 1e3 * ghost, 1e3 * clock, 1e3 * baseline


def main() -> None:
    _application, folder = QApplication([]), tempfile.TemporaryDirectory()
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder.name)
    remember_scenery(False)
    tracks = circuits(SEGMENTS, 2)
    window = MainWindow()
    window.resize(1366, 768)
    window.edit(tracks[0])
    window.show()
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    print(
        "| Game | Drags | Median CPU, ms | Worst | By the clock | Baseline, ms | CPU ÷ baseline |"
    )
    print("|---" * 7 + "|")
    for game in Game:
        places = ((t, place) for t in tracks if t.game is game for place in range(1, 38, 6))
        ghosts, clocks, baselines = zip(*(measure(window, *place) for place in places), strict=True)
        ghost, clock, baseline = map(statistics.median, (ghosts, clocks, baselines))
        times = f"{ghost:.0f} | {max(ghosts):.0f} | {clock:.0f} | {baseline:.0f}"
        print(f"| {game} | {len(ghosts)} | {times} | {ghost / baseline:.1f} |")


if __name__ == "__main__":
    main()
