from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from tests.course.courses import STRAIGHT, formule_course, formule_courses
from tests.engine.scenarios import RUNNING_RETURN
from tests.playtest.setups import example_setup, setup_on
from trackforge.base.formule.house_rules import FormuleRules
from trackforge.course.formule.course import Stretch
from trackforge.engine import Entrant, FormuleRace, FormuleSetup, Throw
from trackforge.engine.formule.actions import SetSpeed
from trackforge.playtest.batch import playtest
from trackforge.playtest.formule.driver import FASTEST_STYLE
from trackforge.playtest.formule.plan import FormulePlan
from trackforge.playtest.odds import odds_of
from trackforge.playtest.tally import Measure
from trackforge.track.code import track_from_codes

pytestmark = pytest.mark.slow

SMALLEST = "START L90 L90 S L90 L90"
WHOLE_BOX = "START L60 L90 S R60 L90 L60 R60 S L60 L90 S R60 L90 L60 R60"
FEW_TYRES = replace(
    FormuleRules.standard(),
    top_speed=160,
    speeding_up=(0, 0, 1, 2),
    braking=(0, 1, 2, 3),
    grid_tyres=(3,) * 6,
    pit_tyres=3,
)


def alone(code, laps=1):
    return setup_on(track_from_codes("formule", [code]), 1, laps)


@pytest.mark.parametrize(
    ("code", "rules", "turns"),
    [
        (SMALLEST, FormuleRules.standard(), 6.205376),
        (WHOLE_BOX, FormuleRules.standard(), 13.166667),
        (SMALLEST, RUNNING_RETURN, 4.998241),
        (WHOLE_BOX, RUNNING_RETURN, 11.855234),
    ],
)
def test_the_expected_turns_match_the_known_answers(code, rules, turns):
    odds = odds_of(alone(code).course, rules)
    assert (round(odds.expected_turns, 6), odds.exact) == (turns, True)


@pytest.mark.parametrize("code", [SMALLEST, WHOLE_BOX])
@pytest.mark.parametrize("rules", [FormuleRules.standard(), RUNNING_RETURN])
def test_the_exact_value_lies_in_the_interval_of_a_lone_cars_races(code, rules):
    setup = replace(alone(code), rules=rules)
    rounds = playtest(setup, 1500, 1, [FASTEST_STYLE], 1).measures[Measure.ROUNDS]
    assert rounds.low < odds_of(setup.course, setup.rules).expected_turns < rounds.high
    assert rounds.high - rounds.low < 0.2


def test_the_plan_for_three_laps_with_pit_stops_agrees_with_the_races():
    setup = alone(SMALLEST, laps=3)
    setup = replace(setup, rules=replace(setup.rules, grid_tyres=(6,) * 6))
    race = FormuleRace(setup)
    plan = FormulePlan(race.cells, setup.rules, 3, max_paths=24).solved()
    rounds = playtest(setup, 800, 1, [FASTEST_STYLE], 1).measures[Measure.ROUNDS]
    assert rounds.low < plan.turns(plan.red_rows(0), race.car.cell)[0, 6] < rounds.high


@settings(max_examples=10)
@given(formule_courses)
def test_on_odd_courses_the_value_is_that_of_the_engines_best_declared_path(course):
    race = FormuleRace(FormuleSetup(course, FEW_TYRES, (Entrant(1),)))
    plan = FormulePlan(race.cells, FEW_TYRES, 1, max_paths=24).solved()
    for cell in range(len(race.cells.name)):
        start = race.start._replace(cell=cell, to_finish=1, on_grid=False)
        for speed in (80, 160):
            paths = race.finder.free(start, speed, 0)
            best = np.min([plan.after(1, speed, path) for path in paths], axis=0)
            assert plan.best_cases(1, cell)[speed // 40] == pytest.approx(best, abs=1e-9)


def test_a_road_too_thick_with_marks_gives_a_lower_bound_and_says_so():
    thick = Stretch(((40, 80, None, 120), (80, None, 40, 120, None), (None, 40, 120, 80, 40)), 1)
    cells = FormuleRace(FormuleSetup(formule_course(thick, thick), FEW_TYRES, (Entrant(1),))).cells
    rough, full = (
        FormulePlan(cells, RUNNING_RETURN, 1, max_paths=most).solved() for most in (1, 64)
    )
    assert (rough.exact, full.exact) == (False, True)
    gaps = [full.turns(1, cell) - rough.turns(1, cell) for cell in range(len(cells.name))]
    assert np.min(gaps) > -1e-9
    assert np.max(gaps) > 1e-4


def test_with_no_bends_the_turns_can_be_counted_by_hand():
    # 26 cells: 8 for 16 tyres at once, then 8, 8 and the last 2.
    odds = odds_of(formule_course(*[STRAIGHT] * 4), FormuleRules.standard())
    assert odds.expected_turns == len(odds.line) == 4


def test_the_racing_line_is_a_lap_that_the_engine_accepts():
    setup = example_setup("formule-keyhole", 1, 1)
    race = FormuleRace(setup)
    for move, off in odds_of(setup.course, setup.rules).line:
        race.apply(SetSpeed(move.speed))
        path = next(path for path in race.paths(move.speed) if path.drive.path == move.path)
        assert off == race.risk(move.speed, path).off
        for action in (path.drive, *[Throw((3,))] * len(move.dice)):
            race.apply(action)
    assert race.over
