from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tests.improve.circuits import harsh
from tests.track.circuits import LONG_WAY, OVAL, SHORT_WAY, formule, found, gp
from trackforge import api
from trackforge.base.errors import CancelledError
from trackforge.base.progress import ignore_progress
from trackforge.improve import racing
from trackforge.improve.figures import proven_change
from trackforge.improve.games import design_of
from trackforge.improve.judge import Judge
from trackforge.improve.options import ImproveOptions
from trackforge.improve.published import improvements_document
from trackforge.playtest.batch import MAX_RACES, tally_races
from trackforge.playtest.tally import Tally
from trackforge.track.edits.moving import reverse
from trackforge.track.games import analyse
from trackforge.track.gp.start_line import legal_line_positions
from trackforge.track.ways_round import every_way

pytestmark = pytest.mark.slow

QUICK = {"effort": 0.1, "processes": 1}


@cache
def mended():
    return api.improve(harsh(), scope="printed", cars=4, **QUICK)


def test_a_warning_links_to_the_suggestion_that_cures_it():
    result = mended()
    (warning,) = (each for each in result.warnings if each.code == "penalties")
    suggestion = result.for_verdict(warning)
    assert suggestion.text.startswith("Change the penalty limit from 5 to ")
    assert ("penalties", None) in suggestion.cures
    assert suggestion.score_after > suggestion.score_before
    assert suggestion.figures[0].after.high < suggestion.figures[0].before.low
    terms = result.recommended.track.route.terms
    assert (terms.sponsor, terms.laps) == ("Pekárna", 3)


def test_a_suggestion_fits_an_edited_track_until_it_is_made():
    suggestion = mended().suggestions[0]
    assert suggestion.refitted(replace(harsh(), name="Renamed")).track.name == "Renamed"
    assert suggestion.refitted(suggestion.track) is None
    assert suggestion.refitted(gp("START S")) is None


def test_the_number_of_processes_changes_nothing():
    both = api.improve(harsh(), scope="printed", cars=4, effort=0.1, processes=2)
    assert improvements_document(both) == improvements_document(mended())


def test_edits_that_change_nothing_but_the_luck_are_not_suggested(monkeypatch):
    track = formule(OVAL)
    setup = design_of(track, 4).setup
    races = [tally_races(setup, 0, range(n, n + 1), ignore_progress) for n in range(150)]
    asked = []

    def drawn(edited, seed, numbers, _progress):
        asked.append(numbers)
        total, rng = Tally(), Random(f"{edited} {seed} {numbers}")
        for race in rng.choices(races, k=len(numbers)):
            total.add(race)
        return total

    monkeypatch.setattr(racing, "tally_races", drawn)
    results = [
        api.improve(track, aim="closer", scope="markings", cars=4, seed=seed, **QUICK)
        for seed in range(12)
    ]
    assert min(result.candidates for result in results) > 3
    assert sum(bool(result.suggestions) for result in results) <= 1
    stages = {numbers.start // MAX_RACES for numbers in asked}
    assert {1, 2} <= stages <= {1, 2, 3}  # Some were confirmed, and never on a playtest's races.


def test_an_evening_gets_the_laps_that_fill_it():
    result = api.improve(formule(OVAL), minutes=30, scope="printed", cars=3, **QUICK)
    minutes = result.recommended.figures[0]
    assert minutes.before.mean < 20
    assert minutes.after.mean == pytest.approx(30, rel=0.15)
    again = api.improve(
        result.recommended.track, minutes=round(minutes.after.mean), cars=3, **QUICK
    )
    assert (again.suggestions, again.summary) == ((), "The race already takes about that long.")


def test_an_evening_finds_a_short_way_that_the_start_line_does_not_lie_on():
    board = replace(api.open_track("gp-club-board"), chosen=1)
    short = every_way(board).ways[0].analysis.lap
    lines = (place.line for place in legal_line_positions(analyse(board).lap))
    route = replace(board.route, lines=(next(at for at in lines if at.leg not in short.legs),))
    board = replace(board, routes=(route,), chosen=0)
    result = api.improve(board, minutes=15, scope="printed", cars=2, **QUICK)
    lap = analyse(result.recommended.track).lap
    assert (len(lap.fields), lap.track.route.terms.laps, found(lap.track)) == (94, 2, [])
    assert "The start line moves." in result.suggestions[0].text
    assert "printed again" in result.summary


def test_a_change_names_renumbered_corners_and_what_gets_worse():
    def trial(track):
        racer = racing.Racer(1, processes=1)
        return racer.race([design_of(track, 6)], [range(100)], ignore_progress)[0]

    track, options = formule("START L90*2 S*4 L90*2 S*3"), ImproveOptions()
    old, new = trial(track), trial(reverse(track))
    change = proven_change(old, new, Judge(old, options), options)
    assert change.renumbers
    assert "Corner 1 (new number 2): Offs" in [row.label for row in change.figures]
    back = proven_change(new, old, Judge(new, options), options)
    assert "Corner 2 (new number 1): Offs" in [row.label for row in back.worse]
    assert all(row.wanted * (row.after.mean - row.before.mean) < 0 for row in back.worse)


def test_wrecks_are_not_cut_by_cutting_the_race_and_a_wider_scope_is_offered():
    track = formule(OVAL).with_terms(api.Terms(laps=3))
    result = api.improve(track, aim="fewer-wrecks", scope="printed", cars=2, **QUICK)
    assert (result.suggestions, result.recommended, result.wider_scope) == ((), None, "markings")
    assert result.summary.startswith("Nothing clearly helps")
    assert "Offs (for each car and lap): 0." in result.summary


def test_progress_only_rises_and_can_cancel():
    shares = []

    def progress(done, total):
        shares.append(done / total)
        if shares[-1] > 0.3:
            raise CancelledError

    with pytest.raises(CancelledError):
        api.improve(formule(OVAL), cars=2, progress=progress, **QUICK)
    assert shares == sorted(shares)


@pytest.mark.parametrize(
    ("track", "options", "message"),
    [
        (formule("START S*60 L90*2 S*61 L90*2"), {}, "may have 500 cells"),
        (formule("START S*9 L90*2 S*10 L90*2").with_terms(api.Terms(laps=99)), {}, "fewer laps"),
        (formule(OVAL), {"aim": "evening"}, "minutes"),
        (formule(OVAL), {"aim": "faster"}, "'fairer'"),
        (formule(OVAL), {"cars": 7}, "number of cars"),
    ],
)
def test_what_cannot_be_searched_is_refused_before_any_race(monkeypatch, track, options, message):
    monkeypatch.setattr(racing.Racer, "race", lambda *_args: pytest.fail("it began"))
    with pytest.raises(api.InputError, match=message):
        api.improve(track, **options)


def test_a_sponsors_ranking_has_each_way_from_several_lines_with_terms_to_suit():
    board = gp(SHORT_WAY, LONG_WAY).with_terms(api.Terms(laps=4, penalty_limit=9))
    ranking = api.rank_routes(board, cars=2, effort=0.05, processes=1)
    order = [(len(route.warnings), -route.score) for route in ranking.routes]
    assert ranking.complete
    assert order == sorted(order)
    assert {(r.name, r.track.route.terms.laps, bool(r.start)) for r in ranking.routes} == {
        (name, laps, moved)
        for name, laps in (("Route 1", 4), ("Route 2", 3))
        for moved in (False, True)
    }
    assert len({route.title for route in ranking.routes}) == len(ranking.routes)
    for route in ranking.routes:
        assert found(route.track) == []
        assert [r.terms for r in route.track.routes[:2]] == [r.terms for r in board.routes]
