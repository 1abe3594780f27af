"""A Formule computer drives as a good player would."""

from itertools import pairwise

import pytest

from tests.course.courses import STRAIGHT, formule_course, left
from tests.engine.scenarios import formule_scenario, on
from tests.playtest.setups import decide, example_setup
from trackforge.base import caching
from trackforge.base.style import Style
from trackforge.engine import start
from trackforge.engine.formule.actions import Drive
from trackforge.files.examples import example_paths
from trackforge.playtest.drivers import run, styled_driver
from trackforge.playtest.formule.driver import formule_driver
from trackforge.playtest.hints import hint
from trackforge.playtest.odds import odds_of

EXAMPLES = [name for name in example_paths() if name.startswith("formule")]
OPEN_ROAD = formule_course(*[STRAIGHT] * 8)
TWISTY = formule_course(*[STRAIGHT, STRAIGHT, left((40, 80, 120))] * 4)


def offs_per_lap(name, cars, style, laps_in_all):
    setup = example_setup(name, cars)
    races = (run(start(setup), n, styled_driver(style)) for n in range(laps_in_all // cars // 2))
    outcomes = [move.outcome for race in races for move in race.moves]
    return (outcomes.count("off") + outcomes.count("blocked")) / laps_in_all


def next_move(race, style=Style.BALANCED):
    while not (move := race.apply(formule_driver(race, style).decide(race))):
        pass
    return move


def lane_changes(move):
    return sum(here[0] != there[0] for here, there in pairwise((move.start.cell, *move.path)))


@pytest.mark.slow
@pytest.mark.parametrize("cars", [1, 6])
@pytest.mark.parametrize("name", EXAMPLES)
def test_balanced_drivers_go_off_at_most_three_times_in_five_laps(name, cars):
    assert offs_per_lap(name, cars, Style.BALANCED, 240) <= 0.6


@pytest.mark.slow
def test_the_bolder_the_driver_the_more_offs():
    def offs(style):
        return sum(offs_per_lap(name, 6, style, 120) for name in EXAMPLES)

    assert 1.2 * offs(Style.CAREFUL) < offs(Style.BALANCED) < offs(Style.BOLD) / 1.2


@pytest.mark.slow
@pytest.mark.parametrize("name", EXAMPLES)
def test_no_move_of_the_racing_line_is_likelier_to_go_off_than_not(name):
    setup = example_setup(name, 1)
    assert max(move.off for move in odds_of(setup.course, setup.rules).line) < 0.5


@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize(("before", "speed"), [(320, 320), (240, 320), (120, 240), (0, 120)])
def test_the_finish_is_taken_as_fast_as_is_free_and_in_lane(style, before, speed):
    move = next_move(formule_scenario(on(3, 2, before)), style)
    assert (move.outcome, move.speed, move.tyres_spent) == ("finished", speed, 0)
    assert lane_changes(move) == 0


def test_no_tyres_are_paid_on_the_way_into_the_pits():
    move = next_move(formule_scenario(on(2, 2, 280, tyres=4), laps=3, course=TWISTY))
    assert (move.outcome, move.tyres_spent) == ("pitted", 0)


def test_tyres_that_gain_no_turn_are_kept():
    # 19 cells take three moves either way: 8 + 8 + 3 for 16 tyres, or 4 + 7 + 8 for one.
    race = run(formule_scenario(on(2, 30), course=OPEN_ROAD), seed=1)
    assert [(move.speed, move.tyres_spent) for move in race.moves] == [(160, 1), (280, 0), (320, 0)]


@pytest.mark.parametrize("lane", [1, 2, 3])
def test_on_an_empty_straight_a_car_keeps_its_lane(lane):
    race = run(formule_scenario(on(lane, 6), course=OPEN_ROAD), seed=1)
    assert sum(map(lane_changes, race.moves)) == 0


def test_a_car_in_the_way_is_passed_with_one_change_of_lane():
    move = next_move(formule_scenario(on(2, 6, 320), on(2, 9), course=OPEN_ROAD, turn=1))
    assert (move.speed, lane_changes(move)) == (320, 1)


@pytest.mark.slow
@pytest.mark.parametrize("name", EXAMPLES)
def test_in_a_full_field_nobody_brakes_for_the_line_unless_a_bend_comes_first(name):
    for seed in range(5):
        for move in run(start(example_setup(name, 6)), seed).moves:
            if move.outcome in ("finished", "pitted") and not move.limits:
                assert move.speed >= move.speed_before


@pytest.mark.slow
def test_a_race_is_the_same_when_the_caches_overflow(monkeypatch):
    setup = example_setup("formule-keyhole", 6)
    roomy = run(start(setup), 1).actions
    monkeypatch.setattr(caching, "MAX_CACHED_BYTES", 50_000)
    caching.clear_bounded_caches()
    assert run(start(setup), 1).actions == roomy


def test_a_formule_driver_with_no_tyres_keeps_to_the_safe_speed():
    race = formule_scenario(on(1, 15, 160, tyres=0))
    race.apply(decide(race))
    assert race.apply(decide(race)).dice == ()


@pytest.mark.parametrize(("tyres", "pits"), [(0, True), (30, False)])
def test_a_formule_driver_pits_for_worn_tyres(tyres, pits):
    course = example_setup("formule-full-box", 1).course
    race = formule_scenario(on(2, 1, 160, tyres), laps=2, course=course)
    race.apply(decide(race))
    action = decide(race)
    assert isinstance(action, Drive)
    assert action.pit == pits


def test_a_formule_driver_steers_round_a_car_on_its_line():
    end = hint(formule_scenario(on(2, 5, 200))).path.end
    race = formule_scenario(on(2, 5, 200), on(*end), turn=1)
    race.apply(decide(race))
    assert end not in decide(race).path
