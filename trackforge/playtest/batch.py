"""The playtest: many races, run on as many cores as the memory budget allows."""

from collections.abc import Sequence
from contextlib import closing
from random import Random
from typing import NamedTuple

from trackforge.base.i18n import _
from trackforge.base.limits import require_between
from trackforge.base.progress import Progress, ignore_progress
from trackforge.base.style import Style
from trackforge.engine import start
from trackforge.engine.race import Setup
from trackforge.playtest.drivers import prepare, run, styled_driver
from trackforge.playtest.games import GAME_PLAYTESTS
from trackforge.playtest.plan_cache import forget_plans
from trackforge.playtest.report import Report, report_of
from trackforge.playtest.tally import Tally
from trackforge.playtest.workers import MAX_PROCESSES, map_unordered, worthwhile_processes

MAX_RACES = 1_000_000

_DEFAULT_RACES = 1000, 500, 200, 100, 50, 20, 10, 5, 2
_DEFAULT_DISTANCE = 1_400_000
"""The cells or fields that all cars drive in a playtest that takes some seconds."""
_BATCH_DISTANCE = 16_000
"""The cells or fields that all cars drive in one batch, which takes a fraction of a second."""


def default_races(distance: int) -> int:
    """Return a round number of races that takes seconds. `distance` is cars × laps × length."""
    return next((races for races in _DEFAULT_RACES if races * distance <= _DEFAULT_DISTANCE), 1)


def playtest(
    setup: Setup,
    races: int | None = None,
    seed: int = 0,
    styles: Sequence[Style] = tuple(Style),
    processes: int | None = None,
    progress: Progress = ignore_progress,
) -> Report:
    """Run many races and report on them. Each car of each race draws one of the styles.

    The number of processes does not affect the report. Fewer run than were asked for if they
    would not all fit in the memory budget.
    """
    game = GAME_PLAYTESTS[setup.game]
    distance = len(setup.entrants) * setup.laps * game.lap_length(setup.course)
    races = default_races(distance) if races is None else races
    require_between(_("The number of races"), races, 1, MAX_RACES)
    require_between(_("The number of driving styles"), len(styles), 1, len(Style))
    size = max(_BATCH_DISTANCE // distance, 1)
    if processes is None:
        processes = worthwhile_processes(races // size)
    require_between(_("The number of processes"), processes, 1, MAX_PROCESSES)
    memory = game.memory(setup).with_styles(len(set(styles)))
    memory.require_room()
    processes = min(processes, memory.max_processes())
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
    return report_of(setup, seed, total, game.corners(setup.course), game.report_spec)


class _PlaytestJob(NamedTuple):
    """All that a worker process needs to run a batch of races."""

    setup: Setup
    seed: int
    styles: tuple[Style, ...]

    def tally(self, numbers: range, progress: Progress) -> Tally:
        observer = GAME_PLAYTESTS[self.setup.game].observer(self.setup)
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
