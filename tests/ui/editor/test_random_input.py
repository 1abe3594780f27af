"""Seeded random keys, clicks and drags on the real editor."""

import random

import pytest

from tests.track.circuits import EIGHT, LONG_WAY, SHORT_WAY
from trackforge.files.tracks import load_track, save_track
from trackforge.ui.editor.pieces import offers

KEYS = [
    *"SSSADQEZCBUXWFNVVMTPO",
    *["Shift+S", "Shift+A", "Shift+B", "Shift+W", "Shift+E", "Shift+M", "Shift+Del", "Del"],
    *[
        "Backspace",
        "Return",
        "Esc",
        "Home",
        "Ctrl+R",
        "Ctrl+C",
        "Ctrl+X",
        "Ctrl+V",
        "Ctrl+Z",
        "Ctrl+Y",
    ],
]


def act(player, rng):
    def somewhere():
        x, y = rng.choice(player.track.segments).centre.mm if player.track.segments else (0, 0)
        return x + rng.uniform(-100, 100), y + rng.uniform(-100, 100)

    commands = player.editor.commands
    cures = player.cures()
    rng.choices(
        [
            lambda: player.keys(rng.choice(KEYS)),
            lambda: player.click(somewhere()),
            lambda: player.drag(somewhere(), somewhere()),
            lambda: (
                player.hold(somewhere(), somewhere())
                or player.keys(rng.choice(KEYS))
                or player.let_go(somewhere())
            ),
            lambda: player.drop(rng.choice(offers(player.track.segment_set)).token, somewhere()),
            lambda: commands[
                rng.choice(
                    [
                        "reverse",
                        "mirror",
                        "insert-S",
                        "insert-B",
                        "insert-L60",
                        "replace-S+L90",
                        "remove-branch",
                    ]
                )
            ].trigger(),
            lambda: cures and player.push(rng.choice(cures)),
        ],
        weights=[10, 4, 3, 1, 2, 2, 1],
    )[0]()


@pytest.mark.parametrize("game", ["formule", "gp"])
@pytest.mark.parametrize("codes", [[EIGHT], [SHORT_WAY, LONG_WAY]], ids=["bridge", "forks"])
def test_any_run_of_edits_saves_whole_and_undoes_to_the_beginning(player, game, codes, tmp_path):
    player.edit(game, *codes)
    original, rng = player.track, random.Random(game + codes[0])
    for step in range(150):
        act(player, rng)
        if step % 10 == 0:
            save_track(player.track, tmp_path / "t.track")
            assert load_track(tmp_path / "t.track") == player.track
    assert player.track != original
    while player.document.undo_label:
        player.keys("Ctrl+Z")
    assert player.track == original
