"""The race log in a player's words. Everything returned is plain text."""

from collections.abc import Callable
from functools import partial
from typing import Any

from trackforge.base.i18n import N_, _, ngettext
from trackforge.engine.games import GAME_ENGINES
from trackforge.engine.race import CorrectedTurn, LogEntry, Race, Result, Setup, Status, throws_text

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


def describe_correction(corrected: CorrectedTurn, setup: Setup) -> str:
    first = corrected.first
    return _("Correction: the turn of {car} was first recorded as {record}.").format(
        car=car_name(corrected.car, setup), record=turn_record(first.throws, first.lane)
    )


def describe_corrections(race: Race, index: int) -> list[str]:
    """Say how the turn that begins at this entry of the log was recorded before, if it was."""
    corrections = (each for each in race.corrections if each.entry == index)
    return [describe_correction(each, race.setup) for each in corrections]


def turn_record(throws: tuple[tuple[int, ...], ...], lane: int | None) -> str:
    """Return a turn's dice and lane in short."""
    dice = throws_text(throws) or _("a move without dice")
    return _("{dice}, lane {lane}").format(dice=dice, lane=lane) if lane else dice


def describe_unfinished(race: Race) -> str:
    """Say that the move under way must be finished, and what it needs."""
    text = _("The move of {car} is not complete.").format(car=car_name(race.turn, race.setup))
    return f"{text} {GAME_ENGINES[race.game].describe_need(race)}".strip()


def race_title(setup: Setup) -> str:
    """Return a race's name within its season, such as “GP 2”, or nothing if it has none."""
    return GAME_ENGINES[setup.game].race_title(setup)


def round_title(number: int) -> str:
    return _("Round {number}").format(number=number) if number else _("Training")


def describe_grid(race: Race, index: int) -> str:
    """Say what training settled if this entry of the log is the first after it, or else nothing."""
    return GAME_ENGINES[race.game].describe_grid(race, index, partial(car_name, setup=race.setup))


def describe_round(race: Race, index: int) -> str:
    """Return the heading of the round, or of training, if this entry of the log begins it."""
    *before, number = (getattr(e, "round", 0) for e in race.log[max(index - 1, 0) : index + 1])
    if before == [number]:
        return ""
    return round_title(number)


def describe_lap(race: Race, index: int) -> str:
    """Say which lap this entry of the log completes, if it completes any but the last."""
    entry = race.log[index]
    laps = getattr(entry, "laps", 0)
    earlier = (race.log[at] for at in reversed(range(index)))
    before = (move.laps for move in earlier if move.car == entry.car and hasattr(move, "laps"))
    if not 0 < laps < race.setup.laps or laps == next(before, 0):
        return ""
    return _("Lap {lap} of {laps} is complete.").format(lap=laps, laps=race.setup.laps)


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
