"""The playtest: many races, run on as many cores as the memory budget allows."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from random import Random
from typing import NamedTuple

from trackforge.base.i18n import _
from trackforge.base.limits import require_between
from trackforge.base.progress import Progress, ignore_progress
from trackforge.base.style import Style
from trackforge.engine import start
from trackforge.engine.race import Setup
from trackforge.playtest.drivers import prepare, run
from trackforge.playtest.games import GAME_PLAYTESTS, lap_length
from trackforge.playtest.memory import MemoryEstimate
from trackforge.playtest.plan_cache import forget_plans
from trackforge.playtest.report import Report, report_of
from trackforge.playtest.tally import Tally
from trackforge.playtest.workers import (
    MAX_PROCESSES,
    WorkerPool,
    core_count,
    map_unordered,
    worthwhile_processes,
)

MAX_RACES = 1_000_000

_DEFAULT_RACES = 1000, 500, 200, 100, 50, 20, 10, 5, 2
_DEFAULT_DISTANCE = 1_400_000
"""The cells or fields that all cars drive in a playtest that takes some seconds."""
_BATCH_DISTANCE = 24_000
"""The cells or fields that all cars drive in a full batch, which takes a fraction of a second."""
_SMALL_BATCHES_IN_FULL = 6
_MIN_PREVIEW_RACES = 5
"""Fewer races give intervals that are too wide to show."""


class PlaytestJob(NamedTuple):
    """A playtest that is still to be run. Each car of each race draws one of the styles."""

    setup: Setup
    races: int
    seed: int = 0
    styles: tuple[Style, ...] = tuple(Style)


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
    *,
    pool: WorkerPool | None = None,
    preview: Callable[[Report], object] | None = None,
) -> Report:
    """Run many races and report on them. Each car of each race draws one of the styles.

    The number of processes does not affect the report. Fewer run than were asked for if they
    would not all fit in the memory budget. `preview` hears of the races so far as they double.
    """
    races = default_races(_distance(setup)) if races is None else races
    job = PlaytestJob(setup, races, seed, tuple(styles))
    preview_at = _MIN_PREVIEW_RACES
    with closing(_running_totals([job], processes, progress, pool)) as totals:
        for _index, total in totals:
            if preview and preview_at <= total.races < races:
                preview_at = 2 * total.races
                preview(_report(job, total))
    return _report(job, total)


def playtests(
    jobs: Sequence[PlaytestJob],
    processes: int | None = None,
    progress: Progress = ignore_progress,
    *,
    pool: WorkerPool | None = None,
) -> list[Report]:
    """Return the report that `playtest` gives for each job. Progress is counted in races."""
    with closing(_running_totals(jobs, processes, progress, pool)) as totals:
        reports = {
            index: _report(jobs[index], total)
            for index, total in totals
            if total.races == jobs[index].races
        }
    return [reports[index] for index in range(len(jobs))]


def tally_races(
    setup: Setup,
    seed: int,
    numbers: range,
    progress: Progress,
    styles: Sequence[Style] = tuple(Style),
) -> Tally:
    """Run the races of a playtest that have these numbers, in this process, and count them."""
    observer = GAME_PLAYTESTS[setup.game].observer(setup)
    first = start(setup)
    by_style = {style: prepare(first, style, progress) for style in styles}
    for number in numbers:
        progress(0, 0)
        # A race's luck depends on its number alone, whichever process runs it.
        rng = Random(f"{seed} {number}")
        drawn = {entrant.number: rng.choice(styles) for entrant in setup.entrants}
        drivers = {car: by_style[style] for car, style in drawn.items()}
        observer.add(run(start(setup), rng.getrandbits(64), drivers, progress), drawn)
    return observer.tally()


class _Batch(NamedTuple):
    """Some races of one job, with all that a worker process needs to run them."""

    job_index: int
    job: PlaytestJob
    numbers: range


def _running_totals(
    jobs: Sequence[PlaytestJob], processes: int | None, progress: Progress, pool: WorkerPool | None
) -> Generator[tuple[int, Tally], None, None]:
    """Yield a job's index and its tally so far, whenever a batch of its races ends."""
    memories = list(map(_checked_memory, jobs))
    if processes is None:
        # Solving a course takes about as long as a batch.
        processes = worthwhile_processes(sum(1 + job.races // _batch_size(job) for job in jobs))
        if pool and processes > 1:
            processes = core_count()  # A pool keeps its workers only while their number stays.
    require_between(_("The number of processes"), processes, 1, MAX_PROCESSES)
    processes = min([processes, *(memory.max_processes() for memory in memories)])
    is_large = any(memory.is_large for memory in memories)
    if pool and is_large:
        pool.release()
    if pool and processes > 1:
        forget_plans()  # The workers need the room.
    totals: dict[int, Tally] = {}
    done, races = 0, sum(job.races for job in jobs)

    def report(_done: int = 0, _steps: int = 0) -> None:
        progress(done, races)

    report()
    batches = _batches(jobs, processes)
    try:
        with closing(map_unordered(_run_batch, batches, processes, report, pool)) as tallies:
            for index, tally in tallies:
                total = totals.pop(index, None) or Tally()
                total.add(tally)
                if total.races < jobs[index].races:
                    totals[index] = total
                done += tally.races
                report()
                yield index, total
    finally:
        if pool and is_large:
            pool.release()


def _checked_memory(job: PlaytestJob) -> MemoryEstimate:
    require_between(_("The number of races"), job.races, 1, MAX_RACES)
    require_between(_("The number of driving styles"), len(job.styles), 1, len(Style))
    memory = GAME_PLAYTESTS[job.setup.game].memory(job.setup).with_styles(len(set(job.styles)))
    memory.require_room()
    return memory


def _batches(jobs: Sequence[PlaytestJob], processes: int) -> Iterator[_Batch]:
    """Split the jobs only if they are too few to go round, since each process solves its course.

    The first batches are small to give figures soon, and the last so that no process ends late.
    """
    for index, job in enumerate(jobs):
        full, first = _batch_size(job), 0
        small = max(full // _SMALL_BATCHES_IN_FULL, 1)
        if len(jobs) > processes:
            small = job.races
        while first < job.races:
            size = max(min(first // processes, (job.races - first) // (3 * processes), full), small)
            yield _Batch(index, job, range(first, min(first + size, job.races)))
            first += size


def _batch_size(job: PlaytestJob) -> int:
    return max(_BATCH_DISTANCE // _distance(job.setup), 1)


def _distance(setup: Setup) -> int:
    return len(setup.entrants) * setup.laps * lap_length(setup.course)


def _run_batch(batch: _Batch, progress: Progress) -> tuple[int, Tally]:
    job = batch.job
    return batch.job_index, tally_races(job.setup, job.seed, batch.numbers, progress, job.styles)


def _report(job: PlaytestJob, tally: Tally) -> Report:
    game = GAME_PLAYTESTS[job.setup.game]
    return report_of(job.setup, job.seed, tally, game.corners(job.setup.course), game.report_spec)
