"""What each example's PDF costs, as a ratio to the last revision without scenery.

That revision is unpacked from Git, and the two take turns. Each export has a fresh process. The
whole command is timed, and so is the export alone, after the libraries have loaded on a tiny track.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from trackforge.files.examples import example_paths

BEFORE_SCENERY = "3dde1aa"
CHECKOUT = Path(__file__).parents[1]
COMMAND = "from trackforge.cli import main; raise SystemExit(main())"
EXPORT_ALONE = """
import gc, sys, time
from pathlib import Path
from trackforge.drawing.theme import INK_SAVING
from trackforge.export.board import export_board
from trackforge.export.options import ExportOptions, Layout
from trackforge.files.examples import open_track
from trackforge.track.code import track_from_codes
gc.set_threshold(500_000)  # as the command does
track, layout, file = open_track(sys.argv[1]), Layout(sys.argv[2]), Path(sys.argv[3])
export_board(track_from_codes(track.game, ["START"]), file, ExportOptions(theme=INK_SAVING))
began = time.process_time()
export_board(track, file, ExportOptions(layout))
print(time.process_time() - began)
"""


def run(source: Path, *arguments: str | Path) -> tuple[float, str]:
    """Run Python on the package in `source`. Return its CPU seconds and what it printed."""
    began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    printed = subprocess.check_output([sys.executable, "-c", *arguments], cwd=source, text=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - began, printed


def seconds(source: Path, name: str, layout: str, file: Path) -> tuple[float, float]:
    """The whole command's CPU seconds, and those of the export alone."""
    file.unlink(missing_ok=True)
    track = source / "examples" / f"{name}.track"
    whole, _printed = run(source, COMMAND, "export", track, "--layout", layout, "-o", file)
    return whole, float(run(source, EXPORT_ALONE, track, layout, file)[1])


def main() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the command does; idle threads would count
    print("| Example | Layout | Command, s | Ratio | Export alone, s | Ratio | MB |")
    print("|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as folder:
        before, file = Path(folder), Path(folder, "board.pdf")
        archive = subprocess.check_output(["git", "archive", BEFORE_SCENERY], cwd=CHECKOUT)
        subprocess.run(["tar", "x"], input=archive, cwd=before, check=True)
        for source in before, CHECKOUT:
            run(source, "import compileall; compileall.compile_dir('trackforge', quiet=1)")
        for layout in sys.argv[1:] or ("poster", "sheet"):
            for name in example_paths():
                then, now = (seconds(source, name, layout, file) for source in (before, CHECKOUT))
                cells = " | ".join(
                    f"{new:.2f} ({old:.2f}) | {new / old:.1f}"
                    for old, new in zip(then, now, strict=True)
                )
                size = file.stat().st_size / 1e6
                print(f"| `{name}` | {layout} | {cells} | {size:.1f} |", flush=True)


if __name__ == "__main__":
    main()
