"""Run by test_scaling.py in a process of its own, since Qt reads the scale only as it starts."""

import os

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QToolBar

from tests.ui.desktop.screens import visit_every_screen

SCALE = float(os.environ.get("QT_SCALE_FACTOR", "1"))
_FRAME = QSize(0, 40)  # a title bar


def test_everything_fits_and_clicks_land(bot):
    window = bot.window
    room = window.screen().availableSize() - _FRAME
    assert window.devicePixelRatioF() == SCALE
    window.resize(room)
    too_large = {}

    def look(name, shown):
        if shown.size().boundedTo(room) != shown.size():
            too_large[name] = shown.size().toTuple()
        if shown is window:
            bot.qtbot.waitUntil(every_tool_shows)

    def every_tool_shows():
        for bar in window.page.findChildren(QToolBar):
            for action in (action for action in bar.actions() if action.isVisible()):
                assert bar.widgetForAction(action).isVisible(), action.text()

    visit_every_screen(bot, look)
    assert too_large == {}

    QApplication.processEvents()
    bot.editor.commands["select-tool"].trigger()
    for segment in bot.track.segments[::7]:
        bot.document.select()
        bot.click(segment.centre.mm)
        assert bot.document.selected_segments == {segment.id}
    bot.keys("F6")
    bot.editor.playtest.runner.cancel()
    bot.qtbot.waitUntil(lambda: bot.editor.view.width() > 400)
    assert window.size() == room
    side = round(20 * SCALE)
    assert QSize(side, side) in bot.editor.commands["fit"].icon().availableSizes()
