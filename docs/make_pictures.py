"""Make the manual's pictures in each language, from the real window and from real PDFs."""

import multiprocessing
import os
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from PIL import Image, ImageOps
from PySide6.QtCore import QEventLoop, QSettings, QSize, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from trackforge.base.bundled import resource
from trackforge.base.game import Game
from trackforge.base.i18n import current_language, set_language
from trackforge.base.languages import Language
from trackforge.base.style import Style
from trackforge.drawing.board import draw_board
from trackforge.drawing.cars import CAR_COLOURS
from trackforge.drawing.extent import board_ground
from trackforge.drawing.scenery.outline import Ground
from trackforge.drawing.shapes import Rect
from trackforge.drawing.theme import THEMES
from trackforge.engine import Entrant, quick_setup, start
from trackforge.export.board import export_board
from trackforge.export.options import ExportOptions, Layout
from trackforge.export.race_sheet import export_race_sheet
from trackforge.files.examples import open_track
from trackforge.files.races import SavedRace, Seat
from trackforge.geometry.polyline import Floats, blurred, resampled_loop, to_xy
from trackforge.playtest.drivers import run, styled_driver
from trackforge.track.artwork import Decoration, Landscape, Lettering, SceneryKind
from trackforge.track.code import track_from_codes
from trackforge.track.courses import course_of
from trackforge.track.edits.artwork import with_artwork
from trackforge.track.edits.underlay import set_outline
from trackforge.track.games import analyse
from trackforge.track.model import empty_track
from trackforge.ui.board.painter import render_image
from trackforge.ui.board.view import BoardView
from trackforge.ui.desktop.application import set_up_application
from trackforge.ui.desktop.language import install_qt_translations
from trackforge.ui.editor.decorating.selection import ArtworkSelection
from trackforge.ui.printing.dialog import PrintDialog
from trackforge.ui.settings import settings
from trackforge.ui.window.main_window import MainWindow

PICTURES = Path(__file__).parent / "pictures"
DESK = "#7d838c"
STABLES = "Alfa", "Bora", "Delta", "Kobra", "Meteor", "Orion", "Puma", "Vega"
DRIVERS = (
    "Adam Anna Boris Dana David Ema Erik Eva Filip Hana Hugo Ida "
    "Ivan Jana Klara Leo Lucie Marek Nina Oskar Petra Robert Tereza Viktor"
)


def keep(image: Image.Image, name: str) -> None:
    """With 256 colours, which keeps the manual small. A quicker method bands the scenery."""
    unsettled = image.width * image.height // 50  # refining to the last pixel may never end
    few = image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=unsettled)
    language = current_language()
    folder = PICTURES if language is Language.ENGLISH else PICTURES / language
    folder.mkdir(exist_ok=True)
    few.save(folder / f"{name}.png", optimize=True)


def wait(milliseconds: int) -> None:
    """Unlike QTest.qWait, this lets the workers' threads run."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def has_scenery(widget: QWidget) -> bool:
    views = widget.findChildren(BoardView)
    return not any(view.ground.is_busy for view in views if view.isVisible())


def shoot(widget: QWidget, name: str, when: Callable[[], object] = lambda: True) -> None:
    for _tenth in range(1200):
        if when() and has_scenery(widget):
            wait(700)
            keep(Image.fromqpixmap(widget.grab()), name)
            return
        wait(100)
    raise TimeoutError(f"The window never became ready for {name}")


def print_dialog(window: MainWindow, name: str) -> None:
    dialog = PrintDialog(window, open_track("formule-full-box"), "")
    dialog.show()
    dialog.resize(940, 700)
    shoot(dialog, name, lambda: dialog.preview.paper.is_current)
    dialog.close()


def sketch() -> Floats:
    """Return a loop with the rounded corners of one that is drawn by hand."""
    corners = np.array([0, 19, 22 + 5j, 19 + 10j, 15 + 10j, 12 + 5j, 8 + 5j, 4 + 12j, 12j, -3 + 6j])
    return to_xy(blurred(resampled_loop(100 * corners, 400), 4))


def decorating(window: MainWindow) -> None:
    track = with_artwork(open_track("formule-full-box"), landscape=Landscape.COAST)
    words = "Klub Brdy" if current_language() is Language.CZECH else "Seaside Club"
    left, bottom, _right, _top = board_ground(analyse(track)).bounds
    own = (
        Decoration(Lettering(words, "#ffd21f"), (left + 190, bottom + 85), 38, 8),
        Decoration(SceneryKind.BALLOON, (left + 70, bottom + 170), 55),
        Decoration(SceneryKind.YACHT, (left + 390, bottom + 45), 55, 20),
    )
    window.edit(with_artwork(track, decorations=own))
    window.editor.commands["decorate-tool"].trigger()
    window.editor.document.select(ArtworkSelection(frozenset([0])))
    shoot(window, "decorating")


def refereeing(window: MainWindow) -> None:
    """Show a full grid of eight stables, some rounds into the race."""
    track = open_track("gp-club-board")
    setup = quick_setup(course_of(analyse(track).lap), track.house_rules, 24, track.route.terms)
    cars = [Entrant(at + 1, name, STABLES[at // 3]) for at, name in enumerate(DRIVERS.split())]
    setup = replace(setup, entrants=tuple(cars))
    actions = iter(run(start(setup), 1, styled_driver(Style.BALANCED)).actions)
    race = start(setup)
    while race.round < 5:
        race.apply(next(actions))
    seats = tuple(Seat(car.name, CAR_COLOURS[at // 3], False) for at, car in enumerate(cars))
    window.edit(track)
    window.play.open_race(SavedRace(track, race, seats, real_dice=True), None, "")
    window.show_page(window.play)
    window.play.fit_board()
    shoot(window, "refereeing")


def manual_pictures(window: MainWindow, folder: Path) -> None:
    window.edit(open_track("gp-flyover"))
    shoot(window, "editor")
    window.edit(track_from_codes("formule", ["START S L60 L90 R60 L90"]))
    shoot(window, "open-circuit")
    window.edit(set_outline(empty_track(Game.FORMULE), sketch().tolist()))
    shoot(window, "tracing", lambda: window.tracing.candidates.chosen)
    window.edit(open_track("gp-club-board"))
    shoot(window, "routes")
    window.edit(open_track("formule-full-box"))
    window.commands["race"].trigger()
    shoot(window, "racing")
    window.commands["edit"].trigger()
    window.editor.commands["playtest"].trigger()
    shoot(window, "playtest", window.findChild(QWidget, "export-playtest").isEnabled)
    print_dialog(window, "printing")
    decorating(window)
    refereeing(window)

    kit = ExportOptions(Layout.KIT)
    formule, gp = (pages(name, kit, folder) for name in ("formule-keyhole", "gp-flyover"))
    keep(in_a_row([formule[1], gp[1], formule[3], gp[3]]), "kit")
    bends = [pages("gp-flyover", ExportOptions(Layout.SEGMENTS, theme=t), folder) for t in THEMES]
    keep(in_a_row([each[-2] for each in bends]), "themes")
    export_race_sheet(open_track("gp-club-board"), folder / "sheet.pdf")
    keep(in_a_row(rendered(folder / "sheet.pdf", 1)), "race-sheet")


def pages(example: str, options: ExportOptions, folder: Path) -> list[Image.Image]:
    export_board(open_track(example), folder / "pages.pdf", options)
    return rendered(folder / "pages.pdf", 0.55)


def rendered(path: Path, scale: float) -> list[Image.Image]:
    document = pdfium.PdfDocument(path.read_bytes())
    return [page.render(scale=3 * scale).to_pil().reduce(3) for page in document]


def in_a_row(sheets: list[Image.Image]) -> Image.Image:
    framed = [ImageOps.expand(sheet, 6, DESK) for sheet in sheets]
    row = Image.new("RGB", (sum(sheet.width for sheet in framed), framed[0].height))
    for number, sheet in enumerate(framed):
        row.paste(sheet, (number * sheet.width, 0))
    return row


def readme_board() -> None:
    board = draw_board(analyse(open_track("monaco")), ground=Ground.RECTANGLE)
    height = round(3600 * board.bounds.height / board.bounds.width)
    fine = Image.fromqimage(render_image(board, QSize(3600, height), 1, board.bounds))
    fine.convert("RGB").reduce(2).save(PICTURES / "board.jpg", quality=85, optimize=True)


def landscape_buttons() -> None:
    """Draw the infield of a small circuit in each landscape, for the Decorate tool."""
    track = track_from_codes(Game.FORMULE, ["START S L90 S*2 L90 S*3 L90 S*2 L90 S"])
    for landscape in Landscape:
        board = draw_board(
            analyse(with_artwork(track, landscape=landscape)), ground=Ground.RECTANGLE
        )
        x, y = board.bounds.centre
        box = Rect(x - 255, y - 40, x + 255, y + 300)
        fine = render_image(board, QSize(576, 384), 1, box)
        small = fine.scaled(144, 96, mode=Qt.TransformationMode.SmoothTransformation)
        small.save(str(resource("icons", f"landscape-{landscape}.png")))


def make(language: Language) -> None:
    set_language(language)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as folder:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        settings().setValue("print/paper", "A4")
        application = QApplication([])
        install_qt_translations(application)
        set_up_application(application)
        if language is Language.ENGLISH:
            landscape_buttons()
            readme_board()
        window = MainWindow()
        window.showNormal()
        window.resize(1366, 720)
        manual_pictures(window, Path(folder))


if __name__ == "__main__":
    for each in Language:  # a process keeps its first language
        process = multiprocessing.get_context("spawn").Process(target=make, args=(each,))
        process.start()
        process.join()
        if process.exitcode:
            raise SystemExit(process.exitcode)
