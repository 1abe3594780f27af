from dataclasses import replace

import pytest

from tests.course.courses import BLUE, RED, THREE_LANES, WHITE, gp_course
from tests.engine.scenarios import RING, at, full, gp_grid, gp_scenario, order, play, refused, throw
from trackforge.base.errors import InputError
from trackforge.base.gp.house_rules import CardRow, GpRules
from trackforge.base.terms import Terms
from trackforge.engine import Result, Status, Throw
from trackforge.engine.gp.actions import Accept, DieFell, Rethrow, TakeDice, TakeLane
from trackforge.engine.gp.dice import corner_odds
from trackforge.engine.gp.outlook import lane_choices, outlook
from trackforge.engine.gp.race import Phase
from trackforge.engine.gp.records import LandingReason

THREE_LAPS = Terms(laps=3)


def where(move):
    return move.end.zone, move.end.field


def test_g1_one_car_to_a_lane():
    race = gp_scenario(at(10, 1), at(3), turn=2)
    play(race, Throw((1, 2, 4)), Accept())
    refused(race, TakeLane(1), "taken")
    assert race.apply(TakeLane(2)).end.colours == (RED, WHITE)


@pytest.mark.parametrize(("lane", "dice"), [(1, 3), (3, 2), (4, 1)])
def test_g2_the_lane_sets_the_dice(lane, dice):
    race = gp_scenario(at(5, lane))
    assert race.dice_due == dice
    refused(race, Throw((2,) * (dice + 1)), f"Throw {dice} d")


def test_g2_a_combined_lane_gives_a_choice():
    race = gp_scenario(at(5, 2))
    assert race.legal_actions() == [TakeDice(3), TakeDice(2)]
    refused(race, TakeDice(1), "does not give")
    refused(race, Throw((2, 3)), "first choose")


def test_g2_lanes_rank_by_fastest_colour_then_slowest_then_from_the_left():
    course = gp_course(lanes=((WHITE,), (RED, BLUE), (WHITE,), (RED, WHITE)))
    assert order(gp_scenario(*full(5)[::-1], course=course)) == [1, 3, 4, 2]


def test_g3_a_car_that_has_stopped_in_a_corner_drives_on():
    race = gp_scenario(at(22))
    assert throw(race, 2, 3, 4).reason is LandingReason.CORNER
    assert where(throw(race, 2, 3, 4)) == ("road", 40)


def test_g4_the_run_off_is_one_blue_row_back_to_the_road():
    race = gp_scenario(at(2, zone="brake"))
    move = throw(race, 3)
    assert (where(move), move.end.corner, move.end.colours) == (("return", 1), 1, (BLUE,))
    way = [(spot.zone, spot.field) for spot in race.way(throw(race, 3))]
    assert way == [("return", 2), ("return", 3), ("road", 34)]


@pytest.mark.parametrize(
    "terms", [Terms(laps=1), Terms(laps=6), Terms(penalty_limit=4), Terms(laps=3, rethrows=5)]
)
def test_g5_g20_g22_the_sponsors_limits(terms):
    with pytest.raises(InputError):
        gp_grid(terms=terms)


def test_g11_the_grid_and_the_first_throw():
    race = gp_grid(3)
    places = [(car.position.field, car.position.lane) for car in race.cars.values()]
    assert places == [(60, 1), (60, 2), (59, 1)]
    for _car in range(3):
        assert race.dice_due == 2
        move = throw(race, 3, 4)
        assert (move.laps, move.pitted) == (0, False)


def test_g12_the_order_of_play():
    cars = [at(29), at(4, 2, "brake"), at(4, 1, "brake"), at(30, 4), at(30, 1)]
    cars += [at(1, zone="return"), at(34), at(2, crossings=2)]
    assert order(gp_scenario(*cars)) == [8, 7, 6, 5, 4, 2, 3, 1]


def test_g12_the_order_is_fixed_when_the_round_begins():
    race = gp_scenario(at(6), at(5))
    throw(race, 1, 2, 4)
    throw(race, 6, 5, 4)
    assert (race.turn, [move.car for move in race.moves]) == (2, [1, 2])


@pytest.mark.parametrize(
    ("dice", "taken", "lanes"),
    [
        ((1, 2), [], [4]),
        ((2, 4), [], [3, 4]),
        ((3, 4), [], [1, 2, 3, 4]),
        ((2, 4), [3], [4]),
        ((1, 2), [4], [3]),
        ((2, 4), [3, 4], [2]),
    ],
)
def test_g13_the_lane_card(dice, taken, lanes):
    race = gp_scenario(at(5, 3), *(at(5 + sum(dice), lane) for lane in taken), turn=1)
    race.apply(Throw(dice))
    assert race.lanes_after(race.preview()) == lanes
    move = race.apply(Accept())
    assert ([move.end.lane] if move else [take.lane for take in race.legal_actions()]) == lanes


def test_g13_a_stricter_card_falls_back_on_the_nearest_slower_lane():
    rules = replace(GpRules.standard(), lane_card=(CardRow(1, (RED,)),))
    race = gp_scenario(at(5), at(12), turn=1, rules=rules, course=gp_course(lanes=THREE_LANES))
    assert play(race, Throw((1, 2, 4)), Accept()).end.colours == (WHITE,)


def test_g14_the_brake_zone_and_beyond():
    assert where(throw(gp_scenario(at(25)), 2, 3, 4)) == ("brake", 1)
    assert where(throw(gp_scenario(at(25)), 3, 4, 5)) == ("brake", 4)
    move = throw(gp_scenario(at(25)), 3, 4, 6)
    assert (move.outcome, move.reason, move.end, move.corner) == ("crashed", "overshoot", None, 1)


def test_g14_the_first_corner_governs_even_the_line():
    move = throw(gp_scenario(at(57, crossings=2), course=gp_course((59, 60))), 1, 2, 3)
    assert (where(move), move.laps) == (("brake", 3), 1)


def test_g14_a_car_that_starts_in_a_corner_has_stopped_there():
    race = gp_grid(3, course=gp_course((60, 60)))
    assert [where(throw(race, 2, 3))[0] for _car in range(3)] == ["road", "road", "brake"]


@pytest.mark.parametrize(
    ("dice", "outcome", "victim"),
    [
        ((1, 2, 3), "moved", None),
        ((1, 2, 4), "collided", 4),
        ((2, 3, 5), "collided", 4),
        ((2, 4, 5), "crashed", None),
    ],
)
def test_g15_the_rulebooks_collision(dice, outcome, victim):
    race = gp_scenario(at(12, 4), at(12, 1), at(12, 3), at(12, 2), at(5), turn=5)
    move = throw(race, *dice)
    assert (move.outcome, move.victim) == (outcome, victim)
    assert race.cars[4].status == ("collided" if victim else "racing")
    assert len(race.traffic.on(race.spots.road[11])) == (3 if victim else 4)


def test_g15_the_first_full_field_counts_and_before_a_crash_but_never_the_cars_own():
    assert throw(gp_scenario(*full(33), *full(32), at(29), turn=9), 1, 2, 3).victim == 8
    assert (
        throw(gp_scenario(*full(33), at(29), turn=5), 6, 6, 5).reason
        is LandingReason.PAST_FULL_FIELD
    )
    assert throw(gp_scenario(*full(5)), 2, 3, 4).outcome == "moved"


def test_g15_a_victim_that_has_yet_to_move_loses_its_turn():
    race = gp_scenario(*full(12), at(5, crossings=2))
    throw(race, 1, 2, 4)
    for dice in [(2, 3, 4), (2, 3, 4), (2, 3)]:
        throw(race, *dice)
    assert [move.car for move in race.moves] == [5, 1, 2, 3]
    assert race.turn == 1


@pytest.mark.parametrize(("last", "outcome"), [(4, "collided"), (5, "collided"), (6, "crashed")])
def test_g16_a_full_brake_field(last, outcome):
    assert throw(gp_scenario(*full(1, "brake"), at(25), turn=3), 2, 3, last).outcome == outcome


@pytest.mark.parametrize("field", [2, 4])
def test_g16_cars_queue_behind_a_full_return_field(field):
    move = throw(gp_scenario(*full(1, "return"), at(field, zone="brake"), turn=3), 6)
    assert (where(move), move.reason) == (("brake", 4), LandingReason.QUEUE)


def test_g16_leaving_the_return_lane_into_a_full_field():
    assert throw(gp_scenario(*full(34), at(3, zone="return"), turn=5), 2).victim == 4


def test_g17_four_times_the_number_in_the_lane_of_three_times():
    move = throw(gp_scenario(at(5)), 2, 2, 2, fourfold=True)
    assert (move.distance, move.end.field, move.end.colours) == (8, 13, (WHITE,))
    race = gp_scenario(at(20))
    race.apply(Throw((5, 5, 5)))
    assert [race.preview(Accept(x)).reason for x in (False, True)] == ["brake-zone", "overshoot"]
    race = gp_scenario(at(5, 3))
    race.apply(Throw((2, 2)))
    refused(race, Accept(fourfold=True), "three equal dice")


def test_g18_a_pit_stop_is_announced_and_made_once():
    race = gp_scenario(at(58, 4), terms=THREE_LAPS)
    assert race.legal_actions() == [TakeDice(1), TakeDice(1, pit=True)]
    assert play(race, TakeDice(1, pit=True), Throw((3,)), Accept(), Throw((2,))).pitted
    again = gp_scenario(at(58, 4, crossings=2, pitted=True), terms=THREE_LAPS)
    assert not throw(again, 3).pitted


def test_g18_an_announcement_lapses_short_of_the_line():
    race = gp_scenario(at(58, 4), terms=THREE_LAPS)
    play(race, TakeDice(1, pit=True), Throw((2,)), Accept())
    move = throw(race, 3)
    assert (move.laps, move.pitted) == (1, False)


def test_g18_no_announcement_far_from_the_line():
    refused(gp_scenario(at(5, 2), terms=THREE_LAPS), TakeDice(3, pit=True), "cannot pit")


@pytest.mark.parametrize(("die", "lanes"), [(3, [4]), (5, [3, 4]), (6, [1, 2, 3, 4])])
def test_g18_g19_the_last_occasion_is_compulsory_and_its_die_sets_the_lane(die, lanes):
    race = gp_scenario(at(58))
    assert race.pit_due
    throw(race, 2, 3, 4)
    assert (race.phase, race.dice_due) == (Phase.PIT_THROW, 1)
    move = race.apply(Throw((die,)))
    refused(race, Rethrow(), "must")
    assert ([move.end.lane] if move else [take.lane for take in race.legal_actions()]) == lanes


@pytest.mark.parametrize(("action", "die"), [(DieFell(), None), (Throw((1,)), 1)])
def test_g19_a_pit_die_earns_no_penalty_and_a_fallen_one_gives_blue(action, die):
    race = gp_scenario(at(58))
    throw(race, 2, 3, 4)
    move = race.apply(action)
    assert (move.end.colours, move.penalty, move.pit_die, move.pitted) == ((BLUE,), 0, die, True)


def test_g19_a_stop_in_a_brake_zone_counts_with_no_die():
    move = throw(gp_scenario(at(60), course=gp_course((14, 14))), 4, 5, 6)
    assert (where(move), move.pitted, move.pit_die) == (("brake", 1), True, None)


@pytest.mark.parametrize(("lane", "dice"), [(4, 1), (3, 2), (1, 3)])
def test_g20_a_point_for_each_die_of_all_ones(lane, dice):
    assert throw(gp_scenario(at(5, lane)), *[1] * dice).penalty == dice


def test_g20_a_car_retires_at_the_limit_without_moving():
    move = throw(gp_scenario(at(5, 3, penalty=3)), 1, 1)
    assert (move.outcome, move.penalty, move.steps, move.end) == ("retired", 5, 0, None)


def test_g21_a_rethrow_uses_as_many_dice_and_takes_its_ones_back():
    race = gp_scenario(at(5, 2))
    play(race, TakeDice(2), Throw((1, 1)), Rethrow(), Throw((1, 2)), Rethrow())
    assert race.dice_due == 2
    move = throw(race, 2, 3)
    assert (move.penalty, move.dice, move.taken_back) == (0, (2, 3), ((1, 1), (1, 2)))


def spend_rethrows(race):
    used = 0
    race.apply(Throw((2, 3)))
    while Rethrow() in race.legal_actions():
        play(race, Rethrow(), Throw((2, 3)))
        used += 1
    refused(race, Rethrow(), "no re-throw left")
    race.apply(Accept()) or race.apply(race.legal_actions()[0])
    return used


@pytest.mark.parametrize(
    ("cars", "setup", "used"),
    [
        (3, {}, [3, 1, 1]),
        (2, {}, [3, 1]),
        (4, {"terms": THREE_LAPS}, [4, 1, 1, 4]),
        (3, {"terms": Terms(rethrows=7)}, [5, 1, 1]),
        (3, {"previous_winner": 2}, [3, 2, 1]),
    ],
)
def test_g22_a_stables_rethrows_with_one_reserved_for_each_driver(cars, setup, used):
    race = gp_grid(cars, **setup)
    assert [spend_rethrows(race) for _car in range(cars)] == used


def test_g22_a_car_that_is_out_frees_its_reserved_rethrow():
    race = gp_scenario(at(29), at(5))
    throw(race, 4, 5, 6)
    assert race.cars[2].rethrows == 4


def test_g23_after_the_winner_every_car_ends_at_its_next_crossing():
    cars = at(59, crossings=2), at(45, crossings=2), at(58), at(29), at(25)
    race = gp_scenario(*cars)
    assert throw(race, 2, 3, 4).outcome == "finished"
    throw(race, 2, 3, 4)
    lapped = throw(race, 2, 3, 4)
    assert (lapped.outcome, lapped.pitted) == ("finished", False)
    throw(race, 4, 5, 6)
    throw(race, 4, 5, 6)
    throw(race, 2, 3, 4)
    assert race.over
    finished, crashed = Status.FINISHED, Status.CRASHED
    assert race.standings() == [
        Result(1, 1, 2, finished),
        Result(2, 2, 2, finished),
        Result(3, 3, 1, finished),
        Result(4, None, 0, crashed),
        Result(5, None, 0, crashed),
    ]


def test_g23_a_finishing_move_ends_at_the_line():
    assert throw(gp_scenario(at(59, crossings=2), *full(1)), 2, 3, 4).outcome == "finished"


def test_g23_if_all_are_out_nobody_wins_and_the_furthest_is_listed_first():
    race = gp_scenario(at(28, 4, penalty=4), at(27))
    throw(race, 1)
    throw(race, 4, 5, 6)
    assert race.over
    assert [(result.car, result.place) for result in race.standings()] == [(2, None), (1, None)]


def test_a_corners_odds():
    assert corner_odds(RING.corners[0], 3, 2) == pytest.approx((1 / 36, 14 / 36, 18 / 36, 3 / 36))


def test_each_lane_choice_comes_with_its_odds():
    race = gp_scenario(at(20))
    play(race, Throw((1, 2, 4)), Accept())
    choices = lane_choices(race)
    assert [[view.dice for view in choice.outlooks] for choice in choices] == [
        [3],
        [3, 2],
        [2],
        [1],
    ]
    assert choices[2].outlooks[0].odds == corner_odds(RING.corners[0], 3, 2)


def test_the_outlook_sees_full_fields_and_no_corner_past_the_finish():
    assert outlook(gp_scenario(*full(10), at(5, 4), turn=5), 1).collision == pytest.approx(2 / 6)
    assert outlook(gp_scenario(at(50, crossings=2)), 3).corner is None
    assert outlook(gp_scenario(at(50)), 3).corner == 1
