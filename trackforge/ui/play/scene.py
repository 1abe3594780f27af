"""A race as it looks: where the cars stand and drive, and what their gauges read."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, NamedTuple

from trackforge.base.i18n import _
from trackforge.drawing.places import BoardPlace
from trackforge.drawing.theme import FULL_COLOUR
from trackforge.engine import Result, Status
from trackforge.engine.race import LogEntry, Race
from trackforge.ui.play.lineup import RaceDriver

DiceFaces = tuple[int | None, ...]
"""Dice on the table; None is one still to be thrown."""


class PlacedCar(NamedTuple):
    """A car's driver with the place on the board where the car stands."""

    driver: RaceDriver
    place: BoardPlace


class StandingsRow(NamedTuple):
    """One car's row of the standings."""

    car: int
    place: int | None
    gauges: tuple[str, ...]
    out: bool = False
    note: str = ""
    """What there is no room for in the row, to be shown on demand."""
    swatches: tuple[tuple[int, tuple[str, ...]], ...] = ()
    """The colours to show beside a gauge, after that gauge's index."""


class StandingsData(NamedTuple):
    """The title, headings and rows that the standings show."""

    title: str
    headings: tuple[tuple[str, str], ...]
    """For each gauge, a short heading and its explanation."""
    rows: list[StandingsRow]
    wordy: tuple[int, ...] = ()
    """The indices of the gauges that hold a name and a count, whose middle may be cut."""
    has_teams: bool = False
    """Whether the first gauge is the team's name, which shares the room with the driver's."""


class RaceScene(ABC):
    """The translation of one game's races into places, dice and gauges.

    A scene is only ever given races of its own game.
    """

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
    def way(self, race: Any, entry: LogEntry) -> list[BoardPlace]:
        """Return what a log entry's car drove over, from where it stood, if it moved."""

    @abstractmethod
    def dice(self, race: Any, entry: LogEntry | None) -> DiceFaces:
        """Return the dice of a log entry, or else of the move under way."""

    @abstractmethod
    def table(self, race: Any) -> StandingsData: ...

    def detailed_table(self, race: Any) -> StandingsData:
        """Return the standings with all that it takes to check them against a real table."""
        return self.table(race)

    def landmark(self, race: Any, car: int) -> str:
        """Say in short where a car stands, in a game whose board may have no numbers."""
        return ""

    @abstractmethod
    def gauges(self, race: Any, car: int) -> str:
        """Describe one car's state in a line."""


def lap_text(completed: int, laps: int) -> str:
    return f"{min(completed + 1, laps)}/{laps}"


def progress_text(result: Result, laps: int) -> str:
    if result.status is Status.RACING:
        return lap_text(result.laps, laps)
    return "⚑" if result.place else _("out")
