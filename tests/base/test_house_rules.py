from dataclasses import replace

import pytest

from trackforge.base.colours import Colour
from trackforge.base.errors import InputError
from trackforge.base.house_rules import CardRow, formule_rules, gp_rules, is_assumed
from trackforge.base.schema import parse, plain

BLUE = (Colour.BLUE,)


@pytest.mark.parametrize("rules", [formule_rules(), gp_rules()])
def test_rules_come_back_from_plain_data_with_the_same_hash(rules):
    assert {parse(type(rules), plain(rules))} == {rules}


@pytest.mark.parametrize(
    ("rules", "change", "cause"),
    [
        (formule_rules(), {"top_speed": 330}, "multiple of 40"),
        (formule_rules(), {"top_speed": 360}, "length of a tyre table"),
        (formule_rules(), {"speeding_up": (1,) * 8}, "could never start"),
        (formule_rules(), {"die_tyres": (-1,) * 6}, "cost in tyres"),
        (formule_rules(), {"pit_tyres": -1}, "stock of tyres"),
        (formule_rules(), {"off_faces": (7,)}, "face"),
        (formule_rules(), {"off_faces": (1, 2, 3, 4, 5, 6)}, "number of faces"),
        (gp_rules(), {"lane_card": ()}, "begin at a throw of 1"),
        (gp_rules(), {"lane_card": (CardRow(2, BLUE),)}, "begin at a throw of 1"),
        (gp_rules(), {"training_table": (CardRow(1, BLUE),) * 2}, "go upwards"),
        (gp_rules(), {"pit_table": (CardRow(1, BLUE), CardRow(7, BLUE))}, "1 to 6, not 7"),
        (gp_rules(), {"most_laps": 1}, "greatest number of laps"),
        (gp_rules(), {"grid_places": 25}, "grid places"),
        (gp_rules(), {"start_dice": 4}, "dice at the start"),
    ],
)
def test_numbers_that_could_not_be_raced_are_refused(rules, change, cause):
    with pytest.raises(InputError, match=cause):
        replace(rules, **change)


def test_a_card_row_needs_a_colour():
    with pytest.raises(InputError, match="colours"):
        CardRow(1, ())


def test_the_assumed_numbers_are_marked():
    rules = formule_rules()
    assert [i for i in range(8) if is_assumed(rules, "speeding_up", i)] == [4, 5, 6]
    assert [i for i in range(8) if is_assumed(rules, "braking", i)] == [1, 3, 4, 6, 7]
    assert is_assumed(rules, "top_speed")
    assert not is_assumed(rules, "pit_tyres")
    assert is_assumed(gp_rules(), "lane_card", 2)
    assert not is_assumed(gp_rules(), "training_table")
