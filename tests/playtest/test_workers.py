import os
import subprocess
import sys

import pytest

from trackforge.base.errors import InputError
from trackforge.base.progress import ignore_progress
from trackforge.base.units import parse_length
from trackforge.playtest.workers import map_unordered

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
