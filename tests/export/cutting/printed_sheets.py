"""Read sheets of cut-outs back, as pages and as printed pixels."""

import numpy as np
import pypdfium2 as pdfium
import shapely

from tests.export.measure import picture
from trackforge.drawing.shapes import Polygon, Text
from trackforge.export.formats.pdf import render_pdf
from trackforge.export.page import CUT_LAYER

PER_MM = 3


def printed(pages):
    return pdfium.PdfDocument(render_pdf(pages, "Test"))


def pixels(page):
    return picture(printed([page])[0], PER_MM)


def cuts(page):
    items = [item for group in page.groups if group.layer == CUT_LAYER for item in group.items]
    return [shape for item in items for shape in item.figure.shapes]


def outlines(page):
    return [shapely.Polygon(cut.points) for cut in cuts(page) if isinstance(cut, Polygon)]


def sheets(pages):
    return [page for page in pages if page.sheet]


def words(page):
    shapes = (shape for item in page.items for shape in item.figure.shapes)
    return [shape.text for shape in shapes if isinstance(shape, Text)]


def words_within(page, outline):
    """The texts that the piece keeps once it is cut out."""
    (group,) = (p for p in page.groups if p.clip and shapely.Polygon(p.clip).covers(outline))
    return [
        shape.text
        for item in group.items
        for shape in item.figure.shapes
        if isinstance(shape, Text) and outline.contains(shapely.Point(*item.map([shape.at])))
    ]


def colours_at(image, page, points):
    x, y = np.asarray(points).T
    return image[((page.height - y) * PER_MM).astype(int), (x * PER_MM).astype(int)]


def around(outline, distance):
    """Points a millimetre apart, that far outside an outline."""
    return shapely.get_coordinates(outline.buffer(distance).exterior.segmentize(1))


def sides(outline):
    corners = shapely.get_coordinates(outline)
    return sorted(np.hypot(*np.diff(corners, axis=0).T).round(2))
