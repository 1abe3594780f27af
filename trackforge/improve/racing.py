"""The races of a search, which are run in blocks so that their luck can be measured."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from math import ceil, sqrt
from statistics import NormalDist, pvariance
from typing import NamedTuple

from trackforge.base.i18n import _
from trackforge.base.limits import require_between
from trackforge.base.progress import Progress
from trackforge.engine.race import Setup
from trackforge.improve.design import Design
from trackforge.playtest.batch import tally_races
from trackforge.playtest.games import GAME_PLAYTESTS
from trackforge.playtest.plan_cache import forget_plans
from trackforge.playtest.report import Report, report_of
from trackforge.playtest.tally import Tally
from trackforge.playtest.workers import MAX_PROCESSES, SHARED_POOL, core_count, map_unordered

BLOCKS = 20
"""A trial whose margin of error is wanted has so many blocks of races."""


@dataclass(frozen=True, eq=False)
class Trial:
    """A design with the tallies of the races that were run on it, block by block."""

    design: Design
    seed: int
    tallies: tuple[Tally, ...]

    @cached_property
    def report(self) -> Report:
        setup = self.design.setup
        game = GAME_PLAYTESTS[setup.game]
        total = _summed(self.tallies)
        return report_of(setup, self.seed, total, game.corners(setup.course), game.report_spec)

    @cached_property
    def without_each_block(self) -> list["Trial"]:
        def running_sums(tallies: Iterable[Tally]) -> list[Tally]:
            return list(accumulate(tallies, lambda *two: _summed(two), initial=Tally()))

        heads, tails = running_sums(self.tallies[:-1]), running_sums(self.tallies[:0:-1])
        return [Trial(self.design, self.seed, two) for two in zip(heads, tails[::-1], strict=True)]

    def joined(self, more: "Trial") -> "Trial":
        return Trial(self.design, self.seed, self.tallies + more.tallies)


class Measured(NamedTuple):
    """A figure from trials, with its standard error."""

    value: float
    error: float

    def margin(self, chance: float) -> float:
        """Return how far luck alone would raise the value, with no more than this chance."""
        z = NormalDist().inv_cdf(1 - chance)
        return self.error * (z + (z**3 + z) / (4 * (BLOCKS - 1)))  # Student's t, to first order


def measured(figure: Callable[..., float], *trials: Trial) -> Measured:
    """Work out a figure from trials of the same races, and its error by the jackknife."""
    others = list(map(figure, *(trial.without_each_block for trial in trials)))
    return Measured(figure(*trials), sqrt((len(others) - 1) * pvariance(others)))


def blocks_of(first: int, races: int, count: int = BLOCKS) -> list[range]:
    """Divide the races from number `first` on into blocks of nearly equal size."""
    return [range(*ends) for ends in pairwise(first + races * n // count for n in range(count + 1))]


@dataclass(frozen=True)
class Racer:
    """A runner of the same numbered races on many designs, within the memory budget."""

    seed: int
    processes: int | None = None
    """None is up to one for each core. The number does not affect the results."""

    def __post_init__(self) -> None:
        if self.processes is not None:
            require_between(_("The number of processes"), self.processes, 1, MAX_PROCESSES)

    def race(
        self, designs: Sequence[Design], blocks: Sequence[range], progress: Progress
    ) -> list[Trial]:
        if not designs:
            return []
        memories = [GAME_PLAYTESTS[design.setup.game].memory(design.setup) for design in designs]
        processes = min(self.processes or core_count(), *(m.max_processes() for m in memories))
        if processes > 1:
            forget_plans()  # The workers need the room.
        # A design stays in one process, which solves its plans once, unless others would idle.
        shares = min(ceil(processes / len(designs)), len(blocks))
        jobs = [
            _Job((index, share), design.setup, self.seed, [blocks[at] for at in part])
            for index, design in enumerate(designs)
            for share, part in enumerate(blocks_of(0, len(blocks), shares))
        ]
        done: dict[tuple[int, int], list[Tally]] = {}

        def report(_done: int, _steps: int) -> None:
            progress(len(done), len(jobs))

        results = map_unordered(_run, iter(jobs), processes, report, SHARED_POOL)
        with ExitStack() as stack:
            if any(memory.is_large for memory in memories):
                SHARED_POOL.release()
                stack.callback(SHARED_POOL.release)
            for key, tallies in stack.enter_context(closing(results)):
                done[key] = tallies
                report(0, 0)
        return [
            Trial(design, self.seed, tuple(t for share in range(shares) for t in done[at, share]))
            for at, design in enumerate(designs)
        ]


class _Job(NamedTuple):
    key: tuple[int, int]
    setup: Setup
    seed: int
    blocks: list[range]


def _run(job: _Job, progress: Progress) -> tuple[tuple[int, int], list[Tally]]:
    return job.key, [tally_races(job.setup, job.seed, block, progress) for block in job.blocks]


def _summed(tallies: Iterable[Tally]) -> Tally:
    total = Tally()
    for tally in tallies:
        total.add(tally)
    return total
