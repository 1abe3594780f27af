from dataclasses import replace
from threading import Event

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tests.improve.circuits import harsh
from tests.ui.bot import LEFT
from tests.ui.editor.test_playtest import finish, open_tab
from trackforge.files.examples import open_track
from trackforge.improve import search, sponsor
from trackforge.improve.games import design_of
from trackforge.improve.options import Aim, ImproveOptions, Scope
from trackforge.improve.results import Improvements, Recommendation, Suggestion
from trackforge.improve.route_edits import ReverseDirection, SetTerms
from trackforge.improve.summary import wider_than
from trackforge.playtest.comparison import Difference
from trackforge.playtest.estimates import Estimate
from trackforge.track.games import analyse
from trackforge.ui.editor.playtest.results import VerdictRow

pytestmark = pytest.mark.slow

MODULE = "trackforge.ui.editor.playtest.improving"
FEWER_CLOSE = Difference(
    "Close finishes", Estimate(0.4, 0.4, 0.4), Estimate(0.2, 0.2, 0.2), True, None, "of the races"
)


def result_with(track, edits, options, score):
    """What a search would give if all these edits helped, alone and together."""
    design, together = design_of(track, options.cars), track
    figures = (), score, score + 5, (), (), (), (FEWER_CLOSE,), True, "Still too long."
    suggestions = tuple(
        Suggestion(edit.apply(track), *figures, edit.describe(design), edit, design)
        for edit in edits
    )
    for edit in edits:
        together = edit.apply(together)
    best = Recommendation(together, *figures, suggestions) if edits else None
    wider = None if edits else wider_than(options.scope)
    several = best if edits[1:] else None
    return Improvements(
        track, options, suggestions, best, several, "", (), "Summary.", wider, 9, 100
    )


class ScriptedSearch:
    """A stand-in for the search, which records what it is asked and waits while `go` is clear."""

    def __init__(self):
        self.edits, self.still_help, self.asked, self.go = [], [], [], Event()
        self.go.set()

    def wait(self, progress):
        while not self.go.wait(0.01):
            progress(1, 4)

    def improve(self, track, options, _processes, progress):
        self.asked.append(options)
        self.wait(progress)
        return result_with(track, self.edits, options, 50)

    def reconfirm(self, track, edits, options, _processes, progress):
        self.wait(progress)
        return result_with(track, [e for e in edits if e in self.still_help], options, 70)


@pytest.fixture
def script(bot, monkeypatch):
    """Its suggestions are more laps, the other direction, and fewer laps."""
    monkeypatch.setattr("trackforge.playtest.batch._DEFAULT_RACES", (30,))
    script, track = ScriptedSearch(), open_track("formule-keyhole")
    monkeypatch.setattr(f"{MODULE}.runner.improve", script.improve)
    monkeypatch.setattr(f"{MODULE}.runner.reconfirm", script.reconfirm)
    terms = track.route.terms
    script.edits = [
        SetTerms(terms, replace(terms, laps=3)),
        ReverseDirection(analyse(track).lap.legs[1]),
        SetTerms(terms, replace(terms, laps=1)),
    ]
    bot.window.edit(track)
    QApplication.processEvents()
    return script


def settle(bot):
    runner = bot.editor.playtest.improving.runner
    bot.qtbot.waitUntil(lambda: not (runner.is_searching or runner.is_checking))


def words(bot, name):
    return " ".join(each.text() for each in bot.widget(name).findChildren(QLabel))


def status(bot):
    return bot.widget("improve-status").text()


def ghost(bot):
    overlay = bot.editor.playtest.improving.column.overlay
    return overlay.ghost if overlay.isVisible() else None


def point_at(bot, name):
    at = bot.widget(name).mapTo(bot.window, QPoint(5, 5))
    QTest.mouseMove(bot.window.windowHandle(), at)


def search_for_two(bot, script):
    del script.edits[2]
    bot.keys("F7")
    settle(bot)


def test_the_pointer_and_the_focus_show_a_ghost_and_change_nothing(bot, script):
    search_for_two(bot, script)
    plain = bot.editor.view.grab().toImage()
    point_at(bot, "suggestion-1")
    assert (ghost(bot).caption, ghost(bot).arrows) == ("Race 3 laps instead of 2.", ())
    assert bot.editor.view.grab().toImage() != plain
    point_at(bot, "improve-status")
    assert ghost(bot) is None
    bot.widget("suggestion-1").button.setFocus()
    bot.keys("Tab")
    assert ghost(bot).arrows
    assert bot.widget("map-note").text().startswith("This is a preview.")
    QTest.mouseMove(bot.window.windowHandle(), bot.editor.view.mapTo(bot.window, QPoint(99, 99)))
    assert ghost(bot) is None
    point_at(bot, "suggestion-1")
    bot.keys("F6")
    assert (ghost(bot), bot.document.is_modified) == (None, False)


def test_apply_all_is_one_undo_step_and_keeps_a_new_name(bot, script):
    search_for_two(bot, script)
    bot.document.edit("Rename", lambda: replace(bot.track, name="Mine"))
    before = bot.track
    bot.push(bot.widget("suggestion-3").button)
    assert (bot.track.name, bot.track.route.terms.laps) == ("Mine", 3)
    assert script.edits[1].apply(bot.track) is None  # it is reversed
    kept = words(bot, "suggestion-3").replace("\N{NO-BREAK SPACE}", " ")
    assert "50 → 55\nThe corners get new numbers." in kept
    assert "Worse: Close finishes: 40% → 20%" in kept
    assert status(bot).startswith("Applied. Run the races")
    bot.keys("Shift+F6")
    finish(bot)
    assert "up to date" in status(bot)
    assert status(bot).endswith("Still too long.")
    bot.keys("Ctrl+Z")
    assert bot.track == before
    assert bot.widget("suggestion-3").button.isEnabled()


@pytest.mark.parametrize(
    ("helps", "said"), [(True, "Score out of 100: 70"), (False, "no longer clearly helps")]
)
def test_after_one_is_applied_the_others_are_raced_again(bot, script, monkeypatch, helps, said):
    # The two changes of the laps do not go together, so none is recommended with another.
    found = result_with(bot.track, script.edits[:2], ImproveOptions(), 50)
    third = result_with(bot.track, script.edits[2:], found.options, 50)
    found = replace(third, suggestions=found.suggestions + third.suggestions)
    monkeypatch.setattr(f"{MODULE}.runner.improve", lambda *_arguments: found)
    script.still_help = script.edits if helps else []
    bot.keys("F7")
    settle(bot)
    script.go.clear()
    bot.widget("suggestion-1").button.setFocus()
    bot.keys("Return")
    assert (bot.track.route.terms.laps, ghost(bot)) == (3, None)
    assert "not yet been raced" in words(bot, "suggestion-2")
    assert "no longer fits" in words(bot, "suggestion-3")
    script.go.set()
    settle(bot)
    assert said in words(bot, "suggestion-2")
    bot.keys("Tab", "Return")
    assert script.edits[1].apply(bot.track) is None  # it is reversed
    assert bot.track.route.terms.laps == 3


def test_an_edit_makes_suggestions_stale_even_while_the_search_runs(bot, script):
    del script.edits[2]
    script.go.clear()
    bot.keys("F7")
    bot.type_in("code", "START S R60*3 S*2 R60*3")
    assert status(bot).startswith("This search is on the track as it was")
    script.go.set()
    settle(bot)
    point_at(bot, "suggestion-1")
    assert status(bot).startswith("Out of date")
    assert (ghost(bot), bot.widget("suggestion-1").button.isEnabled()) == (None, False)
    bot.editor.view.setFocus()
    bot.keys("Ctrl+Z")
    assert status(bot) == "Summary. The last card applies several at once."
    assert bot.widget("suggestion-1").button.isEnabled()


def test_a_search_is_cancelled_and_one_that_finds_nothing_offers_a_wider_scope(bot, script):
    script.edits = []
    script.go.clear()
    bot.keys("F7")
    bot.qtbot.waitUntil(lambda: bot.widget("improve-progress").text() == "25%")
    bot.push("stop-improving")
    assert status(bot).startswith("The search was cancelled.")
    script.go.set()
    QTest.keyClick(bot.widget("improve-aim"), Qt.Key.Key_End)
    bot.widget("improve-scope").setFocus()
    bot.keys("Up", "Up")
    bot.type_in("improve-minutes", "0,75 h")
    bot.push("start-improving")
    settle(bot)
    bot.push("widen-improving")
    settle(bot)
    assert [(each.aim, each.scope, each.minutes) for each in script.asked[1:]] == [
        (Aim.EVENING, Scope.PRINTED, 45),
        (Aim.EVENING, Scope.MARKINGS, 45),
    ]


def link_of_the_penalty_warning(bot):
    bot.window.edit(harsh())
    QApplication.processEvents()
    bot.keys("F6")
    bot.push("stop-playtest")
    bot.type_in("playtest-cars", "4")
    bot.keys("Shift+F6")
    finish(bot)
    rows = bot.editor.playtest.verdicts.findChildren(VerdictRow)
    return next(row.cure for row in rows if row.verdict.code == "penalties")


def test_a_warning_that_nothing_cures_says_so_and_is_not_searched_twice(bot, script):
    script.edits, panel = [], bot.editor.playtest
    link = link_of_the_penalty_warning(bot)
    for text in "Find a cure", "No cure was found":
        open_tab(panel, panel.verdicts)
        assert link.accessibleName() == text
        bot.push(link)
        settle(bot)
        assert status(bot).startswith("No change that was tried cures that warning.")
    assert [each.cars for each in script.asked] == [4]


def test_a_warning_leads_through_a_real_search_to_its_cure(bot, script, monkeypatch):
    def quick(track, options, _processes, progress):
        return search.improve(track, replace(options, scope=Scope.PRINTED, effort=0.1), 1, progress)

    monkeypatch.setattr(f"{MODULE}.runner.improve", quick)
    link = link_of_the_penalty_warning(bot)
    bot.push(link)
    settle(bot)
    assert link.accessibleName() == "See the suggestion"
    assert "Cures “Too many out on points”." in words(bot, "suggestion-1")
    assert ghost(bot) is None
    bot.keys("Space")
    assert bot.track.route.terms.penalty_limit > 5


def test_only_edits_that_still_help_are_reconfirmed():
    terms = harsh().route.terms
    edits = [SetTerms(terms, replace(terms, penalty_limit=limit)) for limit in (3, 9)]
    found = search.reconfirm(harsh(), edits, ImproveOptions(cars=4, effort=0.1), 1)
    assert [each.edit for each in found.suggestions] == edits[1:]


def test_ranked_routes_are_listed_taken_with_their_name_and_sponsor_and_go_stale(bot, monkeypatch):
    asked = []

    def quick(track, options, _processes, progress):
        asked.append((options.cars, options.minutes))
        return sponsor.rank_routes(track, replace(options, effort=0.05), 1, progress)

    monkeypatch.setattr(f"{MODULE}.ranking.rank_routes", quick)
    monkeypatch.setattr(sponsor, "MAX_RANKED", 4)
    bot.window.edit(open_track("gp-club-board"))
    bot.push("rank-routes")
    dialog = bot.editor.routes.ranking.dialog
    bot.qtbot.waitUntil(dialog.isActiveWindow)
    QTest.mouseClick(bot.widget("ranking-timed"), LEFT, pos=QPoint(6, 9))
    bot.widget("ranking-cars").setValue(2)
    bot.type_in("ranking-minutes", "0:40")
    bot.qtbot.waitUntil(lambda: dialog.ranking is not None)
    assert asked == [(2, 40)]
    assert "with 2 cars" in bot.widget("ranking-status").text()
    table = dialog.table

    def column(index):
        return [table.topLevelItem(row).text(index) for row in range(4)]

    assert sorted(column(1)) == ["Grand Prix", "Grand Prix B", "Outer Ring B", "Route 3"]
    assert ["your route" in text for text in column(7)] == [n == "Grand Prix" for n in column(1)]
    terms = replace(bot.track.route.terms, sponsor="Tatra")
    bot.document.edit("Sponsor", lambda: bot.track.with_terms(terms))
    row, routes = column(1).index("Route 3"), bot.track.routes
    table.setCurrentItem(table.topLevelItem(row))
    QTest.keyClick(table, Qt.Key.Key_Return)
    assert not dialog.isVisible()
    assert (bot.track.route.name, bot.track.route.terms.sponsor) == ("Route 3", "Tatra")
    assert bot.track.routes[:2] == routes
    bot.push("rank-routes")
    assert column(7)[row].startswith("your route")
    bot.editor.commands["mirror"].trigger()
    assert bot.widget("ranking-status").text().startswith("Out of date")
    assert not bot.widget("choose-ranked").isEnabled()
