"""What ten times the segments cost to check, draw and export.

Each measurement has a fresh process, so nothing is cached from an earlier one. Libraries are loaded
beforehand on a tiny track, since their fixed cost would flatter the ratio.
"""

import gc
import multiprocessing
import tempfile
import time
import tracemalloc
from pathlib import Path

from benchmarks.circuits import circuit
from trackforge.drawing.board import draw_board
from trackforge.drawing.scenery.outline import Ground
from trackforge.export.board import export_board
from trackforge.export.options import ExportOptions
from trackforge.track.checks import check
from trackforge.track.code import track_from_codes
from trackforge.track.games import analyse
from trackforge.track.model import Track

SIZES = 50, 500
RUNS = 3


def work(job: str, track: Track) -> None:
    if job == "check":
        check(analyse(track))
    elif job == "draw":
        draw_board(analyse(track), ground=Ground.OUTLINE)
    else:
        with tempfile.TemporaryDirectory() as folder:
            export_board(track, Path(folder, f"board.{job}"), ExportOptions())


def cost(game: str, job: str, segments: int, memory: bool) -> float:
    """CPU milliseconds or, with `memory`, peak megabytes of Python objects."""
    work(job, track_from_codes(game, ["START [L90T]"]))
    track = circuit(game, segments)
    gc.collect()
    gc.freeze()
    if memory:
        tracemalloc.start()
    began = time.process_time()
    work(job, track)
    return (
        tracemalloc.get_traced_memory()[1] / 1e6 if memory else 1e3 * (time.process_time() - began)
    )


def main() -> None:
    print("| Game | Job | ms at 50 | ms at 500 | Time ratio | Memory ratio |")
    print("|---" * 6 + "|")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for game in "formule", "gp":
            for job in "check", "draw", "svg", "pdf":
                small, large = (
                    min(pool.apply(cost, (game, job, size, False)) for _run in range(RUNS))
                    for size in SIZES
                )
                little, much = (pool.apply(cost, (game, job, size, True)) for size in SIZES)
                ratios = f"{large / small:.1f} | {much / little:.1f}"
                print(f"| {game} | {job} | {small:.1f} | {large:.0f} | {ratios} |")


if __name__ == "__main__":
    main()
