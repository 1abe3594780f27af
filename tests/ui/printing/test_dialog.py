import pypdfium2 as pdfium
import pytest
from PySide6.QtCore import QLocale, QSizeF, Qt
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrinterInfo
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox

from tests.export.measure import far_apart, picture, ruler_lengths, size_mm, text_of
from tests.track.circuits import LONG_WAY, OVAL, SHORT_WAY
from tests.ui.bot import choose_file, press
from trackforge.export.formats import formats_for
from trackforge.export.layouts import LAYOUTS
from trackforge.export.options import Layout
from trackforge.track.code import track_from_codes
from trackforge.ui.printing import printer
from trackforge.ui.printing.dialog import PrintDialog
from trackforge.ui.printing.form import PrintForm
from trackforge.ui.printing.paper import local_paper, paper_of
from trackforge.ui.printing.saved_options import restore_options, save_options
from trackforge.ui.settings import settings

pytestmark = pytest.mark.slow

OK = QMessageBox.StandardButton.Ok


class Printing:
    """A player at the print dialog."""

    def __init__(self, bot, code=OVAL, game="formule"):
        self.bot, self.heard = bot, []
        self.dialog = PrintDialog(bot.window, track_from_codes(game, [code]), "Oval")
        self.form = self.dialog.form
        self.dialog.show()
        self.settle()

    def settle(self):
        self.bot.qtbot.waitUntil(lambda: "…" not in self.dialog.summary.text(), timeout=30_000)
        return self.dialog.summary.text()

    def choose(self, layout):
        self.form.layouts[layout].click()
        return self.settle()

    def type_in(self, field, text):
        field.selectAll()
        QTest.keyClicks(field, text)
        return self.settle()

    def run(self, button, first):
        with self.bot.answering(first, (QMessageBox, press(OK, self.heard))):
            self.bot.push(button)

    def save(self, path):
        self.settle()
        self.run(self.dialog.save_button, (QFileDialog, choose_file(path)))
        return pdfium.PdfDocument(path.read_bytes()) if path.suffix == ".pdf" else path.read_bytes()

    def print_to(self, path, paper=None):
        def reply(chooser):
            chooser.printer().setOutputFileName(str(path))
            if paper:
                chooser.printer().setPageSize(QPageSize(QSizeF(*paper), QPageSize.Unit.Millimeter))
            QDialog.accept(chooser)

        self.settle()
        self.run(self.dialog.print_button, (printer.QPrintDialog, reply))


@pytest.fixture
def printing(bot):
    settings().setValue("print/paper", "A4")
    return Printing(bot)


def test_the_print_key_opens_the_dialog_on_the_track(bot):
    bot.edit("formule", OVAL)
    sizes = []

    def reply(dialog):
        bot.qtbot.waitUntil(lambda: dialog.printout is not None, timeout=30_000)
        sizes.append(dialog.printout.size)
        dialog.reject()

    with bot.answering((PrintDialog, reply)):
        bot.keys("Ctrl+P")
    assert sizes == [pytest.approx((540, 360), abs=5)]


def test_it_saves_the_sheets_that_it_promises(printing, tmp_path):
    printing.form.paper.setCurrentText("A3")
    promise = printing.type_in(printing.form.measure, "15 cm")
    pages = printing.save(tmp_path / "board.pdf")
    for text in promise, *printing.heard:
        assert "45 × 30 cm" in text
        assert f"{len(pages) - 1} sheets" in text
    assert sorted(size_mm(pages[1])) == pytest.approx([297, 420])


@pytest.mark.parametrize(
    ("by", "typed", "size"),
    [("Car length", "3 cm", "81 × 54 cm"), ("Table to fill", "60 x 120 cm", "90 × 60 cm")],
)
def test_the_scale_follows_the_cars_or_the_table(printing, by, typed, size):
    printing.form.scale.setCurrentText(by)
    assert size in printing.type_in(printing.form.measure, typed)


def test_an_unusable_value_is_named_and_nothing_can_be_printed_until_it_is_mended(printing):
    buttons = printing.dialog.print_button, printing.dialog.save_button
    assert "“2 furlongs” is not a length" in printing.type_in(printing.form.measure, "2 furlongs")
    assert not any(button.isEnabled() for button in buttons)
    printing.type_in(printing.form.measure, "180")
    assert all(button.isEnabled() for button in buttons)


def test_custom_paper_is_used_and_then_remembered(printing, tmp_path):
    printing.form.paper.setCurrentText("Custom")
    printing.type_in(printing.form.paper_size, "48 x 33 cm")
    assert sorted(size_mm(printing.save(tmp_path / "a.pdf")[0])) == pytest.approx([330, 480])
    assert local_paper()[1:] == (330, 480)


@pytest.mark.parametrize(
    ("place", "paper"), [("cs_CZ", "A4"), ("en_US", "Letter"), ("en_GB", "A4")]
)
def test_the_first_paper_is_the_countrys(place, paper):
    assert paper_of(QLocale(place)).name == paper


def test_the_preview_follows_the_choices(printing, qtbot):
    def saturation():
        qtbot.waitUntil(lambda: printing.dialog.preview.paper.is_current)
        image = printing.dialog.preview.paper.image.scaled(60, 60)
        return max(image.pixelColor(x, y).saturation() for x in range(60) for y in range(60))

    printing.bot.push(printing.dialog.preview.forward)
    assert saturation() > 50
    printing.form.theme.setCurrentIndex(2)
    assert saturation() < 10


def test_a_sheet_reprinted_another_day_matches_the_first_print(printing, bot, tmp_path):
    printing.type_in(printing.form.margin, "3/8 in")
    printing.form.scale.setCurrentText("Car length")
    printing.type_in(printing.form.measure, "24")
    first = printing.save(tmp_path / "all.pdf")
    printing.dialog.close()

    again = Printing(bot)
    assert not again.dialog.only.isEnabled()  # the map is no sheet
    for _page in range(3):
        bot.push(again.dialog.preview.forward)
    again.dialog.only.click()
    (page,) = again.save(tmp_path / "one.pdf")
    assert text_of(page) == text_of(first[3])
    assert (picture(page, 1) == picture(first[3], 1)).all()


def test_only_this_sheet_does_not_carry_over_to_the_next_thing(printing):
    printing.bot.push(printing.dialog.preview.forward)
    printing.dialog.only.click()
    assert "finished board" not in printing.dialog.summary.text()
    assert "It takes 4 sheets" in printing.choose(Layout.KIT)


def test_a_length_out_of_range_is_named_only_while_its_field_is_shown(printing):
    assert "from 5 to 25, not 40" in printing.type_in(printing.form.overlap, "4 cm")
    assert "It takes" in printing.choose(Layout.KIT)


def test_printing_to_a_file_names_it(printing, tmp_path):
    printing.print_to(tmp_path / "printed.pdf")
    assert "printed.pdf" in printing.heard[0]


def test_another_track_keeps_the_printers_settings_but_its_own_scale(printing, bot, tmp_path):
    printing.type_in(printing.form.margin, "3/8 in")
    printing.type_in(printing.form.measure, "100")
    printing.save(tmp_path / "a.pdf")
    form = Printing(bot, "START S L90 L90 S S L90 L90").form
    assert (form.options().margin, form.scaling()(form.options()).edge_mm) == (9.525, 180)


def test_damaged_settings_leave_a_dialog_that_works(bot):
    for key in "paper", "theme", "margin", "dpi":
        settings().setValue(f"print/{key}", "99999x")
    settings().setValue("print/theme", 77)
    printing = Printing(bot)
    assert "“99999x” is not a length" in printing.settle()
    assert "It takes" in printing.type_in(printing.form.margin, "5")


def test_a_printer_gets_the_same_pages_as_a_pdf_at_true_scale(printing, tmp_path):
    printing.form.paper.setCurrentText("Letter")
    saved = printing.save(tmp_path / "saved.pdf")
    printing.print_to(tmp_path / "printed.pdf")
    printed = pdfium.PdfDocument(tmp_path / "printed.pdf")
    assert len(printed) == len(saved)
    assert size_mm(printed[1]) == pytest.approx((215.9, 279.4), abs=0.2)
    if size_mm(saved[1])[0] > 216:
        for page in printed:
            page.set_rotation(90)
    assert ruler_lengths(printed[0], rim=6.2) == pytest.approx((100, 100), abs=0.2)
    box = 0, 0, 210, 210
    assert far_apart(picture(printed[1], 2, box), picture(saved[1], 2, box)).mean() < 0.001


def test_the_chosen_paper_outlasts_the_printers_own(printing, tmp_path):
    printing.print_to(tmp_path / "printed.pdf", paper=(148, 210))
    page = pdfium.PdfDocument(tmp_path / "printed.pdf")[0]
    assert size_mm(page) == pytest.approx((210, 297), abs=0.2)


def test_paper_too_large_for_the_printer_is_refused_rather_than_cropped(
    printing, tmp_path, monkeypatch
):
    class HomePrinter(QPrinterInfo):
        def isNull(self):  # noqa: N802
            return False

        def supportedPageSizes(self):  # noqa: N802
            return [QPageSize(QPageSize.PageSizeId.A4)]

    monkeypatch.setattr("trackforge.ui.printing.printer.QPrinterInfo", HomePrinter)
    printing.print_to(tmp_path / "a4.pdf")
    printing.form.paper.setCurrentText("A3")
    printing.print_to(tmp_path / "a3.pdf")
    assert "no paper of 30 × 42 cm" in printing.heard[1]
    assert [path.name for path in tmp_path.glob("*.pdf")] == ["a4.pdf"]


@pytest.mark.parametrize("layout", [each for each in Layout if not LAYOUTS[each].is_document])
def test_everything_can_be_saved_in_its_last_format(printing, tmp_path, layout):
    printing.choose(layout)
    printing.form.format.setCurrentIndex(len(formats_for(layout)) - 1)
    printing.form.dpi.setValue(20)
    path = (tmp_path / "job").with_suffix(formats_for(layout)[-1].suffix)
    printing.save(path)
    signatures = {".pdf": b"%PDF", ".svg": b"<?xm", ".png": b"\x89PNG", ".zip": b"PK\3\4"}
    assert path.read_bytes()[:4] == signatures[path.suffix]


def test_a_print_shops_sheet_and_its_cuts_are_previewed_as_they_are_saved(printing, tmp_path):
    form = printing.form
    printing.choose(Layout.SHEET)
    assert not form.bleed.isVisible()
    form.for_shop.click()
    printing.type_in(form.bleed, "1 cm")
    shown = printing.dialog.preview.page
    (page,) = printing.save(tmp_path / "shop.pdf")
    assert size_mm(page) == pytest.approx(shown[:2], abs=0.01)
    assert shown.bleed == 10
    form.format.setCurrentText("SVG")
    form.cuts_only.click()
    assert "red lines" in printing.type_in(form.bleed, "3")
    assert [group.layer for group in printing.dialog.preview.page.groups] == ["cut"]
    assert not printing.dialog.print_button.isEnabled()


def test_an_illegal_track_is_called_so_only_where_its_board_is_printed(bot):
    printing = Printing(bot, "START S L90")
    assert "not legal" in printing.dialog.warning.text()
    printing.choose(Layout.KIT)
    assert not printing.dialog.warning.isVisible()


def test_every_warning_is_shown(bot):
    printing = Printing(bot, "START S*3 [L90*2]:5 S*6 [L90*2]:5 S*2", "gp")
    lines = printing.dialog.warning.text().splitlines()
    assert [line[:17] for line in lines] == ["Warning: Corner 1", "Warning: Corner 2"]


def test_another_kind_of_scale_takes_effect_even_if_its_text_is_the_same(printing):
    usual = printing.form.measure.text()
    printing.form.scale.setCurrentText("Car length")
    assert "54 × 36 cm" not in printing.type_in(printing.form.measure, usual)
    printing.form.scale.setCurrentText("Edge length")
    assert "54 × 36 cm" in printing.settle()


def test_a_board_that_has_lost_its_forks_is_not_printed_neutral(qapp):
    forked = track_from_codes("gp", [SHORT_WAY, LONG_WAY])
    plain = track_from_codes("gp", [SHORT_WAY])
    first, again, later = PrintForm(forked), PrintForm(forked), PrintForm(plain)
    first.neutral.click()
    save_options(first, forked)
    restore_options(again, forked)
    restore_options(later, plain)
    assert (again.options().neutral, later.options().neutral) == (True, False)


def test_enter_prints_rather_than_closes(printing):
    with printing.bot.answering((printer.QPrintDialog, QDialog.reject)):
        QTest.keyClick(printing.form.measure, Qt.Key.Key_Return)
    assert printing.dialog.isVisible()
