"""Who decides for a car, and how a race is run to its end."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, TypeVar

from trackforge.base.progress import Progress, ignore_progress
from trackforge.base.style import Style
from trackforge.engine import FormuleRace, GpRace
from trackforge.engine.race import Race
from trackforge.playtest.formule.driver import drive_formule, prepare_formule
from trackforge.playtest.gp.driver import drive_gp, prepare_gp

Driver = Callable[[Any, Random], Any]
"""Given a race that waits for a decision, returns a legal action. It keeps no memory."""
RaceT = TypeVar("RaceT", bound=Race)

_ROUNDS_PER_PROGRESS = 10


def random_driver(race: Race, rng: Random) -> Any:
    return rng.choice(race.legal_actions())


def styled_driver(style: Style) -> Driver:
    def driver(race: Race, rng: Random) -> Any:
        if isinstance(race, FormuleRace):
            return drive_formule(race, style)
        return drive_gp(race, style)  # type: ignore

    return driver


def prepare(race: Race, style: Style, progress: Progress) -> None:
    """Solve the course for a style, which its first decision would otherwise do unwatched."""
    if isinstance(race, FormuleRace):
        prepare_formule(race, style, progress)
    else:
        prepare_gp(race, style, progress)  # type: ignore


def sensible_driver(race: Race, rng: Random) -> Any:
    """Drives where nobody has chosen a style; carefully in GP, where a mistake is final."""
    return styled_driver(Style.CAREFUL if isinstance(race, GpRace) else Style.BALANCED)(race, rng)


def next_action(race: Race, driver: Driver, rng: Random) -> Any:
    """A fair throw if dice are due, and otherwise the driver's decision."""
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
