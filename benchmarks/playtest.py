"""A playtest's speed as a whole command, beside python-chess's random playouts.

Run `python -m benchmarks.playtest`, or name some parts: `command`, `first-figures`, `new-courses`,
`exact` or, only by name, `one-core`, `long` or `styles`. It needs the `bench` extra. `command`,
`long` and `first-figures` go by the clock, so the machine must be otherwise idle. `one-core` is the
first half of `command` by CPU time.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.engine import CIRCUITS, chess_playout, setup_of
from trackforge import api
from trackforge.assist.generating import GeneratorOptions, generate
from trackforge.base.game import Game
from trackforge.base.garbage import collect_garbage_rarely
from trackforge.engine import quick_setup
from trackforge.engine.race import Setup
from trackforge.playtest.batch import playtest
from trackforge.playtest.odds import odds_of
from trackforge.playtest.words import estimate_text
from trackforge.playtest.workers import WorkerPool
from trackforge.track.model import empty_track

RUNS = 3
CHESS_GAMES = 30
NEW_COURSES, RACES_ON_EACH = 5, 40


def chess_rate(clock: Callable[[], float]) -> float:
    began = clock()
    return sum(map(chess_playout, range(CHESS_GAMES))) / (clock() - began)


def cpu_time() -> float:
    """Return the CPU time of this process and of the commands that it has run."""
    return sum(os.times()[:4])


def command_rate(folder: Path, words: list[str], clock: Callable[[], float]) -> tuple[float, float]:
    """Return a command's moves a second and its seconds. It keeps its bytecode, as if installed."""
    environment = os.environ | {"PYTHONPYCACHEPREFIX": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    program = [sys.executable, "-m", "trackforge", "playtest", "--json", "--seed", "1"]
    began = clock()
    output = subprocess.check_output([*program, *words], env=environment)
    seconds = clock() - began
    return json.loads(output)["moves"] / seconds, seconds


def command(
    cores: tuple[int, ...] = (1, 2), clock: Callable[[], float] = time.perf_counter, races: int = 0
) -> None:
    """Time a full grid on a twisty Formule circuit of 15 segments, and in a GP of 24 cars."""
    print("| Game | Cores | Seconds | Moves a second | × chess | × one core |")
    print("|---|---|---|---|---|---|")
    with TemporaryDirectory() as name:
        folder = Path(name)
        twisty = folder / "twisty.track"
        api.save_track(api.track_from_codes("formule", [CIRCUITS[Game.FORMULE]]), twisty)
        for game, track in (Game.FORMULE, str(twisty)), (Game.GP, "gp-full-box"):
            command_rate(folder, [track, "--races", "10", "--processes", "2"], clock)
            words = [track, *(["--races", str(races)] if races else []), "--processes"]
            rounds = [
                [(chess_rate(clock), *command_rate(folder, [*words, str(n)], clock)) for n in cores]
                for _run in range(RUNS)
            ]
            chess = median(run[0] for runs in rounds for run in runs)
            one_core = median(runs[0][1] for runs in rounds)
            for count, runs in zip(cores, zip(*rounds, strict=True), strict=True):
                _chess, rate, seconds = map(median, zip(*runs, strict=True))
                print(
                    f"| {game.label} | {count} | {seconds:.1f} | {round(rate, -2):,.0f} "
                    f"| {rate / chess:.2f} | {rate / one_core:.2f} |",
                    flush=True,
                )


def twisty_setups(game: Game) -> list[Setup]:
    options = GeneratorOptions(size=15, twistiness=10)
    return [
        quick_setup(api.course(t), t.house_rules, t.house_rules.max_cars, t.route.terms)
        for t in generate(empty_track(game), options, NEW_COURSES)
    ]


def new_courses() -> None:
    """Time short playtests of courses that have no plans or tables yet, as a search runs them."""
    for game in CIRCUITS:
        moves, seconds = 0, 0.0
        for setup in twisty_setups(game):
            began = time.process_time()
            moves += playtest(setup, RACES_ON_EACH, processes=1).moves
            seconds += time.process_time() - began
        print(
            f"{game.label:8}{RACES_ON_EACH} races on a new course: {seconds / NEW_COURSES:.2f} s, "
            f"{moves / seconds / chess_rate(time.process_time):.2f} × chess"
        )


def first_figures() -> None:
    """Time the window's playtests: on new workers, on the same course again, and after an edit."""

    def timed(setup: Setup) -> str:
        previews, began = [], time.perf_counter()
        playtest(setup, pool=pool, preview=lambda _report: previews.append(time.perf_counter()))
        return f"{previews[0] - began:.2f} / {time.perf_counter() - began:.1f}"

    print("| Game | New workers | The same course | Another course |\n|---|---|---|---|")
    for game in CIRCUITS:
        pool, (one, other, *_rest) = WorkerPool(), twisty_setups(game)
        print(f"| {game.label} | {' | '.join(map(timed, [one, one, other]))} |")
        pool.release()


def exact() -> None:
    for game in CIRCUITS:
        setup, began = setup_of(game), time.process_time()
        odds_of(setup.course, setup.rules)
        print(f"{game.label:8}exact odds in {time.process_time() - began:.2f} s of CPU time")


def styles() -> None:
    """In a mixed field of six, where one start in six is a fair share of the wins."""
    for game in CIRCUITS:
        for style, wins in playtest(setup_of(game), 2000).wins_by_style.items():
            print(f"{game.label:8}{style:9}wins {estimate_text(wins, share=True)} of its starts")


PARTS = {
    "command": command,
    "first-figures": first_figures,
    "new-courses": new_courses,
    "exact": exact,
}
ON_REQUEST = {
    "one-core": lambda: command((1,), cpu_time),
    "long": lambda: command(races=3000),
    "styles": styles,
}

if __name__ == "__main__":
    collect_garbage_rarely()
    for part in sys.argv[1:] or PARTS:
        (PARTS | ON_REQUEST)[part]()
