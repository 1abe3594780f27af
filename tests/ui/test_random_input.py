"""Seeded random keys, clicks and drags on the real window. SEEDS=50 tries more seeds."""

import os
from random import Random

import pytest

from tests.track.circuits import EIGHT, LONG_WAY, SHORT_WAY
from tests.ui.race_bot import RaceBot
from tests.ui.random_bot import RandomBot
from tests.ui.saving.random_file_bot import RandomFileBot
from trackforge.ui.saving import watcher
from trackforge.ui.settings import settings

SEEDS = range(int(os.environ.get("SEEDS", "1")))
STEPS = 25
MILESTONES = (
    RandomBot.undo_everything,
    RandomBot.reshape,
    RandomBot.go_racing,
    RandomBot.toggle_the_playtest,
    RandomBot.save_and_reopen_the_track,
    RandomBot.undo_everything,
)
"""Whatever the seed, these come between runs of random steps."""


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["formule", "gp"])
@pytest.mark.parametrize("codes", [[EIGHT], [SHORT_WAY, LONG_WAY]], ids=["bridge", "forks"])
def test_any_run_of_edits_saves_races_and_playtests_loses_nothing(bot, game, codes, seed, tmp_path):
    bot.edit(game, *codes)
    settings().setValue("pace", 0.0)
    bot.window.play.rng = Random(seed)
    random_bot = RandomBot(RaceBot(bot.qtbot, bot.window), Random(f"{game}{codes}{seed}"), tmp_path)
    try:
        for step in MILESTONES:
            random_bot.take_random_steps(STEPS)
            random_bot.do(step)
    finally:
        bot.editor.playtest.forget()


@pytest.fixture
def polling_only_when_asked(monkeypatch):
    monkeypatch.setattr(watcher, "POLL_MS", 10**8)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["formule", "gp"])
def test_what_was_made_is_on_the_disk_or_the_screen_unless_it_was_discarded(
    polling_only_when_asked, bot, game, seed, tmp_path
):
    bot.edit(game, EIGHT)
    settings().setValue("pace", 0.0)
    bot.window.play.rng = Random(seed)
    race_bot = RaceBot(bot.qtbot, bot.window)
    RandomFileBot(race_bot, Random(f"{game}{seed}"), tmp_path).take_random_steps(6 * STEPS)
