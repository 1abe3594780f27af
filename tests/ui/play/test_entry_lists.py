from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog, QMessageBox

from tests.export.gp.sample_races import entered, stables
from tests.export.printed_text import words_on
from tests.ui.bot import LEFT, PLAIN, choose_file, press
from trackforge.base.terms import Terms
from trackforge.export.options import Layout
from trackforge.files.entries.lists import open_entry_list
from trackforge.files.examples import locate_track, open_track
from trackforge.playtest.batch import playtest
from trackforge.playtest.drivers import run
from trackforge.ui.play.entry_preview import EntryPreviewDialog
from trackforge.ui.play.setup_dialog import SetupDialog
from trackforge.ui.printing.dialog import PrintDialog
from trackforge.ui.printing.form import PrintExtras

pytestmark = pytest.mark.slow

CLUB = Path(__file__).parents[2] / "files/samples/club-entries.xlsx"
BUTTON = QMessageBox.StandardButton


def entrants(bot):
    return [(car.number, car.name, car.team) for car in bot.race.setup.entrants]


def set_up(bot, *steps, opener=None):
    """Open the setup dialog, answer the dialogs that the first step opens, and start the race."""
    first, *replies = steps

    def fill_in(dialog):
        dialog.activateWindow()
        bot.qtbot.waitUntil(dialog.isActiveWindow)
        first(dialog)
        QApplication.processEvents()
        bot.push("start-race")

    with bot.answering((SetupDialog, fill_in), *replies):
        bot.push(opener) if opener else bot.keys("F2")


def use(bot):
    return EntryPreviewDialog, lambda _dialog: bot.push("use-list")


def test_a_workbook_goes_to_training_and_is_offered_next_time(race_bot):
    race_bot.start("gp-club-board")
    opening = QFileDialog, choose_file(CLUB)
    set_up(race_bot, lambda _: race_bot.push("open-list"), opening, use(race_bot))
    listed = entrants(race_bot)
    assert (len(listed), len(race_bot.session.humans), race_bot.race.cars) == (26, 26, {})
    assert len({driver.colour for driver in race_bot.session.drivers.values()}) == 9
    set_up(race_bot, lambda _: race_bot.push("remove"))
    for button, wanted in ("last-drivers", listed[1:]), ("last-list", listed):
        race_bot.start("gp-flyover")
        set_up(race_bot, lambda _, button=button: race_bot.push(button), use(race_bot))
        assert entrants(race_bot) == wanted


def paste(bot, rows, reply=None):
    QApplication.clipboard().setText("Car;Driver;Stable\n" + "\n".join(rows))
    set_up(
        bot, lambda _: bot.push("paste-list"), (EntryPreviewDialog, reply) if reply else use(bot)
    )
    return {driver.team: driver.colour for driver in bot.session.drivers.values()}


def test_stables_keep_their_colours_in_a_newer_list(race_bot):
    race_bot.start("gp-club-board")
    old = paste(race_bot, ["1;Eva;Aero", "2;Jan;Jawa", "3;Ota;Tatra"])
    new = paste(race_bot, ["4;Iva;Praga", "3;Ivo;TATRA", "2;Jan;Jawa Týnec"])
    assert (new["TATRA"], new["Jawa Týnec"]) == (old["Tatra"], old["Jawa"])
    assert new["Praga"] not in old.values()


def test_a_repeated_number_is_marked_in_both_rows_and_mended_by_typing(race_bot):
    def mend(dialog):
        dialog.activateWindow()
        race_bot.qtbot.waitUntil(dialog.isActiveWindow)
        cells = race_bot.widget("list-cells")
        marked = [cells.item(row, 2).background().style() for row in (2, 3, 4)]
        assert [style != Qt.BrushStyle.NoBrush for style in marked] == [True, False, True]
        assert race_bot.widget("list-drivers").topLevelItemCount() == 2
        race_bot.keys("9", "Return")
        race_bot.qtbot.waitUntil(race_bot.widget("use-list").isEnabled)
        race_bot.push("use-list")

    race_bot.start("gp-club-board")
    paste(race_bot, ["7;Eva;Aero", "8;Jan;Jawa", "7;Ota;Tatra"], mend)
    assert entrants(race_bot)[2] == (9, "Ota", "Tatra")


def test_a_list_that_is_dropped_on_the_form_is_opened(race_bot):
    def drop(dialog):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(CLUB)])
        event = QDropEvent(QPointF(99, 99), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        QApplication.sendEvent(dialog.windowHandle(), event)
        race_bot.qtbot.waitUntil(lambda: len(dialog.form.lineup().drivers) == 26, timeout=20_000)

    race_bot.start("gp-club-board")
    set_up(race_bot, drop, use(race_bot))
    assert len(entrants(race_bot)) == 26


def test_a_late_stable_is_named_and_joins_training_with_the_runs_kept(race_bot, tmp_path):
    def add_stable(dialog):
        dialog.activateWindow()
        race_bot.qtbot.waitUntil(dialog.isActiveWindow)
        race_bot.push("add-stable")
        for name in "Late", "Eva", "Jan", "Ota":
            QTest.keyClicks(QApplication.focusWidget(), name)
            race_bot.keys("Return")
        assert "runs so far stand" in race_bot.text("setup-verdict")
        race_bot.keys("Return")

    saved = entered(open_track("gp-club-board"), stables(6), training=True)
    race_bot.resume(saved.track, saved.race, tmp_path / "a.race")
    race_bot.keys(*"123" * 3)
    runs = race_bot.race.log
    with race_bot.answering((SetupDialog, add_stable)):
        race_bot.keys("F2")
    assert entrants(race_bot)[6:] == [(7, "Eva", "Late"), (8, "Jan", "Late"), (9, "Ota", "Late")]
    assert (race_bot.race.log, race_bot.race.turn, len(race_bot.session.humans)) == (runs, 7, 9)


def test_pasted_rows_can_be_read_another_way_and_are_kept(race_bot):
    def correct(_dialog):
        assert race_bot.text("list-verdict") == "Row 4: Car number 7 is already in row 2."
        assert not race_bot.widget("use-list").isEnabled()
        cells = race_bot.widget("list-cells")
        QTest.mouseClick(
            cells.viewport(), LEFT, PLAIN, cells.visualItemRect(cells.item(4, 0)).center()
        )
        race_bot.pick("role-3", "Stable")
        race_bot.push("use-list")

    race_bot.start("gp-club-board")
    QApplication.clipboard().setText("Car\tDriver\tKlub\n7\tEva\tRys\n8\tJan\t\n7\tOta\tOrel\n")
    set_up(race_bot, lambda _: race_bot.keys("Ctrl+V"), (EntryPreviewDialog, correct))
    assert entrants(race_bot) == [(7, "Eva", "Rys"), (8, "Jan", "Rys")]
    race_bot.start("formule-keyhole")
    race_bot.start("gp-flyover")
    set_up(race_bot, lambda _: race_bot.push("last-drivers"), use(race_bot))
    assert entrants(race_bot) == [(7, "Eva", "Rys"), (8, "Jan", "Rys")]


def test_an_unreadable_file_leaves_the_list_as_it_was(race_bot, tmp_path):
    (tmp_path / "old.xls").write_bytes(b"\xd0\xcf\x11\xe0")
    race_bot.start("gp-club-board")
    before, heard = entrants(race_bot), []
    replies = (
        (QFileDialog, choose_file(tmp_path / "old.xls")),
        (QMessageBox, press(BUTTON.Ok, heard)),
    )
    set_up(race_bot, lambda _: race_bot.push("open-list"), *replies)
    assert "Save it as .xlsx" in heard[0]
    assert entrants(race_bot) == before


def test_formule_takes_the_names_and_colours_of_a_list(race_bot):
    race_bot.start("formule-keyhole")
    QApplication.clipboard().setText("Hráč;Tým;Barva\nEva;A;černá\nJan;A;Red")
    set_up(race_bot, lambda _: race_bot.push("paste-list"), use(race_bot))
    assert entrants(race_bot) == [(1, "Eva", ""), (2, "Jan", "")]
    assert [d.colour for d in race_bot.session.drivers.values()] == ["#30343b", "#e5342b"]


def test_a_new_name_renames_a_stable_and_another_stables_moves_the_car(race_bot):
    def rename(_dialog):
        for field, name in ("team-2", "Orli"), ("team-3", " "), ("team-4", "orli"):
            race_bot.widget(field).setFocus()
            race_bot.keys("Ctrl+A")
            QTest.keyClicks(race_bot.widget(field), name)

    race_bot.start("gp-club-board")
    set_up(race_bot, rename)
    teams = [team for _number, _name, team in entrants(race_bot)]
    assert teams[:6] == ["Orli", "Orli", "", "Orli", "Šíp", "Šíp"]


@pytest.fixture
def finished(race_bot, tmp_path):
    saved = entered(open_track("gp-club-board"), stables(6), training=True, number=4)
    race_bot.resume(saved.track, run(saved.race, seed=1), tmp_path / "last month.race")
    return saved


@pytest.mark.parametrize("other_track", [None, "gp-flyover"])
def test_the_next_gp_needs_only_its_route(race_bot, finished, other_track):
    listed = entrants(race_bot)
    if other_track:
        opening = QFileDialog, choose_file(locate_track(other_track))
        steps = (lambda _: race_bot.push("other-track")), opening
    else:
        steps = [lambda _: race_bot.pick("next-route", race_bot.widget("next-route").itemText(1))]
    set_up(race_bot, *steps, opener="results-next-race")
    race, track = race_bot.race, race_bot.session.track
    assert (race.setup.number, race.setup.training, entrants(race_bot)) == (5, True, listed)
    assert race.setup.previous_winner == finished.race.standings()[0].car
    wanted = open_track(other_track).route if other_track else finished.track.routes[1]
    assert (track.route, race.setup.terms, race_bot.session.path) == (wanted, wanted.terms, None)
    assert not race_bot.document.is_modified
    race_bot.keys("F5", "F5")
    assert race_bot.race is race


@pytest.mark.parametrize("from_the_dialog", [False, True])
def test_the_next_gp_can_be_on_a_route_that_is_made_in_the_editor(
    race_bot, finished, from_the_dialog
):
    def leave(dialog):
        race_bot.push("move-up")
        wanted.extend(dialog.form.lineup().entrants)
        race_bot.push("make-route")

    wanted = []
    if from_the_dialog:
        with race_bot.answering((SetupDialog, leave)):
            race_bot.push("results-next-race")
    else:
        race_bot.keys("F5")
    track = race_bot.track
    route = replace(track.routes[1], name="New", terms=Terms("Brewery", 3))
    made = replace(track, routes=(*track.routes, route), chosen=len(track.routes))
    race_bot.document.edit("Make a route", lambda: made)
    with race_bot.answering((SetupDialog, lambda _: race_bot.push("start-race"))):
        race_bot.keys("F5")
    setup = race_bot.race.setup
    assert (setup.number, setup.previous_winner) == (5, finished.race.standings()[0].car)
    assert setup.entrants == (tuple(wanted) or finished.race.setup.entrants)
    assert (race_bot.session.track.route, setup.terms) == (route, route.terms)
    assert race_bot.window.page is race_bot.play


def test_a_new_race_is_not_offered_the_name_of_another_file(race_bot, tmp_path):
    def note_name(dialog):
        offered.append(Path(dialog.selectedFiles()[0]).name)
        dialog.reject()

    offered, saved = [], entered(open_track("gp-club-board"), stables(6), number=2)
    race_bot.resume(saved.track, saved.race, tmp_path / "GP 2 – Club Board.race")
    race_bot.keys("Ctrl+R")
    with race_bot.answering((QFileDialog, note_name), (QFileDialog, note_name)):
        race_bot.keys("Ctrl+S")
        race_bot.play.commands["export-results"].trigger()
    assert offered == ["GP 2 – Club Board (2).race", "Results – GP 2 – Club Board.xlsx"]


def test_the_previous_winner_is_found_by_name_in_a_new_list(race_bot, finished):
    winner = finished.race.standings()[0].car
    QApplication.clipboard().setText(f"Car;Driver\n{winner};Eva\n50;Jezdec {winner}")
    set_up(
        race_bot, lambda _: race_bot.push("paste-list"), use(race_bot), opener="results-next-race"
    )
    assert race_bot.race.setup.previous_winner == 50


def test_the_print_dialog_has_the_races_sheet_and_the_last_playtest(race_bot, finished):
    def words(dialog, layout):
        dialog.form.layouts[layout].click()
        race_bot.qtbot.waitUntil(lambda: bool(dialog.printout) and dialog.printout.layout is layout)
        return words_on(*dialog.printout.pages)

    def look(dialog):
        assert "Jezdec 6" in words(dialog, Layout.RACE_SHEET)
        assert not dialog.form.layouts[Layout.PLAYTEST].isEnabled()
        dialog.reject()

    with race_bot.answering((PrintDialog, look)):
        race_bot.keys("Ctrl+P")
    extras = PrintExtras(playtest=playtest(finished.race.setup, 1, seed=1, processes=1))
    dialog = PrintDialog(race_bot.window, finished.track, "", extras)
    assert "PLAYTEST" in words(dialog, Layout.PLAYTEST)
    dialog.reject()


def test_a_list_is_saved_as_the_type_of_file_that_is_chosen(race_bot, tmp_path):
    def choose_csv(dialog):
        QTest.keyClick(dialog.findChild(QComboBox, "fileTypeCombo"), Qt.Key.Key_Down)
        choose_file(tmp_path / "1. kolo")(dialog)

    race_bot.start("gp-club-board")
    set_up(race_bot, lambda _: race_bot.push("save-list"), (QFileDialog, choose_csv))
    drivers = open_entry_list(tmp_path / "1. kolo.csv")[0].drivers()
    assert tuple(driver.entrant for driver in drivers) == race_bot.race.setup.entrants
