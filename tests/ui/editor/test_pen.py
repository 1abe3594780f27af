"""The Pen tool, which redraws one stretch of a closed circuit."""

from dataclasses import replace

import pytest

from trackforge.track.checks import errors

pytestmark = pytest.mark.slow

OBLONG = "S S START S S S L90 S L90 S S S S S S L90 S L90"


def draw_bulge(bot):
    """Draw outwards from the back straight and back onto it, and return how far out."""
    (first_x, y), (last_x, _) = bot.centre(10), bot.centre(15)
    bot.editor.view.zoom_by(0.5)
    bot.keys("Shift+P")
    out = y + 360
    bot.drag((first_x, y), (first_x - 180, out), (last_x + 180, out), (last_x, y))
    return out


@pytest.mark.parametrize("game", ["formule", "gp"])
def test_a_stroke_from_road_to_road_redraws_that_stretch_in_one_undo_step(bot, game):
    bot.edit(game, OBLONG)
    before = bot.track
    out = draw_bulge(bot)
    assert max(s.centre.mm[1] for s in bot.track.segments) == pytest.approx(out, abs=120)
    assert not errors(bot.document.analysis)
    assert bot.track.by_id[3] == before.by_id[3]
    bot.document.undo()
    assert bot.track == before


def test_the_pen_leaves_a_locked_stretch_alone_and_says_why(bot):
    bot.edit("formule", OBLONG)
    bot.window.edit(locked := replace(bot.track, locked=frozenset({12})))
    draw_bulge(bot)
    assert bot.track == locked
    assert "lock" in bot.editor.hints.text.text().lower()
