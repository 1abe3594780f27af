import sys
from dataclasses import replace

import pytest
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
from tests.ui.desktop.dropping import drop_files
from tests.ui.player import PLAIN, press
from trackforge.base.bundled import examples_folder
from trackforge.drawing.places import Place
from trackforge.files.examples import open_track
from trackforge.geometry.pose import ORIGIN
from trackforge.track import picking
from trackforge.track.table import seating
from trackforge.ui import launcher
from trackforge.ui.appearance import Appearance, wear
from trackforge.ui.arrivals import Arrivals
from trackforge.ui.desktop import dress
from trackforge.ui.getting_started import GettingStarted
from trackforge.ui.play.lineup import Driver
from trackforge.ui.play.overlay import Overlay
from trackforge.ui.play.scene import Pawn
from trackforge.ui.shortcut_list import ShortcutList
from trackforge.ui.window import MainWindow

KEYHOLE = examples_folder() / "formule-keyhole.track"


@pytest.fixture(autouse=True)
def system_colours_afterwards(qapp):
    yield
    wear(Appearance.SYSTEM)


@pytest.mark.parametrize("target", ["welcome", "board", "name"])
def test_a_dropped_track_opens_once_the_drop_is_over(player, target, tmp_path):
    widget = player.window.welcome
    if target != "welcome":
        player.edit("gp", GP_OVAL)
        widget = player.editor.view if target == "board" else player.widget(target)
    before = player.track
    drop_files(player, widget, tmp_path / "photo.jpg", KEYHOLE)
    assert player.track == before
    player.qtbot.waitUntil(lambda: player.track == open_track("formule-keyhole"))


def test_a_wrong_file_is_named_and_the_work_stays(player, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Buy dice")
    player.edit("formule", OVAL)
    before, heard = player.track, []
    with player.answering((QMessageBox, press(QMessageBox.StandardButton.Ok, heard))):
        drop_files(player, player.editor.view, notes)
        player.qtbot.waitUntil(lambda: bool(heard))
    assert "notes.txt" in heard[0]
    assert player.track == before


def test_the_finder_hands_over_files_but_not_the_command_line(qtbot, qapp):
    arrivals = Arrivals(qapp)
    with qtbot.waitSignal(arrivals.arrived) as arrival:
        for name in str(KEYHOLE), sys.orig_argv[0]:
            arrivals.eventFilter(qapp, QFileOpenEvent(name))
    assert arrival.args == [KEYHOLE]


def test_the_launcher_with_no_terminal_shows_why_it_cannot_start(player, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["trackforge-gui", "lost.track"])
    monkeypatch.setattr(sys, "stderr", None)
    heard = []
    with player.answering((QMessageBox, press(QMessageBox.StandardButton.Ok, heard))):
        assert launcher.main() == 2
    assert "lost.track" in heard[0]


def test_everything_follows_the_appearance_at_once_and_it_is_remembered(player, qapp):
    player.edit("formule", OVAL)
    player.keys("S")  # refused, in red
    editor = player.editor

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
        player.window.findChild(QAction, f"appearance-{appearance}").trigger()

    for appearance, light in (
        ("dark", {"icon", "tint"}),
        ("light", {"table", "ruler"}),
        ("dark", {"icon", "tint"}),
        ("system", {"table", "ruler"}),
    ):
        choose(appearance)
        player.qtbot.waitUntil(lambda light=light: lightness() == light)
    choose("dark")
    wear(Appearance.SYSTEM)
    dress(qapp)
    player.qtbot.waitUntil(lambda: lightness() == {"icon", "tint"})


def test_the_shortcut_list_has_the_menus_keys_and_the_boards_own(player):
    player.edit("gp", GP_OVAL)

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

    with player.answering((ShortcutList, read)):
        player.keys("Ctrl+Shift+K")


def test_the_first_steps_stay_open_beside_the_work(player):
    player.keys("F1")
    guide = player.window.findChild(GettingStarted)
    assert (guide.isVisible(), guide.isModal()) == (True, False)
    assert "Ctrl+P prints the board" in guide.text.toPlainText()


def test_only_about_and_quit_may_move_to_the_macos_application_menu(player):
    player.edit("formule", OVAL)
    actions = [action for menu in player.window.menus() for action in menu.actions()]
    roles = {a.objectName(): a.menuRole().name for a in actions if not a.isSeparator()}
    moved = {name: role for name, role in roles.items() if role != "NoRole"}
    assert moved == {"about": "AboutRole", "quit": "QuitRole"}


def test_a_car_passes_under_a_bridge_and_over_it(qapp):
    overlay = Overlay(lambda _hovered: None)
    overlay.decks = [ORIGIN]
    driver = Driver(1, "Eva", "", "#00ff00")

    def shows(degrees):
        overlay.moving = Pawn(driver, Place((90, 0), degrees, 30, ()))
        image = QImage(200, 200, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            painter.setTransform(QTransform(2, 0, 0, -2, -80, 100))
            overlay.paint(painter)
        return image.pixelColor(100, 100).alpha() > 0

    assert [shows(degrees) for degrees in (0, 90, 180, 270)] == [True, False, True, False]


def test_the_edge_of_a_small_table_runs_under_the_board(player):
    player.edit("formule", OVAL)
    view = player.editor.view

    def picture(table_mm):
        player.document.edit("Table", lambda: replace(player.track, table_mm=table_mm))
        view.fit()
        return view.grab().toImage()

    bare, seated = picture(None), picture((400, 200))
    edge = seating(player.track).corners
    assert all(picking.segment_at(player.document.survey, corner) for corner in edge)
    for pixel in map(player.pixel, edge):
        assert seated.pixelColor(pixel) == bare.pixelColor(pixel)


def test_the_side_columns_make_way_for_the_board(player):
    player.edit("gp", GP_OVAL)
    view, usual = player.editor.view, player.editor.view.width()
    player.keys("Ctrl+B", "Ctrl+Shift+B")
    player.qtbot.waitUntil(lambda: view.width() == player.window.width())
    player.keys("Ctrl+B", "Ctrl+Shift+B")
    player.qtbot.waitUntil(lambda: view.width() == usual)


def test_hidden_standings_stay_hidden_in_the_next_window(player, qtbot):
    player.edit("gp", GP_OVAL)
    player.keys("F5", "Ctrl+Shift+B")
    qtbot.addWidget(window := MainWindow())
    assert not window.play.standings.isVisibleTo(window.play)
    assert window.play.turn.isVisibleTo(window.play)


def test_a_hidden_column_stays_hidden_in_the_next_window(player, qtbot):
    def columns_shown():
        qtbot.addWidget(window := MainWindow())
        window.edit(open_track("formule-keyhole"))
        return [window.editor.commands[name].isChecked() for name in ("palette", "forms")]

    player.edit("gp", GP_OVAL)
    player.keys("Ctrl+B")
    assert columns_shown() == [False, True]
    player.keys("Ctrl+B", "Ctrl+Shift+B")
    assert columns_shown() == [True, False]
