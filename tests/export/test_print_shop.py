"""One sheet and panels for a print shop, measured in the PDF."""

from itertools import pairwise

import numpy as np
import pypdfium2 as pdfium
import pytest

from tests.export.measure import POINTS_PER_MM, inked, picture, ruler_lengths, size_mm, text_of
from tests.track.circuits import OVAL
from trackforge import api
from trackforge.base.errors import InputError
from trackforge.drawing.shapes import Rect
from trackforge.export.choices import ground_named, landscape_named, panels_named
from trackforge.export.folding import FoldingBoard
from trackforge.export.options import LargestPanel, PanelGrid

TRACK = api.track_from_codes("formule", [OVAL])


def exported(folder, **choices):
    api.export(TRACK, folder / "board.pdf", **choices)
    return pdfium.PdfDocument((folder / "board.pdf").read_bytes())


def in_mm(box):
    return Rect(*(points / POINTS_PER_MM for points in box))


@pytest.mark.slow
def test_a_sheet_has_its_boxes_a_full_bleed_and_marks_beyond_it(tmp_path):
    (plain,) = exported(tmp_path, layout="sheet")
    (page,) = exported(tmp_path, layout="sheet", bleed="1,5 cm")
    trim, bleed = in_mm(page.get_trimbox()), in_mm(page.get_bleedbox())
    assert (trim.width + 18, trim.height + 18) == pytest.approx(size_mm(plain), abs=0.01)
    assert bleed == pytest.approx(trim.grown(15), abs=0.01)
    assert in_mm(page.get_mediabox()) == pytest.approx(bleed.grown(14), abs=0.01)
    ink = inked(picture(page, 1, bleed))
    ink[15:-15, 15:-15] = True
    assert ink.mean() > 0.995
    below = inked(picture(page, 10, (0, bleed.bottom - 3, size_mm(page)[0], bleed.bottom - 2.9)))
    marked = (np.flatnonzero(below) + 0.5) / 10
    assert set(np.round(marked - trim.left)) == {0, round(trim.width)}
    assert ruler_lengths(page) == pytest.approx((100, 100), abs=0.3)


@pytest.mark.slow
def test_panels_are_the_sheet_in_equal_parts_and_bleed_into_each_other(tmp_path):
    (sheet,) = exported(tmp_path, layout="sheet", panels="2 × 2", bleed=5)
    whole = in_mm(sheet.get_trimbox())
    assert f"Folds at {round(whole.width / 2, 1):g} mm from the left" in text_of(sheet)
    _map, *pages = exported(tmp_path, panels="2x2", bleed=5)
    x, y = whole.centre
    for page, (left, bottom) in zip(
        pages, [(whole.left, y), whole[:2], (x, whole.bottom), (x, y)], strict=True
    ):
        part = Rect(left, bottom, left + whole.width / 2, bottom + whole.height / 2)
        assert in_mm(page.get_trimbox()).width == pytest.approx(part.width, abs=0.01)
        own = picture(page, 1, in_mm(page.get_trimbox()).grown(4))
        assert abs(own - picture(sheet, 1, part.grown(4))).mean() < 2


@pytest.mark.parametrize("grid", [PanelGrid(3, 2), PanelGrid(4, 3), PanelGrid(1, 5)])
def test_each_panel_is_hinged_along_a_whole_edge_of_the_one_before(grid):
    panels = FoldingBoard.of(Rect(0, 0, 1000, 700), grid).panels
    assert len(set(panels)) == grid.across * grid.down
    assert all(len(set(a.corners) & set(b.corners)) == 2 for a, b in pairwise(panels))


def test_a_largest_panel_may_lie_either_way_and_tiny_ones_are_refused():
    assert FoldingBoard.of(Rect(0, 0, 1200, 600), LargestPanel(300, 400)).grid == (3, 2)
    with pytest.raises(InputError, match="at least 80 mm"):
        FoldingBoard.of(Rect(0, 0, 1200, 600), PanelGrid(2, 8))


def test_choices_are_read_as_people_type_them():
    assert [landscape_named(text) for text in (" Poušť", "MESTO", "Coast.")] == [
        "desert",
        "city",
        "coast",
    ]
    assert ground_named("Obdélník") == "rectangle"
    assert panels_named("3 na 2") == PanelGrid(3, 2)
    assert panels_named("30×40 cm") == LargestPanel(300, 400)


@pytest.mark.parametrize(
    ("name", "choices", "cause"),
    [
        ("a.pdf", {"landscape": "moon"}, "“moon” is not a landscape.*parkland"),
        ("a.pdf", {"panels": "0x2"}, "does not describe panels"),
        ("a.pdf", {"cuts_only": True}, r"must end in \.svg"),
        ("a.pdf", {"layout": "kit", "landscape": "city"}, "shows no landscape"),
        ("a.svg", {"layout": "segments", "ground": "outline"}, "no whole board"),
        ("a.pdf", {"layout": "poster", "panels": "2x2"}, "has no panels"),
        ("a.pdf", {"panels": "2x2", "ground": "outline"}, "is a rectangle"),
        ("a.pdf", {"layout": "segments", "bleed": 6}, "from 0 to 5"),
        ("a.pdf", {"layout": "tabletop"}, r"End the name in \.zip"),
    ],
)
def test_a_choice_that_makes_no_sense_is_refused_by_name(tmp_path, name, choices, cause):
    with pytest.raises(InputError, match=cause):
        api.export(TRACK, tmp_path / name, **choices)
    assert not list(tmp_path.iterdir())
