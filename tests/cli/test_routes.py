from pathlib import Path

import pytest

from tests.track.circuits import LONG_WAY, SHORT_WAY


@pytest.mark.slow
def test_two_codes_give_two_ways_round(trackforge):
    trackforge("new", "--rules", "gp", "--code", SHORT_WAY, "--code", LONG_WAY, "-o", "t")
    routes = trackforge("routes", "t", "--json").json["routes"]
    assert [(r["code"], r["fields"], r["valid"]) for r in routes] == [
        (SHORT_WAY, 96, True),
        (LONG_WAY, 116, True),
    ]
    assert trackforge("check", "t", "--route", "Route 2", "--json").json["fields"] == 116


def test_the_list_says_why_a_way_is_illegal(trackforge):
    ran = trackforge("routes", "gp-club-board")
    assert ran.status == 0
    assert "115 fields a lap · 3 corners · Legal · Outer Ring" in ran.out
    assert "[level-crossing]" in ran.out


def test_no_way_round_is_exit_1(trackforge):
    trackforge("new", "--rules", "gp", "--code", "START S", "-o", "t")
    ran = trackforge("routes", "t", "--json")
    assert (ran.status, ran.json["routes"]) == (1, [])


@pytest.mark.slow
def test_export_follows_the_route_unless_it_is_neutral(trackforge):
    def svg(route, *options):
        trackforge("export", "gp-club-board", "-o", "b.svg", "--route", route, *options)
        return Path("b.svg").read_text(encoding="utf-8")

    last_field = 'aria-label="159"'
    assert [last_field in svg(route) for route in ("Grand Prix", "Outer Ring")] == [True, False]
    assert svg("Grand Prix", "--neutral") == svg("Outer Ring", "--neutral")


def test_a_broken_second_route_is_not_passed_over_in_silence(trackforge):
    made = trackforge("new", "--rules", "gp", "--code", SHORT_WAY, "--code", "START R90", "-o", "t")
    for ran in made, trackforge("check", "t"):
        assert "Another route, “Route 2”, is not legal. The circuit is not closed" in ran.out
