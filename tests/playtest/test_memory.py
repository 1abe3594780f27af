import pytest

from tests.playtest.setups import example_setup, leave_room_for_one_style
from trackforge.base.errors import InputError
from trackforge.base.style import Style
from trackforge.engine import start
from trackforge.playtest.batch import playtest
from trackforge.playtest.drivers import prepare
from trackforge.playtest.hints import hint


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


def test_a_formule_hint_that_cannot_fit_is_refused(monkeypatch):
    monkeypatch.setattr("trackforge.playtest.memory.MAX_MEMORY_BYTES", 1)
    with pytest.raises(InputError, match="GB of memory"):
        hint(start(example_setup("formule-keyhole", 2)))
