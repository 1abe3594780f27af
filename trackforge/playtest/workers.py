"""Worker processes, which may be kept between runs but never outlive the one that started them."""

import os
import signal
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from itertools import islice
from multiprocessing import get_context, parent_process
from multiprocessing.synchronize import Event
from threading import Lock, Thread, Timer
from typing import TypeVar

from trackforge.base.errors import CancelledError, InputError
from trackforge.base.garbage import collect_garbage_rarely
from trackforge.base.i18n import _, current_language, set_language
from trackforge.base.languages import Language
from trackforge.base.progress import Progress

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")

MAX_PROCESSES = 61
"""Windows allows no larger pool."""
MAX_IDLE_SECONDS = 600
_MIN_ITEMS_PER_PROCESS = 4
"""With fewer items than these, a process costs more to start than it saves."""
_POLL_SECONDS = 0.05
_HANDOVER_SECONDS = 0.5
"""A run that has just been cancelled gives its workers up within this time."""

_stop: Event
"""In a worker process, this is set while the parent wants no more."""


class _Workers:
    """Up to so many processes, each of which starts when there is work for it."""

    def __init__(self, count: int) -> None:
        self.count, self._language = count, current_language()
        context = get_context("spawn")  # forking is unsafe beside the window's threads
        self._stop = context.Event()
        self._executor = ProcessPoolExecutor(
            count, context, _start_worker, (self._language, self._stop)
        )

    def can_serve(self, count: int) -> bool:
        """Tell whether these workers are so many, speak the current language and still live."""
        if (count, current_language()) != (self.count, self._language):
            return False
        try:
            return self._executor.submit(bool, 1).result()
        except BrokenProcessPool:
            return False

    def map_unordered(
        self,
        work: Callable[[ItemT, Progress], ResultT],
        items: Iterator[ItemT],
        check_cancelled: Progress,
        *,
        work_here_too: bool,
    ) -> Generator[ResultT, None, None]:
        running: set[Future[ResultT]] = set()
        try:
            while True:
                for item in islice(items, 2 * self.count - len(running)):
                    running.add(self._executor.submit(work, item, _raise_if_stopped))
                if not running:
                    return
                own = list(islice(items, 1)) if work_here_too else []
                yield from (work(item, check_cancelled) for item in own)
                done, running = wait(running, 0 if own else _POLL_SECONDS, FIRST_COMPLETED)
                check_cancelled(0, 0)
                yield from (future.result() for future in done)
        except BrokenProcessPool as error:
            message = _("A process of the playtest was ended, perhaps because memory ran out.")
            raise InputError(message) from error
        finally:
            self._stop.set()
            wait([future for future in running if not future.cancel()])
            self._stop.clear()

    def close(self) -> None:
        self._executor.shutdown()


class WorkerPool:
    """Workers that are kept between runs, with the plans and tables that they have worked out.

    They start with the first run, and end with the program or after `MAX_IDLE_SECONDS`.
    """

    def __init__(self) -> None:
        self._workers: _Workers | None = None
        self._idle_timer: Timer | None = None
        self._in_use = Lock()

    def release(self) -> None:
        """End the workers, unless a run is using them. The next run starts new ones."""
        if self._in_use.acquire(blocking=False):
            try:
                self._end_workers()
            finally:
                self._in_use.release()

    @contextmanager
    def _borrowed(self, count: int) -> Iterator[_Workers]:
        """Lend the kept workers. A run that finds them busy gets its own, and need not queue."""
        if not self._in_use.acquire(timeout=_HANDOVER_SECONDS):
            with closing(_Workers(count)) as workers:
                yield workers
            return
        try:
            if self._workers is None or not self._workers.can_serve(count):
                self._end_workers()
                self._workers = _Workers(count)
            yield self._workers
        finally:
            self._restart_idle_timer()
            self._in_use.release()

    def _restart_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        self._idle_timer = Timer(MAX_IDLE_SECONDS, self.release)
        self._idle_timer.daemon = True
        self._idle_timer.start()

    def _end_workers(self) -> None:
        if self._workers:
            self._workers.close()
        self._workers = None


SHARED_POOL = WorkerPool()
"""The pool for all of a program's repeated runs, so that it keeps only one set of workers."""


def core_count() -> int:
    return min(os.cpu_count() or 1, MAX_PROCESSES)


def worthwhile_processes(items: int) -> int:
    """Return up to one process for each core, for items that each take a fraction of a second."""
    return min(core_count(), max(items // _MIN_ITEMS_PER_PROCESS, 1))


def map_unordered(
    work: Callable[[ItemT, Progress], ResultT],
    items: Iterator[ItemT],
    processes: int,
    check_cancelled: Progress,
    pool: WorkerPool | None = None,
) -> Generator[ResultT, None, None]:
    """Yield each item's result as it comes. Close the generator if it is not read to its end.

    This process is one of the `processes`, unless there are several and a pool provides them all.
    `work` must call its second argument often, so that it can be stopped.
    """
    if processes == 1:
        yield from (work(item, check_cancelled) for item in items)
        return
    with pool._borrowed(processes) if pool else closing(_Workers(processes - 1)) as workers:
        yield from workers.map_unordered(work, items, check_cancelled, work_here_too=not pool)


def _start_worker(language: Language, stop: Event) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    set_language(language)
    collect_garbage_rarely()
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A parent that is killed cannot stop its workers, so each waits for its end."""
    parent = parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _raise_if_stopped(_done: int, _steps: int) -> None:
    if _stop.is_set():
        raise CancelledError
