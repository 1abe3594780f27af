"""The pictures of cars and dice."""

import pytest

from trackforge.drawing.cars import CAR_LENGTH, CAR_WIDTH, car, number_disc
from trackforge.drawing.dice import die
from trackforge.drawing.shapes import Circle


def test_a_car_is_as_large_as_it_says():
    bounds = car("#ff0000").bounds
    assert (bounds.width, bounds.height) == pytest.approx((CAR_LENGTH, CAR_WIDTH), abs=0.5)


@pytest.mark.parametrize(("colour", "ink"), [("#ffd21f", "#000000"), ("#1f6fe0", "#ffffff")])
def test_a_number_contrasts_with_its_car(colour, ink):
    text = number_disc(24, colour).shapes[-1]
    assert (text.text, text.fill) == ("24", ink)


@pytest.mark.parametrize("face", [None, *range(1, 7)])
def test_a_die_has_its_pips(face):
    pips = {shape.centre for shape in die(face).shapes if isinstance(shape, Circle)}
    assert len(pips) == (face or 0)
