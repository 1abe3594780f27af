"""The sending of a printout to one of the system's printers."""

import logging
import sys
from functools import partial

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QWidget

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress
from trackforge.base.units import format_size
from trackforge.export.printout import Printout
from trackforge.ui.desktop.file_dialogs import as_file_name
from trackforge.ui.printing.painting import RecordedPage, print_pages, record_pages
from trackforge.ui.tasks import run_with_progress
from trackforge.ui.widgets.messages import warn

_log = logging.getLogger(__name__)


def ask_for_printer(parent: QWidget, printout: Printout, name: str) -> str | None:
    """Ask for a printer and print. Return what to tell the user, if the pages were sent."""
    sides = max(sorted([page.width, page.height]) for page in printout.pages)
    paper = QPageSize(QSizeF(*sides), QPageSize.Unit.Millimeter)
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    if sys.platform == "win32" and printer.outputFormat() is not QPrinter.OutputFormat.NativeFormat:
        # Qt has found no printer, and its dialog would close unseen.
        warn(parent, _("No printer is installed. Add one, or save a PDF and print it elsewhere."))
        return None
    pages = run_with_progress(
        parent, _("Preparing the pages…"), partial(record_pages, printout.pages)
    )
    if pages is None:
        return None
    printer.setDocName(as_file_name(name))  # it is also offered for printing to a file
    duplex = QPrinter.DuplexMode
    printer.setDuplex(duplex.DuplexLongSide if printout.is_two_sided else duplex.DuplexNone)
    _set_paper(printer, paper)
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return None
    if not _supports(QPrinterInfo(printer), paper):
        problem = _(
            "This printer takes no paper of {size}, so nothing was printed. "
            "Choose other paper, or save a PDF for a print shop."
        )
        warn(parent, problem.format(size=format_size(*sides)))
        return None
    _set_paper(printer, paper)  # choosing a printer brings back its own usual paper
    return _send(parent, printer, pages)


def _send(parent: QWidget, printer: QPrinter, pages: list[RecordedPage]) -> str | None:
    def work(_progress: Progress) -> str:
        print_pages(printer, pages)
        _log.info("Printed %d pages", len(pages))
        if file := printer.outputFileName():
            return _("Wrote {file}.").format(file=file)
        return _("The pages have been sent to the printer.")

    if sys.platform != "darwin" or not printer.outputFileName():
        return run_with_progress(parent, _("Printing…"), work, cancellable=False)
    # For Open in Preview, Qt opens the file as soon as the window handles its next event.
    try:
        return work(ignore_progress)
    except InputError as error:
        warn(parent, str(error))
        return None


def _set_paper(printer: QPrinter, paper: QPageSize) -> None:
    printer.setFullPage(True)  # or the driver's margins would shift the pages
    printer.setPageOrientation(QPageLayout.Orientation.Portrait)
    printer.setPageSize(paper)


def _supports(printer: QPrinterInfo, paper: QPageSize) -> bool:
    """Printing to a file has no printer, and takes any paper."""
    if printer.isNull() or any(map(paper.isEquivalentTo, printer.supportedPageSizes())):
        return True
    largest, size = printer.maximumPhysicalPageSize().sizePoints(), paper.sizePoints()
    return printer.supportsCustomPageSizes() and size.boundedTo(largest) == size
