from pathlib import Path

import pytest

from tests.track.circuits import gp
from trackforge.base.progress import ignore_progress
from trackforge.playtest.ranking import ranked


@pytest.fixture
def chain(trackforge):
    trackforge("new", "--rules", "formule", "--code", "START S S L90", "-o", "open.track")
    return "open.track"


def test_close_lists_twenty_and_writes_the_first(trackforge, chain):
    ran = trackforge("close", chain, "--json", "-o", "closed.track")
    assert (ran.status, len(ran.json["completions"])) == (0, 20)
    checked = trackforge("check", "closed.track", "--json").json
    assert checked["valid"]
    assert ran.json["completions"][0] == {"code": checked["code"], "added": 6}


def test_close_says_what_to_take_back(trackforge, chain):
    ran = trackforge("close", chain, "--table", "54 × 36 cm", "--json")
    assert (ran.status, ran.json) == (1, {"completions": [], "take_back": 3})
    assert "Take back 3 segments" in ran.err


@pytest.mark.slow
def test_generated_files_pass_the_same_box_and_table(trackforge):
    means = "--box", "--table", "120x80cm"
    ran = trackforge("generate", "--rules", "gp", *means, "--count", 2, "--json", "-o", "new")
    checked = [trackforge("check", p, *means, "--json").json for p in sorted(Path("new").iterdir())]
    assert [(c["valid"], c["code"]) for c in checked] == [
        (True, circuit["code"]) for circuit in ran.json["circuits"]
    ]
    assert len(checked) == 2


def test_count(trackforge):
    assert trackforge("count", "--squares", 4, "--triangles", 6, "--json").json == {"circuits": 54}


def test_check_takes_a_set_and_lists_the_parts(trackforge):
    trackforge("set", "-o", "own.trackset")
    report = trackforge("check", "gp-full-box", "--set", "own.trackset", "--parts", "--json").json
    assert report["valid"]
    assert report["parts"][3] == {"segment": 4, "piece": ["L60", "R60"], "up": "R60"}
    ran = trackforge("check", "gp-long-valley", "--box", "--table", "1x1m", "--json")
    assert {"over-box", "over-table"} <= {finding["code"] for finding in ran.json["findings"]}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("close open.track --most 40", "1 to 18"),
        ("close open.track --table big", "not a size"),
        ("close open.track --table 0x0", "table's side"),
        ("close open.track --set open.track", "not a “trackforge set” file"),
        ("count --squares 20 --triangles 20", "up to 19"),
        ("count --squares -1 --triangles 2", "negative"),
        ("generate --rules gp --count 0", "number of circuits"),
        ("generate --rules gp --count 1 -o open.track", "Cannot write"),
    ],
)
def test_unusable_input(trackforge, chain, words, cause):
    ran = trackforge(*words.split())
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


@pytest.mark.slow
def test_ranking_orders_the_same_circuits_by_their_score(trackforge):
    wish = "generate", "--rules", "gp", "--count", 3, "--seed", 3
    plain, best_first = (trackforge(*wish, *more).out.splitlines() for more in ([], ["--rank"]))
    scores = {code: ranked([gp(code)], ignore_progress)[0][0] for code in plain}
    assert best_first == sorted(plain, key=scores.get, reverse=True) != plain
