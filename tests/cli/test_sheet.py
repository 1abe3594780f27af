from pathlib import Path

import pypdfium2 as pdfium
import pytest

from tests.export.measure import text_of


def pages(name):
    return pdfium.PdfDocument(Path(name).read_bytes())


def test_a_track_gives_a_sheet_even_when_its_terms_are_illegal(trackforge):
    ran = trackforge("sheet", "gp-club-board", "--laps", 9, "--paper", "letter", "-o", "a.PDF")
    assert (ran.status, ran.out) == (0, "Wrote the race sheet to a.PDF.\n")
    assert "not legal" in ran.err
    assert pages("a.PDF")[0].get_size() == pytest.approx((612, 792))
    assert "Not legal" in text_of(pages("a.PDF")[0])


@pytest.mark.slow
def test_a_race_under_any_name_gives_a_filled_sheet_and_results(trackforge):
    trackforge("race", "gp-club-board", "--cars", 2, "--seed", 1, "-o", "sunday")
    assert trackforge("sheet", "sunday", "-o", "a.pdf").status == 0
    assert "finished" in text_of(pages("a.pdf")[1])
    assert trackforge("sheet", "sunday", "-o", "a.csv").status == 0
    assert len(Path("a.csv").read_bytes().splitlines()) == 3
    ran = trackforge("sheet", "sunday", "--laps", 3, "-o", "b.pdf")
    assert (ran.status, "its own route and laps" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("formule-keyhole -o a.pdf", "Only GP"),
        ("gp-club-board -o a.csv", "has no results"),
        ("gp-club-board -o a.svg", ".pdf, .xlsx or .csv"),
        ("gp-club-board --route Nowhere -o a.pdf", "Nowhere"),
        ("gp-club-board --paper Z5 -o a.pdf", "Z5"),
        ("gp-club-board -o missing/a.pdf", "Cannot write"),
        ("missing.race -o a.pdf", "missing.race"),
    ],
)
def test_unusable_input_is_refused_by_its_cause(trackforge, words, cause):
    ran = trackforge("sheet", *words.split())
    assert (ran.status, cause in ran.err, list(Path().iterdir())) == (2, True, [])
