"""Run many races, on as many cores as the memory budget allows."""

from collections.abc import Sequence
from contextlib import closing
from random import Random
from typing import NamedTuple

from trackforge.base.gp.house_rules import GpRules
from trackforge.base.house_rules import HouseRules
from trackforge.base.i18n import _
from trackforge.base.limits import require_between
from trackforge.base.progress import Progress, ignore_progress
from trackforge.base.style import Style
from trackforge.course.formule.course import GRID
from trackforge.engine import start
from trackforge.engine.race import Setup
from trackforge.playtest.drivers import prepare, run, styled_driver
from trackforge.playtest.memory import max_processes, require_room
from trackforge.playtest.observers import observer_of
from trackforge.playtest.plan_cache import forget_plans
from trackforge.playtest.report import Report, lap_length, laps_of, report_of
from trackforge.playtest.tally import Tally
from trackforge.playtest.workers import MAX_PROCESSES, map_unordered, worthwhile_processes

MAX_RACES = 1_000_000

_USUAL_CARS = 6
_DEFAULT_RACES = 1000, 500, 200, 100, 50, 20, 10, 5, 2
_DEFAULT_DISTANCE = 1_400_000
"""The cells or fields that all cars drive in a playtest that takes some seconds."""
_BATCH_DISTANCE = 16_000
"""The same for a batch, which takes a fraction of a second."""


def usual_cars(rules: HouseRules) -> int:
    """The cars in a single race, whose log somebody is to read."""
    return min(_USUAL_CARS, full_grid(rules))


def full_grid(rules: HouseRules) -> int:
    """The cars in a playtest, unless the user asks for fewer."""
    return rules.grid_places if isinstance(rules, GpRules) else len(GRID)


def default_races(distance: int) -> int:
    """A round number of races that takes some seconds, where one is cars × laps × lap length."""
    return next((races for races in _DEFAULT_RACES if races * distance <= _DEFAULT_DISTANCE), 1)


def playtest(
    setup: Setup,
    races: int | None = None,
    seed: int = 0,
    styles: Sequence[Style] = tuple(Style),
    processes: int | None = None,
    progress: Progress = ignore_progress,
) -> Report:
    """Each car of each race draws one of the styles. The processes do not affect the report.

    Fewer processes run than were asked for if they would not all fit in the memory budget.
    """
    distance = len(setup.entrants) * laps_of(setup) * lap_length(setup.course)
    races = default_races(distance) if races is None else races
    require_between(_("The number of races"), races, 1, MAX_RACES)
    require_between(_("The number of driving styles"), len(styles), 1, len(Style))
    size = max(_BATCH_DISTANCE // distance, 1)
    if processes is None:
        processes = worthwhile_processes(races // size)
    require_between(_("The number of processes"), processes, 1, MAX_PROCESSES)
    require_room(setup)
    processes = min(processes, max_processes(setup))
    if processes > 1:
        forget_plans()  # The workers need the room.
    job = _PlaytestJob(setup, seed, tuple(styles))
    batches = (range(first, min(first + size, races)) for first in range(0, races, size))
    total = Tally()
    progress(0, races)

    def report(_done: int, _steps: int) -> None:
        progress(total.races, races)

    with closing(map_unordered(job.tally, batches, processes, report)) as tallies:
        for tally in tallies:
            total.add(tally)
            progress(total.races, races)
    return report_of(setup, seed, total)


class _PlaytestJob(NamedTuple):
    setup: Setup
    seed: int
    styles: tuple[Style, ...]

    def tally(self, numbers: range, progress: Progress) -> Tally:
        observer = observer_of(self.setup)
        for number in numbers:
            # A race's luck depends on its number alone, whichever process runs it.
            rng = Random(f"{self.seed} {number}")
            styles = {entrant.number: rng.choice(self.styles) for entrant in self.setup.entrants}
            drivers = {car: styled_driver(style) for car, style in styles.items()}
            race = start(self.setup)
            for style in set(styles.values()):
                prepare(race, style, progress)
            observer.add(run(race, rng.getrandbits(64), drivers, progress), styles)
        return observer.tally()
