"""Measure exported files the way a reader would: from their pixels and their text."""

from dataclasses import replace

import numpy as np
import pypdfium2 as pdfium

from trackforge.base.progress import ignore_progress, subprogress
from trackforge.export.formats import layout_for, write_printout
from trackforge.export.one_sheet import on_one_sheet
from trackforge.export.options import ExportOptions, Layout
from trackforge.export.page import Page
from trackforge.export.poster.pages import poster_pages
from trackforge.export.poster.plan import plan_poster
from trackforge.export.printout import Printout

POINTS_PER_MM = 72 / 25.4


def export_drawing(drawing, path, options, progress=ignore_progress):
    """Any drawing, as a board would be."""
    options = replace(options, layout=layout_for(path, options.layout))
    if options.layout is Layout.POSTER:
        plan = plan_poster(drawing, options, subprogress(progress, 0, 0.3))
        pages = poster_pages(drawing, plan, subprogress(progress, 0.3, 0.5))
    else:
        progress(0, 1)
        pages = [Page.showing(on_one_sheet(drawing, options.margin))._replace(sheet="1")]
    printout = Printout(drawing.title, options.layout, tuple(pages))
    write_printout(printout, path, options.dpi, subprogress(progress, 0.5, 1))
    return printout


def export_pdf(drawing, folder, **options):
    path = folder / "board.pdf"
    export_drawing(drawing, path, ExportOptions(**options))
    return pdfium.PdfDocument(path.read_bytes())


def size_mm(page):
    return tuple(points / POINTS_PER_MM for points in page.get_size())


def picture(page, per_mm, box=None):
    """RGB pixels of `box` (mm from the lower left corner; the whole page by default)."""
    width, height = size_mm(page)
    left, bottom, right, top = box or (0, 0, width, height)
    across, down = round((right - left) * per_mm), round((top - bottom) * per_mm)
    bitmap = pdfium.PdfBitmap.new_native(across, down, pdfium.raw.FPDFBitmap_BGR)
    bitmap.fill_rect((255, 255, 255, 255), 0, 0, across, down)
    scale = per_mm / POINTS_PER_MM
    matrix = pdfium.raw.FS_MATRIX(scale, 0, 0, scale, -left * per_mm, (top - height) * per_mm)
    clip = pdfium.raw.FS_RECTF(0, 0, across, down)
    pdfium.raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, clip, 0)
    return bitmap.to_numpy()[:, :, ::-1].astype(np.int16)


def text_of(page):
    return page.get_textpage().get_text_bounded()


def coloured(pixels, colour):
    return (abs(pixels.astype(np.int16) - list(bytes.fromhex(colour[1:]))) < 40).all(axis=2)


def inked(pixels):
    return pixels.min(axis=2) < 235


def extent(mask, per_mm):
    """Left, top, width and height of the marked pixels, in mm."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    edges = columns[0], rows[0], columns[-1] + 1 - columns[0], rows[-1] + 1 - rows[0]
    return tuple(edge / per_mm for edge in edges)


def longest_run(mask):
    """The most marked pixels that follow one another in a row."""
    steps = np.diff(np.pad(mask, ((0, 0), (1, 1))).astype(np.int8)).ravel()
    return (np.flatnonzero(steps == -1) - np.flatnonzero(steps == 1)).max(initial=0)


def ruler_lengths(page, rim=6.0, per_mm=10):
    """The longest lines along the page's lower and right rims, less the pen's width, in mm."""
    width, height = size_mm(page)
    across = inked(picture(page, per_mm, (0, 0, width, rim)))
    down = inked(picture(page, per_mm, (width - rim, 0, width, height))).T
    return tuple(longest_run(mask) / per_mm - 0.2 for mask in (across, down))


def far_apart(one, other):
    """Pixels of `one` that are unlike every pixel at or next to the same place in `other`."""
    height, width, _channels = one.shape
    padded = np.pad(other, ((1, 1), (1, 1), (0, 0)), mode="edge")
    near = [padded[y : y + height, x : x + width] for y in range(3) for x in range(3)]
    low, high = np.minimum.reduce(near), np.maximum.reduce(near)
    return ((one < low - 70) | (one > high + 70)).any(axis=2)
