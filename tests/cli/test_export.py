import re

import numpy as np
import pypdfium2 as pdfium
import pytest

from tests.export.measure import picture, size_mm, text_of
from tests.track.artworks import decorated
from tests.track.circuits import OVAL, formule
from trackforge.export.layouts import LAYOUTS
from trackforge.export.options import Layout
from trackforge.files.tracks import save_track
from trackforge.track.edits.artwork import with_artwork

pytestmark = pytest.mark.slow


@pytest.fixture
def export(trackforge, tmp_path):
    def run(*options, track="formule-keyhole"):
        ran = trackforge("export", track, "-o", "out.pdf", *options)
        assert ran.status == 0, ran.err
        return ran.out, pdfium.PdfDocument((tmp_path / "out.pdf").read_bytes())

    return run


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("a2", (420, 594)),
        ("LEGAL", (215.9, 355.6)),
        ("Tabloid", (279.4, 431.8)),
        ("48 × 33 cm", (330, 480)),
        ("13x19in", (330.2, 482.6)),
    ],
)
def test_paper_is_taken_by_name_or_by_size(export, paper, size):
    _said, pages = export("--paper", paper)
    assert all(sorted(size_mm(page)) == pytest.approx(size) for page in pages)


def test_a_wider_margin_stays_blank(export):
    _said, pages = export("--margin", "1,2 cm", "--overlap", "5")
    assert all((picture(page, 1)[:11] == 255).all() for page in pages)


def test_spoiled_sheets_come_out_again_as_they_were(export):
    _said, whole = export()
    names = [bookmark.get_title() for bookmark in whole.get_toc()]
    said, again = export("--sheet", names[4].lower(), "--sheet", names[2])
    assert [text_of(page) for page in again] == [text_of(whole[2]), text_of(whole[4])]
    assert (picture(again[1], 1) == picture(whole[4], 1)).all()
    assert "It takes 2 sheets." in said


@pytest.mark.parametrize(
    "layout",
    [each for each in Layout if each is not Layout.TABLETOP and not LAYOUTS[each].is_document],
)
def test_black_and_white_has_no_colour_on_any_page(export, layout):
    _said, pages = export("--layout", layout, "--theme", "BW", "--edge", "9cm", track="gp-flyover")
    assert max(np.ptp(picture(page, 1), axis=2).max() for page in pages) == 0


def test_a_race_sheet_refuses_colours_that_it_would_ignore(trackforge):
    ran = trackforge("export", "gp-flyover", "--layout=race-sheet", "--theme=BW", "-o", "s.pdf")
    assert ran.status == 2
    assert "no choice of colours" in ran.err


def test_a_sheet_of_the_set_comes_with_its_back(export):
    said, pages = export("--layout", "set", "--sheet", "2")
    assert len(pages) == 2
    assert "both sides" in said


def test_the_scale_follows_the_cars_or_the_table(export):
    assert "edge is 270 mm" in export("--car", "3cm", "--layout", "sheet")[0]
    said, fitted = export("--fit", "60x60cm")
    (edge,) = re.findall(r"edge\s+length\s+of\s+(\d+)", text_of(fitted[0]))
    assert f"edge is {edge} mm" in said
    _said, (again,) = export("--edge", edge, "--sheet", "A1")
    assert (picture(again, 1) == picture(fitted[1], 1)).all()


def test_a_neutral_poster_has_its_overlays_whole_on_sheets_of_their_own(export):
    said, pages = export("--neutral", track="gp-club-board")
    assert "181 × 93 cm" in said  # the ground reaches a little past the run-offs
    assert "overlays" in text_of(pages[0])
    _map, first, *_others, last = (bookmark.get_title() for bookmark in pages.get_toc())
    assert (first, last.isdigit()) == ("1.1", True)  # no sheet has a fork's name, such as A1


def test_a_neutral_board_that_needs_no_overlays_promises_none(export):
    _said, pages = export("--neutral")
    assert "overlays" not in text_of(pages[0])


def test_a_print_shop_is_told_the_size_of_the_whole_sheet(export):
    said, (page,) = export("--neutral", "--layout", "sheet", track="gp-club-board")
    width, height = (round(side / 10) for side in size_mm(page))
    assert f"whole sheet measures {width} × {height} cm" in said


@pytest.mark.parametrize("layout", ["kit", "set", "calibration"])
def test_what_shows_no_board_needs_no_legal_track(trackforge, export, layout):
    trackforge("new", "--rules", "gp", "--code", "S", "-o", "open.track")
    assert len(export("--layout", layout, track="open.track")[1]) > 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--sheet Z9", "no sheet “Z9”. The sheets are A"),
        ("--edge 15cm --car 2cm", "only one of"),
        ("--margin 2", "from 5 to 15"),
        ("--paper 10x10cm", "at least 210 mm"),
        ("--theme sepia", "ink-saving"),
        ("--layout kit -o out.png", ".pdf / .svg"),
    ],
)
def test_a_refusal_names_its_cause(trackforge, tmp_path, options, cause):
    ran = trackforge("export", "formule-keyhole", "-o", "out.pdf", *options.split())
    assert (ran.status, cause in ran.err) == (2, True), ran.err
    assert not list(tmp_path.glob("out.*"))


def test_a_coarse_picture_is_warned_of_but_still_exported(trackforge, tmp_path):
    save_track(with_artwork(decorated(formule(OVAL)), background=None), tmp_path / "a.track")
    ran = trackforge("export", "a.track", "-o", "a.svg", "--theme", "ink-saving")
    assert (ran.status, "8 × 4 pixels will print blurred" in ran.err) == (0, True)
    assert "the road hides" in ran.err
    assert trackforge("export", "a.track", "-o", "a.svg", "--cuts-only").err == ""
