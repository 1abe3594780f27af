"""The computer drivers, and the loop that runs a race to its end."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any, TypeVar

from trackforge.base.progress import Progress, ignore_progress
from trackforge.base.style import Style
from trackforge.engine.race import Race
from trackforge.playtest.games import GAME_PLAYTESTS

Driver = Callable[[Any, Random], Any]
"""A function that gives a legal action for a race that awaits a decision. It keeps no state."""
RaceT = TypeVar("RaceT", bound=Race)

_ROUNDS_PER_PROGRESS = 10


def random_driver(race: Race, rng: Random) -> Any:
    """Choose any legal action."""
    return rng.choice(race.legal_actions())


def styled_driver(style: Style) -> Driver:
    """Return a computer driver of this style, for any game."""

    def driver(race: Race, rng: Random) -> Any:
        return GAME_PLAYTESTS[race.game].drive(race, style)

    return driver


def prepare(race: Race, style: Style, progress: Progress) -> None:
    """Solve the course for a style. Otherwise its first decision does, with no progress shown."""
    GAME_PLAYTESTS[race.game].prepare(race, style, progress)


def require_room(race: Race, styles: Iterable[Style]) -> None:
    """Refuse a race whose plans for these styles would not fit in the memory budget together."""
    GAME_PLAYTESTS[race.game].memory(race.setup).with_styles(len(set(styles))).require_room()


def sensible_driver(race: Race, rng: Random) -> Any:
    """Drive in the game's default style."""
    game = GAME_PLAYTESTS[race.game]
    return game.drive(race, game.default_style)


def next_action(race: Race, driver: Driver, rng: Random) -> Any:
    """Return a fair throw if dice are due, and otherwise the driver's decision."""
    return rng.choice(race.legal_actions()) if race.dice_due else driver(race, rng)


def run(
    race: RaceT,
    seed: int,
    drivers: Driver | Mapping[int, Driver] = sensible_driver,
    progress: Progress = ignore_progress,
) -> RaceT:
    """Drive a race to its end, with one driver for all cars or one for each car's number.

    `progress` hears of every tenth round, out of a total of 0, which stands for unknown.
    """
    rng, reported = Random(seed), race.round
    while not race.over:
        driver = drivers if callable(drivers) else drivers[race.turn]
        race.apply(next_action(race, driver, rng))
        if race.round >= reported + _ROUNDS_PER_PROGRESS:
            reported = race.round
            progress(reported, 0)
    return race
