from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.track.circuits import GP_OVAL, LONG_WAY, SHORT_WAY
from tests.ui.player import LEFT, PLAIN
from trackforge.files.examples import open_track
from trackforge.track.segment import Kind
from trackforge.ui.editor.findings import FindingRow
from trackforge.ui.editor.ways_dialog import WaysDialog
from trackforge.ui.tasks import Errand


def test_a_plain_circuit_shows_nothing_about_routes(player):
    player.edit("gp", GP_OVAL)
    assert not player.editor.routes.isVisible()
    assert not any(
        player.editor.commands[name].isVisible() for name in ("route-tool", "ways-round")
    )


def test_a_second_route_built_by_dropping_a_bend_and_laying_on(player):
    player.edit("gp", "START S*5 L90 S*2 L90 S*8 L90 S*2 L90 S*2")
    player.drop("L90", (3 * 180 + 40, 50))
    assert player.editor.routes.isVisible()
    player.keys(*"SSA", "Return")
    assert [s.kind for s in player.track.segments].count(Kind.FORK) == 2
    player.push("new-route")
    QTest.keyClicks(QApplication.focusWidget(), "Sunday Cup")
    player.click((3.5 * 180, 180))
    assert player.track.route.name == "Sunday Cup"
    assert player.code == "START S*2 L90 S*2 L90 S*5 L90 S*2 L90 S*2"
    player.widget("routes").setFocus()
    player.keys("Up")
    assert player.code.startswith("START S*5")


def test_a_fork_from_the_palette(player):
    player.edit("formule", "START")
    player.push("piece-L60+R60")
    player.keys("S")
    assert player.code == "START L60 S"
    player.keys("O")
    player.click((180 + 75, -40))
    assert player.code == "START R60"


def test_a_new_route_is_refused_for_its_start_line_and_mended(player):
    player.window.edit(open_track("gp-club-board"))

    def choose_the_shortest(dialog):
        first = dialog.list.model().index(0, 0)
        assert first.data() == "94 fields a lap · 3 corners\nNot legal: 1 error"
        QTest.mouseClick(
            dialog.list.viewport(), LEFT, PLAIN, dialog.list.visualRect(first).center()
        )

    with player.answering((WaysDialog, choose_the_shortest)):
        player.push("ways-round-button")
    assert (player.track.route.name, player.findings) == ("Route 3", ["start-too-close"])
    player.push(player.editor.findings.findChild(FindingRow))
    assert player.editor.commands["start-line-tool"].isChecked()
    player.push(player.cure("Move the line back"))
    assert player.findings == []
    assert player.track.routes[:2] == open_track("gp-club-board").routes


def test_breaking_another_route_is_reported_and_leads_there(player):
    player.edit("gp", SHORT_WAY, LONG_WAY)
    player.click(player.centre(max(player.track.by_id) - 2))
    player.keys("Del")
    warning = player.editor.routes.warning
    player.qtbot.waitUntil(warning.isVisible)
    assert warning.text().startswith("“Route 2” needs a look. The circuit is not closed")
    player.push("go-to-trouble")
    assert (player.track.chosen, player.findings[0]) == (1, "open-end")


def test_renaming_and_deleting_a_route(player):
    player.edit("gp", SHORT_WAY, LONG_WAY)
    player.type_in("route-name", "<b>Short")
    assert player.widget("routes").currentText() == "<b>Short"
    player.push("remove-route")
    assert (player.code, player.widget("remove-route").isEnabled()) == (LONG_WAY, False)


def test_a_palette_fork_on_a_closed_circuit_branches_off_and_leaves_the_lap_alone(player):
    player.edit("gp", GP_OVAL)
    player.drop("S+R90", (2 * 180 + 40, -50))
    assert (player.track.by_id[3].kind, player.code, player.findings) == (Kind.FORK, GP_OVAL, [])
    player.keys("Ctrl+Z")
    player.click((4 * 180 + 60, 30))
    player.push("piece-S+L90")
    assert (player.track.by_id[5].kind, player.code) == (Kind.FORK, GP_OVAL)


def test_a_reversed_route_can_turn_the_boards_corners_round(player):
    player.window.edit(open_track("gp-club-board"))
    player.push("reverse-route")
    player.push(player.cure("Turn the corners round"))
    assert "corner-misdriven" not in player.findings


def test_a_board_is_not_compared_with_the_one_that_was_open_before(player):
    routes = player.editor.routes
    for codes in (SHORT_WAY, LONG_WAY), (LONG_WAY, SHORT_WAY):
        player.edit("gp", *codes)
        with player.qtbot.waitSignal(routes.findChild(Errand).changed):
            pass
    assert not routes.warning.isVisible()
