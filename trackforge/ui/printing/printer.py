"""The sending of a printout to one of the system's printers."""

import logging

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QWidget

from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.base.units import format_size
from trackforge.export.printout import Printout
from trackforge.ui.desktop.file_dialogs import as_file_name
from trackforge.ui.printing.painting import print_pages
from trackforge.ui.tasks import run_with_progress
from trackforge.ui.widgets.messages import warn

_log = logging.getLogger(__name__)


def ask_for_printer(parent: QWidget, printout: Printout, name: str) -> str | None:
    """Ask for a printer and print. Return what to tell the user, if the pages were sent."""
    sides = max(sorted([page.width, page.height]) for page in printout.pages)
    paper = QPageSize(QSizeF(*sides), QPageSize.Unit.Millimeter)
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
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

    def work(progress: Progress) -> str:
        print_pages(printer, printout.pages, progress)
        _log.info("Printed %d pages", len(printout.pages))
        if file := printer.outputFileName():
            return _("Wrote {file}.").format(file=file)
        return _("The pages have been sent to the printer.")

    return run_with_progress(parent, _("Printing…"), work)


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
