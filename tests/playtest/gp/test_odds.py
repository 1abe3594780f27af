from collections import Counter
from itertools import product

import pytest

from tests.course.courses import gp_course
from tests.engine.scenarios import at, gp_scenario
from trackforge.base.gp.house_rules import GpRules
from trackforge.playtest.odds import odds_of


def test_a_corners_odds_are_what_the_engine_does_with_every_throw():
    ((_corner, rows),) = odds_of(gp_course((30, 33)), GpRules.standard()).corners
    assert [(row.distance, row.dice) for row in rows] == list(product(range(1, 19), (1, 2, 3)))
    for distance, dice, odds in rows:
        race = gp_scenario(at(30 - distance))
        totals = [sum(throw) for throw in product(range(1, 7), repeat=dice)]
        ends = Counter(race.traffic.landing(race.car.spot, n, False).reason for n in totals)
        reasons = "road", "corner", "brake-zone", "overshoot"
        assert odds == pytest.approx([ends[reason] / len(totals) for reason in reasons])


def test_gps_line_is_red_on_the_open_road_and_slows_for_the_corner():
    line = odds_of(gp_course((30, 30)), GpRules.standard()).line
    assert (line[2], line[27]) == ((1, 3), (4, 1))
