"""Seeded random keys, clicks and drags on the real window. MONKEYS=50 tries more seeds."""

import os
from random import Random

import pytest

from tests.track.circuits import EIGHT, LONG_WAY, SHORT_WAY
from tests.ui.monkey import Monkey
from tests.ui.play.racer import Racer
from trackforge.ui.settings import settings

STEPS = 25
MILESTONES = (
    Monkey.undo_everything,
    Monkey.go_racing,
    Monkey.toggle_the_playtest,
    Monkey.save_and_reopen_the_track,
    Monkey.undo_everything,
)
"""Whatever the seed, these come between runs of random steps."""


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEYS", "1"))))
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
