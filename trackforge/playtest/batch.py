"""Run many races, on every core."""

import os
import signal
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import closing
from itertools import islice
from multiprocessing import get_context
from multiprocessing.synchronize import Event
from random import Random
from typing import NamedTuple

from trackforge.base.errors import CancelledError
from trackforge.base.house_rules import GpRules, HouseRules
from trackforge.base.i18n import _, spoken_language, use_language
from trackforge.base.languages import Language
from trackforge.base.limits import require_between
from trackforge.base.progress import Progress, unwatched
from trackforge.base.style import Style
from trackforge.engine import FormuleSetup, GpSetup, start
from trackforge.playtest.drivers import prepare, run, styled_driver
from trackforge.playtest.observers import observer_of
from trackforge.playtest.report import Report, laps_of, report_of
from trackforge.playtest.tally import Tally

USUAL_RACES = 1000
MOST_RACES = 1_000_000
MOST_PROCESSES = 61
"""Windows allows a pool no more."""

_USUAL_CARS = 6
_BATCH = 4000
"""Cars × laps × segments in a batch, so that one takes a fraction of a second on any circuit."""
_FIELDS_A_SEGMENT = 4
_BATCHES_A_PROCESS = 4
"""With fewer, a process costs more to start than it saves."""
_POLL_SECONDS = 0.1


def usual_cars(rules: HouseRules) -> int:
    return min(_USUAL_CARS, rules.grid_places) if isinstance(rules, GpRules) else _USUAL_CARS


def playtest(
    setup: FormuleSetup | GpSetup,
    races: int = USUAL_RACES,
    seed: int = 0,
    styles: Sequence[Style] = tuple(Style),
    processes: int | None = None,
    progress: Progress = unwatched,
) -> Report:
    """Each car of each race draws one of the styles. The processes do not affect the report."""
    require_between(_("The number of races"), races, 1, MOST_RACES)
    require_between(_("The number of driving styles"), len(styles), 1, len(Style))
    size = _batch_size(setup)
    if processes is None:
        worthwhile = max(races // (size * _BATCHES_A_PROCESS), 1)
        processes = min(os.cpu_count() or 1, worthwhile, MOST_PROCESSES)
    require_between(_("The number of processes"), processes, 1, MOST_PROCESSES)
    job = _Job(setup, seed, tuple(styles))
    batches = (range(first, min(first + size, races)) for first in range(0, races, size))
    total = Tally()
    progress(0, races)

    def report(_done: int, _steps: int) -> None:
        progress(total.races, races)

    with closing(_tallies(job, batches, processes, report)) as tallies:
        for tally in tallies:
            total.add(tally)
            progress(total.races, races)
    return report_of(setup, seed, total)


def _batch_size(setup: FormuleSetup | GpSetup) -> int:
    if isinstance(setup, FormuleSetup):
        segments = len(setup.course.stretches)
    else:
        segments = len(setup.course.fields) // _FIELDS_A_SEGMENT
    return max(_BATCH // (len(setup.entrants) * laps_of(setup) * max(segments, 1)), 1)


class _Job(NamedTuple):
    setup: FormuleSetup | GpSetup
    seed: int
    styles: tuple[Style, ...]

    def tally(self, numbers: range, solving: Progress) -> Tally:
        observer = observer_of(self.setup)
        for number in numbers:
            # A race's luck depends on its number alone, whichever process runs it.
            rng = Random(f"{self.seed} {number}")
            styles = {entrant.number: rng.choice(self.styles) for entrant in self.setup.entrants}
            drivers = {car: styled_driver(style) for car, style in styles.items()}
            race = start(self.setup)
            for style in set(styles.values()):
                prepare(race, style, solving)
            observer.add(run(race, rng.getrandbits(64), drivers), styles)
        return observer.tally()


_stop: Event
"""In a worker process: set once the parent wants no more."""


def _start_worker(language: Language, stop: Event) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    use_language(language)


def _until_stopped(_done: int, _steps: int) -> None:
    if _stop.is_set():
        raise CancelledError


def _tallies(
    job: _Job, batches: Iterator[range], processes: int, solving: Progress
) -> Generator[Tally, None, None]:
    """While it waits it yields empty tallies, so that the caller can cancel."""
    if processes == 1:
        yield from (job.tally(batch, solving) for batch in batches)
        return
    context = get_context("spawn")  # forking is unsafe beside the window's threads
    stop = context.Event()
    pool = ProcessPoolExecutor(processes, context, _start_worker, (spoken_language(), stop))
    running: set[Future[Tally]] = set()
    try:
        while True:
            room = 2 * processes - len(running)
            running |= {
                pool.submit(job.tally, batch, _until_stopped) for batch in islice(batches, room)
            }
            if not running:
                return
            done, running = wait(running, _POLL_SECONDS, FIRST_COMPLETED)
            yield from [future.result() for future in done] or [Tally()]
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
