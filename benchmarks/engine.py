"""The engine's car moves a second with random drivers, beside python-chess's random playouts.

Run it with `python -m benchmarks.engine`. It needs the `bench` extra. Times are CPU time.
"""

import time
from collections.abc import Callable, Iterator
from itertools import count
from random import Random

import chess

from trackforge.base.game import Game
from trackforge.base.terms import Terms
from trackforge.engine import quick_setup, start
from trackforge.engine.race import Setup
from trackforge.playtest.drivers import random_driver, run
from trackforge.track.code import track_from_codes
from trackforge.track.courses import course_of
from trackforge.track.games import analyse

Play = Callable[[int], int]
"""A function that plays one game from a seed and returns its number of moves."""
SECONDS = 2.5
CARS = 6
CIRCUITS = {
    Game.FORMULE: "START L60 L90 S R60 L90 L60 R60 S L60 L90 S R60 L90 L60 R60",
    Game.GP: "START S*3 [L60 L60 L60] S [R90] S [L90] S*4 [L90] S*2 [L90] S*2",
}


def chess_playout(seed: int) -> int:
    rng, board = Random(seed), chess.Board()
    while not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return len(board.move_stack)


def setup_of(game: Game) -> Setup:
    track = track_from_codes(game, [CIRCUITS[game]])
    return quick_setup(course_of(analyse(track).lap), track.house_rules, CARS, Terms(laps=2))


def random_races(game: Game) -> Play:
    setup = setup_of(game)
    return lambda seed: len(run(start(setup), seed, random_driver).log)


def moves_a_second(play: Play, seeds: Iterator[int]) -> tuple[float, float]:
    """Return the rates of `play` and of chess, which take turns so that load slows both alike."""
    moves, spent = [0, 0], [0.0, 0.0]
    while min(spent) < SECONDS:
        side = spent.index(min(spent))
        began = time.process_time()
        moves[side] += (play, chess_playout)[side](next(seeds))
        spent[side] += time.process_time() - began
    return moves[0] / spent[0], moves[1] / spent[1]


def beside_chess(name: str, play: Play) -> None:
    """It runs twice: first while the course's tables fill, then with them in place."""
    seeds = count()
    first, first_baseline = moves_a_second(play, seeds)
    rate, baseline = moves_a_second(play, seeds)
    print(
        f"{name:8}{rate:7,.0f} moves/s, chess {baseline:6,.0f}: "
        f"{rate / baseline:.2f} × chess (at first {first / first_baseline:.2f})"
    )


def main() -> None:
    for game in CIRCUITS:
        beside_chess(game.label, random_races(game))


if __name__ == "__main__":
    main()
