import pytest

from tests.improve.circuits import harsh
from tests.track.circuits import LONG_WAY, SHORT_WAY, formule
from trackforge import api

QUICK = "--effort", 0.1, "--processes", 1


@pytest.mark.slow
def test_improve_writes_the_recommended_edits(trackforge):
    api.save_track(harsh(), "harsh.track")
    line = "improve", "harsh.track", "--scope", "printed", "--cars", 4, *QUICK
    ran = trackforge(*line, "--json", "-o", "better.track")
    first = ran.json["suggestions"][0]
    assert (ran.status, first["kind"], first["recommended"]) == (0, "terms", True)
    assert first["score_after"] > first["score_before"]
    assert api.circuit_code(api.open_track("better.track")) == ran.json["recommended"]["code"]
    text = trackforge(*line).out
    assert f"1. {first['text']}" in text
    assert "See suggestion 1." in text


def test_an_illegal_track_has_no_suggestions(trackforge):
    api.save_track(formule("START S"), "open.track")
    ran = trackforge("improve", "open.track", "--json")
    assert (ran.status, ran.json["suggestions"]) == (1, [])
    assert trackforge("rank", "open.track").status == 1


@pytest.mark.slow
def test_rank_writes_the_board_with_the_best_route_chosen(trackforge):
    api.save_track(formule(SHORT_WAY, LONG_WAY), "board.track")
    ran = trackforge("rank", "board.track", "--cars", 2, *QUICK, "--json", "-o", "best.track")
    assert sorted(route["name"] for route in ran.json["routes"]) == ["Route 1", "Route 2"]
    assert api.circuit_code(api.open_track("best.track")) == ran.json["routes"][0]["code"]


@pytest.mark.slow
def test_improve_says_so_when_it_writes_the_track_unchanged(trackforge):
    line = "improve", "formule-keyhole", "--aim", "fewer-wrecks", "--scope", "printed", "--cars", 2
    assert "No change was made" in trackforge(*line, *QUICK, "-o", "same.track").out


@pytest.mark.parametrize(
    ("option", "value", "said"),
    [
        ("--minutes", "30h", "not 1800"),
        ("--minutes", "soon", "“soon” is not a length of time."),
        ("--cars", "1.5", "'1.5' is not a whole number."),
        ("--effort", "x", "'x' is not a number."),
    ],
)
def test_a_bad_value_is_refused_in_a_players_words(trackforge, option, value, said):
    ran = trackforge("improve", "formule-keyhole", option, value)
    assert ran.status == 2
    assert said in ran.err
