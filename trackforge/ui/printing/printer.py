"""Send a printout to one of the system's printers."""

from PySide6.QtCore import QMarginsF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.base.units import format_exact_size
from trackforge.base.wording import one_line
from trackforge.export.printout import Printout
from trackforge.ui.printing.pages import print_pages
from trackforge.ui.tasks import run_with_progress
from trackforge.ui.widgets import warn

_MILLIMETRE = QPageSize.Unit.Millimeter
_ROUNDING_MM = 1.5


def ask_for_printer(parent: QWidget, printout: Printout) -> bool:
    """Whether the pages were sent."""
    needed = sorted(printout.pages[0][:2])
    printer = _printer_for(printout, QSizeF(*needed))
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return False
    held = sorted(printer.pageLayout().pageSize().size(_MILLIMETRE).toTuple())
    if any(side < need - _ROUNDING_MM for side, need in zip(held, needed, strict=True)):
        problem = _(
            "The printer is set to paper of {held}, but these pages need {needed}. "
            "Nothing was printed. Choose the same paper here and for the printer."
        )
        warn(
            parent, problem.format(held=format_exact_size(*held), needed=format_exact_size(*needed))
        )
        return False
    printer.setFullPage(True)  # or the driver's margins would shift the pages

    def work(progress: Progress) -> bool:
        print_pages(printer, printout.pages, progress)
        return True

    return bool(run_with_progress(parent, _("Printing…"), work))


def _printer_for(printout: Printout, paper: QSizeF) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(one_line(printout.title))
    printer.setFullPage(True)
    upright = QPageLayout.Orientation.Portrait
    printer.setPageLayout(QPageLayout(QPageSize(paper, _MILLIMETRE), upright, QMarginsF()))
    sides = QPrinter.DuplexMode
    printer.setDuplex(sides.DuplexLongSide if printout.is_two_sided else sides.DuplexNone)
    return printer
