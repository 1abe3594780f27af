"""A player with scissors and glue, who works from the printed pages."""

import numpy as np

from tests.export.measure import export_pdf, far_apart, inked, picture, size_mm
from trackforge.drawing.shapes import Box
from trackforge.export.options import ExportOptions, Layout
from trackforge.export.poster import plan_poster

PER_MM = 2


def cut_out(page, frame):
    """What is left of the page, in mm, after cutting along each dashed line beside the frame."""
    width, height = size_mm(page)

    def dashed(box, axis):
        line = inked(picture(page, 8, box)).any(axis=axis)
        return np.count_nonzero(np.diff(line)) > 80

    left, bottom, right, top = frame
    return Box(
        left if dashed((left - 0.4, bottom, left - 0.12, top), 1) else 0,
        0,
        right if dashed((right + 0.12, bottom, right + 0.4, top), 1) else width,
        top if dashed((left, top + 0.12, right, top + 0.4), 0) else height,
    )


def assembly_faults(drawing, folder, **options):
    """The area in mm² of board where the glued poster differs from the one-sheet PDF."""
    plan = plan_poster(drawing, ExportOptions(**options))
    pages = list(export_pdf(drawing, folder, **options))[-len(plan.sheets) :]
    whole = export_pdf(drawing, folder, layout=Layout.SHEET)[0]
    board = drawing.bounds
    rim = (size_mm(whole)[0] - board.width) / 2
    expected = picture(whole, PER_MM, (rim, rim, rim + board.width, rim + board.height))
    table = np.full_like(expected, 255)
    for sheet, page in zip(plan.sheets, pages, strict=True):
        # Where the board's upper left corner would be on this page.
        x = board.left - sheet.area.left + plan.frame.left
        y = board.top - sheet.area.top + plan.frame.top
        kept = cut_out(page, plan.frame)
        edges = np.array([kept.left - x, y - kept.top, kept.right - x, y - kept.bottom]) * PER_MM
        whole_pixels = np.concatenate([np.ceil(edges[:2]), np.floor(edges[2:])]).astype(int)
        left, top, right, bottom = whole_pixels.clip(0, [*table.shape[1::-1]] * 2)
        box = x + left / PER_MM, y - bottom / PER_MM, x + right / PER_MM, y - top / PER_MM
        table[top:bottom, left:right] = picture(page, PER_MM, box)
    faults = far_apart(table, expected) & (expected.min(axis=2) < 200)
    # Cuts fall between pixels, so a fault only one pixel wide is no fault.
    broad = faults[1:, 1:] & faults[:-1, 1:] & faults[1:, :-1] & faults[:-1, :-1]
    return np.count_nonzero(broad) / PER_MM**2
