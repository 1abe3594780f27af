"""The page that tests a printer is measured as it prints."""

from dataclasses import replace

import numpy as np
import pypdfium2 as pdfium
import pytest
import shapely

from tests.export.measure import extent, inked, longest_run, picture, size_mm
from tests.export.printed_text import printed
from trackforge.base.paper_sizes import Paper
from trackforge.export.board import export_board
from trackforge.export.layouts.printer_calibration import printer_calibration_pages
from trackforge.export.options import MIN_PAPER_SIDE, PAPERS, ExportOptions, Layout
from trackforge.files.examples import open_track

pytestmark = pytest.mark.slow

PER_MM = 10


@pytest.fixture(params=PAPERS, ids=lambda paper: paper.name)
def pages(request, tmp_path):
    track = replace(open_track("gp-flyover"), edge_mm=200)
    export_board(track, tmp_path / "a.pdf", ExportOptions(Layout.CALIBRATION, request.param))
    return pdfium.PdfDocument(tmp_path / "a.pdf")


def test_both_rulers_measure_150_mm(pages):
    _width, height = size_mm(pages[0])
    across = inked(picture(pages[0], PER_MM, (19, height - 22, 200, height - 19)))
    down = inked(picture(pages[0], PER_MM, (19, height - 200, 22, height - 19))).T
    lengths = [longest_run(mask) / PER_MM for mask in (across, down)]
    assert lengths == pytest.approx([150, 150], abs=0.3)


def test_the_outermost_lines_lie_5_mm_from_each_edge(pages):
    width, height = size_mm(pages[0])
    reach = extent(inked(picture(pages[0], 5)), 5)
    assert reach == pytest.approx((5, 5, width - 10, height - 10), abs=0.3)


def test_the_cross_lies_behind_the_rings_when_the_sheet_is_flipped_on_its_long_edge(pages):
    left, top, across, down = extent(np.fliplr(inked(picture(pages[1], 5))), 5)
    x, y = left + across / 2, size_mm(pages[0])[1] - top - down / 2
    rings = inked(picture(pages[0], PER_MM, (x - 7, y - 7, x + 7, y + 7)))
    assert extent(rings, PER_MM) == pytest.approx((1.9, 1.9, 10.2, 10.2), abs=0.3)


def test_the_road_hides_no_words_on_the_shortest_paper():
    options = ExportOptions(paper=Paper("Square", MIN_PAPER_SIDE, MIN_PAPER_SIDE))
    *groups, road = printer_calibration_pages(open_track("gp-flyover"), options)[0].groups
    frame = shapely.Polygon(road.clip)
    texts = printed(item for group in groups for item in group.items)
    assert [each.text for each in texts if frame.intersects(each.ink)] == []
    assert frame.area > 0
