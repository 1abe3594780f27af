import sys
from types import SimpleNamespace

import pytest
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QDialog

from trackforge.ui.printing import printer


class PrinterChooser(QDialog):
    """As much of `QPrintDialog` as trackforge uses."""

    PrintDialogOption = QPrintDialog.PrintDialogOption

    def __init__(self, device, parent):
        super().__init__(parent)
        self.printer = lambda: device
        self.setOption = lambda _option, _on: None


@pytest.fixture(autouse=True)
def print_dialog_that_tests_can_answer(monkeypatch):
    """Windows and macOS show a dialog of their own, and Windows needs a printer for it."""
    if sys.platform != "linux":
        monkeypatch.setattr(printer, "QPrintDialog", PrinterChooser)
        monkeypatch.setattr(printer, "sys", SimpleNamespace(platform="linux"))
