import pytest

from trackforge.base.errors import InputError
from trackforge.base.units import parse_length, parse_size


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
        ("6' 2\"", 1879.6),
        ("6'2", 1879.6),
        ("6\u2032-2\u2033", 1879.6),
        ("6 ft. 2 1/2 in.", 1892.3),
        ("7''", 177.8),
        ("2¾ in", 69.85),
        ("2-3/4in", 69.85),
        ("1 m 20 cm", 1200),
        ("18 centimetrů", 180),
        ("1,5 metru", 1500),
        ("\u200e18\u2009cm\u200b", 180),
        ("1\u202f000 mm", 1000),
        ("1,200.5", 1200.5),
        ("1.200,5", 1200.5),
        ("3.175 mm", 3.175),
        ("1,500", 1.5),
        ("1.125 in", 28.575),
    ],
)
def test_lengths_are_taken_as_people_type_them(typed, millimetres):
    assert parse_length(typed) == millimetres


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "cm",
        "-5",
        "nan",
        "1e9",
        "18 furlongs",
        "1/0 in",
        "9" * 5000,
        "1 2",
        "6 ft 2 cm",
        "1,2,3",
    ],
)
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(InputError, match="like 180, 18 cm"):
        parse_length(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "1,200 x 800 mm",
        "1.200 x 800",
        "1 200 × 800 mm",
        "1\u00a0200\u2009×\u2009800\u202fmm",
        "1,200 x 0,800 m",
        "120,000 x 80,000 cm",
        "120 by 80 cm",
        "120 na 80 cm",
        "120\u044580 cm",
        "1m20 x 80cm",
        "120cm x 80cm.",
    ],
)
def test_one_table_typed_in_many_ways(typed):
    assert parse_size(typed) == (1200, 800)


def test_sizes_in_feet_and_by_a_papers_name():
    assert parse_size("5'6\" x 3'") == (1676.4, 914.4)
    assert parse_size("6 x 4 ft") == (1828.8, 1219.2)
    assert parse_size("a1") == (594, 841)


@pytest.mark.parametrize(
    ("number", "whole", "decimal"), [("1,200", "1200", "1.2"), ("5.125", "5125", "5.1250")]
)
def test_a_doubtful_number_gets_both_readings_and_each_is_then_taken(number, whole, decimal):
    with pytest.raises(InputError, match=f"“{number}”.*thousands.* {whole} cm .* {decimal} cm "):
        parse_size(f"{number} x 80 cm")
    readings = [parse_size(f"{reading} x 80 cm")[0] for reading in (whole, decimal)]
    assert readings == [int(whole) * 10, int(whole) / 100]


def test_a_side_does_not_borrow_a_unit_that_makes_it_absurd():
    with pytest.raises(InputError, match="90 m is unlikely"):
        parse_size("2 m x 90")
    assert parse_size("2 m x 1") == (2000, 1000)


@pytest.mark.parametrize("typed", ["2x1", "21 x 29,7"])
def test_a_tiny_size_with_no_unit_asks_for_one(typed):
    with pytest.raises(InputError, match="Add the unit"):
        parse_size(typed)
