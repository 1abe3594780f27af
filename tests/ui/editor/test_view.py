import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QNativeGestureEvent, QPainter, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from tests.track.circuits import OVAL, SKETCH
from tests.ui.bot import PLAIN
from trackforge.ui.board.highlights import caption
from trackforge.ui.board.rulers import THICKNESS
from trackforge.ui.board.view import ZOOM_RANGE

POINTER = QPointF(200, 150)


@pytest.fixture
def view(bot):
    bot.edit("formule", OVAL)
    return bot.editor.view


def scroll(view, pixels, angle, phase=Qt.ScrollPhase.NoScrollPhase, ms=0):
    event = QWheelEvent(
        POINTER, POINTER, pixels, angle, Qt.MouseButton.NoButton, PLAIN, phase, False
    )
    event.setTimestamp(ms)
    QApplication.sendEvent(view, event)


def test_the_wheel_zooms_about_the_pointer_within_limits(view):
    under, zoom = view.to_board(POINTER), view.zoom
    scroll(view, QPoint(), QPoint(0, 120))
    assert view.zoom == pytest.approx(1.2 * zoom)
    assert view.to_board(POINTER) == pytest.approx(under)
    for notch, limit in (-120, ZOOM_RANGE[0]), (120, ZOOM_RANGE[1]):
        for _turn in range(80):
            scroll(view, QPoint(), QPoint(0, notch))
        assert view.zoom == pytest.approx(limit)


@pytest.mark.parametrize(
    ("pixels", "angle"),
    [(2, 120), (37, 120), (120, 120), (0, 30)],
    ids=["macOS", "macOS, turned fast", "X11", "a wheel with fine steps"],
)
def test_every_systems_wheel_zooms(view, pixels, angle):
    zoom = view.zoom
    scroll(view, QPoint(0, pixels), QPoint(0, angle))
    assert view.zoom == pytest.approx(1.2 ** (angle / 120) * zoom)


def test_a_touchpad_that_sends_only_angles_pans_both_ways_until_the_wheel_is_turned(view):
    origin, zoom = view.to_view((0, 0)), view.zoom
    for step, angle in enumerate([(0, -6), (0, -30), (9, 0), (0, -120), (0, -21)]):
        scroll(view, QPoint(), QPoint(*angle), ms=1000 + 16 * step)
    assert (view.to_view((0, 0)) - origin, view.zoom) == (QPointF(3, -59), zoom)
    scroll(view, QPoint(), QPoint(0, 120), ms=2000)
    assert view.zoom == pytest.approx(1.2 * zoom)


def test_two_fingers_pan(view):
    origin, zoom = view.to_view((0, 0)), view.zoom
    scroll(view, QPoint(7, -30), QPoint(14, -60), Qt.ScrollPhase.ScrollUpdate)
    assert (view.to_view((0, 0)) - origin, view.zoom) == (QPointF(7, -30), zoom)


@pytest.mark.slow
def test_a_pinch_zooms(view):
    zoom, pad = view.zoom, QPointingDevice.primaryPointingDevice()
    pinch = Qt.NativeGestureType.ZoomNativeGesture
    QApplication.sendEvent(
        view, QNativeGestureEvent(pinch, pad, 2, POINTER, POINTER, POINTER, 0.05, QPointF())
    )
    assert view.zoom == pytest.approx(1.05 * zoom)


@pytest.mark.slow
def test_the_right_button_pans_and_home_fits_again(bot, view):
    fitted = view.to_view((0, 0))
    QTest.mousePress(view, Qt.MouseButton.RightButton, PLAIN, QPoint(100, 100))
    QTest.mouseMove(view, QPoint(160, 80))
    QTest.mouseRelease(view, Qt.MouseButton.RightButton, PLAIN, QPoint(160, 80))
    assert view.to_view((0, 0)) == fitted + QPointF(60, -20)
    bot.keys("Home")
    assert view.to_view((0, 0)) == fitted


def test_a_right_click_offers_what_can_be_done_to_a_segment(bot, view):
    QTest.mouseClick(view, Qt.MouseButton.RightButton, PLAIN, bot.pixel(bot.centre(4)))
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    (close_up,) = (action for action in menu.actions() if action.objectName() == "delete-and-close")
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, PLAIN, menu.actionGeometry(close_up).center())
    assert bot.code == "START L90*4"


@pytest.mark.slow
def test_repainting_only_what_changed_leaves_no_trace(bot):
    bot.edit("gp", SKETCH)
    QApplication.processEvents()  # the side columns take their widths in a second pass
    view = bot.editor.view
    fresh = view.grab().toImage()
    bot.click(bot.centre(13))
    for step in "Del", "Ctrl+Z", "Esc", QPointF(40, 25), QPointF(-40, -25):
        bot.keys(step) if isinstance(step, str) else view.pan_by(step)
        view.repaint()
    patched = view.grab().toImage()
    differences = [abs(a - b) for a, b in zip(fresh.constBits(), patched.constBits(), strict=True)]
    assert max(differences) < 40  # clipping may shift an antialiased edge by a shade


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "cs"])
def test_the_editor_fits_a_small_laptop_at_a_display_scale_of_one_and_a_half(language, request):
    if language == "cs":
        request.getfixturevalue("czech")
    bot = request.getfixturevalue("bot")
    bot.edit("gp", SKETCH)
    bot.keys("P")
    least = bot.window.minimumSizeHint()
    assert least.width() < 780
    assert least.height() <= 460

    bot.edit("gp", "START S*2 L90 L90 S*3 L90 L90")
    bot.keys("Backspace", "Backspace", "K")
    bot.qtbot.waitUntil(lambda: not bot.editor.closing_bar.is_searching, timeout=30_000)
    assert bot.widget("next-way").isEnabled()
    bot.qtbot.wait(10)
    assert bot.window.minimumSizeHint().width() <= 1366 / 1.5


@pytest.mark.parametrize(
    ("at", "above"), [((100, 30), 28), ((25, 100), 28), ((195, 100), 28), ((100, 195), -6)]
)
def test_a_caption_keeps_clear_of_the_rulers_and_the_edge(qapp, at, above):
    def painted(point):
        image = QImage(200, 200, QImage.Format.Format_RGB32)
        image.fill(0)
        with QPainter(image) as painter:
            caption(painter, point, "Brake zone: 6", "red", above)
        clear = range(THICKNESS, 200)
        return sum(image.pixel(x, y) == 0xFFFF0000 for x in clear for y in clear)

    assert painted(at) == pytest.approx(painted((100, 100)), rel=0.05)
