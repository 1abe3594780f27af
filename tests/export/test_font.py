"""The breaking of text into lines."""

import pytest

from trackforge.export.font import text_width, wrap


@pytest.mark.parametrize("unit", ["mm.", "cm", "km/h,"])
def test_a_line_never_breaks_between_a_number_and_its_unit(unit):
    width = text_width("an overlap of 10 ", 3)
    assert wrap(f"an overlap of 10 {unit}", 3, width) == ["an overlap of", f"10 {unit}"]


def test_it_may_break_before_a_word_that_only_begins_like_one():
    width = text_width("an overlap of 10 ", 3)
    assert wrap("an overlap of 10 mmm", 3, width) == ["an overlap of 10", "mmm"]


def test_a_czech_line_never_ends_in_a_one_letter_preposition():
    width = text_width("zařaďte se v ", 3)
    assert wrap("zařaďte se v pruhu", 3, width) == ["zařaďte se", "v pruhu"]
    assert wrap("zařaďte sev pruhu", 3, width) == ["zařaďte sev", "pruhu"]
