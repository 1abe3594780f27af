"""The race log in a player's words. Everything returned is plain text."""

from collections.abc import Callable
from functools import partial
from typing import Any

from trackforge.base.i18n import N_, _, ngettext
from trackforge.engine.games import GAME_ENGINES
from trackforge.engine.race import LogEntry, Race, Result, Setup, Status

_STATUSES = {
    Status.RACING: N_("racing"),
    Status.FINISHED: N_("finished"),
    Status.CRASHED: N_("crashed"),
    Status.COLLIDED: N_("collided"),
    Status.RETIRED: N_("retired"),
    Status.EXCLUDED: N_("excluded"),
}


def describe(entry: LogEntry, setup: Setup) -> str:
    """Put one entry of a race's log into a sentence or a few."""
    return GAME_ENGINES[setup.game].describe(entry, setup, partial(car_name, setup=setup))


def describe_grid(race: Race, index: int) -> str:
    """Say what training settled if this entry of the log is the first after it, or else nothing."""
    return GAME_ENGINES[race.game].describe_grid(race, index, partial(car_name, setup=race.setup))


def describe_landing(landing: Any, start: Any, setup: Setup) -> str:
    """Say where a throw that is not yet accepted would end, and why.

    `landing` is what the race's `preview` returns, and `start` is the `spot` of its `car`.
    """
    name = partial(car_name, setup=setup)
    return GAME_ENGINES[setup.game].describe_landing(landing, start, setup, name)


def describe_result(result: Result, setup: Setup) -> str:
    message = ngettext("{car}: {status}, {laps} lap", "{car}: {status}, {laps} laps", result.laps)
    car, status = car_name(result.car, setup), status_name(result.status)
    return f"{result.place or '–'}. " + message.format(car=car, status=status, laps=result.laps)


def car_name(number: int, setup: Setup, shorten: Callable[[str], str] = str) -> str:
    """Return what a sentence calls a car.

    `shorten` is given the driver's name alone, so it cannot cut into the number.
    """
    name = next(entrant.name for entrant in setup.entrants if entrant.number == number)
    return (_("{name} (car {number})") if name else _("Car {number}")).format(
        name=shorten(name), number=number
    )


def status_name(status: Status) -> str:
    return _(_STATUSES[status])
