import json
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLabel, QTreeWidgetItemIterator

from tests.engine.scenes import RUNNING_RETURN
from tests.ui.player import LEFT, PLAIN, choose_file
from trackforge.drawing.course_map import course_map
from trackforge.drawing.places import box_round
from trackforge.drawing.shapes import Box
from trackforge.files.examples import open_track
from trackforge.playtest.odds import odds_of
from trackforge.ui.editor.assistant.gallery import Gallery
from trackforge.ui.editor.playtest.results import VerdictRow
from trackforge.ui.editor.playtest.runs import differences

RING = "START S R60*3 S*2 R60*3"
GP_RING = "START S*3 [R60*3] S*4 [R60*3]"


@pytest.fixture
def panel(player, monkeypatch):
    monkeypatch.setattr("trackforge.playtest.batch._DEFAULT_RACES", (30,))
    return player.editor.playtest


def finish(player):
    tester = player.editor.playtest.tester
    player.qtbot.waitUntil(lambda: not tester.racing.is_running, timeout=30_000)
    return tester.fresh


def playtest(player, game, code):
    player.edit(game, code)
    player.keys("F6")
    run = finish(player)
    assert run, status(player)
    return run


def open_tab(panel, tab):
    bar = panel.tabs.tabBar()
    QTest.mouseClick(bar, LEFT, PLAIN, bar.tabRect(panel.tabs.indexOf(tab)).center())


def rows(table):
    items = (each.value() for each in QTreeWidgetItemIterator(table))
    return [[item.text(column) for column in range(table.columnCount())] for item in items]


def status(player):
    return player.widget("playtest-status").text()


def board(player):
    return player.editor.view.grab().toImage()


def test_one_key_runs_the_races_and_the_form_runs_others(player, panel):
    playtest(player, "formule", RING)
    assert status(player) == "30 races · 6 cars · 2 laps · seed 1 · drivers: mixed"
    for name, text in ("races", "12"), ("cars", "3"), ("laps", "1"):
        player.type_in(f"playtest-{name}", text)
    QTest.keyClick(player.widget("playtest-drivers"), Qt.Key.Key_End)
    player.push("run-playtest")
    assert list(finish(player).report.wins_by_style) == ["bold"]
    assert status(player) == "12 races · 3 cars · 1 lap · seed 1 · drivers: bold"
    assert ["Finishers", "3.0 (2.8–3.0)", "3.0"] in rows(panel.figures)
    assert not player.document.is_modified
    player.keys("F6")
    assert not panel.isVisible()
    assert player.editor.findings.isVisible()


def test_a_gp_fields_a_full_grid_and_the_seed_stays_until_it_is_changed(player, panel):
    first = playtest(player, "gp", GP_RING).report
    assert (first.cars, first.seed) == (24, 1)
    player.type_in("playtest-races", "2")
    player.type_in("playtest-seed", "77")
    player.push("run-playtest")
    assert finish(player).report.seed == 77
    player.type_in("code", "START S*4 [R60*3] S*5 [R60*3]")
    player.keys("Shift+F6")
    assert finish(player).report.seed == 77
    assert status(player).startswith("2 races · 24 cars")


def test_the_running_return_is_switched_from_its_verdict_in_one_undo_step(player, panel):
    def rows_by_code():
        found = panel.verdicts.findChildren(VerdictRow)
        return {row.verdict.code: row for row in found if row.isVisible()}

    old = replace(open_track("formule-keyhole"), house_rules=RUNNING_RETURN)
    player.window.edit(old)
    player.keys("F6")
    finish(player)
    player.qtbot.waitUntil(lambda: "running-return" in rows_by_code())
    player.push(rows_by_code()["running-return"])
    assert finish(player).track.house_rules.verge_return == "whole-turn"
    player.qtbot.waitUntil(lambda: "offs" in rows_by_code())
    player.keys("Ctrl+Z")
    assert player.track.house_rules == old.house_rules


def test_each_map_looks_different_and_closing_clears_the_board(player, panel):
    playtest(player, "formule", RING)
    pictures = []
    for name in "plain", "crashes", "traffic", "speed", "overtaking":
        player.push(f"map-{name}")
        assert board(player) not in pictures
        pictures.append(board(player))
    assert player.widget("map-key").height() > 0
    player.push("close-playtest")
    assert panel.layers == []


def test_results_go_stale_with_an_edit_and_come_back_with_undo(player, panel):
    first = playtest(player, "formule", RING)
    player.document.edit("Rename", lambda: replace(player.track, name="Ring"))
    assert panel.tester.fresh is first
    player.type_in("code", "START S*2 R60*3 S*3 R60*3")
    assert status(player).startswith("Out of date")
    assert (panel.layers, player.widget("export-playtest").isEnabled()) == ([], False)
    player.keys("Shift+F6")
    assert finish(player) is not first
    player.keys("Ctrl+Z")
    assert panel.tester.fresh is first
    assert status(player).startswith("30 races")
    assert panel.layers[0].name == "heat-crashes"


def test_a_long_run_leaves_the_board_editable_and_can_be_cancelled(player, panel):
    first = playtest(player, "formule", RING)
    player.type_in("playtest-races", "1000000")
    player.push("run-playtest")
    player.keys("Backspace")
    assert len(player.track.segments) == 9
    assert player.widget("playtest-progress").maximum() == 1_000_000
    player.push("stop-playtest")
    assert (panel.tester.racing.is_running, panel.tester.shown) == (False, first)


def test_an_illegal_track_says_why_it_cannot_be_tested(player, panel):
    player.edit("formule", "START S R60")
    player.keys("F6")
    assert not panel.tester.racing.is_running
    assert "cannot be tested" in status(player)
    assert not player.widget("run-playtest").isEnabled()
    texts = [
        part.text() for part in player.editor.findings.findChildren(QLabel) if part.isVisible()
    ]
    assert any("not closed" in text for text in texts)


def test_a_verdict_goes_to_its_corner_and_opens_its_form(player, panel):
    playtest(player, "gp", "START S*3 [L60]:1 L60*2 S*6 [L60*3] S*2")
    row = next(row for row in panel.verdicts.findChildren(VerdictRow) if row.verdict.corner)
    player.push(row)
    seen, view = player.document.survey, player.editor.view
    assert seen.corner_numbers[player.document.state.corner] == row.verdict.corner
    assert view.shows(box_round([course_map(seen).places[at] for at in row.verdict.places]))
    assert not view.shows(Box(*seen.bounds))
    assert panel.layers[-1].name == "spotlight"
    player.keys("Esc")
    assert panel.layers[-1].name != "spotlight"


def test_a_pinned_run_is_compared_with_the_next(player, panel):
    playtest(player, "gp", GP_RING)
    player.push("pin-playtest")
    player.type_in("playtest-laps", "5")
    player.push("run-playtest")
    finish(player)
    assert "The cars or laps differ" in player.widget("comparison-note").text()
    heading, (name, before, after), *others = rows(panel.comparison.table)
    assert (heading[0], name, after[0]) == ("Clear changes", "Rounds", "▲")
    assert float(after.split()[1]) > 1.5 * float(before.split()[0])
    assert any(row[0].startswith("Corner 2") for row in others)


def test_corners_are_still_compared_after_an_edit_renumbers_them(player, panel):
    before = playtest(player, "gp", GP_RING).report
    player.push("pin-playtest")
    player.document.select(corner=player.document.survey.lap.corners[0])
    player.keys("Del", "Shift+F6")
    found = differences(panel.tester.pinned, finish(player))
    about_corners = [row for row in found if row.corner]
    assert {row.corner for row in about_corners} == {1}
    troubles = before.corners[1].troubles
    assert [row.before for row in about_corners] == [troubles[each] for each in before.troubles]


def test_the_report_is_exported_in_both_formats(player, panel, tmp_path):
    playtest(player, "gp", GP_RING)
    for kind, key in ("pdf", "D"), ("json", "J"):
        with player.answering((QFileDialog, choose_file(tmp_path / "report"))):
            panel.menu.popup(player.window.pos())
            QTest.keyClick(panel.menu, key)
        assert f"report.{kind}" in player.editor.hints.text.text()
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
    assert json.loads((tmp_path / "report.json").read_text())["races"] == 30


def test_formule_odds_show_the_racing_line(player, panel):
    subject = playtest(player, "formule", RING).subject
    open_tab(panel, panel.odds)
    player.qtbot.waitUntil(lambda: panel.tester.odds is not None, timeout=30_000)
    exact = odds_of(subject.course, subject.rules)
    assert f"{exact.expected_turns:.3f} turns" in player.widget("odds-note").text()
    assert [int(row[1]) for row in rows(panel.odds.table)] == [m.speed for m, _off in exact.line]
    assert panel.layers[-1].name == "racing-line"


def test_gp_odds_follow_the_dice(player, panel):
    playtest(player, "gp", GP_RING)
    open_tab(panel, panel.odds)
    player.qtbot.waitUntil(lambda: panel.tester.odds is not None, timeout=30_000)
    assert len(rows(panel.odds.table)) == 18
    QTest.keyClick(player.widget("odds-dice"), Qt.Key.Key_End)
    assert rows(panel.odds.table)[-1] == ["6", "83%", "17%", "–", "–"]


def test_opening_another_track_forgets_the_runs(player, panel):
    playtest(player, "gp", GP_RING)
    player.push("pin-playtest")
    player.edit("formule", RING)
    assert (panel.isVisible(), panel.tester.shown, panel.tester.pinned) == (False, None, None)


def test_the_gallery_ranks_its_circuits(player, monkeypatch):
    tracks = [open_track(name) for name in ("gp-full-box", "gp-long-valley", "gp-flyover")]
    monkeypatch.setattr("trackforge.ui.editor.assistant.gallery.generate", lambda *_, **__: tracks)
    player.edit("gp", "START")

    def choose(dialog):
        player.qtbot.waitUntil(lambda: dialog.list.count() == 3)
        dialog.list.setCurrentRow(1)
        QTest.keyClick(player.widget("rank"), Qt.Key.Key_Space)
        player.qtbot.waitUntil(lambda: bool(dialog.exhibits[0].remark), timeout=30_000)
        scores = [int(dialog.list.item(row).text().split()[-3]) for row in range(3)]
        assert scores == sorted(scores, reverse=True)
        assert scores[0] > scores[-1]
        dialog.accept()

    with player.answering((Gallery, choose)):
        player.keys("Ctrl+G")
    assert player.track.segments == tracks[1].segments
