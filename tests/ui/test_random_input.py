"""Seeded random keys, clicks and drags on the real window. MONKEYS=50 tries more seeds."""

import os
from random import Random

import pytest

from tests.track.circuits import EIGHT, LONG_WAY, SHORT_WAY
from tests.ui.monkey import Monkey
from tests.ui.play.racer import Racer
from tests.ui.saving.filing_monkey import FilingMonkey
from trackforge.ui.saving import watcher
from trackforge.ui.settings import settings

SEEDS = range(int(os.environ.get("MONKEYS", "1")))
STEPS = 25
MILESTONES = (
    Monkey.undo_everything,
    Monkey.go_racing,
    Monkey.toggle_the_playtest,
    Monkey.save_and_reopen_the_track,
    Monkey.undo_everything,
)
"""Whatever the seed, these come between runs of random steps."""


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["formule", "gp"])
@pytest.mark.parametrize("codes", [[EIGHT], [SHORT_WAY, LONG_WAY]], ids=["bridge", "forks"])
def test_any_run_of_edits_saves_races_and_playtests_loses_nothing(
    player, game, codes, seed, tmp_path
):
    player.edit(game, *codes)
    settings().setValue("pace", 0.0)
    player.window.play.rng = Random(seed)
    monkey = Monkey(Racer(player.qtbot, player.window), Random(f"{game}{codes}{seed}"), tmp_path)
    try:
        for deed in MILESTONES:
            monkey.wander(STEPS)
            monkey.do(deed)
    finally:
        player.editor.playtest.forget()


@pytest.fixture
def polling_only_when_asked(monkeypatch):
    monkeypatch.setattr(watcher, "POLL_MS", 10**8)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["formule", "gp"])
def test_what_was_made_is_on_the_disk_or_the_screen_unless_it_was_discarded(
    polling_only_when_asked, player, game, seed, tmp_path
):
    player.edit(game, EIGHT)
    settings().setValue("pace", 0.0)
    player.window.play.rng = Random(seed)
    racer = Racer(player.qtbot, player.window)
    FilingMonkey(racer, Random(f"{game}{seed}"), tmp_path).wander(6 * STEPS)
