"""The order of a line's characters, from the left."""

from bidi import get_display
from hypothesis import given
from hypothesis import strategies as st

from trackforge.drawing.text_direction import from_the_left

POINT = "\N{HEBREW POINT QAMATS}"


def test_a_number_keeps_its_direction_within_a_right_to_left_name():
    assert from_the_left("GP אב 12 ג") == [range(3), range(9, 7, -1), range(6, 8), range(5, 2, -1)]


def test_a_point_runs_with_its_letter():
    assert from_the_left(f"a א{POINT}ב") == [range(2), range(4, 1, -1)]


@given(st.text("abאבحل\u066112 ,.-+%()" + POINT, min_size=1, max_size=14).map(str.strip))
def test_the_order_is_that_of_the_bidirectional_algorithm(text):
    order = [index for stretch in from_the_left(text) for index in stretch]
    shown = "".join(text[index] for index in order)
    # The shaper mirrors brackets and places points, which python-bidi does in some versions.
    plain = str.maketrans(")", "(", POINT)
    assert shown.translate(plain) == get_display(text).translate(plain)
