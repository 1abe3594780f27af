import pytest

from trackforge.base.errors import InputError
from trackforge.base.units import parse_length


@pytest.mark.parametrize(
    ("typed", "millimetres"),
    [
        ("180", 180),
        ("180mm", 180),
        ("18cm", 180),
        ("17,5 cm", 175),
        ("17.5\u00a0CM", 175),
        (" 0,2 m ", 200),
        ("7in", 177.8),
        ('7"', 177.8),
        ("3 Inches", 76.2),
        ("2 3/4 in", 69.85),
        ("1/4”", 6.35),
        ("6 ft", 1828.8),
    ],
)
def test_lengths_are_taken_as_people_type_them(typed, millimetres):
    assert parse_length(typed) == millimetres


@pytest.mark.parametrize(
    "typed", ["", "cm", "-5", "nan", "1e9", "18 furlongs", "1/0 in", "9" * 5000]
)
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(InputError, match="like 180, 18 cm"):
        parse_length(typed)
