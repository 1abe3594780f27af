import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from itertools import repeat

import pytest

from tests.playtest.setups import example_setup
from trackforge.base.errors import CancelledError, InputError
from trackforge.base.progress import ignore_progress
from trackforge.base.units import parse_length
from trackforge.playtest.batch import PlaytestJob, playtest, playtests
from trackforge.playtest.workers import WorkerPool, map_unordered

pytestmark = pytest.mark.slow

ENDLESS_PLAYTEST = """
from tests.playtest.setups import example_setup
from trackforge.playtest.batch import playtest

def announce(done, total):
    if done:
        print("racing", flush=True)

playtest(example_setup("gp-full-box", 2), 1_000_000, processes=2, progress=announce)
"""


def read_length(text, progress):
    parse_length(text)


def die(status, progress):
    os._exit(status)


def process_id(item, progress):
    return os.getpid()


def endless(item, progress):
    while True:
        progress(0, 0)
        time.sleep(0.01)


def cancel(done, total):
    raise CancelledError


@pytest.fixture
def pool():
    pool = WorkerPool()
    yield pool
    pool.release()


def workers():
    return {child.pid for child in multiprocessing.active_children()}


@pytest.fixture
def started():
    """A function that gives the living workers that the test has started."""
    others = workers()
    return lambda: workers() - others


def one_worker_of(pool):
    return max(map_unordered(process_id, iter(range(4)), 2, ignore_progress, pool))


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_pool_keeps_its_workers_through_a_cancel_and_replaces_a_dead_one(pool, started):
    one_worker_of(pool)
    kept = started()
    with pytest.raises(CancelledError):
        list(map_unordered(endless, repeat(0), 2, cancel, pool))
    assert one_worker_of(pool) in kept
    os.kill(max(kept), signal.SIGTERM)
    wait_until(lambda: not started())
    assert one_worker_of(pool) not in kept


def test_idle_workers_are_let_go(pool, started, monkeypatch):
    monkeypatch.setattr("trackforge.playtest.workers.MAX_IDLE_SECONDS", 0.2)
    assert one_worker_of(pool) != os.getpid()
    wait_until(lambda: not started())


def test_a_run_does_not_queue_behind_another(pool):
    with closing(map_unordered(process_id, repeat(0), 2, ignore_progress, pool)) as other:
        assert next(other) != one_worker_of(pool)


def test_jobs_report_as_they_do_alone_and_large_plans_are_not_kept(pool, started, monkeypatch):
    jobs = [
        PlaytestJob(example_setup("gp-full-box", 3), 30, 1),
        PlaytestJob(example_setup("formule-keyhole", 2, 1), 3, 2),
        PlaytestJob(example_setup("gp-full-box", 3), 4, 3),
    ]
    alone = [playtest(*job, processes=1) for job in jobs]
    assert playtests(jobs, 2, pool=pool) == alone
    assert playtests(jobs[:2], 2, pool=pool) == alone[:2]
    assert started()
    monkeypatch.setattr("trackforge.playtest.memory.SPARE_PLAN_BYTES", 0)
    assert playtests(jobs[2:], 2, pool=pool) == alone[2:]
    assert not started()


def test_a_worker_reports_in_its_parents_language(czech):
    with pytest.raises(InputError, match="není délka"):
        list(map_unordered(read_length, iter(["x"]), 2, ignore_progress))


def test_a_worker_that_is_killed_is_reported_in_words():
    with pytest.raises(InputError, match="memory ran out"):
        list(map_unordered(die, iter([1]), 2, ignore_progress))


@pytest.mark.parametrize("end", [subprocess.Popen.terminate, subprocess.Popen.kill])
def test_no_worker_outlives_the_program(end, pytestconfig):
    program = subprocess.Popen(
        [sys.executable, "-c", ENDLESS_PLAYTEST],
        cwd=pytestconfig.rootpath,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    assert program.stdout.readline().strip() == b"racing"
    end(program)
    # The workers share this pipe, so it reaches its end only when the last of them is gone.
    program.communicate(timeout=60)
