from tests.course.courses import gp_course
from trackforge.course.gp.spots import OUT_OF_REACH, spots_of


def names(spots):
    return " ".join(f"{spot.zone[:3]}{spot.field}" for spot in spots)


def test_g3_the_way_ahead_ends_with_the_next_corners_brake_zone():
    spot = spots_of(gp_course((20, 21))).road[17]
    assert names(spot.ahead) == "roa19 roa20 roa21 bra1 bra2 bra3 bra4"
    assert (spot.next_corner, spot.to_corner) == (1, 2)


def test_g4_a_run_off_leads_to_the_field_after_its_corner_even_if_that_is_another_corner():
    brake_four = spots_of(gp_course((20, 21), (22, 22))).road[17].ahead[-1]
    assert names(brake_four.ahead) == "ret1 ret2 ret3 roa22 bra1 bra2 bra3 bra4"


def test_g12_the_order_round_a_corner():
    spots = spots_of(gp_course((20, 21)))
    order = sorted(spots.every, key=lambda spot: spot.rank)[18:29]
    assert names(order) == "roa19 bra1 bra2 bra3 bra4 roa20 roa21 ret1 ret2 ret3 roa22"


def test_g14_a_corner_that_ends_at_the_line_keeps_it_out_of_reach():
    road = spots_of(gp_course((59, 60))).road
    assert [spot.to_line for spot in road[57:]] == [OUT_OF_REACH, 2, 1]
    assert road[57].ahead[2].to_line == 7
