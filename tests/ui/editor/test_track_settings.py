from dataclasses import replace

import pytest
from PySide6.QtWidgets import QComboBox

from tests.track.circuits import OVAL
from trackforge.ui.house_rules.dialog import HouseRulesDialog


@pytest.mark.slow
def test_the_edge_length_as_typed_and_a_bad_one(bot):
    bot.edit("formule", OVAL)
    before = bot.track
    bot.type_in("edge", "13,5 cm")
    bot.type_in("edge", "huge")
    assert "not a length" in bot.editor.hints.text.text()
    assert bot.track == replace(before, edge_mm=135)
    assert bot.editor.status.measures.text().endswith("40 × 27 cm")


@pytest.mark.slow
def test_house_rules_are_one_undo_step(bot):
    def lower_the_top_speed(dialog):
        dialog.findChild(QComboBox, "top_speed").setCurrentIndex(6)
        dialog.accept()

    bot.edit("formule", OVAL)
    with bot.answering((HouseRulesDialog, lower_the_top_speed)):
        bot.editor.commands["house-rules"].trigger()
    assert bot.track.house_rules.top_speed == 280
    bot.keys("Ctrl+Z")
    assert not bot.document.is_modified
