"""A race as it looks: where the cars stand and drive, and what their gauges read."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from trackforge.base.i18n import _
from trackforge.course.gp.spots import Spot
from trackforge.drawing.places import BoardPlace, FormulePlaces, GpPlaces
from trackforge.drawing.theme import FULL_COLOUR, blend
from trackforge.engine import FormuleRace, GpRace, Result, Status
from trackforge.engine.formule.actions import Area, FormuleMove, FormulePosition
from trackforge.engine.gp.race import Phase
from trackforge.engine.gp.records import GpMove, GpPosition, TrainingRun
from trackforge.engine.race import Race
from trackforge.track.analysis import TrackAnalysis
from trackforge.ui.play.lineup import RaceDriver
from trackforge.ui.play.session import Entry

DiceFaces = tuple[int | None, ...]
"""Dice on the table; None is one still to be thrown."""


class PlacedCar(NamedTuple):
    driver: RaceDriver
    place: BoardPlace


class StandingsRow(NamedTuple):
    car: int
    place: int | None
    gauges: tuple[str, ...]
    out: bool = False


class StandingsData(NamedTuple):
    title: str
    headings: tuple[tuple[str, str], ...]
    """For each gauge, a short heading and its explanation."""
    rows: list[StandingsRow]


class RaceScene(ABC):
    """Each game's scene is only ever given races of that game."""

    theme = FULL_COLOUR

    def __init__(self, drivers: Mapping[int, RaceDriver]) -> None:
        self._drivers = drivers

    def placed_cars(self, race: Race) -> dict[int, PlacedCar]:
        return {
            number: PlacedCar(self._drivers[number], self._place(race, car.position))
            for number, car in race.cars.items()
            if car.position
        }

    @abstractmethod
    def _place(self, race: Any, position: Any) -> BoardPlace: ...

    @abstractmethod
    def way(self, race: Any, entry: Entry) -> list[BoardPlace]:
        """What a log entry's car drove over, from where it stood. Empty if it is no move."""

    @abstractmethod
    def dice(self, race: Any, entry: Entry | None) -> DiceFaces:
        """Those of a log entry, or else of the move under way."""

    @abstractmethod
    def table(self, race: Any) -> StandingsData: ...

    @abstractmethod
    def gauges(self, race: Any, car: int) -> str:
        """One car's state in a line."""


class FormuleScene(RaceScene):
    def __init__(self, analysis: TrackAnalysis, drivers: Mapping[int, RaceDriver]) -> None:
        super().__init__(drivers)
        self.places = FormulePlaces(analysis)

    def _place(self, race: FormuleRace, position: FormulePosition) -> BoardPlace:
        if position.area is Area.PITS:
            return self.places.pit(position.depth)
        if position.area is Area.VERGE:
            return self.places.verge(position.cell, position.depth)
        return self.places.cell(position.cell)

    def way(self, race: FormuleRace, entry: Entry) -> list[BoardPlace]:
        assert isinstance(entry, FormuleMove)
        way = [self._place(race, entry.start), *map(self.places.cell, entry.path)]
        if entry.end and entry.end.area is not Area.ROAD:
            way.append(self._place(race, entry.end))
        return way

    def dice(self, race: FormuleRace, entry: Entry | None) -> DiceFaces:
        if isinstance(entry, FormuleMove):
            return entry.dice
        due = len(race.path.throws) if race.path else 0
        return (*race.dice, *[None] * (due - len(race.dice)))

    def table(self, race: FormuleRace) -> StandingsData:
        headings = (
            (_("Lap"), _("The lap that the car is on")),
            (_("km/h"), _("Speed")),
            (_("Tyres"), _("Tyres left")),
        )
        rows = []
        for result in race.standings():
            car = race.cars[result.car]
            gauges = _progress(result, race.setup.laps), str(car.speed), str(car.tyres)
            rows.append(StandingsRow(result.car, result.place, gauges, result.place is None))
        return StandingsData(_("Standings, round {round}").format(round=race.round), headings, rows)

    def gauges(self, race: FormuleRace, car: int) -> str:
        state = race.cars[car]
        speed = race.speed if car == race.turn and race.speed else state.speed
        return _("Lap {lap} · {speed} km/h · Tyres: {tyres}").format(
            lap=_lap(state.laps, race.setup.laps), speed=speed, tyres=state.tyres
        )


class GpScene(RaceScene):
    theme = replace(
        FULL_COLOUR,
        red=blend(FULL_COLOUR.red, FULL_COLOUR.paper, 0.38),
        blue=blend(FULL_COLOUR.blue, FULL_COLOUR.paper, 0.38),
        ink=blend(FULL_COLOUR.ink, FULL_COLOUR.paper, 0.3),
    )
    """Paler lanes, or red and blue cars would be lost on them."""

    def __init__(self, analysis: TrackAnalysis, drivers: Mapping[int, RaceDriver]) -> None:
        super().__init__(drivers)
        self.places = GpPlaces(analysis)

    def _place(self, race: GpRace, position: GpPosition) -> BoardPlace:
        spot = race.spots.find(position.zone, position.field, position.corner)
        return self.places.lane(spot, position.lane)

    def places_along(self, spots: Sequence[Spot]) -> list[BoardPlace]:
        return list(map(self.places.field, spots))

    def way(self, race: GpRace, entry: Entry) -> list[BoardPlace]:
        if not isinstance(entry, GpMove):
            return []
        way = [self._place(race, entry.start), *self.places_along(race.way(entry))]
        return [*way[:-1], self._place(race, entry.end)] if entry.end else way

    def dice(self, race: GpRace, entry: Entry | None) -> DiceFaces:
        if isinstance(entry, GpMove):
            return (*entry.dice, entry.pit_die) if entry.pit_die else entry.dice
        if entry:
            return sum(entry.throws, ()) if isinstance(entry, TrainingRun) else ()
        training = race.training if race.phase is Phase.TRAINING else None
        thrown = sum(training.throws, ()) if training else race.dice
        return (*thrown, *[None] * race.dice_due)

    def table(self, race: GpRace) -> StandingsData:
        if race.training and race.phase is Phase.TRAINING:
            runs = race.training.ranking()
            rows = [
                StandingsRow(run.car, at, (str(run.distance),)) for at, run in enumerate(runs, 1)
            ]
            rows += (
                StandingsRow(car, None, ("",))
                for car in self._drivers
                if car not in race.training.runs
            )
            return StandingsData(_("Training"), ((_("Fields"), _("The length of the run")),), rows)
        headings = (
            (_("Lap"), _("The lap that the car is on")),
            (_("Pen."), _("Penalty points")),
            (_("Re-t."), _("Re-throws that the driver may still use")),
            (_("Pit"), _("Whether the car has made its pit stop")),
        )
        rows = []
        for result in race.standings():
            car = race.cars[result.car]
            lap = _progress(result, race.setup.terms.laps)
            rethrows = str(car.rethrows) if car.position else "–"
            gauges = lap, str(car.penalty), rethrows, "✓" if car.pitted else "–"
            rows.append(StandingsRow(result.car, result.place, gauges, result.place is None))
        rows += (
            StandingsRow(car, None, (), out=True) for car in self._drivers if car not in race.cars
        )
        return StandingsData(_("Standings, round {round}").format(round=race.round), headings, rows)

    def gauges(self, race: GpRace, car: int) -> str:
        if car not in race.cars:
            return _("Training")
        state, terms = race.cars[car], race.setup.terms
        return _("Lap {lap} · Penalty {points}/{limit} · Re-throws: {rethrows}").format(
            lap=_lap(state.laps, terms.laps),
            points=state.penalty,
            limit=terms.penalty_limit,
            rethrows=state.rethrows,
        )


def _lap(completed: int, laps: int) -> str:
    return f"{min(completed + 1, laps)}/{laps}"


def _progress(result: Result, laps: int) -> str:
    if result.status is Status.RACING:
        return _lap(result.laps, laps)
    return "⚑" if result.place else _("out")
