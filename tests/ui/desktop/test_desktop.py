import sys
from dataclasses import replace

import pytest
import shapely
from PySide6.QtCore import QPoint
from PySide6.QtGui import (
    QAction,
    QFileOpenEvent,
    QImage,
    QPainter,
    QTransform,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox, QTreeWidgetItemIterator

from tests.track.circuits import GP_OVAL, OVAL
from tests.ui.bot import PLAIN, press
from tests.ui.desktop.dropping import drop_files
from trackforge.base.bundled import examples_folder
from trackforge.drawing.places import BoardPlace
from trackforge.drawing.scenery.outline import centre_line
from trackforge.files.examples import open_track
from trackforge.geometry.pose import ORIGIN
from trackforge.track.table import table_fit
from trackforge.ui.desktop.appearance import Appearance, apply_appearance
from trackforge.ui.desktop.application import set_up_application
from trackforge.ui.desktop.file_drop import FileDropFilter
from trackforge.ui.play.lineup import RaceDriver
from trackforge.ui.play.overlay import RaceOverlay
from trackforge.ui.play.scene import PlacedCar
from trackforge.ui.startup import gui_script
from trackforge.ui.window.main_window import MainWindow
from trackforge.ui.window.shortcuts_dialog import ShortcutsDialog

KEYHOLE = examples_folder() / "formule-keyhole.track"


@pytest.fixture(autouse=True)
def system_colours_afterwards(qapp):
    yield
    apply_appearance(Appearance.SYSTEM)


@pytest.mark.slow
@pytest.mark.parametrize("target", ["welcome", "board", "name"])
def test_a_dropped_track_opens_once_the_drop_is_over(bot, target, tmp_path):
    widget = bot.window.welcome
    if target != "welcome":
        bot.edit("gp", GP_OVAL)
        widget = bot.editor.view if target == "board" else bot.widget(target)
    before = bot.track
    drop_files(bot, widget, tmp_path / "photo.jpg", KEYHOLE)
    assert bot.track == before
    bot.qtbot.waitUntil(lambda: bot.track == open_track("formule-keyhole"))


def test_a_wrong_file_is_named_and_the_work_stays(bot, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Buy dice")
    bot.edit("formule", OVAL)
    before, heard = bot.track, []
    with bot.answering((QMessageBox, press(QMessageBox.StandardButton.Ok, heard))):
        drop_files(bot, bot.editor.view, notes)
        bot.qtbot.waitUntil(lambda: bool(heard))
    assert "notes.txt" in heard[0]
    assert bot.track == before


def test_the_finder_hands_over_files_but_not_the_command_line(qtbot, qapp):
    drop_filter = FileDropFilter(qapp)
    with qtbot.waitSignal(drop_filter.file_dropped) as arrival:
        for name in str(KEYHOLE), sys.orig_argv[0]:
            drop_filter.eventFilter(qapp, QFileOpenEvent(name))
    assert arrival.args == [KEYHOLE]


def test_the_launcher_with_no_terminal_shows_why_it_cannot_start(bot, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["trackforge-gui", "lost.track"])
    monkeypatch.setattr(sys, "stderr", None)
    heard = []
    with bot.answering((QMessageBox, press(QMessageBox.StandardButton.Ok, heard))):
        assert gui_script.main() == 2
    assert "lost.track" in heard[0]


@pytest.mark.slow
def test_everything_follows_the_appearance_at_once_and_it_is_remembered(bot, qapp):
    bot.edit("formule", OVAL)
    bot.keys("S")  # refused, in red
    editor = bot.editor

    def lightness():
        icon = editor.commands["fit"].icon().pixmap(20).toImage()
        inks = [icon.pixelColor(x, y) for x in range(20) for y in range(20)]
        board = editor.view.grab().toImage()
        colours = {
            "icon": max(inks, key=lambda colour: colour.alpha()),
            "tint": editor.hints.text.palette().windowText().color(),
            "table": board.pixelColor(board.rect().bottomRight()),
            "ruler": board.pixelColor(QPoint(0, 0)),
        }
        return {name for name, colour in colours.items() if colour.lightness() > 128}

    def choose(appearance):
        bot.window.findChild(QAction, f"appearance-{appearance}").trigger()

    for appearance, light in (
        ("dark", {"icon", "tint"}),
        ("light", {"table", "ruler"}),
        ("dark", {"icon", "tint"}),
        ("system", {"table", "ruler"}),
    ):
        choose(appearance)
        bot.qtbot.waitUntil(lambda light=light: lightness() == light)
    choose("dark")
    apply_appearance(Appearance.SYSTEM)
    set_up_application(qapp)
    bot.qtbot.waitUntil(lambda: lightness() == {"icon", "tint"})


@pytest.mark.slow
def test_the_shortcut_list_has_the_menus_keys_and_the_boards_own(bot):
    bot.edit("gp", GP_OVAL)

    def rows(dialog):
        items = QTreeWidgetItemIterator(dialog.list, QTreeWidgetItemIterator.IteratorFlag.NotHidden)
        return {each.value().text(0): each.value().text(1) for each in items}

    def read(dialog):
        listed = rows(dialog)
        assert (listed["Corner"], listed["Straight"]) == ("M", "Shift+S")
        assert listed["Print"] == "Ctrl+P  ·  Ctrl+E"
        assert "Ctrl+Left" in listed["Pan"]
        QTest.keyClicks(dialog.focusWidget(), "FLIP", PLAIN)
        assert rows(dialog) == {"Edit": "", "Flip": "F"}
        dialog.reject()

    with bot.answering((ShortcutsDialog, read)):
        bot.keys("Ctrl+Shift+K")


def test_only_about_and_quit_may_move_to_the_macos_application_menu(bot):
    bot.edit("formule", OVAL)
    actions = [action for menu in bot.window.menus() for action in menu.actions()]
    roles = {a.objectName(): a.menuRole().name for a in actions if not a.isSeparator()}
    moved = {name: role for name, role in roles.items() if role != "NoRole"}
    assert moved == {"about": "AboutRole", "quit": "QuitRole"}


def test_a_car_passes_under_a_bridge_and_over_it(qapp):
    overlay = RaceOverlay(lambda _hovered: None)
    overlay.decks = [ORIGIN]
    driver = RaceDriver(1, "Eva", "", "#00ff00")

    def shows(degrees):
        overlay.moving = PlacedCar(driver, BoardPlace((90, 0), degrees, 30, ()))
        image = QImage(200, 200, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            painter.setTransform(QTransform(2, 0, 0, -2, -80, 100))
            overlay.paint(painter)
        return image.pixelColor(100, 100).alpha() > 0

    assert [shows(degrees) for degrees in (0, 90, 180, 270)] == [True, False, True, False]


def test_the_edge_of_a_small_table_runs_over_the_ground_and_under_the_road(bot):
    bot.edit("formule", OVAL)
    view = bot.editor.view

    def picture(table_mm):
        bot.document.edit("Table", lambda: replace(bot.track, table_mm=table_mm))
        view.fit()
        return view.grab().toImage()

    bare, seated = picture(None), picture((900, 120))
    edge = shapely.LinearRing(table_fit(bot.track).corners)
    analysis = bot.document.analysis
    roads = [centre_line(road) for s in bot.track.segments for road in analysis.placed_roads(s)]
    crossings = shapely.get_coordinates(shapely.intersection(edge, roads))
    assert len(crossings)
    for pixel in map(bot.pixel, crossings):
        assert seated.pixelColor(pixel) == bare.pixelColor(pixel)
    assert seated != bare


@pytest.mark.slow
def test_the_side_columns_make_way_for_the_board(bot):
    bot.edit("gp", GP_OVAL)
    bot.qtbot.wait(10)  # the column widens to fit the palette
    view, usual = bot.editor.view, bot.editor.view.width()
    bot.keys("Ctrl+B", "Ctrl+Shift+B")
    bot.qtbot.waitUntil(lambda: view.width() == bot.window.width())
    bot.keys("Ctrl+B", "Ctrl+Shift+B")
    bot.qtbot.waitUntil(lambda: view.width() == usual)


@pytest.mark.slow
def test_hidden_standings_stay_hidden_in_the_next_window(bot, qtbot):
    bot.edit("gp", GP_OVAL)
    bot.keys("F5", "Ctrl+Shift+B")
    qtbot.addWidget(window := MainWindow())
    assert not window.play.standings.isVisibleTo(window.play)
    assert window.play.turn.isVisibleTo(window.play)


@pytest.mark.slow
def test_a_hidden_column_stays_hidden_in_the_next_window(bot, qtbot):
    def columns_shown():
        qtbot.addWidget(window := MainWindow())
        window.edit(open_track("formule-keyhole"))
        return [window.editor.commands[name].isChecked() for name in ("palette", "forms")]

    bot.edit("gp", GP_OVAL)
    bot.keys("Ctrl+B")
    assert columns_shown() == [False, True]
    bot.keys("Ctrl+B", "Ctrl+Shift+B")
    assert columns_shown() == [True, False]
