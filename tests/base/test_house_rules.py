from dataclasses import replace

import pytest

from trackforge.base.colours import LaneColour
from trackforge.base.errors import InputError
from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.gp.house_rules import CardRow, GpRules
from trackforge.base.house_rules import is_assumed
from trackforge.base.schema import parse, plain

BLUE = (LaneColour.BLUE,)


@pytest.mark.parametrize("rules", [FormuleRules.standard(), GpRules.standard()])
def test_rules_come_back_from_plain_data_with_the_same_hash(rules):
    assert {parse(type(rules), plain(rules))} == {rules}


@pytest.mark.parametrize(
    ("rules", "change", "cause"),
    [
        (FormuleRules.standard(), {"top_speed": 330}, "multiple of 40"),
        (FormuleRules.standard(), {"top_speed": 360}, "length of a tyre table"),
        (FormuleRules.standard(), {"speeding_up": (1,) * 8}, "could never start"),
        (FormuleRules.standard(), {"die_tyres": (-1,) * 6}, "cost in tyres"),
        (FormuleRules.standard(), {"pit_tyres": -1}, "stock of tyres"),
        (FormuleRules.standard(), {"off_faces": (7,)}, "face"),
        (FormuleRules.standard(), {"off_faces": (1, 2, 3, 4, 5, 6)}, "number of faces"),
        (GpRules.standard(), {"lane_card": ()}, "begin at a throw of 1"),
        (GpRules.standard(), {"lane_card": (CardRow(2, BLUE),)}, "begin at a throw of 1"),
        (GpRules.standard(), {"training_table": (CardRow(1, BLUE),) * 2}, "go upwards"),
        (GpRules.standard(), {"pit_table": (CardRow(1, BLUE), CardRow(7, BLUE))}, "1 to 6, not 7"),
        (GpRules.standard(), {"most_laps": 1}, "greatest number of laps"),
        (GpRules.standard(), {"grid_places": 25}, "grid places"),
        (GpRules.standard(), {"start_dice": 4}, "dice at the start"),
    ],
)
def test_numbers_that_could_not_be_raced_are_refused(rules, change, cause):
    with pytest.raises(InputError, match=cause):
        replace(rules, **change)


def test_a_card_row_needs_a_colour():
    with pytest.raises(InputError, match="colours"):
        CardRow(1, ())


def test_the_assumed_numbers_are_marked():
    rules = FormuleRules.standard()
    assert [i for i in range(8) if is_assumed(rules, "speeding_up", i)] == [4, 5, 6]
    assert [i for i in range(8) if is_assumed(rules, "braking", i)] == [1, 3, 4, 6, 7]
    assert is_assumed(rules, "top_speed")
    assert not is_assumed(rules, "pit_tyres")
    assert is_assumed(GpRules.standard(), "lane_card", 2)
    assert not is_assumed(GpRules.standard(), "training_table")
