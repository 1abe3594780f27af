"""The command `race`."""

from dataclasses import replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.seeds import seed_or_random
from trackforge.cli.options import (
    CarsOption,
    JsonOption,
    LapsOption,
    RouteOption,
    TrackArgument,
    chosen_track,
)
from trackforge.cli.output_file import OverwriteOption, check_output
from trackforge.cli.terminal import print_line, print_recording, progress_bar
from trackforge.track.checks import require_valid
from trackforge.track.courses import course_of
from trackforge.track.games import analyse

if TYPE_CHECKING:
    from trackforge.engine import Entrant

_USUAL_CARS = 6
"""The log of a race with more cars is too long to read."""


def race(
    track: TrackArgument,
    cars: CarsOption = None,
    entries: Annotated[
        Path | None,
        typer.Option(metavar=_("FILE"), help=_("An entry list, as .xlsx or CSV.")),
    ] = None,
    laps: LapsOption = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help=_("The same seed gives the same race."))
    ] = None,
    route: RouteOption = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar=_("RACE"), help=_("Save the race too."))
    ] = None,
    overwrite: OverwriteOption = False,
    as_json: JsonOption = False,
) -> None:
    from trackforge.engine import quick_setup, start
    from trackforge.engine.games import GAME_ENGINES
    from trackforge.engine.race import Race
    from trackforge.files.races import SavedRace, recording_of, require_savable_length, save_race
    from trackforge.playtest.drivers import run, sensible_driver

    chosen = chosen_track(track, route, laps)
    analysis, rules = analyse(chosen), chosen.house_rules
    require_valid(analysis)
    check_output(output, overwrite)
    seed = seed_or_random(seed)
    course, terms = course_of(analysis.lap), chosen.route.terms
    if entries is None:
        cars = min(_USUAL_CARS, rules.max_cars) if cars is None else cars
        setup, understood = quick_setup(course, rules, cars, terms), ""
    elif cars is None:
        entrants, understood = _read_entries(entries)
        setup = GAME_ENGINES[chosen.game].entered_setup(course, rules, entrants, terms)
    else:
        raise InputError(_("An entry list says which cars race. Leave out --cars."))
    driven = start(setup)
    if output is not None:
        require_savable_length(driven.setup)
    with progress_bar(_("Racing")) as progress:

        def watched_driver(now: Race, rng: Random) -> object:
            progress(max((car.laps for car in now.cars.values()), default=0), terms.laps)
            return sensible_driver(now, rng)

        run(driven, seed, watched_driver)
    if output is not None:
        save_race(SavedRace(chosen, driven), output)
    if not as_json:
        print_line(_("{track}, seed {seed}").format(track=chosen.name or track, seed=seed))
    recording = recording_of(driven)
    if entries:
        print_line(understood, err=True)
        names = {car.number: {"name": car.name, "team": car.team} for car in setup.entrants}
        recording = replace(recording, result=tuple(r | names[r["car"]] for r in recording.result))
    print_recording(recording, as_json, seed=seed)


def _read_entries(path: Path) -> tuple[tuple["Entrant", ...], str]:
    """Return the cars of an entry list, and a line that says what was understood."""
    from trackforge.files.documents import errors_naming
    from trackforge.files.entries.lists import describe_drivers, open_entry_list

    sheet, *others = open_entry_list(path)
    with errors_naming(path):
        drivers = sheet.drivers()
    message = (
        _("Entered from the sheet “{sheet}”: {drivers}.") if others else _("Entered: {drivers}.")
    )
    understood = message.format(sheet=sheet.cells.name, drivers=describe_drivers(drivers))
    return tuple(driver.entrant for driver in drivers), understood
