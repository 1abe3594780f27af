import multiprocessing
import time
import tracemalloc
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest

from tests.course.courses import STRAIGHT, formule_course, gp_course
from tests.engine.scenarios import (
    RUNNING_RETURN,
    along,
    at,
    drive,
    formule_scenario,
    full,
    gp_grid,
    gp_scenario,
    on,
    throw,
)
from tests.playtest.setups import example_setup, report_on
from trackforge.base.errors import CancelledError, InputError
from trackforge.base.style import Style
from trackforge.course.gp.course import GpCorner
from trackforge.playtest.batch import playtest
from trackforge.playtest.comparison import WarningFate, changed_corners, compare, warning_changes
from trackforge.playtest.estimates import mean_of, percent, share_of
from trackforge.playtest.games import GAME_PLAYTESTS
from trackforge.playtest.metrics import toll
from trackforge.playtest.score import quick_score
from trackforge.playtest.tally import HeatKind, Incident, Measure
from trackforge.playtest.verdicts import verdicts

GAMES = ["formule-keyhole", "gp-full-box"]


def tally_of(race):
    observer = GAME_PLAYTESTS[race.game].observer(race.setup)
    observer.add(race, dict.fromkeys(race.cars, Style.BOLD))
    return observer.tally()


def incidents(tally):
    return {key: count for key, count in tally.sums.items() if isinstance(key, tuple) and count}


def test_a_formule_pass_and_an_off_are_counted_where_they_happen():
    race = formule_scenario(on(1, 14, 160), on(3, 10, 240), rules=RUNNING_RETURN)
    drive(race, 120, along(1, 15, 17), [6])
    drive(race, 200, along(3, 11, 15))
    drive(race, 40, [(3, 19)])
    drive(race, 200, [*along(3, 16, 17), (2, 17), (2, 18), (2, 19)], [2, 3])
    drive(race, 80, along(2, 20, 21))
    drive(race, 40, [(3, 20)])
    tally, place = tally_of(race), race.cells.index
    assert incidents(tally) == {
        (Incident.OFFS, 1): 1,
        (Incident.TYRES, 1): 2 + 2 + 2,
        (Measure.OVERTAKES, 1): 1,
    }
    assert (tally.crashes, tally.overtakes) == ({place[1, 17]: 1}, {place[2, 19]: 1})
    assert tally.sums[Measure.LEAD_CHANGES] == tally.sums[Measure.OVERTAKES] == 1
    assert (tally.traffic[place[3, 12]], tally.pace[place[3, 12]]) == (1, 200)


@pytest.mark.parametrize(
    ("cars", "dice", "counted", "wrecked"),
    [
        ([at(29)], (1, 2, 3), {(Incident.OFFS, 1): 1}, 0),
        ([at(29)], (6, 6, 5), {(Incident.CRASHES, 1): 1, (Incident.WRECKS, 1): 1}, 1),
        ([at(22), *full(28)], (1, 2, 3), {(Incident.COLLISIONS, 1): 1, (Incident.WRECKS, 1): 2}, 2),
        ([at(2), *full(8)], (1, 2, 3), {(Incident.COLLISIONS, 0): 1, (Incident.WRECKS, 0): 2}, 2),
        ([at(4, 1, "brake"), *full(2, "return")], (3,), {(Incident.BLOCKS, 1): 1}, 0),
    ],
)
def test_gps_troubles_go_to_their_corner(cars, dice, counted, wrecked):
    race = gp_scenario(*cars, turn=1)
    throw(race, *dice)
    tally = tally_of(race)
    assert (incidents(tally), tally.crashes.total()) == (counted, wrecked)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_reports_parts_add_up(name):
    report = report_on(name)
    assert sum(report.lengths.values()) == sum(report.wins_by_grid) == report.races
    rounds = sum(length * races for length, races in report.lengths.items())
    assert report.measures[Measure.ROUNDS].mean == rounds / report.races
    overtakes = report.measures[Measure.OVERTAKES].mean
    assert sum(report.heat[HeatKind.OVERTAKING].values()) == pytest.approx(overtakes)
    assert overtakes > report.measures[Measure.LEAD_CHANGES].mean > 0


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_two_processes_started_from_a_thread_give_the_same_report(name):
    with ThreadPoolExecutor(1) as thread:
        report = thread.submit(playtest, example_setup(name, 6), 30, 1, processes=2).result()
    assert report == report_on(name)
    assert report.moves != playtest(example_setup(name, 6), 30, 2, processes=1).moves


@pytest.mark.slow
@pytest.mark.parametrize("processes", [1, 2])
def test_a_million_races_can_be_cancelled_and_leave_no_process(processes):
    def cancel(done, total):
        assert total == 1_000_000
        if done:
            raise CancelledError

    kept = set(multiprocessing.active_children())  # by the shared pool, for earlier tests
    with pytest.raises(CancelledError):
        playtest(
            example_setup("formule-keyhole", 2), 1_000_000, processes=processes, progress=cancel
        )
    deadline = time.monotonic() + 60
    while set(multiprocessing.active_children()) - kept:
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.slow
def test_memory_does_not_grow_with_the_races():
    setup = replace(
        example_setup("formule-keyhole", 1, 1), course=formule_course(STRAIGHT, STRAIGHT)
    )
    playtest(setup, 1)
    held = {}
    tracemalloc.start()
    try:
        playtest(
            setup,
            2700,
            processes=1,
            progress=lambda done, _all: held.update({done: tracemalloc.get_traced_memory()[0]}),
        )
    finally:
        tracemalloc.stop()
    _none, early, *_rest, late = held.values()
    assert late - early < 200_000  # a race's log alone is over 1,000 bytes


@pytest.mark.parametrize("wrong", [{"races": 0}, {"races": 10**9}, {"processes": 0}])
def test_absurd_numbers_are_refused(wrong):
    with pytest.raises(InputError, match="must be from 1 to"):
        playtest(example_setup("gp-full-box", 2), **wrong)


def test_intervals_match_the_textbook():
    assert share_of(20, 100) == pytest.approx((0.2, 0.1334, 0.2888), abs=1e-4)
    assert mean_of(15, 55, 5) == pytest.approx((3, 1.037, 4.963), abs=0.01)  # 1, 2, 3, 4, 5
    assert mean_of(0, 0, 100).high > 0.03
    assert [percent(share) for share in (0, 1e-5, 0.5, 0.9999)] == ["0%", "0.1%", "50%", "99.9%"]


def test_intervals_hold_the_truth_nineteen_times_in_twenty():
    rng, held = Random(1), Counter()
    for _sample in range(1000):
        dice = rng.choices(range(1, 7), k=30)
        mean = mean_of(sum(dice), sum(die * die for die in dice), 30)
        held[mean.low < 3.5 < mean.high] += 1
    assert 930 < held[True] < 970


def deadly():
    course = gp_course((30, 33))
    corners = (*course.corners, GpCorner(35, 35, 1, 1, "Past"))
    return gp_grid(6, replace(course, fields=(course.fields[0][:1] * 3,) * 60, corners=corners))


@pytest.mark.slow
def test_a_deadly_corner_is_named_scored_and_seen_in_a_comparison():
    bad = playtest(deadly().setup, 30, processes=1)
    mended = gp_grid(6, gp_course((30, 33), (50, 54))).setup
    good = playtest(mended, 150, processes=1)
    first = verdicts(bad)[0]
    assert (first.code, first.corner) == ("ruinous-corner", 2)
    assert first.text.startswith("Past (corner 2) ends the race for")
    assert max(bad.heat[HeatKind.CRASHES], key=bad.heat[HeatKind.CRASHES].get) in first.places
    assert "few-finishers" in {verdict.code for verdict in verdicts(bad)}
    assert "sound-corners" in {verdict.code for verdict in verdicts(good)}
    changes = {row.label: row.change for row in compare(bad, good)}
    assert (changes["Finishers"], changes["Corner 2: Cars wrecked"]) == (1, -1)
    rows = {row.label: row for row in compare(bad, good)}
    assert [rows[label].gain for label in ("Finishers", "Corner 2: Cars wrecked")] == [1, 1]
    assert percent(rows["Corner 2: Cars wrecked"].before.mean) in first.text
    same = {1: 1, 2: 2}
    assert 2 in changed_corners(bad, good, same)
    assert ("Corner 2: Too hard", WarningFate.GONE, 2) in warning_changes(bad, good, same)
    assert ("Too few finishers", WarningFate.NEW, None) in warning_changes(good, bad, same)
    assert {each.fate for each in warning_changes(bad, bad, same)} == {WarningFate.STAYS}
    few = replace(good, races=5)
    assert {each.fate for each in warning_changes(bad, few, same)} == {WarningFate.UNSETTLED}
    assert quick_score(mended) > quick_score(deadly().setup) + 15


@pytest.mark.slow
def test_luck_alone_is_seldom_called_a_difference():
    again = playtest(example_setup("formule-keyhole", 6), 30, seed=2, processes=1)
    rows = compare(report_on("formule-keyhole"), again)
    assert sum(row.before.mean != row.after.mean for row in rows) > len(rows) / 2
    assert sum(row.change != 0 for row in rows) <= 1  # each row errs about once in 200 times


def test_corners_are_compared_only_where_they_can_be_matched():
    before = report_on("formule-keyhole")
    after = replace(before, corners=before.corners[:2])
    assert {row.corner for row in compare(before, after)} == {None}
    rows = [row for row in compare(before, after, {2: 4}) if row.corner]
    assert rows[0].before == toll(before, before.corners[3])
