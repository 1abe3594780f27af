"""The command `race`."""

from pathlib import Path
from random import Random
from typing import Annotated

import typer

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

_USUAL_CARS = 6
"""The log of a race with more cars is too long to read."""


def race(
    track: TrackArgument,
    cars: CarsOption = None,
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
    from trackforge.engine.race import Race
    from trackforge.files.races import SavedRace, recording_of, require_savable_length, save_race
    from trackforge.playtest.drivers import run, sensible_driver

    chosen = chosen_track(track, route, laps)
    analysis, rules = analyse(chosen), chosen.house_rules
    require_valid(analysis)
    check_output(output, overwrite)
    cars = min(_USUAL_CARS, rules.max_cars) if cars is None else cars
    seed = seed_or_random(seed)
    terms = chosen.route.terms
    driven = start(quick_setup(course_of(analysis.lap), rules, cars, terms))
    if output is not None:
        require_savable_length(driven.setup)
    with progress_bar(_("Racing")) as progress:

        def watched_driver(now: Race, rng: Random) -> object:
            progress(max(car.laps for car in now.cars.values()), terms.laps)
            return sensible_driver(now, rng)

        run(driven, seed, watched_driver)
    if output is not None:
        save_race(SavedRace(chosen, driven), output)
    if not as_json:
        print_line(_("{track}, seed {seed}").format(track=chosen.name or track, seed=seed))
    print_recording(recording_of(driven), as_json, seed=seed)
