"""A summary of each car's race, and the results as a table. See docs/reference/other-files.md."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from trackforge.base.i18n import N_, _
from trackforge.engine import Status, words
from trackforge.files.games import GAME_FILES
from trackforge.files.races import SavedRace
from trackforge.files.spreadsheets.writing import USUAL_SEPARATOR, write_table
from trackforge.track.edits.routing import has_choices

_COLUMNS = {
    "place": N_("Place"),
    "car": N_("Car"),
    "driver": N_("Driver"),
    "team": N_("Team"),
    "laps": N_("Laps"),
    "outcome": N_("Result"),
    "grid": N_("Grid"),
}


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
    skips: int | None = None
    """The throws that the jury skipped."""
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


def save_results(saved: SavedRace, path: str | Path, separator: str = USUAL_SEPARATOR) -> None:
    """Write the results as `.xlsx` or CSV, best first and non-starters last."""
    columns = {**_COLUMNS, **GAME_FILES[saved.race.game].races().result_columns}
    rank = {result.car: index for index, result in enumerate(saved.race.standings())}
    summaries = sorted(car_summaries(saved), key=lambda summary: rank.get(summary.car, len(rank)))
    rows = [[getattr(summary, key) for key in columns] for summary in summaries]
    headings = [*map(_, columns.values())]
    write_table(Path(path), _("Results"), [headings, *rows], separator, _caption(saved))


def _caption(saved: SavedRace) -> list[str]:
    """Say which race it was. A race holds no date, so that of the export is given."""
    track, setup, today = saved.track, saved.race.setup, date.today()
    sponsor = GAME_FILES[setup.game].races().setup_record(setup).sponsor
    route = track.route_title(track.chosen) if has_choices(track) else ""
    facts = {_("Route"): route, _("Sponsor"): sponsor, _("Exported"): today.isoformat()}
    return [
        " – ".join(filter(None, [_("Results"), words.race_title(setup), track.name])),
        " · ".join(f"{label}: {value}" for label, value in facts.items() if value),
    ]
