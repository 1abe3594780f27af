"""The packing of cut-outs on sheets, with their bleed, cut lines and labels."""

import math
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.export.cutting.printed_sheets import (
    around,
    colours_at,
    cuts,
    outlines,
    pixels,
    printed,
    sides,
    words,
)
from tests.export.measure import ruler_lengths, size_mm
from trackforge.base.errors import CancelledError, InputError
from trackforge.drawing.cutout import Cutout, bleed_fill
from trackforge.drawing.shapes import Line, Rect, Text
from trackforge.export.cutting.sheets import cut_sheets
from trackforge.export.font import fitted_size, text_width
from trackforge.export.formats.svg import render_svg
from trackforge.export.options import PAPERS, ExportOptions, paper_named

SVG = "{http://www.w3.org/2000/svg}"
INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"


def piece(outline, label="Piece", colour="#000000", inner_cuts=()):
    return Cutout(label, tuple(outline), (bleed_fill(outline, colour),), inner_cuts)


SQUARE = piece(Rect(0, 0, 180, 180).corners)
TRIANGLE = piece([(0, 0), (180, 0), (90, 90 * math.sqrt(3))])
HALF_SQUARE = piece([(0, 0), (180, 0), (0, 180)])
DISC = piece(
    [(90 * math.cos(i / 12 * math.pi), 90 * math.sin(i / 12 * math.pi)) for i in range(24)]
)
STRIP = piece(Rect(0, 0, 30, 200).corners[::-1])


def on(paper, **options):
    return ExportOptions(paper=paper_named(paper), **options)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cutout", "paper", "to_a_sheet"),
    [
        (SQUARE, "A4", 1),
        (SQUARE, "Letter", 1),
        (TRIANGLE, "A4", 2),
        (TRIANGLE, "Letter", 2),
        (TRIANGLE.placed((500, -70), 17), "Letter", 2),
        (HALF_SQUARE, "A4", 2),
        (HALF_SQUARE.placed((0, 0), 45), "Letter", 2),
        (TRIANGLE, "A2", 10),
        (TRIANGLE.scaled(0.5), "A4", 8),
        (TRIANGLE.scaled(0.5), "A3", 20),
    ],
)
def test_pieces_nest(cutout, paper, to_a_sheet):
    (page,) = cut_sheets([cutout] * to_a_sheet, on(paper), "")
    assert [sides(each) for each in outlines(page)] == [
        sides(shapely.Polygon(cutout.outline))
    ] * to_a_sheet


def label_boxes(page):
    for item in page.items:
        for text in item.figure.shapes:
            if isinstance(text, Text) and text.text.startswith("Piece"):
                size = fitted_size(text)
                x, y, half = *text.at, text_width(text.text, size) / 2
                box = shapely.box(x - half, y - size / 2, x + half, y + size / 2)
                yield shapely.affinity.rotate(box, text.angle)


@pytest.mark.slow
@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from([SQUARE, TRIANGLE, HALF_SQUARE, DISC, STRIP]),
            st.floats(-180, 180),
            st.floats(0.1, 0.6),
            st.integers(1, 4),
        ),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from(PAPERS),
    st.floats(5, 15),
    st.sampled_from([0, 0.5, 3, 5]),
)
def test_pieces_bleeds_and_labels_never_overlap_or_leave_the_margins(kinds, paper, margin, bleed):
    cutouts = [c.placed((7, 9), angle, scale) for c, angle, scale, n in kinds for _ in range(n)]
    pages = cut_sheets(cutouts, ExportOptions(paper=paper, margin=margin, bleed=bleed), "")
    areas = sorted(outline.area for page in pages for outline in outlines(page))
    assert areas == pytest.approx(sorted(shapely.Polygon(c.outline).area for c in cutouts))
    for page in pages:
        bleeds = [shapely.Polygon(group.clip) for group in page.groups if group.clip]
        taken = [*bleeds, *label_boxes(page)]
        assert len(taken) == 2 * len(bleeds)
        within = shapely.box(*Rect(0, 0, page.width, page.height).grown(0.001 - margin))
        assert all(within.contains(area) for area in taken)
        assert all(one.intersection(other).area < 0.01 for one, other in combinations(taken, 2))
        assert all(one.distance(other) > 0.9 for one, other in combinations(outlines(page), 2))
        for outline, area in zip(outlines(page), bleeds, strict=True):
            assert area.buffer(0.01).contains(outline.buffer(bleed))


def test_a_rectangle_is_turned_only_to_save_a_sheet():
    card = piece(Rect(0, 0, 120, 80).corners)
    widths = {
        count: [
            round(outline.bounds[2] - outline.bounds[0])
            for page in cut_sheets([card] * count, on("A4"), "")
            for outline in outlines(page)
        ]
        for count in (3, 4)
    }
    assert widths == {3: [120] * 3, 4: [80] * 4}


def test_a_printed_sheet_has_bleed_a_visible_cut_and_true_rulers():
    (page,) = cut_sheets([TRIANGLE], on("Letter"), "")
    (outline,), image = outlines(page), pixels(page)
    assert colours_at(image, page, around(outline, 2.5)).max() < 20
    assert (colours_at(image, page, around(outline, 7)).min(axis=1) > 240).mean() > 0.95
    assert colours_at(image, page, around(outline, 0.2)).mean() > 50
    pdf = printed([page])[0]
    assert size_mm(pdf) == pytest.approx((215.9, 279.4), abs=0.01)
    assert ruler_lengths(pdf) == pytest.approx((100, 100), abs=0.3)


def test_sheets_are_numbered_from_first_and_keep_their_pieces_in_order():
    cutouts = [SQUARE._replace(label=name) for name in "ABC"]
    pages = cut_sheets(cutouts, on("A4"), "", first=4)
    assert [(page.sheet, page.bookmark, words(page)[0]) for page in pages] == [
        ("4", "4", "A"),
        ("5", "5", "B"),
        ("6", "6", "C"),
    ]


def test_no_line_is_cut_twice():
    halves = (Rect(0, 0, 20, 10), Rect(20, 0, 40, 10))
    rings = tuple((*box.corners, box.corners[0]) for box in halves)
    (page,) = cut_sheets([piece(Rect(0, 0, 40, 10).corners, inner_cuts=rings)], on("A4"), "")
    inner = [shapely.LineString(cut.points).length for cut in cuts(page) if isinstance(cut, Line)]
    assert inner == [pytest.approx(10, abs=0.02)]


def test_a_refusal_names_the_paper_and_the_longest_edge_that_would_do():
    with pytest.raises(InputError, match="would do: A3, A2, Tabloid") as refusal:
        cut_sheets([SQUARE.scaled(240 / 180)], on("A4"), "", edge_mm=240)
    edge = int(re.search(r"(\d+) mm or less", str(refusal.value))[1])
    assert len(cut_sheets([SQUARE.scaled(edge / 180)], on("A4"), "")) == 1
    with pytest.raises(InputError, match="does not fit on A4"):
        cut_sheets([SQUARE.scaled((edge + 1) / 180)], on("A4"), "")


def test_packing_can_be_cancelled():
    def cancel(done, total):
        raise CancelledError

    with pytest.raises(CancelledError):
        cut_sheets([SQUARE], on("A4"), "", cancel)


def svg_of(pages):
    root = ElementTree.fromstring(render_svg(pages, "<Title>"))
    return root, {group.get(f"{INKSCAPE}label"): group for group in root.findall(f"{SVG}g")}


def path_points(path):
    numbers = [float(number) for number in re.findall(r"-?[\d.]+", path.get("d"))]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


@pytest.mark.slow
def test_an_svg_sheet_is_the_papers_size_and_its_cuts_register_with_the_pdf():
    (page,) = cut_sheets([TRIANGLE] * 2, on("Letter", bleed=0), "")
    root, layers = svg_of([page])
    assert (root.get("width"), root.get("height")) == ("215.9mm", "279.4mm")
    assert root.get("viewBox") == "0 0 215.9 279.4"
    assert list(layers) == ["artwork", "notes", "cut"]
    assert len(layers["cut"]) == 2
    image = pixels(page)
    for path in layers["cut"]:
        assert (path.tag, path.get("fill")) == (f"{SVG}path", "none")
        assert set(path.keys()) == {"d", "fill", "stroke", "stroke-width"}
        outline = shapely.Polygon([(x, page.height - y) for x, y in path_points(path)])
        assert colours_at(image, page, around(outline, -0.7)).max() < 20
        assert (colours_at(image, page, around(outline, 0.5)).min(axis=1) > 200).mean() > 0.95


@pytest.mark.slow
def test_svg_pages_lie_side_by_side_with_their_clips():
    root, layers = svg_of(cut_sheets([SQUARE] * 3, on("A4"), ""))
    pages = list(root.iter(f"{INKSCAPE}page"))
    assert [page.get(f"{INKSCAPE}label") for page in pages] == ["1", "2", "3"]
    clipped = [group for group in layers["artwork"] if group.get("clip-path")]
    for page, cut, group in zip(pages, layers["cut"], clipped, strict=True):
        left = float(page.get("x"))
        clip = root.find(f".//{SVG}clipPath[@id='{group.get('clip-path')[5:-1]}']/{SVG}path")
        outline = Rect.around(path_points(cut))
        assert left + 5 < outline.left < outline.right < left + 205
        assert Rect.around(path_points(clip)) == pytest.approx(outline.grown(3), abs=0.002)
