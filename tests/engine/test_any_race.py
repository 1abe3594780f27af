"""What holds for every race, on odd courses and under odd house rules."""

import json
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.course.courses import formule_course, formule_courses, gp_courses
from tests.engine.scenarios import formule_grid, formule_scenario, gp_grid, on
from trackforge.base.colours import LaneColour
from trackforge.base.errors import RuleError
from trackforge.base.formule.house_rules import FormuleRules, VergeReturn
from trackforge.base.gp.house_rules import CardRow, GpRules
from trackforge.base.schema import parse, plain
from trackforge.base.terms import Terms
from trackforge.course.formule.course import Stretch
from trackforge.engine import FormuleRace, GpRace, Throw, quick_setup, start
from trackforge.engine.formule.actions import Drive, FormuleAction, SetSpeed
from trackforge.engine.gp.actions import GpAction
from trackforge.engine.published import race_json
from trackforge.engine.words import describe
from trackforge.playtest.drivers import next_action, random_driver, run, sensible_driver

quick = settings(derandomize=True, deadline=None, max_examples=30)
seeds = st.integers(0, 2**32)
MAX_ACTIONS = 20_000


@st.composite
def odd_formule_rules(draw):
    def table(length, most):
        return draw(st.tuples(*[st.integers(0, most)] * length))

    steps = draw(st.integers(1, 12))
    off = tuple(draw(st.sets(st.integers(1, 6), max_size=5)))
    up, down = (0, *table(steps - 1, 4)), table(steps, 20)
    back = draw(st.sampled_from(VergeReturn))
    return FormuleRules(40 * steps, up, down, table(6, 30), *table(1, 30), table(6, 3), off, back)


_colours = st.sets(st.sampled_from(LaneColour), min_size=1).map(lambda some: tuple(sorted(some)))
_cards = st.builds(lambda low, high: (CardRow(1, low), CardRow(4, high)), _colours, _colours)
odd_gp_rules = st.builds(
    lambda **numbers: replace(GpRules.standard(), **numbers),
    lane_card=_cards,
    pit_table=_cards,
    training_table=_cards,
    start_dice=st.integers(1, 3),
    skips_to_exclude=st.integers(1, 2),
)


def steps_of(race, seed, driver=random_driver):
    rng = Random(seed)
    while not race.over:
        assert len(race.actions) < MAX_ACTIONS
        calls = race.jury_calls() if isinstance(race, GpRace) and rng.random() < 0.03 else []
        yield race.apply(rng.choice(calls) if calls else next_action(race, driver, rng))


def assert_replays(race):
    again = type(race).replay(race.setup, race.actions)
    assert (again.log, again.standings(), again.over) == (race.log, race.standings(), True)
    assert all(describe(entry, race.setup).endswith(".") for entry in race.log)


@pytest.mark.slow
@settings(quick, max_examples=20)
@given(
    formule_courses,
    st.just(FormuleRules.standard()) | odd_formule_rules(),
    st.integers(1, 6),
    seeds,
)
def test_formule_races(course, rules, cars, seed):
    laps = 1 + seed % 3
    race = start(quick_setup(course, rules, cars, Terms(laps=laps)))
    for _move in steps_of(race, seed):
        places = [car.position for car in race.cars.values() if car.position]
        assert len(set(places)) == len(places)
        assert all(car.tyres >= 0 for car in race.cars.values())
    assert {(result.laps, result.status) for result in race.standings()} == {(laps, "finished")}
    assert_replays(race)


@pytest.mark.slow
@settings(quick, max_examples=4)
@given(formule_courses, odd_formule_rules().filter(lambda rules: rules.top_speed <= 240), seeds)
def test_sensible_formule_drivers_cope_too(course, rules, seed):
    race = start(quick_setup(course, rules, 4, Terms()))
    list(steps_of(race, seed, sensible_driver))
    assert_replays(race)


@pytest.mark.slow
@quick
@given(
    gp_courses(),
    st.just(GpRules.standard()) | odd_gp_rules,
    st.integers(1, 24),
    seeds,
    st.booleans(),
)
def test_gp_races(course, rules, cars, seed, training):
    terms = Terms(laps=2 + seed % 2)
    race = gp_grid(cars + 6 * training, course, rules, terms, training=training)
    for _entry in steps_of(race, seed, random_driver if seed % 4 else sensible_driver):
        places = [car.position for car in race.cars.values() if car.position]
        assert len(set(places)) == len(places)
        assert all(car.rethrows >= 0 for car in race.cars.values())
    pit_stops = Counter(move.car for move in race.moves if move.pitted)
    assert set(pit_stops.values()) <= {1}
    assert all(pit_stops[car.number] for car in race.traffic.finished[:1])
    assert "racing" not in {result.status for result in race.standings()}
    assert_replays(race)


@pytest.mark.slow
@settings(quick, max_examples=10)
@given(formule_courses, seeds)
def test_the_paths_on_offer_are_the_straightest_of_every_kind_of_legal_path(course, seed):
    def gist(path):
        offs = [race.cells.verge[path.cells[step]] for step in path.throws]
        return path.end, path.ending, tuple(offs)

    def lane_changes(path):
        return sum(a[0] != b[0] for a, b in pairwise((race.car.position.cell, *path.drive.path)))

    race = formule_grid(6, laps=2, course=course)
    for _move in zip(range(40), filter(None, steps_of(race, seed)), strict=False):
        if race.over:
            break
        speed = 40 * (1 + len(race.log) % 4)
        ways = [()]
        for way in ways:
            if len(way) < speed // 40:
                ways += [(*way, cell) for cell in race.next_cells(way)]
        legal = defaultdict(list)
        for way, pit in product(ways, (False, True)):
            with suppress(RuleError):
                path = race.trace(speed, Drive(way, pit))
                legal[gist(path)].append(lane_changes(path))
        offered = [race.trace(speed, path.drive) for path in race.paths(speed)]
        assert set(map(gist, offered)) == set(legal)
        for kind, changes in legal.items():
            assert min(lane_changes(path) for path in offered if gist(path) == kind) == min(changes)
        option = race.speedometer()[speed // 40]
        assert (option.refusal is None) == (bool(legal) and option.cost <= race.car.tyres)


def test_a_road_thick_with_marks_offers_few_paths_but_one_to_every_cell():
    thick = [Stretch(((40,), (80,), (120,)), turn) for turn in (1, -1) * 6]
    race = formule_scenario(on(2, 5, 320), course=formule_course(*thick))
    assert len(race.paths(320)) <= 100
    assert {path.end for path in race.paths(320)} == {(1, 13), (2, 13), (3, 13)}
    assert race.safest(320).limits == (120,) * 8


@dataclass
class Saved:
    actions: tuple[FormuleAction | GpAction, ...]


@pytest.mark.parametrize("new", [lambda: formule_grid(6, 2), lambda: gp_grid(27, training=True)])
def test_a_race_survives_json(new):
    race = new()
    list(steps_of(race, 1))
    setup, saved = json.loads(json.dumps([plain(race.setup), plain(Saved(tuple(race.actions)))]))
    again = type(race).replay(parse(type(race.setup), setup), parse(Saved, saved).actions)
    assert again.actions == race.actions
    assert json.dumps(race_json(again)) == json.dumps(race_json(race))


@pytest.mark.parametrize("new", [formule_grid, gp_grid])
def test_stepping_back_and_undo(new):
    race = run(new(3), seed=1)
    middle = race.rewound(4)
    assert (middle.log, middle.over) == (race.log[:4], False)
    assert middle.undone().log == race.log[:3]
    middle.apply(race.actions[len(middle.actions)])
    assert middle.undone().actions == race.rewound(4).actions
    assert new(3).undone().actions == []


def test_a_replay_names_the_first_illegal_action():
    with pytest.raises(RuleError, match=r"Action 2 is not legal: .* choose a path"):
        FormuleRace.replay(formule_grid().setup, [SetSpeed(40), Throw((1,)), SetSpeed(7)])
