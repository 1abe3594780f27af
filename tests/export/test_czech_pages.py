"""Printed pages in Czech."""

from dataclasses import replace

import pypdfium2 as pdfium
import pytest

from tests.base.pseudo import bare_words
from tests.export.measure import text_of
from tests.playtest.setups import setup_on
from tests.track.circuits import GP_OVAL, OVAL
from trackforge.engine import start
from trackforge.export.board import export_board
from trackforge.export.options import ExportOptions, Layout
from trackforge.export.playtest_report import export_report
from trackforge.export.race_sheet import export_race_sheet
from trackforge.files.races import SavedRace
from trackforge.playtest.batch import playtest
from trackforge.playtest.drivers import run, sensible_driver
from trackforge.track.code import track_from_codes

pytestmark = pytest.mark.slow

CODES = {"formule": OVAL, "gp": GP_OVAL}


@pytest.fixture(params=CODES)
def track(request):
    return replace(track_from_codes(request.param, [CODES[request.param]]), edge_mm=60)


def texts(path):
    return [text_of(page) for page in pdfium.PdfDocument(path)]


@pytest.mark.parametrize(
    ("track", "layout"),
    [
        *(
            ("formule", layout)
            for layout in Layout
            if layout not in (Layout.TABLETOP, Layout.RACE_SHEET, Layout.PLAYTEST)
        ),
        ("gp", Layout.SEGMENTS),
        ("gp", Layout.KIT),
    ],
    indirect=["track"],
)
def test_every_printed_word_comes_from_the_catalogue(pseudo_language, track, layout, tmp_path):
    export_board(track, tmp_path / "out.pdf", ExportOptions(layout))
    assert bare_words(texts(tmp_path / "out.pdf")) == set()


def test_so_does_every_word_of_a_playtests_report(pseudo_language, track, tmp_path):
    report = playtest(setup_on(track, 4), 5, seed=1, processes=1)
    export_report(track, report, tmp_path / "out.pdf")
    assert bare_words(texts(tmp_path / "out.pdf")) == set()


def race_sheet(folder):
    track = track_from_codes("gp", [GP_OVAL])
    race = run(start(setup_on(track, 4)), 1, sensible_driver)
    export_race_sheet(track, folder / "out.pdf", saved=SavedRace(track, race))
    return texts(folder / "out.pdf")


def test_and_of_a_race_sheet(pseudo_language, tmp_path):
    assert bare_words(race_sheet(tmp_path)) == set()


def test_english_would_be_noticed(tmp_path):
    assert {"PROTOCOL", "Stable"} <= bare_words(race_sheet(tmp_path))


def test_a_czech_race_sheet_uses_the_rulebooks_terms(czech, tmp_path):
    text = " ".join(" ".join(race_sheet(tmp_path)).split())
    terms = "Vracečka", "brzdicí úsek", "Listina účastníků", "Trestné body", "Vracení", "Stáj"
    assert [term for term in terms if term not in text] == []
