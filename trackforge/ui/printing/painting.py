"""The painting of pages with Qt, for the preview and for a printer. Any thread may use it."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPicture, QTransform
from PySide6.QtPrintSupport import QPrinter

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress
from trackforge.drawing.shapes import Rect
from trackforge.export.font import require_letters
from trackforge.export.page import Page
from trackforge.ui.board.painter import fit_transform, paint_items, polygon_of, reporting

_INCH = 25.4
_RECORDED_DOTS = 600 / _INCH
"""The dots to a millimetre for which fine detail and pictures are kept."""


def page_image(page: Page, max_size: QSize, progress: Progress, *, on_paper: bool = True) -> QImage:
    scale = min(max_size.width() / page.width, max_size.height() / page.height)
    size = QSize(max(round(page.width * scale), 1), max(round(page.height * scale), 1))
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.white if on_paper else Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(
            fit_transform(Rect(0, 0, page.width, page.height), QRectF(QPointF(), size))
        )
        _paint(painter, page, progress)
    return image


class RecordedPage(NamedTuple):
    """A page's size in millimetres, and its painting, which Qt can repeat quickly."""

    width: float
    height: float
    picture: QPicture


def record_pages(pages: Sequence[Page], progress: Progress) -> list[RecordedPage]:
    """Do the slow part of printing, while it can still be cancelled.

    No system takes pages back: Qt's `abort` does nothing on Windows and Linux, and on macOS it
    prints what it has.
    """
    require_letters(item for page in pages for item in page.items)
    recorded = []
    for done, page in enumerate(pages):
        progress(done, len(pages))
        picture = QPicture()
        with QPainter(picture) as painter:
            painter.scale(_RECORDED_DOTS, _RECORDED_DOTS)
            _paint(painter, page, ignore_progress)
        recorded.append(RecordedPage(page.width, page.height, picture))
    return recorded


def print_pages(printer: QPrinter, pages: Sequence[RecordedPage]) -> None:
    """Print at true scale, and turn a page that lies the other way than the paper."""
    # Only a resolution that has been set makes Windows allow for dots that are not square.
    printer.setResolution(printer.resolution())
    painter = QPainter()
    if not painter.begin(printer):
        raise InputError(_("The printer cannot be used. Save a PDF, and print that instead."))
    paper = printer.pageLayout().fullRect(printer.pageLayout().Unit.Millimeter)
    try:
        for done, page in enumerate(pages):
            if done:
                printer.newPage()
            painter.save()
            painter.setTransform(_onto_paper(page, paper, printer.resolution()))
            page.picture.play(painter)
            painter.restore()
    finally:
        painter.end()
    if printer.printerState() is QPrinter.PrinterState.Error:
        raise InputError(
            _("The printer did not take the pages. Save a PDF, and print that instead.")
        )


def _onto_paper(page: RecordedPage, paper: QRectF, dpi: int) -> QTransform:
    turned = (page.width > page.height) != (paper.width() > paper.height())
    onto = QTransform.fromScale(dpi / _INCH, -dpi / _INCH)
    onto.translate(paper.width() / 2, -paper.height() / 2).rotate(90 * turned)
    onto.translate(-page.width / 2, -page.height / 2).scale(1 / _RECORDED_DOTS, 1 / _RECORDED_DOTS)
    # As Qt plays a picture, it enlarges it from the screen's resolution to the printer's.
    return onto.scale(page.picture.logicalDpiX() / dpi, page.picture.logicalDpiY() / dpi)


def _paint(painter: QPainter, page: Page, progress: Progress) -> None:
    for group in page.groups:
        if group.clip:
            outline = QPainterPath()
            outline.addPolygon(polygon_of(group.clip))
            painter.setClipPath(outline)
        paint_items(painter, reporting(group.items, progress))
        painter.setClipping(False)
