"""The start of the Linux bundle, beside that of the installed package that it was made from.

Run `python3 packaging/build.py` first. An Xvfb needs `-noreset`, or it restarts after each look.
Nothing can be put into the bundle's process, so xdotool watches both from outside, until a window
has the awaited title. The measure is CPU time.
"""

import os
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import psutil

RUNS = 9
WORK = Path(__file__).parent.parent / "build" / "bundle-linux"
INSTALLED, BUNDLED = WORK / "venv/bin/trackforge", WORK / "frozen/trackforge/trackforge"
_SETTINGS = "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"


def until_window(title: str, arguments: list[str], program: Path) -> float:
    """Return the CPU seconds that the program takes until its window has this title."""
    process = subprocess.Popen([program, *arguments])
    try:
        search = "xdotool", "search", "--all", "--onlyvisible", "--name", "--pid", str(process.pid)
        # xdotool's own --sync looks only twice a second.
        while subprocess.run([*search, title], stdout=subprocess.DEVNULL).returncode:
            if process.poll() is not None:
                raise SystemExit(f"{program} ended before it had a window.")
        return sum(psutil.Process(process.pid).cpu_times()[:2])
    finally:
        process.kill()
        process.wait()


def until_exit(arguments: list[str], program: Path) -> float:
    before = os.times()
    subprocess.run([program, *arguments], check=True, stdout=subprocess.DEVNULL)
    return sum(os.times()[2:4]) - sum(before[2:4])


JOBS = {
    "`trackforge`: the window": partial(until_window, "trackforge", []),
    "`trackforge gp-flyover`: the track is open": partial(until_window, "okruh", ["gp-flyover"]),
    "`trackforge check gp-flyover`": partial(until_exit, ["check", "gp-flyover"]),
}


def with_new_settings(job: Callable[[Path], float], program: Path) -> float:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(dict.fromkeys(_SETTINGS, folder), LANGUAGE="en")
        return job(program)


def main() -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print("| Job | Installed, ms | Bundle, ms | Ratio |\n|---|---|---|---|")
    for name, job in JOBS.items():
        # The first round is left out, since it compiles the installed package's bytecode.
        _first, *rounds = (
            [with_new_settings(job, program) for program in (INSTALLED, BUNDLED)]
            for _run in range(1 + RUNS)
        )
        installed, bundled = (statistics.median(column) for column in zip(*rounds, strict=True))
        print(
            f"| {name} | {1e3 * installed:.0f} | {1e3 * bundled:.0f} | {bundled / installed:.2f} |"
        )


if __name__ == "__main__":
    main()
