"""Printing under the conditions that Qt's source sets on Windows and macOS."""

from types import SimpleNamespace

import pypdfium2 as pdfium
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QMessageBox, QProgressDialog

from tests.export.measure import far_apart, picture
from tests.track.circuits import OVAL
from tests.ui.bot import press
from trackforge.base.progress import ignore_progress
from trackforge.export.formats import write_printout
from trackforge.export.layouts import lay_out
from trackforge.export.options import ExportOptions, Layout
from trackforge.track.code import track_from_codes
from trackforge.ui.printing import painting, printer
from trackforge.ui.printing.paper import local_paper

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def printout():
    track = track_from_codes("formule", [OVAL])
    return lay_out(track, ExportOptions(Layout.SEGMENTS), ignore_progress)


def on_system(monkeypatch, name):
    monkeypatch.setattr(printer, "sys", SimpleNamespace(platform=name))


def accept_dialog(monkeypatch, path, then=lambda: None):
    class Accepting(printer.QPrintDialog):
        def exec(self):
            self.printer().setOutputFileName(str(path))
            then()
            return 1

    monkeypatch.setattr(printer, "QPrintDialog", Accepting)


def test_windows_with_no_printer_says_so(bot, printout, monkeypatch):
    on_system(monkeypatch, "win32")
    monkeypatch.setattr(QPrinter, "outputFormat", lambda _self: QPrinter.OutputFormat.PdfFormat)
    heard = []
    with bot.answering((QMessageBox, press(QMessageBox.StandardButton.Ok, heard))):
        assert printer.ask_for_printer(bot.window, printout, "Oval") is None
    assert "No printer is installed" in heard[0]


def test_preview_on_macos_finds_the_whole_file_at_the_next_event(
    bot, printout, monkeypatch, tmp_path
):
    path, seen = tmp_path / "preview.pdf", []
    on_system(monkeypatch, "darwin")
    monkeypatch.setattr("trackforge.ui.tasks._QUICK_SECONDS", 0)

    def open_preview():
        seen.append(path.read_bytes() if path.exists() else b"")

    accept_dialog(monkeypatch, path, lambda: QTimer.singleShot(0, open_preview))
    printer.ask_for_printer(bot.window, printout, "Oval")
    bot.qtbot.waitUntil(lambda: bool(seen))
    printed = pdfium.PdfDocument(seen[0])
    write_printout(printout, tmp_path / "saved.pdf", 72, ignore_progress)
    saved = pdfium.PdfDocument(tmp_path / "saved.pdf")
    assert len(printed) == len(saved)
    box = 0, 0, 200, 200
    last = len(saved) - 1
    assert far_apart(picture(printed[last], 2, box), picture(saved[last], 2, box)).mean() < 0.002


def test_a_cancelled_print_sends_no_page(bot, printout, monkeypatch, tmp_path):
    def record_until_cancelled(pages, progress):
        while True:
            painting.record_pages(pages[:1], progress)

    monkeypatch.setattr(printer, "record_pages", record_until_cancelled)
    accept_dialog(monkeypatch, tmp_path / "printed.pdf")
    QTimer.singleShot(0, lambda: bot.window.findChild(QProgressDialog).canceled.emit())
    assert printer.ask_for_printer(bot.window, printout, "Oval") is None
    assert not (tmp_path / "printed.pdf").exists()


def test_windows_is_made_to_stretch_dots_that_are_not_square(qapp, printout, tmp_path):
    class Windows600By300(QPrinter):
        """It counts in its vertical dots, and stretches across only once they have been set."""

        stretch = 1

        def resolution(self):
            return 300

        def setResolution(self, dpi):  # noqa: N802
            super().setResolution(dpi)
            self.stretch = 600 / dpi

    device = Windows600By300()
    device.setOutputFileName(str(tmp_path / "printed.pdf"))
    painting.print_pages(device, painting.record_pages(printout.pages[:1], ignore_progress))
    assert device.resolution() * device.stretch == 600


@pytest.mark.parametrize(
    ("variables", "paper"),
    [
        ({"LANG": "cs_CZ.UTF-8"}, "A4"),
        ({"LANG": "C.UTF-8"}, "A4"),
        ({}, "A4"),
        ({"LANG": "en_US.UTF-8"}, "Letter"),
        ({"LANG": "en_US.UTF-8", "LC_PAPER": "cs_CZ.UTF-8"}, "A4"),
    ],
)
def test_the_region_chooses_the_paper_on_linux_and_the_language_does_not(
    monkeypatch, variables, paper
):
    monkeypatch.setattr("trackforge.ui.printing.paper.sys", SimpleNamespace(platform="linux"))
    for name in "LC_ALL", "LC_PAPER", "LANG":
        monkeypatch.delenv(name, raising=False)
    for name, value in (variables | {"LANGUAGE": "en"}).items():
        monkeypatch.setenv(name, value)
    assert local_paper().name == paper
