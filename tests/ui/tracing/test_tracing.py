"""Tracing in the window, from a drawing, a file or a picture to an accepted circuit."""

import json
import math

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from tests.track.circuits import EIGHT
from tests.ui.bot import LEFT, PLAIN, choose_file, press
from tests.ui.desktop.dropping import drop_files
from trackforge.base.game import Game
from trackforge.files.autosave import load_draft, save_draft
from trackforge.files.races import load_race
from trackforge.track.checks import errors
from trackforge.track.table import table_fit
from trackforge.ui.board.backdrop import picture_corners, underlay_bounds
from trackforge.ui.tracing.opening import LineChoiceDialog

pytestmark = pytest.mark.slow

CORNERS = [(120, 440), (560, 440), (560, 200), (120, 200)]
"""These are pixels of the view, anticlockwise."""


def oval(degrees=360):
    angles = map(math.radians, range(0, degrees + 1, 10))
    return [(round(340 + 240 * math.cos(a)), round(300 - 130 * math.sin(a))) for a in angles]


def drag(view, pixels):
    QTest.mousePress(view, LEFT, PLAIN, QPoint(*pixels[0]))
    for pixel in pixels[1:]:
        QTest.mouseMove(view, QPoint(*pixel))
    view.repaint()
    QTest.mouseRelease(view, LEFT, PLAIN, QPoint(*pixels[-1]))


def click(view, *pixels, button=LEFT):
    for pixel in pixels:
        QTest.mouseClick(view, button, PLAIN, QPoint(*pixel))
        view.repaint()


def await_circuits(bot):
    candidates = bot.window.tracing.candidates
    assert candidates.is_tracing
    bot.qtbot.waitUntil(lambda: not candidates.is_tracing, timeout=60_000)
    return candidates.circuits


def shown(page, name):
    (widget,) = (w for w in page.findChildren(object, name) if w.isWidgetType() and w.isVisible())
    return widget


def page_down(slider, times):
    slider.setFocus()
    for _press in range(times):
        QTest.keyClick(slider, Qt.Key.Key_PageDown)


def choose_twelve_segments(page):
    page_down(shown(page, "tracing-size"), 7)
    page.view.setFocus()


def signed_area(points):
    pairs = zip(points, [*points[1:], points[0]], strict=True)
    return sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in pairs) / 2


def write_lines(path, **rings):
    features = [
        {
            "type": "Feature",
            "properties": {"name": name},
            "geometry": {"type": "LineString", "coordinates": [*ring, ring[0]]},
        }
        for name, ring in rings.items()
    ]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return path


def ring(east, width, height):
    angles = map(math.radians, range(0, 360, 5))
    return [(east + width * math.cos(a), 45 + height * math.sin(a)) for a in angles]


@pytest.fixture
def page(bot):
    bot.push("trace-new-button")
    QApplication.processEvents()
    return bot.window.tracing


@pytest.fixture
def map_file(tmp_path):
    """The picture is blue, with a red top left quarter."""
    image = Image.new("RGB", (200, 120), "blue")
    image.paste("red", (0, 0, 100, 60))
    image.save(tmp_path / "map.png")
    return tmp_path / "map.png"


@pytest.mark.parametrize("game", Game)
def test_a_freehand_loop_becomes_a_legal_circuit_on_the_table_in_one_undo_step(bot, page, game):
    QTest.keyClicks(shown(page, "tracing-game"), game.label)
    bot.push(shown(page, "usual-tables"))
    menu = QApplication.activePopupWidget()
    (table,) = (action for action in menu.actions() if action.text() == "160 × 90 cm")
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(table).center())
    drag(page.view, oval())
    drawn = bot.track
    assert await_circuits(bot)
    bot.push("use-traced")
    assert bot.window.page is bot.editor
    assert (bot.track.game, bot.track.table_mm) == (game, (1600, 900))
    assert not errors(bot.document.analysis)
    assert table_fit(bot.track).fits
    for segment in bot.track.segments:
        assert min(math.dist(segment.centre.mm, at) for at in bot.track.underlay.outline) < 130
    bot.window.activateWindow()
    bot.qtbot.waitUntil(bot.window.isActiveWindow)
    bot.keys("Ctrl+Z")
    assert bot.track == drawn
    assert bot.editor.view.shows(underlay_bounds(drawn.underlay).grown(-1))


def type_table(page, text):
    field = shown(page, "table")
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


@pytest.mark.parametrize("table", ["160 x 90 cm", ""])
def test_a_tall_drawing_is_turned_with_its_line_only_to_lie_on_a_table(bot, page, table):
    type_table(page, table)
    drag(page.view, [(300 + (y - 300) * 2 // 3, x - 40) for x, y in oval()])
    assert await_circuits(bot)
    assert ("fits the table" in page.candidates.list.item(0).text()) == bool(table)
    bot.push("use-traced")
    width, height = bot.document.analysis.true_size_mm
    line = underlay_bounds(bot.track.underlay)
    assert (width > height) == (line.width > line.height) == bool(table)


def test_a_new_tracing_starts_with_the_table_last_chosen_for_tracing(bot, page):
    for typed, size in ("152,5 x 90 cm", (1525, 900)), ("", None):
        type_table(page, typed)
        bot.edit("formule", EIGHT)
        bot.window.show_page(bot.window.welcome)
        bot.push("trace-new-button")
        assert bot.track.table_mm == size


@pytest.mark.parametrize("ending", [CORNERS[0], CORNERS[-1], None], ids=["dot", "double", "enter"])
def test_clicked_corners_stay_corners_and_a_right_click_takes_one_back(bot, page, ending):
    click(page.view, *CORNERS[:2], (600, 100))
    click(page.view, (600, 100), button=Qt.MouseButton.RightButton)
    click(page.view, *CORNERS[2:])
    assert not bot.track.underlay
    if ending:
        click(page.view, ending)
    else:
        bot.keys("Return")
    area = signed_area(bot.track.underlay.outline) * page.view.zoom**2
    assert area == pytest.approx(440 * 240, rel=0.02)


def test_a_loop_may_be_drawn_in_parts_and_may_overshoot(bot, page):
    click(page.view, (30, 30))
    drag(page.view, oval(400)[:20])
    assert not bot.track.underlay
    assert "Carry on" in page.hint.text()
    drag(page.view, oval(400)[20:])
    area = signed_area(bot.track.underlay.outline) * page.view.zoom**2
    assert area == pytest.approx(math.pi * 240 * 130, rel=0.03)


def test_a_line_that_encloses_nothing_is_refused_and_kept(bot, page):
    click(page.view, (100, 300), (300, 300), (500, 300), (100, 300))
    assert "Draw a loop" in page.hint.text()
    assert len(page.canvas.sketch.points) == 3
    bot.keys("Esc")
    assert not page.canvas.sketch


def test_the_size_limits_the_circuits_and_reverse_turns_them_round(bot, page):
    choose_twelve_segments(page)
    drag(page.view, oval())
    bot.push("reverse-outline")
    assert {len(circuit.track.segments) for circuit in await_circuits(bot)} <= set(range(8, 13))
    bot.keys("Return")
    assert signed_area([bot.centre(leg.segment) for leg in bot.document.analysis.lap.legs]) < 0


def test_a_refusal_says_what_to_change_and_keeps_the_drawing(bot, page):
    QTest.keyClicks(shown(page, "box"), "F")
    click(page.view, *(CORNERS[at] for at in (0, 2, 1, 3, 0)))
    assert not await_circuits(bot)
    assert "do without the box" in page.hint.text()
    assert bot.track.underlay.outline
    assert not bot.widget("use-traced").isEnabled()


def test_tracing_can_be_stopped_and_the_outline_is_unsaved_work(bot, page, tmp_path):
    drag(page.view, oval())
    QTest.mouseClick(shown(page, "stop-tracing"), LEFT)
    assert not page.candidates.is_tracing
    save_draft(bot.window.draft(), tmp_path / "autosave.json")
    drawn = bot.track
    with bot.answering((QMessageBox, press(QMessageBox.StandardButton.Discard))):
        bot.keys("Ctrl+W")
    bot.window.restore(load_draft(tmp_path / "autosave.json"))
    assert (bot.window.page, bot.track) == (page, drawn)


def test_a_line_dropped_on_the_welcome_view_names_the_track(bot, tmp_path):
    drop_files(bot, bot.window.welcome, write_lines(tmp_path / "a.json", Brno=ring(9, 0.02, 0.01)))
    bot.qtbot.waitUntil(lambda: bot.window.is_tracing, timeout=20_000)
    choose_twelve_segments(bot.window.tracing)
    await_circuits(bot)
    bot.push("use-traced")
    assert bot.track.name == "Brno"


def test_the_window_asks_which_line_is_meant_and_keeps_the_board_meanwhile(bot, tmp_path):
    bot.edit("gp", EIGHT)
    board = bot.track
    path = write_lines(
        tmp_path / "a.geojson", Long=ring(9, 0.02, 0.01), Short=ring(9.1, 0.02, 0.005)
    )

    def choose_second(dialog):
        assert not dialog.list.item(1).icon().isNull()
        click(
            dialog.list.viewport(),
            dialog.list.visualItemRect(dialog.list.item(1)).center().toTuple(),
        )
        QTest.keyClick(dialog.list, Qt.Key.Key_Return)

    with bot.answering((QFileDialog, choose_file(path)), (LineChoiceDialog, choose_second)):
        bot.window.commands["open-line"].trigger()
    assert (bot.track.underlay.outline_name, bot.track.segments) == ("Short", board.segments)
    bot.keys("Ctrl+Z")
    assert bot.track == board


@pytest.mark.parametrize("name", ["notes.csv", "map.png"])
def test_a_file_with_nothing_to_trace_changes_nothing(bot, tmp_path, name):
    (tmp_path / name).write_text("Milk and bread")
    heard = []
    with bot.answering((QMessageBox, press(QMessageBox.StandardButton.Ok, heard))):
        bot.window.open(tmp_path / name)
    assert name in heard[0]
    assert bot.window.page is bot.window.welcome


def test_board_and_map_line_up_after_tracing(bot, map_file):
    drop_files(bot, bot.window.welcome, map_file)
    bot.qtbot.waitUntil(lambda: bot.window.is_tracing, timeout=20_000)
    page = bot.window.tracing

    def first_point_in_picture():
        origin, across, *_ = (complex(*at) for at in picture_corners(bot.track.underlay.picture))
        return (complex(*bot.track.underlay.outline[0]) - origin) / (across - origin)

    choose_twelve_segments(page)
    drag(page.view, oval())
    drawn_at, width = first_point_in_picture(), bot.track.underlay.picture.width
    await_circuits(bot)
    bot.push("use-traced")
    assert bot.track.underlay.picture.width != width
    assert first_point_in_picture() == pytest.approx(drawn_at, abs=1e-4)


def test_the_picture_is_moved_scaled_faded_hidden_and_removed_in_the_editor(bot, map_file):
    def corners():
        return [complex(*at) for at in picture_corners(bot.track.underlay.picture)]

    def top_left_colour():
        inside = corners()[0] + (corners()[2] - corners()[0]) / 20
        return bot.editor.view.grab().toImage().pixelColor(bot.pixel((inside.real, inside.imag)))

    bot.edit("formule", EIGHT)
    board = bot.track
    bot.window.open(map_file)
    before, pixel = corners(), 2 / bot.editor.view.zoom
    assert top_left_colour().red() > 200 > 100 > top_left_colour().blue()
    bot.drag((0, 0), (30, -20))
    assert corners()[0] == pytest.approx(before[0] + 30 - 20j, abs=pixel)
    before, middle = corners(), bot.track.underlay.picture.centre
    bot.drag((before[2].real, before[2].imag), middle)
    assert corners()[::2] == pytest.approx([before[0], complex(*middle)], abs=pixel)
    page_down(shown(bot.editor, "opacity"), 6)
    assert 200 < top_left_colour().blue() < 230
    bot.editor.commands["show-underlay"].trigger()
    assert top_left_colour().blue() > 230
    bot.editor.commands["remove-picture"].trigger()
    assert bot.track == board
    bot.keys(*["Ctrl+Z"] * 4)
    assert corners() == before


def test_neither_a_race_nor_its_file_nor_the_clipboard_gets_the_picture(bot, map_file, tmp_path):
    bot.edit("formule", EIGHT)
    board = bot.track
    bot.window.open(map_file)
    bot.keys("Ctrl+C")
    copied = QApplication.clipboard().mimeData().data("application/x-trackforge-track").data()
    assert b"segments" in copied
    assert b"underlay" not in copied
    bot.keys("F5")
    assert bot.window.race.track == board
    with bot.answering((QFileDialog, choose_file(tmp_path / "a.race"))):
        bot.keys("Ctrl+S")
    assert load_race(tmp_path / "a.race").track == board
    bot.window.open(tmp_path / "a.race")
    assert bot.track.underlay.picture
