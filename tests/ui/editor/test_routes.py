import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.track.circuits import GP_OVAL, LONG_WAY, SHORT_WAY
from tests.ui.bot import LEFT, PLAIN
from trackforge.files.examples import open_track
from trackforge.track.segment import SegmentKind
from trackforge.ui.editor.panels.findings import FindingRow
from trackforge.ui.editor.ways_dialog import WaysDialog
from trackforge.ui.tasks import TaskRunner

pytestmark = pytest.mark.slow


def test_a_plain_circuit_shows_nothing_about_routes(bot):
    bot.edit("gp", GP_OVAL)
    assert not bot.editor.routes.isVisible()
    assert not any(bot.editor.commands[name].isVisible() for name in ("route-tool", "ways-round"))


def test_a_second_route_built_by_dropping_a_bend_and_laying_on(bot):
    bot.edit("gp", "START S*5 L90 S*2 L90 S*8 L90 S*2 L90 S*2")
    bot.drop("L90", (3 * 180 + 40, 50))
    assert bot.editor.routes.isVisible()
    bot.keys(*"SSA", "Return")
    assert [s.kind for s in bot.track.segments].count(SegmentKind.FORK) == 2
    bot.push("new-route")
    QTest.keyClicks(QApplication.focusWidget(), "Sunday Cup")
    bot.click((3.5 * 180, 180))
    assert bot.track.route.name == "Sunday Cup"
    assert bot.code == "START S*2 L90 S*2 L90 S*5 L90 S*2 L90 S*2"
    bot.widget("routes").setFocus()
    bot.keys("Up")
    assert bot.code.startswith("START S*5")


def test_a_fork_from_the_palette(bot):
    bot.edit("formule", "START")
    bot.push("piece-L60+R60")
    bot.keys("S")
    assert bot.code == "START L60 S"
    bot.keys("O")
    bot.click((180 + 75, -40))
    assert bot.code == "START R60"


def test_a_new_route_is_refused_for_its_start_line_and_mended(bot):
    bot.window.edit(open_track("gp-club-board"))

    def choose_the_shortest(dialog):
        first = dialog.list.model().index(0, 0)
        assert first.data() == "94 fields a lap · 3 corners\nNot legal: 1 error"
        QTest.mouseClick(
            dialog.list.viewport(), LEFT, PLAIN, dialog.list.visualRect(first).center()
        )

    with bot.answering((WaysDialog, choose_the_shortest)):
        bot.push("ways-round-button")
    assert (bot.track.route.name, bot.findings) == ("Route 3", ["start-too-close"])
    bot.push(bot.editor.findings.findChild(FindingRow))
    assert bot.editor.commands["start-line-tool"].isChecked()
    bot.push(bot.quick_fix("Move the line back"))
    assert bot.findings == []
    assert bot.track.routes[:2] == open_track("gp-club-board").routes


def test_breaking_another_route_is_reported_and_leads_there(bot):
    bot.edit("gp", SHORT_WAY, LONG_WAY)
    bot.click(bot.centre(max(bot.track.by_id) - 2))
    bot.keys("Del")
    warning = bot.editor.routes.warning
    bot.qtbot.waitUntil(warning.isVisible)
    assert warning.text().startswith("“Route 2” needs a look. The circuit is not closed")
    bot.push("go-to-trouble")
    assert (bot.track.chosen, bot.findings[0]) == (1, "open-end")


def test_renaming_and_deleting_a_route(bot):
    bot.edit("gp", SHORT_WAY, LONG_WAY)
    bot.type_in("route-name", "<b>Short")
    assert bot.widget("routes").currentText() == "<b>Short"
    bot.push("remove-route")
    assert (bot.code, bot.widget("remove-route").isEnabled()) == (LONG_WAY, False)


def test_a_palette_fork_on_a_closed_circuit_branches_off_and_leaves_the_lap_alone(bot):
    bot.edit("gp", GP_OVAL)
    bot.drop("S+R90", (2 * 180 + 40, -50))
    assert (bot.track.by_id[3].kind, bot.code, bot.findings) == (SegmentKind.FORK, GP_OVAL, [])
    bot.keys("Ctrl+Z")
    bot.click((4 * 180 + 60, 30))
    bot.push("piece-S+L90")
    assert (bot.track.by_id[5].kind, bot.code) == (SegmentKind.FORK, GP_OVAL)


def test_a_reversed_route_can_turn_the_boards_corners_round(bot):
    bot.window.edit(open_track("gp-club-board"))
    bot.push("reverse-route")
    bot.push(bot.quick_fix("Turn the corners round"))
    assert "corner-misdriven" not in bot.findings


def test_a_board_is_not_compared_with_the_one_that_was_open_before(bot):
    routes = bot.editor.routes
    for codes in (SHORT_WAY, LONG_WAY), (LONG_WAY, SHORT_WAY):
        bot.edit("gp", *codes)
        with bot.qtbot.waitSignal(routes.findChild(TaskRunner).changed):
            pass
    assert not routes.warning.isVisible()
