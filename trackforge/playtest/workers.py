"""A pool of worker processes that never outlive the one that started them."""

import os
import signal
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from multiprocessing import get_context, parent_process
from multiprocessing.synchronize import Event
from threading import Thread
from typing import TypeVar

from trackforge.base.errors import CancelledError, InputError
from trackforge.base.i18n import _, current_language, set_language
from trackforge.base.languages import Language
from trackforge.base.progress import Progress

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")

MAX_PROCESSES = 61
"""Windows allows no larger pool."""
_MIN_ITEMS_PER_PROCESS = 4
"""With fewer items than these, a process costs more to start than it saves."""
_POLL_SECONDS = 0.1

_stop: Event
"""In a worker process, this is set once the parent wants no more."""


def worthwhile_processes(items: int) -> int:
    """Return up to one process for each core, for items that each take a fraction of a second."""
    return min(os.cpu_count() or 1, max(items // _MIN_ITEMS_PER_PROCESS, 1), MAX_PROCESSES)


def map_unordered(
    work: Callable[[ItemT, Progress], ResultT],
    items: Iterator[ItemT],
    processes: int,
    check_cancelled: Progress,
) -> Generator[ResultT, None, None]:
    """Yield each item's result as it comes. With one process, the work is done in this one.

    `work` must call its second argument often, so that it can be stopped.
    """
    if processes == 1:
        yield from (work(item, check_cancelled) for item in items)
        return
    context = get_context("spawn")  # forking is unsafe beside the window's threads
    stop = context.Event()
    pool = ProcessPoolExecutor(processes, context, _start_worker, (current_language(), stop))
    running: set[Future[ResultT]] = set()
    try:
        while True:
            room = 2 * processes - len(running)
            running |= {pool.submit(work, item, _raise_if_stopped) for item in islice(items, room)}
            if not running:
                return
            done, running = wait(running, _POLL_SECONDS, FIRST_COMPLETED)
            check_cancelled(0, 0)
            yield from (future.result() for future in done)
    except BrokenProcessPool as error:
        message = _("A process of the playtest was ended, perhaps because memory ran out.")
        raise InputError(message) from error
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _start_worker(language: Language, stop: Event) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    set_language(language)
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
