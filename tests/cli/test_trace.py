import json
from pathlib import Path

import pytest

from trackforge.base.game import Game
from trackforge.files.tracks import load_track
from trackforge.track.code import code_of
from trackforge.track.games import analyse

pytestmark = pytest.mark.slow

L_SHAPE = [(0, 0), (800, 0), (800, 200), (300, 200), (300, 500), (0, 500), (0, 0)]
TRIANGLE = [(2000, 0), (2700, 0), (2350, 600), (2000, 0)]
QUICKLY = "--rules", "formule", "--size", 12, "--count", 1


def write_map(**lines):
    features = [
        {
            "type": "Feature",
            "properties": {"name": name},
            "geometry": {"type": "LineString", "coordinates": points},
        }
        for name, points in lines.items()
    ]
    Path("map.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return "map.geojson"


def turning(path):
    track = load_track(Path(path))
    return sum(track.way(leg).turn for leg in analyse(track).lap.legs)


@pytest.mark.parametrize("game", Game)
def test_the_best_circuit_is_listed_first_and_written(trackforge, game):
    words = "--rules", game, "--size", 24, "--count", 2, "--name", "Brno", "--lanes", 3
    result = trackforge("trace", write_map(Town=L_SHAPE), *words, "--json", "-o", "l.track")
    assert (result.status, result.err) == (0, "")
    best, second = result.json["circuits"]
    assert best["misfit"] <= second["misfit"] < 0.25
    track = load_track(Path("l.track"))
    assert (track.game, track.name, track.lanes) == (game, "Brno", 3)
    assert code_of(analyse(track).lap) == best["code"]
    assert len(track.segments) == best["segments"] <= 24
    assert trackforge("check", "l.track").status == 0


def test_the_direction_is_kept_unless_reversed(trackforge):
    outline = write_map(Town=L_SHAPE)
    trackforge("trace", outline, *QUICKLY, "-o", "along.track")
    trackforge("trace", outline, *QUICKLY, "--reverse", "-o", "against.track")
    assert (turning("along.track"), turning("against.track")) == (12, -12)


def test_the_circuit_keeps_to_the_set_and_the_table(trackforge):
    trackforge("set", "-o", "own.trackset")
    table = "--table", "120x90cm"
    words = "--rules", "formule", "--set", "own.trackset", *table, "-o", "l.track"
    assert trackforge("trace", write_map(Town=L_SHAPE), *words).status == 0
    assert trackforge("check", "l.track", "--box", *table).status == 0


def test_the_text_describes_each_circuit_as_check_does_and_names_the_file(trackforge):
    words = "trace", write_map(Town=L_SHAPE), *QUICKLY, "--table", "160x90cm"
    facts, code, wrote = trackforge(*words, "-o", "l.track").out.splitlines()
    (circuit,) = trackforge(*words, "--json").json["circuits"]
    measured, likeness = facts.removeprefix("1. ").split(" · likeness ")
    assert measured.endswith("cm, fits the table")
    assert measured in trackforge("check", "l.track").out
    assert (likeness, code) == (f"{1 - circuit['misfit']:.0%}", circuit["code"])
    assert wrote == "Wrote the first circuit to l.track."


def test_a_choice_among_lines_is_named(trackforge):
    result = trackforge("trace", write_map(Park=TRIANGLE, Town=L_SHAPE), *QUICKLY, "--json")
    assert (result.json["line"], result.json["lines"]) == ("Town", ["Town", "Park"])
    assert result.err == "Tracing “Town”. Choose another with --line: 1 “Town”, 2 “Park”.\n"


@pytest.mark.parametrize("line", ["park", "2"])
def test_a_line_is_chosen_by_name_or_number(trackforge, line):
    alone = trackforge("trace", write_map(Park=TRIANGLE), *QUICKLY)
    outline = write_map(Park=TRIANGLE, Town=L_SHAPE)
    assert trackforge("trace", outline, *QUICKLY, "--line", line) == alone
    assert "START" in alone.out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["map.geojson", "--line", "0"], "no line “0”. It has these: 1 “Town”."),
        (["map.geojson", "--size", 3], "number of segments"),
        (["map.geojson", "--lanes", 5], "lanes"),
        (["missing.gpx"], "missing.gpx"),
        (["map.png"], ".geojson"),
    ],
)
def test_unusable_input_is_refused_with_its_cause(trackforge, words, cause):
    write_map(Town=L_SHAPE)
    result = trackforge("trace", "--rules", "formule", *words)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_with_no_circuit_the_list_is_empty_and_nothing_is_written(trackforge):
    outline = write_map(Town=L_SHAPE)
    result = trackforge("trace", outline, *QUICKLY, "--table", "40x30cm", "--json", "-o", "l.track")
    assert (result.status, result.json["circuits"]) == (1, [])
    assert "table" in result.err
    assert not Path("l.track").exists()
