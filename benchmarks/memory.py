"""A playtest's peak memory on the longest circuits, over all its processes, beside the budget.

Run `python -m benchmarks.memory`. It needs the `bench` extra. A command that passes one and a half
times the budget, or the time allowed, is stopped.
"""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from trackforge import api
from trackforge.base.formule.house_rules import FormuleRules
from trackforge.playtest.memory import MAX_MEMORY_BYTES
from trackforge.track.model import Track

MAX_BYTES = 1.5 * MAX_MEMORY_BYTES
MAX_SECONDS = 600


def oval(straights: int) -> str:
    return f"START S*{straights} L90*2 S*{straights + 1} L90*2"


def tracks() -> Iterator[tuple[str, Track]]:
    formule = api.track_from_codes("formule", [oval(997)])
    rich = replace(
        FormuleRules.standard(),
        top_speed=480,
        speeding_up=(0, 0, 0, *range(1, 10)),
        braking=tuple(range(12)),
        grid_tyres=(99, 99, 99, 99, 99, 99),
        pit_tyres=99,
    )
    yield "Formule, 1,300 segments", api.track_from_codes("formule", [oval(647)])
    yield "Formule, 2,000 segments", formule
    yield "The same for one lap", formule.with_terms(api.Terms(laps=1))
    yield "The same with 480 km/h and 99 tyres", replace(formule, house_rules=rich)
    yield (
        "GP, 2,000 segments",
        api.track_from_codes("gp", ["START S*994 [L90*2] S*998 [L90*2] S*3"]),
    )


def held(command: psutil.Process) -> int:
    total = 0
    with suppress(psutil.NoSuchProcess):
        for process in command, *command.children(recursive=True):
            total += process.memory_info().rss
    return total


def measure(path: Path) -> str:
    """Eight processes are asked for, so that the budget and not the machine limits them."""
    words = sys.executable, "-m", "trackforge", "playtest", str(path), "--processes", "8"
    began, peak = time.monotonic(), 0
    with psutil.Popen(words, stdout=subprocess.DEVNULL) as command:
        while command.poll() is None:
            peak = max(peak, held(command))
            if peak > MAX_BYTES or time.monotonic() - began > MAX_SECONDS:
                command.kill()
            time.sleep(0.1)
    seconds = time.monotonic() - began
    return f"{peak / 1e6:.0f} | {peak / MAX_MEMORY_BYTES:.2f} | {seconds:.0f} | {command.wait()}"


def main() -> None:
    print("| Circuit | Peak, MB | ÷ budget | Seconds | Exit code |\n|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        for name, track in tracks():
            path = Path(folder, "long.track")
            api.save_track(track, path)
            print(f"| {name} | {measure(path)} |", flush=True)


if __name__ == "__main__":
    main()
