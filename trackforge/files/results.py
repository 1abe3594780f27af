"""What each car entered did in a race, and the same as CSV. See docs/race-sheet.md."""

import csv
import io
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from trackforge.base.i18n import N_, _
from trackforge.base.wording import one_line
from trackforge.engine import GpRace, Status, words
from trackforge.engine.gp.actions import Rethrow
from trackforge.engine.gp.records import TrainingRun
from trackforge.files.atomic import write_atomically
from trackforge.files.races import SavedRace

RESULTS_SUFFIX = ".csv"

_TEXT_MARK = "\N{ZERO WIDTH SPACE}"
_TRUTH_VALUES = {"true", "false", "pravda", "nepravda"}


class CarSummary(NamedTuple):
    """None stands for what has not happened, or is no part of the game."""

    car: int
    driver: str
    team: str
    training: int | None = None
    repeat: int | None = None
    grid: int | None = None
    pit_lap: int | None = None
    """The lap at whose end it pitted."""
    penalty: int | None = None
    rethrows: int | None = None
    """Those that this driver used."""
    stable_rethrows: int | None = None
    """Those that the stable has left, apart from a previous winner's own."""
    laps: int | None = None
    place: int | None = None
    status: Status | None = None
    outcome: str = ""
    """The status in words, or that the car did not start."""


def car_summaries(saved: SavedRace) -> list[CarSummary]:
    """In the order of the entry list."""
    race = saved.race
    results = {result.car: result for result in race.standings()}
    grid = {car: place for place, car in enumerate(race.cars, 1)}
    records = []
    for index, entrant in enumerate(race.setup.entrants):
        driver = entrant.name or (saved.seats[index].name if saved.seats else "")
        record = CarSummary(entrant.number, driver, entrant.team, grid=grid.get(entrant.number))
        if result := results.get(entrant.number):
            record = record._replace(
                laps=result.laps,
                place=result.place,
                status=result.status,
                outcome=words.status_name(result.status),
            )
        elif grid:
            record = record._replace(outcome=_("did not start"))
        records.append(record)
    return _with_gp_facts(records, race) if isinstance(race, GpRace) else records


def _with_gp_facts(records: list[CarSummary], race: GpRace) -> list[CarSummary]:
    runs = {(e.car, e.repeat): e.distance for e in race.log if isinstance(e, TrainingRun)}
    pit_laps = {move.car: move.laps for move in race.moves if move.pitted}
    used = _rethrows_used(race)

    def completed(record: CarSummary) -> CarSummary:
        number = record.car
        record = record._replace(
            training=runs.get((number, False)), repeat=runs.get((number, True))
        )
        if (car := race.cars.get(number)) is None:
            return record
        mates = (mate for mate in race.cars.values() if mate.stable is car.stable)
        return record._replace(
            pit_lap=pit_laps.get(number),
            penalty=car.penalty,
            rethrows=used[number],
            stable_rethrows=car.stable.shared_rethrows + sum(m.reserved_rethrows for m in mates),
        )

    return list(map(completed, records))


def _rethrows_used(race: GpRace) -> Counter[int]:
    """The log has no trace of those in a move that is unfinished, or that the jury cut short."""
    used: Counter[int] = Counter()
    again = GpRace(race.setup)
    for action in race.actions:
        used[again.turn] += isinstance(action, Rethrow)
        again.apply(action)
    return used


_FORMULE_COLUMNS = {
    "place": N_("Place"),
    "car": N_("Car"),
    "driver": N_("Driver"),
    "team": N_("Team"),
    "laps": N_("Laps"),
    "outcome": N_("Result"),
    "grid": N_("Grid"),
}
_GP_COLUMNS = _FORMULE_COLUMNS | {
    "team": N_("Stable"),
    "training": N_("Training"),
    "repeat": N_("Repeated training"),
    "pit_lap": N_("Pit stop after lap"),
    "penalty": N_("Penalty points"),
    "rethrows": N_("Re-throws used"),
}


def save_results(saved: SavedRace, path: str | Path) -> None:
    """Best first, then those that did not start, in the dialect of a Czech spreadsheet."""
    columns = _GP_COLUMNS if isinstance(saved.race, GpRace) else _FORMULE_COLUMNS
    rank = {result.car: index for index, result in enumerate(saved.race.standings())}
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";", lineterminator="\r\n")
    writer.writerow(map(_, columns.values()))
    for record in sorted(car_summaries(saved), key=lambda record: rank.get(record.car, len(rank))):
        safe = record._replace(driver=_as_text(record.driver), team=_as_text(record.team))
        writer.writerow(getattr(safe, key) for key in columns)
    write_atomically(Path(path), text.getvalue().encode("utf-8-sig"))


def _as_text(name: str) -> str:
    """Quotes do not stop a spreadsheet from reading `007`, `May 1` or `=A1` as a value.

    An apostrophe in front would show, and `="007"` is a formula; this mark is neither.
    """
    name = one_line(name).strip()
    is_words = name[:1].isalpha() and not any(map(str.isdigit, name))
    is_count = re.fullmatch("[1-9][0-9]{0,8}", name)  # it shows as it was typed
    is_safe = not name or is_count or (is_words and name.casefold() not in _TRUTH_VALUES)
    return name if is_safe else _TEXT_MARK + name
