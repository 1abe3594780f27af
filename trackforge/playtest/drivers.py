"""The computer drivers, and the loop that runs a race to its end."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, TypeVar

from trackforge.base.progress import Progress, ignore_progress
from trackforge.base.style import Style
from trackforge.engine.race import Race, throws
from trackforge.playtest.game import Driver
from trackforge.playtest.games import GAME_PLAYTESTS

RaceT = TypeVar("RaceT", bound=Race)

_ROUNDS_PER_PROGRESS = 10


def random_driver(race: Race, rng: Random) -> Any:
    """Choose any legal action."""
    return rng.choice(race.legal_actions())


def styled_driver(style: Style) -> Driver:
    """Return a computer driver of this style, for any game."""

    def driver(race: Race, rng: Random) -> Any:
        return prepare(race, style, ignore_progress)(race, rng)

    return driver


def prepare(race: Race, style: Style, progress: Progress) -> Driver:
    """Solve the course for a style. Otherwise its first decision does, with no progress shown.

    The driver that is returned is quicker than `styled_driver`, but only for races of this setup.
    """
    return GAME_PLAYTESTS[race.game].driver(race, style, progress)


def require_room(race: Race, styles: Iterable[Style]) -> None:
    """Refuse a race whose plans for these styles would not fit in the memory budget together."""
    GAME_PLAYTESTS[race.game].memory(race.setup).with_styles(len(set(styles))).require_room()


def sensible_driver(race: Race, rng: Random) -> Any:
    """Drive in the game's default style."""
    return prepare(race, GAME_PLAYTESTS[race.game].default_style, ignore_progress)(race, rng)


def next_action(race: Race, driver: Driver, rng: Random) -> Any:
    """Return a fair throw if dice are due, and otherwise the driver's decision."""
    return rng.choice(throws(race.dice_due)) if race.dice_due else driver(race, rng)


def run(
    race: RaceT,
    seed: int,
    drivers: Driver | Mapping[int, Driver] = sensible_driver,
    progress: Progress = ignore_progress,
) -> RaceT:
    """Drive a race to its end, with one driver for all cars or one for each car's number.

    `progress` hears of every tenth round, out of a total of 0, which stands for unknown.
    """
    rng, apply, report_at = Random(seed), race.apply, race.round + _ROUNDS_PER_PROGRESS
    driver_of = defaultdict(lambda: drivers) if callable(drivers) else drivers
    while not race.over:
        if race.dice_due:
            move = apply(rng.choice(throws(race.dice_due)))
        else:
            move = apply(driver_of[race.turn](race, rng))
        if move and race.round >= report_at:
            report_at = race.round + _ROUNDS_PER_PROGRESS
            progress(race.round, 0)
    return race
