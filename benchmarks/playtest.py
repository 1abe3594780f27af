"""A playtest's speed, with the computer drivers deciding and every statistic counted.

Run `python -m benchmarks.playtest`, or name one part: `exact`, `one-core`, `two-cores` or, only
by name, `two-cores-long` or `styles`. It needs the `bench` extra. Two cores are measured by the
clock, so the machine must be otherwise idle.
"""

import subprocess
import sys
import time

from benchmarks.engine import CIRCUITS, Play, beside_chess, setup_of
from trackforge.base.game import Game
from trackforge.playtest.batch import playtest
from trackforge.playtest.odds import odds_of
from trackforge.playtest.words import estimate_text

RACES_BETWEEN_CHESS = 25


def exact() -> None:
    for game in CIRCUITS:
        setup, began = setup_of(game), time.process_time()
        odds_of(setup.course, setup.rules)
        print(f"{game.label:8}exact odds in {time.process_time() - began:.2f} s of CPU time")


def one_core() -> None:
    def playtests(game: Game) -> Play:
        setup = setup_of(game)
        return lambda seed: playtest(setup, RACES_BETWEEN_CHESS, seed, processes=1).moves

    for game in CIRCUITS:
        beside_chess(game.label, playtests(game))


def two_cores(races: int = 1000) -> None:
    """Each run has a new interpreter, so that both begin with empty tables."""

    def seconds(processes: int) -> float:
        code = f"from benchmarks.playtest import timed; print(timed({races}, {processes}))"
        return float(subprocess.check_output([sys.executable, "-c", code]))

    one, two = seconds(1), seconds(2)
    print(f"{races:,} Formule races: one core {one:.1f} s, two {two:.1f} s: {one / two:.2f} ×")


def timed(races: int, processes: int) -> float:
    setup, began = setup_of(Game.FORMULE), time.perf_counter()
    playtest(setup, races, processes=processes)
    return time.perf_counter() - began


def styles() -> None:
    """In a mixed field of six, where one start in six is a fair share of the wins."""
    for game in CIRCUITS:
        for style, wins in playtest(setup_of(game), 2000).wins_by_style.items():
            print(f"{game.label:8}{style:9}wins {estimate_text(wins, share=True)} of its starts")


PARTS = {"exact": exact, "one-core": one_core, "two-cores": two_cores}
ON_REQUEST = {"two-cores-long": lambda: two_cores(4000), "styles": styles}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        (PARTS | ON_REQUEST)[part]()
