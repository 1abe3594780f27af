import pypdfium2 as pdfium
import pytest
from openpyxl import load_workbook
from PySide6.QtWidgets import QFileDialog, QMessageBox

from tests.export.gp.sample_races import entered
from tests.export.measure import text_of
from tests.track.circuits import GP_OVAL, OVAL, formule, gp
from tests.ui.bot import choose_file, press
from trackforge.ui.printing.race_exports import ask_to_export_results, ask_to_export_sheet

OK = QMessageBox.StandardButton.Ok


@pytest.mark.slow
@pytest.mark.usefixtures("installed_fonts")
def test_the_sheet_and_the_results_are_written_and_reported(bot, tmp_path):
    saved, heard = entered(gp(GP_OVAL), [("Eva 🏁", "Orli")]), []
    replies = (QFileDialog, choose_file(tmp_path / "neděle")), (QMessageBox, press(OK, heard))
    with bot.answering(*replies):
        ask_to_export_sheet(bot.window, saved.track, saved)
    with bot.answering(*replies):
        ask_to_export_results(bot.window, saved)
    assert "Orli" in text_of(pdfium.PdfDocument((tmp_path / "neděle.pdf").read_bytes())[1])
    assert [cell.value for cell in load_workbook(tmp_path / "neděle.xlsx").active[5][1:4]] == [
        1,
        "Eva 🏁",
        "Orli",
    ]
    assert "empty boxes: 🏁" in heard[0]
    assert "neděle.xlsx" in heard[1]


def test_a_formule_track_is_refused_before_a_file_is_asked_for(bot):
    heard = []
    with bot.answering((QMessageBox, press(OK, heard))):
        ask_to_export_sheet(bot.window, formule(OVAL))
    assert "Only GP" in heard[0]
