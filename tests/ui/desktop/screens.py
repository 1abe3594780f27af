"""Every page and dialog of the window, one after another."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication, QDialog

from tests.track.underlays import OBLONG_OUTLINE, with_picture
from trackforge.files.examples import open_track
from trackforge.files.outlines.choice import CircuitOutline
from trackforge.track.edits.underlay import set_outline
from trackforge.ui.editor.assistant.parts_dialog import show_parts
from trackforge.ui.editor.segment_sets.dialog import SegmentSetDialog
from trackforge.ui.gp.editor.corners import CornerSelection
from trackforge.ui.manual.window import ManualWindow
from trackforge.ui.settings import settings
from trackforge.ui.tracing.opening import LineChoiceDialog


def visit_every_screen(bot, look):
    """`look` is given a name and a window at each stop."""
    window = bot.window
    settings().setValue("pace", 0.0)

    def stop(name, shown=window):
        bot.qtbot.wait(10)
        look(name, shown)

    def visit(name, run, ready=lambda _dialog: True):
        def reply(dialog):
            bot.qtbot.waitUntil(lambda: bool(ready(dialog)), timeout=30_000)
            stop(name, dialog)
            dialog.reject()

        with bot.answering((QDialog, reply)):
            run()

    def dialogs(commands, *names):
        for name in names:
            visit(name, commands[name].trigger)

    stop("welcome")
    dialogs(window.commands, "new-from-code", "generate-new", "about")
    visit("famous", window.commands["famous"].trigger, ready=lambda dialog: dialog.list.count())
    window.commands["getting-started"].trigger()
    guide = window.findChild(ManualWindow)
    guide.search.setFocus()  # in the page, Tab first steps through the links
    stop("manual", guide)
    guide.close()
    window.commands["trace-new"].trigger()
    stop("tracing-empty")
    lines = [CircuitOutline(name, np.array(OBLONG_OUTLINE)) for name in ("Monza", "Spa")]
    visit("lines", lambda: LineChoiceDialog(window, Path("Monza"), lines).exec())
    window.edit(with_picture(set_outline(replace(bot.track, table_mm=(900, 600)), OBLONG_OUTLINE)))
    bot.qtbot.waitUntil(lambda: bool(window.tracing.candidates.chosen), timeout=60_000)
    stop("tracing")
    window.edit(with_picture(open_track("gp-club-board")))
    window.editor.commands["picture-tool"].trigger()
    stop("picture")
    for game, example in ("formule", "formule-full-box"), ("gp", "gp-club-board"):
        window.edit(track := open_track(example))
        stop(f"{game}-editor")
        editing = window.editor.commands
        visit(f"{game}-rules", editing["house-rules"].trigger)
        if game == "gp":
            dialogs(editing, "ways-round")
            dialogs(window.commands, "shortcuts", "print")
            bot.document.select(CornerSelection(0))
            stop("corner")
            editing["paint-tool"].trigger()
            stop("paint")
        else:
            visit("parts", lambda track=track: show_parts(window, replace(track, boxes=1)))
            visit("own-set", lambda track=track: SegmentSetDialog(window, track).exec())
        window.commands["race"].trigger()
        bot.qtbot.waitUntil(lambda: window.play.controller.awaits_player, timeout=30_000)
        stop(f"{game}-race")
        visit(f"{game}-players", window.play.commands["new-race"].trigger)
        window.commands["edit"].trigger()
    QApplication.processEvents()
