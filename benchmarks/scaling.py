"""What ten times the segments cost to check and to export.

Each measurement has a fresh process, so nothing is cached from an earlier one. Libraries are loaded
beforehand on a tiny track, since their fixed cost would flatter the ratio.
"""

import gc
import multiprocessing
import resource
import tempfile
import time
from pathlib import Path

from benchmarks.circuits import circuit
from trackforge.base.garbage import collect_garbage_rarely
from trackforge.export.board import export_board
from trackforge.export.options import ExportOptions
from trackforge.track.checks import check
from trackforge.track.code import track_from_codes
from trackforge.track.games import analyse
from trackforge.track.model import Track

SIZES = 50, 500
RUNS = {"check": 3, "svg": 1, "pdf": 1}
"""The exports take long enough to be timed once."""


def work(job: str, track: Track) -> None:
    if job == "check":
        check(analyse(track))
    else:
        with tempfile.TemporaryDirectory() as folder:
            export_board(track, Path(folder, f"board.{job}"), ExportOptions())


def cost(game: str, job: str, segments: int) -> tuple[float, float]:
    """CPU milliseconds, and the process's peak megabytes."""
    work(job, track_from_codes(game, ["START [L90T]"]))
    track = circuit(game, segments)
    gc.collect()
    gc.freeze()
    collect_garbage_rarely()  # as the command does
    began = time.process_time()
    work(job, track)
    spent = time.process_time() - began
    return 1e3 * spent, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3


def main() -> None:
    print("| Game | Job | ms at 50 | ms at 500 | Ratio | MB at 50 | MB at 500 |")
    print("|---" * 7 + "|")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for game in "formule", "gp":
            for job, runs in RUNS.items():
                (small, little), (large, much) = (
                    min(pool.apply(cost, (game, job, size)) for _run in range(runs))
                    for size in SIZES
                )
                times = f"{small:.0f} | {large:.0f} | {large / small:.1f}"
                print(f"| {game} | {job} | {times} | {little:.0f} | {much:.0f} |", flush=True)


if __name__ == "__main__":
    main()
