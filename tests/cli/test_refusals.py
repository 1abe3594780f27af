"""What every command does alike when it cannot go on."""

import json
from pathlib import Path

import pytest

from tests.track.circuits import OVAL


@pytest.fixture(autouse=True)
def files(trackforge):
    trackforge("new", "--rules", "formule", "--code", "START L90", "-o", "open.track")
    trackforge("new", "--rules", "formule", "--code", OVAL, "-o", "oval.track")


def rewrite(name, change):
    document = json.loads(Path(name).read_bytes())
    change(document)
    Path(name).write_text(json.dumps(document))


@pytest.mark.parametrize(
    ("line", "cause", "keys"),
    [
        ("close oval.track", "already closed", {"completions": [], "take_back": None}),
        ("generate --rules gp --set bare.trackset", "no start", {"circuits": []}),
        ("race open.track", "not closed", {}),
        ("odds open.track", "not closed", {}),
        ("playtest open.track", "not closed", {}),
        ("replay forged.race", "records tyres as 99", {}),
    ],
)
def test_a_broken_rule_is_a_document_too(trackforge, line, cause, keys):
    trackforge("set", "-o", "bare.trackset")
    rewrite("bare.trackset", lambda document: document.update(pieces=[]))
    trackforge("race", "oval.track", "--cars", 1, "--seed", 1, "-o", "forged.race")
    rewrite("forged.race", lambda document: document["moves"][0].update(tyres=99))
    plain, ran = trackforge(*line.split()), trackforge(*line.split(), "--json")
    assert (plain.status, plain.out, cause in plain.err) == (1, "", True)
    assert (ran.status, ran.err) == (1, plain.err)
    assert ran.json == keys | {"error": plain.err.removeprefix("trackforge: ").strip()}
