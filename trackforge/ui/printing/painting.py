"""The painting of pages with Qt, for the preview and for a printer. Any thread may use it."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QTransform
from PySide6.QtPrintSupport import QPrinter

from trackforge.base.errors import CancelledError, InputError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress
from trackforge.drawing.shapes import Rect
from trackforge.export.font import require_letters
from trackforge.export.page import Page
from trackforge.ui.board.painter import fit_transform, paint_items, polygon_of, reporting

_INCH = 25.4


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


def print_pages(printer: QPrinter, pages: Sequence[Page], progress: Progress) -> None:
    """Print at true scale, and turn a page that lies the other way than the paper."""
    require_letters(item for page in pages for item in page.items)
    painter = QPainter()
    if not painter.begin(printer):
        raise InputError(_("The printer cannot be used. Save a PDF, and print that instead."))
    paper = printer.pageLayout().fullRect(printer.pageLayout().Unit.Millimeter)
    dots = printer.resolution() / _INCH
    try:
        for done, page in enumerate(pages):
            progress(done, len(pages))
            if done:
                printer.newPage()
            turned = (page.width > page.height) != (paper.width() > paper.height())
            onto = QTransform.fromScale(dots, -dots).translate(
                paper.width() / 2, -paper.height() / 2
            )
            painter.setTransform(
                onto.rotate(90 * turned).translate(-page.width / 2, -page.height / 2)
            )
            _paint(painter, page, ignore_progress)
    except CancelledError:
        if printer.abort():
            raise
        message = _("Printing has stopped, but the pages that were ready may still come out.")
        raise InputError(message) from None
    finally:
        painter.end()
    if printer.printerState() is QPrinter.PrinterState.Error:
        raise InputError(
            _("The printer did not take the pages. Save a PDF, and print that instead.")
        )


def _paint(painter: QPainter, page: Page, progress: Progress) -> None:
    for group in page.groups:
        if group.clip:
            outline = QPainterPath()
            outline.addPolygon(polygon_of(group.clip))
            painter.setClipPath(outline)
        paint_items(painter, reporting(group.items, progress))
        painter.setClipping(False)
