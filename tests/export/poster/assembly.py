"""A player with scissors and glue, who works from the printed pages.

The plan only says where on the table a poster's first sheet goes. Every other sheet is placed by
the names and marks that the PDF shows.
"""

import re
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pytest
import shapely

from tests.export.measure import POINTS_PER_MM, export_pdf, far_apart, inked, picture, size_mm
from trackforge.drawing.shapes import Rect, Transform
from trackforge.export.options import ExportOptions, Layout
from trackforge.export.poster.plan import plan_poster
from trackforge.export.rulers import BORDER_BAND

LABEL = re.compile(r"\b[A-Z]+\d+\b")


class PrintedSheet(NamedTuple):
    """A sheet held with its name in the lower left corner. Places are in mm from that corner."""

    label: str
    page: pdfium.PdfPage
    frame: Rect
    tags: dict
    """Where it names each sheet that is glued on it."""
    edges: dict
    """Where, beside a cut edge, it names each sheet that it is glued on."""
    onto: list
    """The sheets that its lower rim says it is glued on."""
    marks: list
    """The centres of its diamonds and fine lines."""


def moved(pdf, index, angle, at, size):
    """A page of `size` that shows another one turned and then moved."""
    copy = pdfium.PdfDocument.new()
    form = pdf.page_as_xobject(index, copy).as_pageobject()
    x, y, width, height = (length * POINTS_PER_MM for length in (*at, *size))
    form.transform(pdfium.PdfMatrix().rotate(angle, ccw=True).translate(x, y))
    result = copy.new_page(width, height)
    result.insert_obj(form)
    result.gen_content()
    return result


def read_sheet(pdf, index, margin=5):
    page = pdf[index]
    width, height = size_mm(page)
    *figures, furniture = page.get_objects(max_depth=1)
    marks = [np.array(f.get_matrix().get()[4:]) / POINTS_PER_MM for f in figures if is_mark(f)]
    words = page.get_textpage()
    texts = []
    for text in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT], form=furniture):
        text.textpage = words
        texts.append((text.extract(), np.array(Rect(*text.get_bounds()).centre)))
    if furniture.get_matrix().b > 0:  # the name runs up the page
        marks = [np.array([y, width - x]) for x, y in marks]
        page = moved(pdf, index, -90, (0, width), (height, width))
    frame = Rect(0, 0, *size_mm(page)).grown(-margin - BORDER_BAND)
    tags, edges, footer = {}, {}, []
    for text, (x, y) in texts:
        for label in LABEL.findall(text):
            if y < frame.bottom:
                footer.append(label)
            elif x < frame.right:
                (edges if x < frame.left or y > frame.top else tags)[label] = np.array([x, y])
    return PrintedSheet(footer[0], page, frame, tags, edges, footer[1:], marks)


def is_mark(figure):
    strokes = pdfium.raw.FPDFFormObj_CountObjects(figure)
    sides = Rect(*figure.get_bounds())
    return strokes in (2, 3) and 4 < max(sides.width, sides.height) / POINTS_PER_MM < 6


def read_sheets(pdf, count, margin=5):
    return [read_sheet(pdf, index, margin) for index in range(len(pdf) - count, len(pdf))]


def cut_out(sheet):
    """What is left of the page, in mm, after cutting along each dashed line beside the frame."""
    width, height = size_mm(sheet.page)

    def dashed(box, axis):
        line = inked(picture(sheet.page, 8, box)).any(axis=axis)
        return np.count_nonzero(np.diff(line)) > 80

    left, bottom, right, top = sheet.frame
    return Rect(
        left if dashed((left - 0.4, bottom, left - 0.12, top), 1) else 0,
        0,
        right if dashed((right + 0.12, bottom, right + 0.4, top), 1) else width,
        top if dashed((left, top + 0.12, right, top + 0.4), 0) else height,
    )


def lay_on(under, over):
    """Bring the two names together, then the halves of a mark. Where is `over` from `under`?"""
    edge, tag = over.edges[under.label], under.tags[over.label]
    across, seam = (0, over.frame.left) if edge[0] < over.frame.left else (1, over.frame.top)
    shifts = [
        below - above
        for below in under.marks
        for above in over.marks
        if abs(above[across] - seam) < 0.01
        and abs(below - tag)[across] < 15
        and abs((below - above) - (tag - edge))[1 - across] < 1
    ]
    assert shifts, f"no mark shows where {over.label} goes on {under.label}"
    return shifts[0]


def glue(sheets, plan):
    """Each sheet's lower left corner on the table, and how many loose pieces they make."""
    named = {sheet.label: sheet for sheet in sheets}
    shifts = {label: {} for label in named}
    for sheet in sheets:
        assert sheet.onto == list(sheet.edges)
        assert all(sheet.label in named[label].edges for label in sheet.tags)
        for label in sheet.onto:
            shifts[label][sheet.label] = lay_on(named[label], sheet)
            shifts[sheet.label][label] = -shifts[label][sheet.label]
    places, pieces = {}, 0
    for first, area in plan.sheets:
        if first not in places:
            places[first], pieces, waiting = np.array(area[:2]) - plan.rim, pieces + 1, [first]
            for label in waiting:
                for other, shift in shifts[label].items():
                    if other not in places:
                        places[other] = places[label] + shift
                        waiting.append(other)
                    assert places[other] == pytest.approx(places[label] + shift, abs=0.05)
    return places, pieces


def whole_board(drawing, turn, folder, per_mm):
    """The one-sheet PDF turned: the box that holds it, and its pixels."""
    pdf = export_pdf(drawing, folder, layout=Layout.SHEET)
    board = Rect.around(point for polygon in drawing.cover for point in turn.map(polygon))
    rim = (size_mm(pdf[0])[0] - drawing.bounds.width) / 2
    ((x, y),) = turn.map([drawing.bounds.grown(rim)[:2]])
    page = moved(
        pdf, 0, turn.angle, (x - board.left, y - board.bottom), (board.width, board.height)
    )
    return board, picture(page, per_mm)


class AssembledPoster(NamedTuple):
    faults: float
    """The area in mm² of board where the glued poster differs from the one-sheet PDF."""
    pieces: int


def assemble(drawing, folder, per_mm=1, **options):
    choices = ExportOptions(**options)
    plan = plan_poster(drawing, choices)
    sheets = read_sheets(export_pdf(drawing, folder, **options), len(plan.sheets), choices.margin)
    places, pieces = glue(sheets, plan)
    turn = Transform(angle=plan.angle)
    board, expected = whole_board(drawing, turn, folder, per_mm)
    table = np.full_like(expected, 255)
    for sheet in sheets:
        # Where the board's upper left corner would be on this page.
        x, y = (board.left, board.top) - places[sheet.label]
        kept = cut_out(sheet)
        edges = np.array([kept.left - x, y - kept.top, kept.right - x, y - kept.bottom]) * per_mm
        whole_pixels = np.concatenate([np.ceil(edges[:2]), np.floor(edges[2:])]).astype(int)
        left, top, right, bottom = whole_pixels.clip(0, [*table.shape[1::-1]] * 2)
        box = x + left / per_mm, y - bottom / per_mm, x + right / per_mm, y - top / per_mm
        table[top:bottom, left:right] = picture(sheet.page, per_mm, box)
    faults = far_apart(table, expected) & (expected.min(axis=2) < 200)
    # Cuts fall between pixels, so a fault only one pixel wide is no fault.
    broad = faults[1:, 1:] & faults[:-1, 1:] & faults[1:, :-1] & faults[:-1, :-1]
    spots = (np.argwhere(broad)[:, ::-1] + 1) * (1, -1) / per_mm + (board.left, board.top)
    # The fine lines across seams are meant to stay, and the one sheet has rulers round its board.
    marks = shapely.MultiPoint([places[s.label] + mark for s in sheets for mark in s.marks])
    on_board = shapely.polygons(list(turn.map(drawing.bounds.corners)))
    points = shapely.points(spots)
    lost = shapely.contains(on_board, points) & ~shapely.dwithin(marks, points, 2.5)
    return AssembledPoster(np.count_nonzero(lost) / per_mm**2, pieces)
