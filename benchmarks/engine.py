"""Car moves a second on one core, beside python-chess's random playouts in the same run.

Run it with `python benchmarks/engine.py`. It needs the `bench` extra. Times are CPU time.
Each game and driver runs twice: first while the course's tables fill, then with them in place.
"""

import time
from collections.abc import Callable
from itertools import count
from random import Random

import chess

from trackforge.base.terms import Terms
from trackforge.engine import quick_setup, start
from trackforge.playtest.drivers import Driver, random_driver, run, sensible_driver
from trackforge.track.code import track_from_codes
from trackforge.track.courses import course_of
from trackforge.track.games import Game
from trackforge.track.survey import survey

SECONDS = 3.0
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


def races(game: Game, driver: Driver) -> Callable[[int], int]:
    track = track_from_codes(game, [CIRCUITS[game]])
    setup = quick_setup(course_of(survey(track).lap), track.house_rules, CARS, Terms(laps=2))
    return lambda seed: len(run(start(setup), seed, driver).log)


def moves_a_second(play: Callable[[int], int], first_seed: int = 0) -> float:
    began, moves = time.process_time(), 0
    for seed in count(first_seed):
        moves += play(seed)
        if (spent := time.process_time() - began) >= SECONDS:
            break
    return moves / spent


def main() -> None:
    baseline = moves_a_second(chess_playout)
    print(f"{'python-chess, random':26}{baseline:8,.0f} moves/s")
    for game in CIRCUITS:
        for name, driver in (("random", random_driver), ("sensible", sensible_driver)):
            play = races(game, driver)
            first, then = moves_a_second(play), moves_a_second(play, first_seed=1_000_000)
            print(
                f"{f'{game.name}, {name}':26}{then:8,.0f} moves/s {then / baseline:5.2f} × chess"
                f" (at first {first / baseline:.2f})"
            )


if __name__ == "__main__":
    main()
