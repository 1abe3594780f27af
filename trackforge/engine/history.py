"""The course of a race, round by round: each car's places, lap times and gap to the winner."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from trackforge.base.i18n import _, ngettext
from trackforge.engine import words
from trackforge.engine.race import Race, Result, Status


class CarHistory(NamedTuple):
    """One car's race, from the grid to its result."""

    result: Result
    places: tuple[int, ...]
    """Its place on the grid and after each round. They end before the round that put it out."""
    lap_turns: tuple[int, ...]
    """The turns that each completed lap took, missed ones included. The first is from the grid."""
    last_round: int | None
    """The round in which it finished or went out. It is None while the car is racing."""

    @property
    def is_out(self) -> bool:
        return self.result.place is None


class RaceHistory(NamedTuple):
    """The histories of all starters, in the order of the standings."""

    rounds: int
    cars: tuple[CarHistory, ...]

    @property
    def lap_record(self) -> tuple[CarHistory, int] | None:
        """The car that first drove the fastest lap, and that lap's index.

        Of those that drove it in the same round, it is the one that was then ahead.
        """

        def order(lap: tuple[CarHistory, int]) -> tuple[int, int, int]:
            car, index = lap
            round_ = sum(car.lap_turns[: index + 1])
            return car.lap_turns[index], round_, car.places[min(round_, len(car.places) - 1)]

        laps = ((car, index) for car in self.cars for index in range(len(car.lap_turns)))
        return min(laps, key=order, default=None)

    def gap_text(self, car: CarHistory) -> str:
        """Say how far behind the winner a car finished. Other cars have no gap."""
        winner = self.cars[0]
        if car is winner or car.result.status is not Status.FINISHED:
            return ""
        assert car.last_round
        if laps := winner.result.laps - car.result.laps:
            return ngettext("+{count} lap", "+{count} laps", laps).format(count=laps)
        if turns := car.last_round - (winner.last_round or car.last_round):
            return ngettext("+{count} turn", "+{count} turns", turns).format(count=turns)
        return _("same round")


def outcome_text(car: CarHistory) -> str:
    """Say how a car's race ended, and in which round if it went out."""
    status = words.status_name(car.result.status)
    if not car.is_out:
        return status
    return _("{status} in round {number}").format(status=status, number=car.last_round)


def history_of(race: Race) -> RaceHistory:
    """Work the history out from the setup and the actions, which is all that a saved race holds."""
    tables = [{result.car: result for result in table} for table in _standings_by_round(race)]
    cars = (_car_history([table[result.car] for table in tables]) for result in race.standings())
    return RaceHistory(race.round, tuple(cars))


def _standings_by_round(race: Race) -> Iterator[list[Result]]:
    """Yield the standings before each round, and then as they are now."""
    replayed, actions = race.rewound(0), iter(race.actions)
    for number in range(1, race.round + 1):
        while replayed.round < number:
            replayed.apply(next(actions))
        yield replayed.standings()
    yield race.standings()


def _car_history(by_round: Sequence[Result]) -> CarHistory:
    result = by_round[-1]
    lap_ends = (
        next(number for number, then in enumerate(by_round) if then.laps >= lap)
        for lap in range(1, result.laps + 1)
    )
    statuses = [then.status for then in by_round]
    return CarHistory(
        result,
        tuple(then.place for then in by_round if then.place),
        tuple(end - start for start, end in pairwise((0, *lap_ends))),
        None if result.status is Status.RACING else statuses.index(result.status),
    )
