"""Who races and on what terms: all of a race's setup that outlives a change to the track."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from typing import Self

from trackforge.base.i18n import _
from trackforge.base.style import Style
from trackforge.base.terms import Terms
from trackforge.drawing.cars import CAR_COLOURS
from trackforge.engine import Entrant
from trackforge.engine.race import Race, Setup, teams
from trackforge.files.races import GridMethod, SavedRace, Seat
from trackforge.track.model import Track

_DRIVERS = (
    "Novák Svobodová Dvořák Černá Procházka Kučerová Veselý Horáková Němec Marková Pokorný "
    "Pospíšilová Hájek Králová Jelínek Růžičková Beneš Fialová Sedláček Doležalová Zeman "
    "Kolářová Navrátil Čermáková Vaněk Urbanová Blažek Křížová Kovář Bartošová Vlček Poláková "
    "Musil Kopecká Šimek Konečná"
)


@dataclass(frozen=True)
class RaceDriver:
    """The driver of one car, as the setup dialog lists it."""

    number: int
    name: str
    team: str
    colour: str
    computer: bool = True
    style: Style = Style.BALANCED
    """How a computer drives it."""

    @property
    def label(self) -> str:
        return self.name or _("Car {number}").format(number=self.number)


@dataclass(frozen=True)
class Lineup(ABC):
    """The drivers and terms of a race. Each game's subclass turns them into its setup."""

    drivers: tuple[RaceDriver, ...]
    terms: Terms | None = None
    """The race's own terms, or None if it follows the track's."""
    grid: GridMethod = GridMethod.LISTED
    real_dice: bool = False

    @classmethod
    @abstractmethod
    def of(cls, saved: SavedRace) -> Self:
        """Return the lineup that a race was started from."""

    @classmethod
    def quick(cls, track: Track) -> Self:
        """Return a lineup of one player on the first grid place, against computers."""
        first, *others = cls._quick_drivers(track)
        return cls((replace(first, name=_("Player"), computer=False), *others))

    @staticmethod
    @abstractmethod
    def _quick_drivers(track: Track) -> list[RaceDriver]: ...

    @abstractmethod
    def setup(self, track: Track) -> Setup:
        """Return the engine's setup, or raise `InputError` if the rules do not allow this race."""

    @abstractmethod
    def start(self, track: Track, rng: Random) -> SavedRace:
        """Start a race, and settle its grid if that needs no player."""

    @abstractmethod
    def moved(self, before: Track, after: Track) -> Self:
        """Return the lineup for a new race on a track that was edited."""

    def following(self, race: Race) -> Self:
        """Return the lineup for the race after this finished one, on its route's own terms."""
        return replace(self, terms=None)

    def carry_on(self, race: Race, track: Track) -> Race | None:
        """Return a race that has begun, under this lineup, if the rules let it change so late."""
        return None

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return tuple(Entrant(d.number, d.name, d.team) for d in self.drivers)

    def gives_the_same_race(self, other: "Lineup", track: Track) -> bool:
        """Whether the two differ only in what the rules ignore, such as names and colours."""
        return self.grid is other.grid and self._unnamed(track) == other._unnamed(track)

    def _unnamed(self, track: Track) -> Setup:
        team_of = _team_indexes(self.setup(track).entrants)
        drivers = tuple(replace(d, name="", team=str(team_of[d.number])) for d in self.drivers)
        terms = self.terms or track.route.terms
        terms = replace(terms, sponsor="", rethrows=terms.stable_rethrows)
        return replace(self, drivers=drivers, terms=terms).setup(track)


def saved_race(
    track: Track,
    race: Race,
    drivers: Sequence[RaceDriver],
    real_dice: bool,
    grid: GridMethod,
) -> SavedRace:
    seats = tuple(Seat(d.name, d.colour, d.computer, d.style) for d in drivers)
    return SavedRace(track, race, seats, real_dice, grid)


def drivers_of(saved: SavedRace) -> tuple[RaceDriver, ...]:
    """Return a race's drivers. With no seats, as the command line saves it, all are computers."""
    setup = saved.race.setup
    team_of = _team_indexes(setup.entrants)
    seats = saved.seats or tuple(
        Seat(entrant.name, CAR_COLOURS[team_of[entrant.number] % len(CAR_COLOURS)], True)
        for entrant in setup.entrants
    )
    return tuple(
        RaceDriver(
            car.number, car.name or seat.name, car.team, seat.colour, seat.computer, seat.style
        )
        for car, seat in zip(setup.entrants, seats, strict=True)
    )


def _team_indexes(entrants: Sequence[Entrant]) -> dict[int, int]:
    """Map each car's number to the index of its team."""
    return {car: index for index, team in enumerate(teams(entrants)) for car in team}


def new_driver(others: list[RaceDriver], mate: RaceDriver | None = None) -> RaceDriver:
    """Make a driver with an unused number, name and, unless it joins a team mate, colour.

    It is a person if it joins one, or a list of several people and no computer.
    """
    number = next(n for n in count(1) if all(other.number != n for other in others))
    name = unused_name(_DRIVERS, {other.name for other in others})
    if mate:
        return RaceDriver(number, name, mate.team, mate.colour, mate.computer, mate.style)
    used = [other.colour for other in others]
    computer = len(others) < 2 or any(other.computer for other in others)
    return RaceDriver(number, name, "", min(CAR_COLOURS, key=used.count), computer)


def unused_name(stock: str, taken: set[str]) -> str:
    names = (f"{name} {n}" if n > 1 else name for n in count(1) for name in stock.split())
    return next(name for name in names if name not in taken)
