"""Who races and on what terms: all of a race's setup that outlives a change to the track."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _
from trackforge.base.style import Style
from trackforge.base.terms import ASSUMED_STARTERS, Terms
from trackforge.course.formule.course import FormuleCourse
from trackforge.drawing.cars import CAR_COLOURS
from trackforge.engine import Entrant, FormuleSetup, GpRace, GpSetup, start
from trackforge.engine.race import Race, Setup, teams
from trackforge.files.races import GridMethod, SavedRace, Seat
from trackforge.playtest.drivers import next_action, styled_driver
from trackforge.track.courses import course_of
from trackforge.track.games import analyse
from trackforge.track.model import Track

_STABLES = "Blesk Šíp Střela Vichr Jestřáb Kometa Rys Sršeň Meteor Čmelák Orel Žihadlo"
_DRIVERS = (
    "Novák Svobodová Dvořák Černá Procházka Kučerová Veselý Horáková Němec Marková Pokorný "
    "Pospíšilová Hájek Králová Jelínek Růžičková Beneš Fialová Sedláček Doležalová Zeman "
    "Kolářová Navrátil Čermáková Vaněk Urbanová Blažek Křížová Kovář Bartošová Vlček Poláková "
    "Musil Kopecká Šimek Konečná"
)
_QUICK_RIVALS = 3
_QUICK_STABLES = 3


@dataclass(frozen=True)
class RaceDriver:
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
class Lineup:
    drivers: tuple[RaceDriver, ...]
    terms: Terms | None = None
    """None follows the track's own. Formule takes only the laps."""
    grid: GridMethod = GridMethod.LISTED
    number: int = 1
    previous_winner: int | None = None
    real_dice: bool = False

    def setup(self, track: Track) -> Setup:
        """Raises `InputError` if the rules do not allow this race."""
        course, rules = course_of(analyse(track).lap), track.house_rules
        entrants = tuple(Entrant(d.number, d.name, d.team) for d in self.drivers)
        terms = self.terms or track.route.terms
        if isinstance(course, FormuleCourse):
            assert not isinstance(rules, GpRules)
            return FormuleSetup(course, rules, entrants, max(terms.laps, 1))  # type: ignore
        assert isinstance(rules, GpRules)
        training = self.grid in (GridMethod.TRAINING_RUN, GridMethod.TRAINING_PLAYED)
        return GpSetup(course, rules, entrants, terms, training, self.number, self.previous_winner)  # type: ignore

    def moved(self, before: Track, after: Track) -> "Lineup":
        """For a race on an edited track: terms that the editor shows, or that changed, now hold."""
        follows = after.game.has_marks or after.route.terms != before.route.terms
        return replace(self, terms=None) if follows else self

    def gives_the_same_race(self, other: "Lineup", track: Track) -> bool:
        """Whether the two differ only in what the rules ignore, such as names and colours."""
        return self.grid is other.grid and self._unnamed(track) == other._unnamed(track)

    def _unnamed(self, track: Track) -> Setup:
        team_of = _team_indexes(self.setup(track).entrants)
        drivers = tuple(replace(d, name="", team=str(team_of[d.number])) for d in self.drivers)
        terms = self.terms or track.route.terms
        terms = replace(terms, sponsor="", rethrows=terms.stable_rethrows)
        return replace(self, drivers=drivers, terms=terms).setup(track)

    def start(self, track: Track, rng: Random) -> SavedRace:
        drivers = self.drivers
        if self.grid is GridMethod.DRAWN:
            drivers = tuple(rng.sample(drivers, len(drivers)))
        race = start(replace(self, drivers=drivers).setup(track))
        styles = {driver.number: driver.style for driver in drivers}
        while self.grid is GridMethod.TRAINING_RUN and not race.cars:
            assert isinstance(race, GpRace)
            race.apply(next_action(race, styled_driver(styles[race.turn]), rng))
        return saved_race(track, race, drivers, self.real_dice, self.grid)


def saved_race(
    track: Track,
    race: Race,
    drivers: Sequence[RaceDriver],
    real_dice: bool,
    grid: GridMethod,
) -> SavedRace:
    seats = tuple(Seat(d.name, d.colour, d.computer, d.style) for d in drivers)
    return SavedRace(track, race, seats, real_dice, grid)


def quick_lineup(track: Track) -> Lineup:
    """One player on the first grid place, against computers."""
    rules = track.house_rules
    drivers: list[RaceDriver] = []
    if isinstance(rules, GpRules):
        for _stable in range(_QUICK_STABLES):
            drivers += new_stable(drivers, rules)
        del drivers[rules.grid_places :]
    else:
        for _player in range(1 + _QUICK_RIVALS):
            drivers.append(new_driver(drivers))
    return Lineup((replace(drivers[0], name=_("Player"), computer=False), *drivers[1:]))


def lineup_of(saved: SavedRace) -> Lineup:
    """A race with no seats, as the command line saves it, is one between computers."""
    setup = saved.race.setup
    team_of = _team_indexes(setup.entrants)
    seats = saved.seats or tuple(
        Seat(entrant.name, CAR_COLOURS[team_of[entrant.number] % len(CAR_COLOURS)], True)
        for entrant in setup.entrants
    )
    drivers = tuple(
        RaceDriver(
            car.number, car.name or seat.name, car.team, seat.colour, seat.computer, seat.style
        )
        for car, seat in zip(setup.entrants, seats, strict=True)
    )
    grid = _grid_of(saved)
    if isinstance(setup, FormuleSetup):
        listed = sorted(drivers, key=lambda driver: driver.number)  # as they were before any draw
        return Lineup(tuple(listed), Terms(laps=setup.laps), grid, real_dice=saved.real_dice)
    return Lineup(drivers, setup.terms, grid, setup.number, setup.previous_winner, saved.real_dice)  # type: ignore


def _grid_of(saved: SavedRace) -> GridMethod:
    """What the race says of its grid or, if that is missing or does not fit, what it suggests."""
    setup = saved.race.setup
    if isinstance(setup, FormuleSetup):
        numbers = [entrant.number for entrant in setup.entrants]
        drawn = saved.grid is GridMethod.DRAWN or numbers != sorted(numbers)
        return GridMethod.DRAWN if drawn else GridMethod.LISTED
    if not setup.training:  # type: ignore
        return GridMethod.LISTED
    played = saved.grid is GridMethod.TRAINING_PLAYED or not saved.race.cars
    return GridMethod.TRAINING_PLAYED if played else GridMethod.TRAINING_RUN


def _team_indexes(entrants: Sequence[Entrant]) -> dict[int, int]:
    """For each car's number, the index of its team."""
    return {car: index for index, team in enumerate(teams(entrants)) for car in team}


def new_driver(others: list[RaceDriver], mate: RaceDriver | None = None) -> RaceDriver:
    """With a number, a name and, unless it joins a team mate, a colour that nobody has yet."""
    number = next(n for n in count(1) if all(other.number != n for other in others))
    name = _unused(_DRIVERS, {other.name for other in others})
    if mate:
        return RaceDriver(number, name, mate.team, mate.colour, mate.computer, mate.style)
    used = [other.colour for other in others]
    return RaceDriver(number, name, "", min(CAR_COLOURS, key=used.count))


def new_stable(others: list[RaceDriver], rules: GpRules) -> list[RaceDriver]:
    name = _unused(_STABLES, {other.team for other in others})
    stable = [replace(new_driver(others), team=name)]
    while len(stable) < min(ASSUMED_STARTERS, rules.stable_size):
        stable.append(new_driver(others + stable, stable[0]))
    return stable


def _unused(stock: str, taken: set[str]) -> str:
    names = (f"{name} {n}" if n > 1 else name for n in count(1) for name in stock.split())
    return next(name for name in names if name not in taken)
