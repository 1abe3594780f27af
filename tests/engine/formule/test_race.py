from itertools import product

import pytest

from tests.course.courses import STRAIGHT, formule_course, left, right
from tests.engine.scenarios import (
    OVAL,
    RUNNING_RETURN,
    along,
    drive,
    formule_grid,
    formule_scenario,
    on,
    order,
    refused,
)
from trackforge.base.errors import InputError
from trackforge.base.formule.house_rules import FormuleRules
from trackforge.engine import Entrant, FormuleSetup, Result, Status, Throw
from trackforge.engine.formule.actions import CourseArea, Drive, FormulePosition, NoWay, SetSpeed

VERGE = CourseArea.VERGE


def wall(cell, crossings=1):
    return [on(lane, cell, crossings=crossings) for lane in (1, 2, 3)]


@pytest.mark.parametrize("players", ["abcdef", "aabbcc", "a"])
def test_f1_fields_that_may_race(players):
    entrants = tuple(Entrant(n, team=team) for n, team in enumerate(players, 1))
    assert len(FormuleSetup(OVAL, FormuleRules.standard(), entrants).entrants) == len(players)


@pytest.mark.parametrize("players", ["abcdefg", "aabcd", "aaab", ""])
def test_f1_fields_that_may_not(players):
    entrants = tuple(Entrant(n, team=team) for n, team in enumerate(players, 1))
    with pytest.raises(InputError):
        FormuleSetup(OVAL, FormuleRules.standard(), entrants)


def test_f2_the_grid():
    cars = formule_grid(6).cars.values()
    assert [car.tyres for car in cars] == [28, 28, 29, 29, 30, 30]
    assert [car.position.cell for car in cars] == [(1, 3), (3, 3), (1, 2), (3, 2), (1, 1), (3, 1)]
    assert {car.speed for car in cars} == {0}


@pytest.mark.parametrize("cell", [(3, 7), (2, 6), (1, 5), (1, 8), (9, 9)])
def test_f3_only_forward_to_a_touching_cell(cell):
    race = formule_scenario(on(1, 6))
    race.apply(SetSpeed(40))
    refused(race, Drive((cell,)), "cannot drive on")
    assert race.apply(Drive(((2, 7),))).end.cell == (2, 7)


def test_f4_no_driving_through_a_car_but_any_free_path_is_accepted():
    race = formule_scenario(on(2, 8), on(2, 6), turn=2)
    race.apply(SetSpeed(120))
    refused(race, Drive(along(2, 7, 9)), "Another car")
    assert race.next_cells([(2, 7)]) == [(1, 8), (3, 8)]
    assert sorted(path.end for path in race.paths(120)) == [(1, 9), (2, 9), (3, 9)]
    assert race.apply(Drive(((3, 7), (3, 8), (2, 9)))).outcome == "moved"


def test_f5_laps_then_front_edges_then_arrival():
    race = formule_scenario(
        on(3, 17), on(2, 17), on(1, 16), on(1, 9), on(2, 9), on(1, 6, crossings=2)
    )
    assert order(race) == [6, 2, 1, 3, 4, 5]
    assert order(formule_grid(6)) == [1, 2, 3, 4, 5, 6]


def test_f5_the_order_is_fixed_when_the_round_begins():
    race = formule_grid(2)
    drive(race, 40, [(1, 4)])
    drive(race, 80, along(3, 4, 5))
    assert (race.round, race.turn) == (2, 2)


@pytest.mark.parametrize(("speed", "cells"), [(200, 5), (320, 8)])
def test_f6_each_40_is_a_cell(speed, cells):
    race = formule_scenario(on(2, 5, speed))
    race.apply(SetSpeed(speed))
    refused(race, Drive(along(2, 6, 4 + cells)), f"moves {cells} cells")
    refused(race, Drive(along(2, 6, 6 + cells)), f"moves {cells} cells")
    assert len(race.apply(Drive(along(2, 6, 5 + cells))).path) == cells


def test_f6_a_car_may_stop_but_must_then_move():
    race = formule_scenario(on(2, 6, 80))
    refused(race, SetSpeed(360), "up to 320")
    refused(race, SetSpeed(50), "multiple of 40")
    refused(race, Throw((3,)), "set a speed")
    move = race.apply(SetSpeed(0))
    assert (move.outcome, move.path, move.tyres) == ("moved", (), 27)
    refused(race, SetSpeed(0), "must move")
    refused(race, NoWay(), "not blocked")


@pytest.mark.parametrize(
    ("before", "after", "cost"), [(80, 240, 1), (0, 320, 16), (240, 120, 2), (120, 200, 0)]
)
def test_f7_changes_of_speed(before, after, cost):
    race = formule_scenario(on(2, 5, before))
    assert (after, cost, None) in race.speedometer()
    assert drive(race, after, along(2, 6, 5 + after // 40)).tyres == 28 - cost


def test_f7_a_change_must_be_paid_for():
    race = formule_scenario(on(2, 5, tyres=1))
    refused(race, SetSpeed(200), "costs 2 tyres, and the car has 1")
    assert [row.speed for row in race.speedometer() if not row.refusal] == [40, 80, 120, 160]


@pytest.mark.parametrize(("speed", "lane", "limit", "dice"), [(240, 3, 160, 2), (320, 1, 80, 6)])
def test_f8_a_die_for_each_40_too_fast(speed, lane, limit, dice):
    race = formule_scenario(on(lane, 14, speed))
    assert drive(race, speed, along(lane, 15, 14 + speed // 40), [3] * (dice - 1)) is None
    refused(race, Throw((3, 3)), "Throw 1 die")
    refused(race, Throw((7,)), "1 to 6")
    move = race.apply(Throw((3,)))
    assert (move.limits, move.outcome, move.tyres) == ((limit,), "moved", 28)


def test_f8_two_marked_cells_of_one_bend_both_count_the_last_cell_too():
    race = formule_scenario(on(2, 6, 120), course=formule_course(left((40, 80, 120))))
    move = drive(race, 120, [(2, 7), (1, 7), (2, 8)], [3, 4, 5])
    assert (move.limits, move.dice) == ((40, 80), (3, 4, 5))


def test_f9_the_rulebooks_three_bends():
    bends = [left((limit,) * 3, (2, 2, 2)) for limit in (40, 120, 120)]
    race = formule_scenario(on(1, 5, 240), course=formule_course(*bends))
    move = drive(race, 240, along(1, 6, 11), [2, 3, 1, 4, 4, 5, 4, 1, 6])
    assert move.dice_tyres == (((1, 7), 3), ((1, 9), 1), ((1, 11), 0))
    assert (move.outcome, move.limits, move.tyres) == ("off", (40, 120, 120), 28 - 4 - 5)
    assert race.dice_due == 0


def test_f9_a_car_that_cannot_pay_a_die_goes_off():
    move = drive(formule_scenario(on(1, 15, 160, tyres=2)), 160, along(1, 16, 19), [1, 2])
    assert (move.outcome, move.tyres, move.path) == ("off", 0, along(1, 16, 17))


@pytest.mark.parametrize("tyres", [0, 1, 3, 28])
def test_the_risk_shown_is_the_share_of_all_throws_that_go_off(tyres):
    path, offs = along(1, 16, 20), 0
    for dice in product(range(1, 7), repeat=3):
        race = formule_scenario(on(1, 15, 200, tyres))
        risk = race.risk(200, race.trace(200, Drive(path)))
        drive(race, 200, path)
        offs += next(filter(None, (race.apply(Throw((d,))) for d in dice))).outcome == "off"
    assert risk.off == pytest.approx(offs / 216)


def test_the_safest_path_takes_the_outer_lane():
    race = formule_scenario(on(2, 15, 160))
    assert race.safest(160).limits == (160,)
    assert race.risk(160, race.safest(160)) == (0, 0)


def test_f10_off_at_240_costs_5_and_a_second_car_stands_further_out():
    race = formule_scenario(on(1, 15, 240), on(2, 15, 240))
    first = drive(race, 240, along(1, 16, 21), [6])
    second = drive(race, 240, along(2, 16, 21), [6])
    assert (first.tyres, race.cars[1].speed) == (23, 0)
    assert [first.end, second.end] == [FormulePosition(VERGE, (3, 18), depth) for depth in (1, 2)]
    race.apply(SetSpeed(0))
    assert race.cars[2].position.depth == 1


def test_f11_the_rulebooks_block():
    race = formule_scenario(*wall(11), on(2, 5, 320, tyres=1), turn=4)
    assert list(race.legal_actions()) == [NoWay()]
    refused(race, SetSpeed(280), "no free path")
    move = race.apply(NoWay())
    assert (move.outcome, move.speed, move.tyres, move.dice) == ("blocked", 0, 0, ())
    assert move.end == FormulePosition(VERGE, (3, 11), 1)


def test_f11_a_car_that_can_pay_must_brake():
    race = formule_scenario(*wall(11), on(2, 5, 320, tyres=2), turn=4)
    assert list(race.legal_actions()) == [SetSpeed(200)]


def test_f11_the_verge_is_outer_at_the_next_bend():
    course = formule_course(STRAIGHT, right(), left())
    race = formule_scenario(*wall(8), on(2, 5, 320, tyres=0), turn=4, course=course)
    assert race.apply(NoWay()).end.cell == (1, 8)


@pytest.mark.parametrize(("row", "spot", "laps"), [(4, 3, 0), (5, 5, 1)])
def test_f11_a_block_at_the_line(row, spot, laps):
    race = formule_scenario(*wall(row, 2), on(2, 1, 320, tyres=0), turn=4, laps=2)
    assert (SetSpeed(320) in race.legal_actions()) == (row == 5), "the pits are open past row 4"
    move = race.apply(NoWay())
    assert (move.end.cell, move.laps) == ((3, spot), laps)


def test_f12_a_whole_turn_return_steps_onto_the_cell_beside_with_no_dice():
    race = formule_scenario(on(3, 19), on(3, 18, tyres=5, area=VERGE), turn=2)
    assert list(race.legal_actions()) == [SetSpeed(0)]
    assert [option.speed for option in race.speedometer() if not option.refusal] == [0]
    assert (race.paths(40), race.safest(40), race.next_cells()) == ((), None, [])
    refused(race, SetSpeed(40), "takes the whole turn")
    refused(race, NoWay(), "not blocked")
    move = race.apply(SetSpeed(0))
    assert (move.outcome, move.speed, move.tyres, move.dice) == ("returned", 0, 5, ())
    assert (move.path, move.end) == (((3, 18),), FormulePosition(CourseArea.ROAD, (3, 18)))


def test_f12_a_car_that_has_returned_stands_in_the_way_and_sets_off_in_any_direction():
    race = formule_scenario(on(3, 8, area=VERGE), on(3, 7))
    race.apply(SetSpeed(0))
    assert race.next_cells() == [(2, 8)]
    drive(race, 40, [(2, 8)])
    assert (race.turn, race.next_cells()) == (1, [(3, 9), (2, 9)])
    refused(race, SetSpeed(0), "must move if it can")


def test_f12_a_whole_turn_return_waits_for_a_car_on_the_road_but_not_for_one_on_the_verge():
    verge = on(3, 18, area=VERGE)
    assert formule_scenario(verge, verge, turn=2).apply(SetSpeed(0)).outcome == "returned"
    race = formule_scenario(verge, verge)
    race.apply(SetSpeed(0))
    assert list(race.legal_actions()) == [NoWay()]
    refused(race, SetSpeed(0), "must wait")
    move = race.apply(NoWay())
    assert (move.outcome, move.end) == ("waited", move.start)


def test_f12_a_running_return_begins_straight_on_or_waits():
    race = formule_scenario(on(3, 18, area=VERGE), rules=RUNNING_RETURN)
    refused(race, SetSpeed(0), "must move if it can")
    race.apply(SetSpeed(80))
    refused(race, Drive(along(2, 18, 19)), "cannot drive on")
    assert race.apply(Drive(((3, 19), (2, 19)))).end.area is CourseArea.ROAD
    race = formule_scenario(on(3, 19), on(3, 18, area=VERGE), turn=2, rules=RUNNING_RETURN)
    move = race.apply(NoWay())
    assert (move.outcome, move.end) == ("waited", move.start)


def test_f13_the_verge_plays_after_the_road_beside_it():
    verge = on(3, 9, area=VERGE)
    assert order(formule_scenario(on(1, 8), verge, verge, on(1, 9), on(3, 9))) == [4, 5, 2, 3, 1]


def test_f14_leaving_the_grid_is_no_lap_and_no_occasion_to_pit():
    race = formule_grid(laps=2)
    race.apply(SetSpeed(40))
    refused(race, Drive(((1, 4),), pit=True), "after any lap")
    assert race.apply(Drive(((1, 4),))).laps == 0


def test_f14_a_finish_ends_on_the_red_cell_and_the_others_race_on():
    race = formule_scenario(on(2, 2, 200), on(2, 1, 200))
    race.apply(SetSpeed(200))
    refused(race, Drive(along(2, 3, 7)), "ends on the red cell")
    refused(race, Drive(along(2, 3, 4), pit=True), "but the last")
    assert race.apply(Drive(along(2, 3, 4))).end is None
    drive(race, 200, along(2, 2, 4))
    assert race.standings() == [Result(car, car, 1, Status.FINISHED) for car in (1, 2)]
    refused(race, SetSpeed(40), "race is over")


def test_f14_a_finish_needs_a_free_path_only_to_the_line():
    race = formule_scenario(*wall(5), on(2, 2, 320, tyres=0))
    assert drive(race, 320, along(2, 3, 4)).outcome == "finished"


def test_f15_the_pits_at_any_speed_with_no_braking():
    race = formule_scenario(on(1, 4, 80, crossings=2), on(2, 2, 320, tyres=3), laps=2)
    assert drive(race, 80, (), pit=True).end == FormulePosition(CourseArea.PITS, (3, 4), 1)
    move = drive(race, 320, along(2, 3, 4), pit=True)
    assert (move.outcome, move.tyres, move.tyres_spent, move.laps) == ("pitted", 30, 0, 1)
    assert (move.end.depth, race.cars[2].speed, order(race)) == (2, 0, [1, 2])


def test_f16_leaving_the_pits_by_the_right_lane_or_waiting():
    pits = on(3, 4, crossings=2, area=CourseArea.PITS)
    race = formule_scenario(pits, pits, laps=2)
    assert race.next_cells() == [(3, 5)]
    drive(race, 40, [(3, 5)])
    assert race.apply(NoWay()).outcome == "waited"
