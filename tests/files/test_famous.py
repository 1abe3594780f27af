from itertools import combinations

import pytest

from trackforge.api import course, findings
from trackforge.assist.road_lines import road_points
from trackforge.assist.tracing.likeness import match, sampled
from trackforge.base.bundled import docs_folder
from trackforge.base.game import Game
from trackforge.drawing.extent import board_size
from trackforge.engine import quick_setup
from trackforge.files.examples import example_paths, famous_paths, open_track
from trackforge.playtest.batch import playtest
from trackforge.playtest.judging.verdict import Tone
from trackforge.playtest.verdicts import verdicts
from trackforge.track.games import analyse

pytestmark = pytest.mark.slow

NAMES = list(famous_paths())
ANTICLOCKWISE, FIGURE_OF_EIGHT = {"baku", "imola"}, {"suzuka"}


def test_there_are_twelve_for_both_games_apart_from_the_examples():
    assert len(NAMES) >= 12
    assert {open_track(name).game for name in NAMES} == set(Game)
    assert example_paths().keys().isdisjoint(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_a_circuit_is_flawless_fits_a_table_and_runs_the_real_way_round(name):
    track = open_track(name)
    analysis = analyse(track)
    assert findings(track) == ()
    assert track.name.lower().replace(" ", "-") == name
    assert all(corner.name for corner in track.corners)
    width, depth = board_size(analysis)
    assert width <= 1800
    assert depth <= 1000
    turn = sum(track.way(leg).turn for leg in analysis.lap.legs)
    assert turn == (0 if name in FIGURE_OF_EIGHT else 12 if name in ANTICLOCKWISE else -12)


@pytest.mark.parametrize("page", ["famous.md", "cs/famous.md"])
@pytest.mark.parametrize("name", NAMES)
def test_the_manual_gives_the_printed_size(name, page):
    track = open_track(name)
    width, depth = (round(side / 10) for side in board_size(analyse(track)))
    row = f"| {track.name} | {track.game.label} | {width} × {depth} | {track.edge_mm:g} |"
    assert row in (docs_folder() / "manual" / page).read_text(encoding="utf-8")


def test_no_two_circuits_look_alike():
    tracks = map(open_track, NAMES)
    loops = [sampled(road_points(t, analyse(t).lap.legs, 4).ravel()) for t in tracks]
    assert min(match(*pair).misfit for pair in combinations(loops, 2)) > 0.1


@pytest.mark.parametrize("name", NAMES)
def test_a_short_playtest_gives_no_warning(name):
    track = open_track(name)
    rules = track.house_rules
    setup = quick_setup(course(track), rules, rules.max_cars, track.route.terms)
    found = verdicts(playtest(setup, 10, seed=1, processes=1))
    assert "few-races" not in {verdict.code for verdict in found}
    assert [verdict.text for verdict in found if verdict.tone is Tone.WARNING] == []
