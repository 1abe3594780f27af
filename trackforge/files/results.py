"""A summary of each car's race, and the results as CSV. See docs/reference/other-files.md."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from trackforge.base.i18n import N_, _
from trackforge.base.wording import one_line
from trackforge.engine import Status, words
from trackforge.files.atomic import write_atomically
from trackforge.files.games import GAME_FILES
from trackforge.files.races import SavedRace

RESULTS_SUFFIX = ".csv"

_COLUMNS = {
    "place": N_("Place"),
    "car": N_("Car"),
    "driver": N_("Driver"),
    "team": N_("Team"),
    "laps": N_("Laps"),
    "outcome": N_("Result"),
    "grid": N_("Grid"),
}
_TEXT_MARK = "\N{ZERO WIDTH SPACE}"
_TRUTH_VALUES = {"true", "false", "pravda", "nepravda"}


class CarSummary(NamedTuple):
    """One entrant's race, in figures.

    None stands for what has not happened, or is no part of the game.
    """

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
    """Summarise each car's race, in the order of the entry list."""
    race = saved.race
    results = {result.car: result for result in race.standings()}
    grid = {car: place for place, car in enumerate(race.cars, 1)}
    details = GAME_FILES[race.game].races().car_details(race)
    summaries = []
    for index, entrant in enumerate(race.setup.entrants):
        driver = entrant.name or (saved.seats[index].name if saved.seats else "")
        summary = CarSummary(entrant.number, driver, entrant.team, grid=grid.get(entrant.number))
        if result := results.get(entrant.number):
            summary = summary._replace(
                laps=result.laps,
                place=result.place,
                status=result.status,
                outcome=words.status_name(result.status),
            )
        elif grid:
            summary = summary._replace(outcome=_("did not start"))
        summaries.append(summary._replace(**details.get(entrant.number, {})))
    return summaries


def save_results(saved: SavedRace, path: str | Path) -> None:
    """Write the results in the dialect of a Czech spreadsheet, best first and non-starters last."""
    columns = {**_COLUMNS, **GAME_FILES[saved.race.game].races().result_columns}
    rank = {result.car: index for index, result in enumerate(saved.race.standings())}
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";", lineterminator="\r\n")
    writer.writerow(map(_, columns.values()))
    for summary in sorted(
        car_summaries(saved), key=lambda summary: rank.get(summary.car, len(rank))
    ):
        safe = summary._replace(driver=_as_text(summary.driver), team=_as_text(summary.team))
        writer.writerow(getattr(safe, key) for key in columns)
    write_atomically(Path(path), text.getvalue().encode("utf-8-sig"))


def _as_text(name: str) -> str:
    """Mark a name that a spreadsheet would read as a value, such as `007`, `May 1` or `=A1`.

    Quotes do not stop that. An apostrophe in front would show, and `="007"` is a formula; this mark
    is neither.
    """
    name = one_line(name).strip()
    is_words = name[:1].isalpha() and not any(map(str.isdigit, name))
    is_count = re.fullmatch("[1-9][0-9]{0,8}", name)  # it shows as it was typed
    is_safe = not name or is_count or (is_words and name.casefold() not in _TRUTH_VALUES)
    return name if is_safe else _TEXT_MARK + name
