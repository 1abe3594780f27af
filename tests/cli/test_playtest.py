import json
from pathlib import Path

import pytest

from tests.playtest.setups import report_on

SAMPLES = Path(__file__).parent.parent / "files" / "samples"
GAMES = ["formule-keyhole", "gp-full-box"]


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_playtest_prints_and_writes_the_same_json(trackforge, tmp_path, name):
    options = "--races", 30, "--cars", 6, "--seed", 1
    ran = trackforge("playtest", name, *options, "--json", "-o", "out.json")
    assert (ran.status, ran.err) == (0, "")
    assert ran.json == json.loads((tmp_path / "out.json").read_text())
    report = report_on(name)
    assert (ran.json["races"], ran.json["moves"]) == (30, report.moves)
    assert ran.json["wins_by_grid"] == list(report.wins_by_grid)
    assert ran.json["rounds"]["min"] < ran.json["rounds"]["mean"] < ran.json["rounds"]["max"]
    assert {"offs", "crashes", "collisions", "blocks", "tyres"} < ran.json["corners"][0].keys()


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_one_race_of_one_car_still_makes_a_report(trackforge, name):
    words = "playtest", name, "--races", 1, "--cars", 1, "--drivers", "Bold"
    assert "Wrote the report" in trackforge(*words, "-o", "a.pdf").out
    assert trackforge(*words, "--json").json["rounds"]["high"] is None


@pytest.mark.parametrize(("name", "cars"), [("formule-keyhole", 6), ("gp-full-box", 24)])
def test_a_full_grid_races_by_default(trackforge, name, cars):
    assert trackforge("playtest", name, "--races", 1, "--json").json["cars"] == cars


@pytest.mark.slow
def test_a_first_release_track_is_told_how_to_switch_its_rule(trackforge, tmp_path):
    track = json.loads((SAMPLES / "formule-version-1.track").read_text(encoding="utf-8"))
    words = "playtest", "old.track", "--races", 20, "--seed", 1
    (tmp_path / "old.track").write_text(json.dumps(track))
    assert '"verge_return": "whole-turn"' in trackforge(*words).out
    track["house_rules"]["verge_return"] = "whole-turn"
    (tmp_path / "old.track").write_text(json.dumps(track))
    codes = {verdict["code"] for verdict in trackforge(*words, "--json").json["verdicts"]}
    assert codes & {"offs", "running-return"} == {"offs"}


@pytest.mark.slow
def test_odds_for_both_games(trackforge):
    trackforge("new", "--rules", "formule", "--code", "START L90 L90 S L90 L90", "-o", "a.track")
    assert round(trackforge("odds", "a.track", "--json").json["expected_turns"], 6) == 6.205376
    assert "6.205 turns" in trackforge("odds", "a.track").out
    row = trackforge("odds", "gp-full-box", "--json").json["corners"][0]["approach"][-3]
    assert row == pytest.approx(
        {"distance": 18, "dice": 1, "short": 1, "corner": 0, "brake": 0, "crash": 0}
    )
    assert "Corner 3" in trackforge("odds", "gp-full-box").out


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["odds", "open.track"], 1, "not legal"),
        (["playtest", "open.track"], 1, "not legal"),
        (["playtest", "formule-keyhole", "--cars", 7], 2, "number of cars"),
        (["playtest", "gp-full-box", "--races", 0], 2, "number of races"),
        (["playtest", "gp-full-box", "-o", "report.doc"], 2, ".pdf or .json"),
    ],
)
def test_refusals_name_the_cause(trackforge, words, status, cause):
    trackforge("new", "--rules", "formule", "--code", "START L90", "-o", "open.track")
    ran = trackforge(*words)
    assert (ran.status, ran.out) == (status, "")
    assert cause in ran.err
