"""Numbers on the command line, as people type them."""

import pytest

from trackforge.files.tracks import load_track


@pytest.mark.parametrize("words", [["--seed", "1.000"], ["--seed", "1 000"], ["--seed=1,000"]])
def test_a_thousand_is_a_thousand(trackforge, words):
    assert trackforge("race", "formule-keyhole", "--cars", 1, "--json", *words).json["seed"] == 1000


def test_a_name_that_looks_like_a_number_is_left_alone(trackforge):
    trackforge("new", "--rules", "gp", "--code", "START", "--name", "1.000", "-o", "a.track")
    assert load_track("a.track").name == "1.000"


def test_an_edge_and_a_table_with_thousands_separators(trackforge):
    sizes = "--edge", "1,000", "--table", "9,000 x 8.000 mm"
    trackforge("generate", "--rules", "formule", "--count", 1, *sizes, "-o", ".")
    track = load_track("formule-1-01.track")
    assert (track.edge_mm, track.table_mm) == (1000, (9000, 8000))
