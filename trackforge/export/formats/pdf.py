"""The PDF writer, which takes any pages of shapes."""

from collections.abc import Iterable, Sequence
from functools import cache
from io import BytesIO

from fontTools.pens.basePen import BasePen
from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from trackforge.base.progress import Progress, ignore_progress
from trackforge.drawing.shapes import CAP_HEIGHT, Circle, Figure, Line, Placed, Polygon, Shape, Text
from trackforge.export.font import draw_outlines, fitted_size, font, needs_shaping, printable_text
from trackforge.export.page import Page
from trackforge.geometry.point import XY

_ROUND_JOIN = 1
_FILL_NON_ZERO = 1
_FORM_PADDING = 20.0
"""A form clips to its box, and a few glyphs are wider than a figure's bounds allow for."""

_colour = cache(HexColor)

rl_config.useA85 = 0  # binary streams are a fifth smaller and far quicker to write


def render_pdf(
    pages: Sequence[Page],
    title: str,
    progress: Progress = ignore_progress,
    *,
    two_sided: bool = False,
) -> bytes:
    """Renders pages as a PDF. The same pages always give the same bytes."""
    file = BytesIO()
    canvas = Canvas(
        file,
        invariant=1,
        pageCompression=1,
        # Otherwise every page names Helvetica, which is not embedded.
        initialFontName=font(False).fontName,  # type: ignore[arg-type]
    )
    canvas.setTitle(printable_text(title))
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("trackforge")
    canvas.setViewerPreference("PrintScaling", "None")
    if two_sided:
        canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")

    used = dict.fromkeys(item.figure for page in pages for item in page.items)
    forms = {figure: f"F{number}" for number, figure in enumerate(used)}
    steps = len(forms) + len(pages)
    for done, (figure, name) in enumerate(forms.items()):
        progress(done, steps)
        _define_form(canvas, figure, name)
    for done, page in enumerate(pages, len(forms)):
        progress(done, steps)
        _paint_page(canvas, page, forms)
    canvas.save()
    return file.getvalue()


def _define_form(canvas: Canvas, figure: Figure, name: str) -> None:
    canvas.beginForm(name, *map(round, figure.bounds.grown(_FORM_PADDING)))
    canvas.setLineJoin(_ROUND_JOIN)
    for shape in figure.shapes:
        _paint_shape(canvas, shape)
    canvas.endForm()


def _paint_page(canvas: Canvas, page: Page, forms: dict[Figure, str]) -> None:
    canvas.setPageSize((page.width * mm, page.height * mm))
    if page.bookmark:
        key = f"page{canvas.getPageNumber()}"
        canvas.bookmarkPage(key)
        canvas.addOutlineEntry(page.bookmark, key)
    canvas.scale(mm, mm)
    for group in page.groups:
        canvas.saveState()
        if group.clip is not None:
            canvas.clipPath(_path(canvas, group.clip, closed=True), stroke=0)
        for item in group.items:
            _place(canvas, item, forms[item.figure])
        canvas.restoreState()
    canvas.showPage()


def _place(canvas: Canvas, item: Placed, form: str) -> None:
    (a, b), (c, d) = item._replace(at=(0, 0)).map([(1, 0), (0, 1)])
    canvas.saveState()
    canvas.transform(a, b, c, d, *item.at)
    canvas.doForm(form)
    canvas.restoreState()


def _paint_shape(canvas: Canvas, shape: Shape) -> None:
    match shape:
        case Polygon():
            _paint_outline(canvas, _path(canvas, shape.points, closed=True), shape)
        case Circle():
            path = canvas.beginPath()
            path.circle(*shape.centre, shape.radius)
            path.close()
            _paint_outline(canvas, path, shape)
        case Line() if shape.width:
            _set_pen(canvas, shape.stroke, shape.width, shape.dash)
            canvas.drawPath(_path(canvas, shape.points, closed=False))
        case Text():
            _paint_text(canvas, shape)


def _path(canvas: Canvas, points: Iterable[XY], *, closed: bool) -> PDFPathObject:
    path = canvas.beginPath()
    for index, point in enumerate(points):
        (path.lineTo if index else path.moveTo)(*point)
    if closed:
        path.close()
    return path


def _paint_outline(canvas: Canvas, path: PDFPathObject, shape: Polygon | Circle) -> None:
    stroke = shape.stroke if shape.width else None  # PDF would draw no width as a hairline
    if shape.fill:
        canvas.setFillColor(_colour(shape.fill))
    if stroke:
        _set_pen(canvas, stroke, shape.width)
    canvas.drawPath(path, stroke=bool(stroke), fill=bool(shape.fill), fillMode=_FILL_NON_ZERO)


def _set_pen(canvas: Canvas, colour: str, width: float, dash: tuple[float, ...] = ()) -> None:
    canvas.setStrokeColor(_colour(colour))
    canvas.setLineWidth(width)
    canvas.setDash(list(dash))


def _paint_text(canvas: Canvas, text: Text) -> None:
    size = fitted_size(text)
    draw = {
        "start": canvas.drawString,
        "middle": canvas.drawCentredString,
        "end": canvas.drawRightString,
    }[text.anchor]
    canvas.saveState()
    canvas.translate(*text.at)
    canvas.rotate(text.angle)
    canvas.setFillColor(_colour(text.fill))
    if needs_shaping(text.printable, text.bold):
        path = canvas.beginPath()
        draw_outlines(text, _PathPen(path))
        canvas.drawPath(path, stroke=False, fill=True, fillMode=_FILL_NON_ZERO)
    else:
        canvas.setFont(font(text.bold).fontName, size)
        draw(0, -size * CAP_HEIGHT / 2, text.printable)
    canvas.restoreState()


class _PathPen(BasePen):  # type: ignore[misc]
    """A fontTools pen that adds to a PDF path."""

    def __init__(self, path: PDFPathObject) -> None:
        super().__init__()
        self._moveTo = lambda point: path.moveTo(*point)
        self._lineTo = lambda point: path.lineTo(*point)
        self._curveToOne = lambda first, second, end: path.curveTo(*first, *second, *end)
        self._closePath = path.close
