import gc
import weakref

import pytest

from tests.playtest.setups import example_setup, leave_room_for_one_style
from trackforge.base.errors import InputError
from trackforge.base.style import Style
from trackforge.engine import start
from trackforge.playtest.batch import playtest
from trackforge.playtest.drivers import prepare
from trackforge.playtest.hints import hint
from trackforge.playtest.plan_cache import _plans, forget_plans


@pytest.mark.slow
@pytest.mark.parametrize("example", ["formule-keyhole", "gp-flyover"])
def test_only_the_styles_in_use_count_against_the_budget(example, monkeypatch):
    setup = example_setup(example, 2)
    leave_room_for_one_style(monkeypatch, setup)
    race = start(setup)
    prepare(race, Style.BALANCED, lambda *_: None)
    assert playtest(setup, 1, styles=[Style.BOLD], processes=1).races == 1
    with pytest.raises(InputError, match="GB of memory"):
        prepare(race, Style.BOLD, lambda *_: None)
    with pytest.raises(InputError, match="GB of memory"):
        playtest(setup, 1, processes=1)


@pytest.mark.slow
@pytest.mark.parametrize("example", ["formule-keyhole", "gp-flyover"])
def test_a_dropped_plan_is_freed_without_the_garbage_collector(example):
    """Workers collect rarely, and race one course after another."""
    forget_plans()
    playtest(example_setup(example, 2), 1, styles=[Style.BOLD], processes=1)
    (plan,) = [weakref.ref(getattr(held, "plan", held)) for _size, held in _plans.values()]
    gc.disable()
    try:
        forget_plans()
        assert plan() is None
    finally:
        gc.enable()


def test_a_formule_hint_that_cannot_fit_is_refused(monkeypatch):
    monkeypatch.setattr("trackforge.playtest.memory.MAX_MEMORY_BYTES", 1)
    with pytest.raises(InputError, match="GB of memory"):
        hint(start(example_setup("formule-keyhole", 2)))
