import json
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLabel, QTreeWidgetItemIterator

from tests.engine.scenarios import RUNNING_RETURN
from tests.ui.bot import LEFT, PLAIN, choose_file
from trackforge.drawing.course_map import course_map
from trackforge.drawing.places import bounds_of_places
from trackforge.drawing.shapes import Rect
from trackforge.files.examples import open_track
from trackforge.playtest.comparison import compare
from trackforge.playtest.odds import odds_of
from trackforge.ui.editor.assistant.gallery import GalleryDialog
from trackforge.ui.editor.playtest.results import VerdictRow
from trackforge.ui.editor.playtest.runs import same_corners
from trackforge.ui.gp.editor.corners import CornerSelection

pytestmark = pytest.mark.slow

RING = "START S R60*3 S*2 R60*3"
GP_RING = "START S*3 [R60*3] S*4 [R60*3]"


@pytest.fixture
def panel(bot, monkeypatch):
    monkeypatch.setattr("trackforge.playtest.batch._DEFAULT_RACES", (30,))
    return bot.editor.playtest


def finish(bot):
    runner = bot.editor.playtest.runner
    bot.qtbot.waitUntil(lambda: not runner.is_racing, timeout=30_000)
    return runner.fresh


def playtest(bot, game, code):
    bot.edit(game, code)
    bot.keys("F6")
    run = finish(bot)
    assert run, status(bot)
    return run


def open_tab(panel, tab):
    bar = panel.tabs.tabBar()
    QTest.mouseClick(bar, LEFT, PLAIN, bar.tabRect(panel.tabs.indexOf(tab)).center())


def rows(table):
    items = (each.value() for each in QTreeWidgetItemIterator(table))
    return [[item.text(column) for column in range(table.columnCount())] for item in items]


def status(bot):
    return bot.widget("playtest-status").text()


def board(bot):
    return bot.editor.view.grab().toImage()


def test_one_key_runs_the_races_and_the_form_runs_others(bot, panel):
    playtest(bot, "formule", RING)
    assert status(bot) == "30 races · 6 cars · 2 laps · seed 1 · drivers: mixed"
    for name, text in ("races", "12"), ("cars", "3"), ("laps", "1"):
        bot.type_in(f"playtest-{name}", text)
    QTest.keyClick(bot.widget("playtest-drivers"), Qt.Key.Key_End)
    bot.push("run-playtest")
    assert list(finish(bot).report.wins_by_style) == ["bold"]
    assert status(bot) == "12 races · 3 cars · 1 lap · seed 1 · drivers: bold"
    assert ["Finishers", "3.0 (2.8–3.0)", "3.0"] in rows(panel.figures)
    assert not bot.document.is_modified
    bot.keys("F6")
    assert not panel.isVisible()
    assert bot.editor.findings.isVisible()


def test_first_figures_come_without_verdicts_and_go_with_a_cancel(bot, panel):
    def texts():
        return [each.text() for each in panel.verdicts.widget().findChildren(QLabel)]

    playtest(bot, "formule", RING)
    finished = texts(), rows(panel.figures)
    bot.type_in("playtest-races", "1000000")
    bot.push("run-playtest")
    bot.qtbot.waitUntil(lambda: "first figures" in status(bot), timeout=30_000)
    first = texts()
    assert "Rounds" in first
    assert not panel.verdicts.widget().findChildren(VerdictRow)
    assert rows(panel.figures) != finished[1]
    bot.qtbot.waitUntil(lambda: texts() != first, timeout=30_000)
    bot.push("stop-playtest")
    assert (texts(), rows(panel.figures)) == finished


def test_a_gp_fields_a_full_grid_and_the_seed_stays_until_it_is_changed(bot, panel):
    first = playtest(bot, "gp", GP_RING).report
    assert (first.cars, first.seed) == (24, 1)
    bot.type_in("playtest-races", "2")
    bot.type_in("playtest-seed", "77")
    bot.push("run-playtest")
    assert finish(bot).report.seed == 77
    bot.type_in("code", "START S*4 [R60*3] S*5 [R60*3]")
    bot.keys("Shift+F6")
    assert finish(bot).report.seed == 77
    assert status(bot).startswith("2 races · 24 cars")


def test_the_running_return_is_switched_from_its_verdict_in_one_undo_step(bot, panel):
    def rows_by_code():
        found = panel.verdicts.findChildren(VerdictRow)
        return {row.verdict.code: row for row in found if row.isVisible()}

    old = replace(open_track("formule-keyhole"), house_rules=RUNNING_RETURN)
    bot.window.edit(old)
    bot.keys("F6")
    finish(bot)
    bot.qtbot.waitUntil(lambda: "running-return" in rows_by_code())
    bot.push(rows_by_code()["running-return"])
    assert finish(bot).track.house_rules.verge_return == "whole-turn"
    bot.qtbot.waitUntil(lambda: "offs" in rows_by_code())
    bot.keys("Ctrl+Z")
    assert bot.track.house_rules == old.house_rules


def test_each_map_looks_different_and_closing_clears_the_board(bot, panel):
    playtest(bot, "formule", RING)
    pictures = []
    for name in "plain", "crashes", "traffic", "speed", "overtaking":
        bot.push(f"map-{name}")
        assert board(bot) not in pictures
        pictures.append(board(bot))
    assert bot.widget("map-key").height() > 0
    bot.push("close-playtest")
    assert panel.layers == []


def test_results_go_stale_with_an_edit_and_come_back_with_undo(bot, panel):
    first = playtest(bot, "formule", RING)
    bot.document.edit("Rename", lambda: replace(bot.track, name="Ring"))
    assert panel.runner.fresh is first
    bot.type_in("code", "START S*2 R60*3 S*3 R60*3")
    assert status(bot).startswith("Out of date")
    assert (panel.layers, bot.widget("export-playtest").isEnabled()) == ([], False)
    bot.keys("Shift+F6")
    assert finish(bot) is not first
    bot.keys("Ctrl+Z")
    assert panel.runner.fresh is first
    assert status(bot).startswith("30 races")
    assert panel.layers[0].name == "heat-crashes"


def test_a_long_run_leaves_the_board_editable_and_can_be_cancelled(bot, panel):
    first = playtest(bot, "formule", RING)
    bot.type_in("playtest-races", "1000000")
    bot.push("run-playtest")
    bot.keys("Backspace")
    assert len(bot.track.segments) == 9
    assert bot.widget("playtest-progress").maximum() == 1_000_000
    bot.push("stop-playtest")
    assert (panel.runner.is_racing, panel.runner.shown) == (False, first)


def test_an_illegal_track_says_why_it_cannot_be_tested(bot, panel):
    bot.edit("formule", "START S R60")
    bot.keys("F6")
    assert not panel.runner.is_racing
    assert "cannot be tested" in status(bot)
    assert not bot.widget("run-playtest").isEnabled()
    texts = [part.text() for part in bot.editor.findings.findChildren(QLabel) if part.isVisible()]
    assert any("not closed" in text for text in texts)


def test_a_verdict_goes_to_its_corner_and_opens_its_form(bot, panel):
    playtest(bot, "gp", "START S*3 [L60]:1 L60*2 S*6 [L60*3] S*2")
    row = next(row for row in panel.verdicts.findChildren(VerdictRow) if row.verdict.corner)
    bot.push(row)
    analysis, view = bot.document.analysis, bot.editor.view
    assert analysis.corner_numbers[bot.document.selection.index] == row.verdict.corner
    assert view.shows(
        bounds_of_places([course_map(analysis).places[at] for at in row.verdict.places])
    )
    assert not view.shows(Rect(*analysis.bounds))
    assert panel.layers[-1].name == "spotlight"
    bot.keys("Esc")
    assert panel.layers[-1].name != "spotlight"


def test_a_pinned_run_is_compared_with_the_next(bot, panel):
    playtest(bot, "gp", GP_RING)
    bot.push("pin-playtest")
    bot.type_in("playtest-laps", "5")
    bot.push("run-playtest")
    finish(bot)
    assert "The cars or laps differ" in bot.widget("comparison-note").text()
    found = rows(panel.comparison.table)
    others = found[found.index(["Neither better nor worse", "", ""]) + 1 :]
    name, before, after = others[0]
    assert (name, after[0]) == ("Rounds\nin one race", "▲")
    assert float(after.split()[1]) > 1.5 * float(before.split()[0])
    assert any(row[0].startswith("Corner 2") for row in others)


def test_corners_are_still_compared_after_an_edit_renumbers_them(bot, panel):
    before = playtest(bot, "gp", GP_RING).report
    bot.push("pin-playtest")
    bot.document.select(CornerSelection(bot.document.analysis.lap.corners[0]))
    bot.keys("Del", "Shift+F6")
    run = finish(bot)
    found = compare(before, run.report, same_corners(panel.runner.pinned, run))
    about_corners = [row for row in found if row.corner]
    assert {row.corner for row in about_corners} == {1}
    assert [row.before for row in about_corners] == [
        row.before for row in compare(before, before) if row.corner == 2
    ]


@pytest.mark.parametrize(
    ("game", "code"), [("formule", RING), ("gp", "START S*3 [R60*3] S*8 [R60*3] S*4")]
)
def test_compare_knows_corners_that_are_driven_the_other_way(bot, panel, game, code):
    pinned = playtest(bot, game, code)
    bot.push("pin-playtest")
    bot.editor.commands["reverse"].trigger()
    bot.keys("Shift+F6")
    assert same_corners(pinned, finish(bot)) == {1: 2, 2: 1}
    assert any("Corner 1 (was 2)" in row[0] for row in rows(panel.comparison.table))


def test_a_hard_corner_is_lengthened_from_its_verdict_and_compare_says_that_it_helped(bot, panel):
    playtest(bot, "gp", "START S*3 [L60*3] S*6 L60{corner=1-1} L60*2 S*2")
    bot.push("pin-playtest")
    bot.push(next(row for row in panel.verdicts.findChildren(VerdictRow) if row.verdict.corner))
    bot.type_in("corner-length", "9")
    assert bot.findings == []
    bot.keys("Shift+F6")
    finish(bot)
    found = rows(panel.comparison.table)
    assert found[:2] == [["Warnings", "", ""], ["Corner 2: Too hard", "warning", "gone"]]
    title, (name, before, _after) = [row for row in found if row[1] != "warning"][1:3]
    assert (title[0], name) == ("Changed: Corner 2", "Cars wrecked: better\nshare of the cars")
    assert "%" in before


def test_findings_leave_the_column_to_the_playtest(bot, panel):
    bot.window.resize(1366, 740)
    playtest(bot, "gp", "START S*3 [R60*3]:5 S*4 [R60*3]")
    bot.document.select(CornerSelection(0))
    findings, line = bot.editor.findings, panel.fontMetrics().height()
    bot.qtbot.waitUntil(lambda: panel.tabs.height() > 15 * line)
    assert findings.isVisible()
    assert findings.verticalScrollBar().maximum() == 0
    bot.keys("F6")
    bot.qtbot.waitUntil(lambda: findings.height() > 15 * line)


def test_the_report_is_exported_in_both_formats(bot, panel, tmp_path):
    playtest(bot, "gp", GP_RING)
    for kind, key in ("pdf", "D"), ("json", "J"):
        with bot.answering((QFileDialog, choose_file(tmp_path / "report"))):
            panel.menu.popup(bot.window.pos())
            QTest.keyClick(panel.menu, key)
        assert f"report.{kind}" in bot.editor.hints.text.text()
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
    assert json.loads((tmp_path / "report.json").read_text())["races"] == 30


def test_formule_odds_show_the_racing_line(bot, panel):
    inputs = playtest(bot, "formule", RING).inputs
    open_tab(panel, panel.odds)
    bot.qtbot.waitUntil(lambda: panel.runner.odds is not None, timeout=30_000)
    exact = odds_of(inputs.course, inputs.rules)
    assert f"{exact.expected_turns:.3f} turns" in bot.widget("odds-note").text()
    assert [int(row[1]) for row in rows(panel.odds.table)] == [m.speed for m, _off in exact.line]
    assert panel.layers[-1].name == "racing-line"


def test_gp_odds_follow_the_dice(bot, panel):
    playtest(bot, "gp", GP_RING)
    open_tab(panel, panel.odds)
    bot.qtbot.waitUntil(lambda: panel.runner.odds is not None, timeout=30_000)
    assert len(rows(panel.odds.table)) == 18
    QTest.keyClick(bot.widget("odds-dice"), Qt.Key.Key_End)
    assert rows(panel.odds.table)[-1] == ["6", "83%", "17%", "–", "–"]


def test_opening_another_track_forgets_the_runs(bot, panel):
    playtest(bot, "gp", GP_RING)
    bot.push("pin-playtest")
    bot.edit("formule", RING)
    assert (panel.isVisible(), panel.runner.shown, panel.runner.pinned) == (False, None, None)


def test_the_gallery_ranks_its_circuits(bot, monkeypatch):
    tracks = [open_track(name) for name in ("gp-full-box", "gp-long-valley", "gp-flyover")]
    monkeypatch.setattr("trackforge.ui.editor.assistant.gallery.generate", lambda *_, **__: tracks)
    bot.edit("gp", "START")

    def choose(dialog):
        bot.qtbot.waitUntil(lambda: dialog.list.count() == 3)
        dialog.list.setCurrentRow(1)
        QTest.keyClick(bot.widget("rank"), Qt.Key.Key_Space)
        bot.qtbot.waitUntil(lambda: bool(dialog.entries[0].remark), timeout=30_000)
        scores = [int(dialog.list.item(row).text().split()[-3]) for row in range(3)]
        assert scores == sorted(scores, reverse=True)
        assert scores[0] > scores[-1]
        dialog.accept()

    with bot.answering((GalleryDialog, choose)):
        bot.keys("Ctrl+G")
    assert bot.track.segments == tracks[1].segments
