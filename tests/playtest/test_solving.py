from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.playtest.setups import example_setup
from trackforge.base.errors import CancelledError
from trackforge.base.style import Style
from trackforge.engine import start
from trackforge.playtest.batch import playtest
from trackforge.playtest.drivers import prepare, run, styled_driver
from trackforge.playtest.odds import odds_of
from trackforge.playtest.plan_cache import forget_plans

pytestmark = pytest.mark.slow


@pytest.fixture(params=["formule-keyhole", "gp-full-box"])
def unsolved(request):
    forget_plans()
    return example_setup(request.param, 3)


def cancel_after(calls):
    heard = []

    def progress(done, total):
        heard.append(done)
        if len(heard) > calls:
            raise CancelledError

    return progress


def steps_left(setup, style=Style.BALANCED):
    heard = []
    prepare(start(setup), style, lambda done, total: heard.append(done))
    return heard


def driven(setup):
    return run(start(setup), 1, styled_driver(Style.BALANCED)).actions


def test_a_cancelled_solve_goes_on_where_it_stopped_and_drives_the_same(unsolved):
    with pytest.raises(CancelledError):
        prepare(start(unsolved), Style.BALANCED, cancel_after(7))
    assert steps_left(unsolved)[0] == 7
    resumed = driven(unsolved)
    forget_plans()
    assert resumed == driven(unsolved)


def test_threads_that_share_a_solve_drive_the_same(unsolved):
    with pytest.raises(CancelledError):
        prepare(start(unsolved), Style.BALANCED, cancel_after(0))
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(driven, [unsolved] * 3))
    forget_plans()
    assert together == [driven(unsolved)] * 3


def test_a_playtest_can_be_cancelled_before_its_drivers_have_solved_the_course(unsolved):
    with pytest.raises(CancelledError):
        playtest(unsolved, 1, styles=[Style.BALANCED], progress=cancel_after(3))
    assert steps_left(unsolved)[0] > 0


def test_odds_can_be_cancelled_in_the_drivers_solve(unsolved):
    def near_the_end(done, total):
        if done > 0.9 * total:
            raise CancelledError

    with pytest.raises(CancelledError):
        odds_of(unsolved.course, unsolved.rules, near_the_end)
