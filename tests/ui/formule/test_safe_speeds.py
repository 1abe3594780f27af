import pytest
from PySide6.QtWidgets import QWidget

from tests.track.circuits import OVAL

pytestmark = pytest.mark.slow


def test_a_formule_bends_safe_speeds(bot):
    bot.edit("formule", OVAL)
    bot.click(bot.centre(2))
    bot.type_in("safe-speed-0", "40")
    bot.type_in("safe-speed-2", "130")
    assert "multiple of 40" in bot.editor.hints.text.text()
    assert bot.track.by_id[2].roads[0].safe_speeds == (40, 120, 160)
    assert bot.widget("safe-speed-2").value() == 160


def is_shown(bot, name):
    return bot.window.findChild(QWidget, name).isVisible()


def safe_speeds(bot):
    return [segment.roads[0].safe_speeds for segment in bot.track.segments]


def test_a_formule_corners_safe_speeds_are_set_in_one_undo_step(bot):
    bot.edit("formule", "START L60 L90 R90 S L90")
    before = safe_speeds(bot)
    bot.click(bot.centre(2))
    assert bot.widget("whole-corner").text() == "The whole corner (2 bends)"
    assert bot.widget("safe-speed-0").text() == "80 – 120 km/h"
    bot.type_in("safe-speed-0", "40")
    assert safe_speeds(bot) == [None, (40, 160, 200), (40, 120, 160), *before[3:]]
    assert bot.widget("safe-speed-0").text() == "40 km/h"
    bot.document.undo()
    assert safe_speeds(bot) == before


def test_bends_that_differ_are_made_alike(bot):
    bot.edit("formule", "START L60 L90 S")
    bot.document.select_segments([2, 3])
    assert not is_shown(bot, "whole-corner")
    bot.push("lowest-speeds")
    assert safe_speeds(bot)[1:3] == [(80, 120, 160)] * 2
    assert not is_shown(bot, "lowest-speeds")


def test_typing_the_lowest_of_a_range_sets_it_but_passing_through_the_box_does_not(bot):
    bot.edit("formule", "START L60 L90 S")
    bot.click(bot.centre(2))
    bot.widget("safe-speed-0").setFocus()
    bot.keys("Tab")
    assert not bot.document.undo_label
    bot.type_in("safe-speed-0", "80")
    assert safe_speeds(bot)[1:3] == [(80, 160, 200), (80, 120, 160)]


def test_one_bend_of_a_corner_is_set_alone(bot):
    bot.edit("formule", OVAL)
    bot.click(bot.centre(3))
    bot.widget("whole-corner").click()
    bot.type_in("safe-speed-2", "200")
    assert safe_speeds(bot)[1:3] == [(80, 120, 160), (80, 120, 200)]


def test_a_corner_goes_on_past_the_first_segment_of_a_lap_with_no_start(bot):
    bot.edit("formule", "L90 S L90*2 S L90")
    bot.click(bot.centre(1))
    bot.type_in("safe-speed-0", "40")
    assert [speeds and speeds[0] for speeds in safe_speeds(bot)] == [40, None, 80, 80, None, 40]


@pytest.mark.parametrize("selection", [[1], [2, 4], [3, 5]])
def test_only_a_selection_within_one_corner_has_safe_speeds(bot, selection):
    bot.edit("formule", OVAL)
    bot.document.select_segments(selection)
    assert not is_shown(bot, "safe-speed-0")
