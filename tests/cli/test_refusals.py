"""What every command does alike when it cannot go on."""

import json
from pathlib import Path

import pytest

from tests.track.circuits import GP_OVAL, OVAL


@pytest.fixture(autouse=True)
def files(trackforge):
    trackforge("new", "--rules", "formule", "--code", "START L90", "-o", "open.track")
    trackforge("new", "--rules", "formule", "--code", OVAL, "-o", "oval.track")


def rewrite(name, change):
    document = json.loads(Path(name).read_bytes())
    change(document)
    Path(name).write_text(json.dumps(document))


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "slow_work"),
    [
        ("playtest oval.track -o missing/a.pdf", "playtest.batch.playtest"),
        ("playtest oval.track --json -o folder.pdf", "playtest.batch.playtest"),
        ("race oval.track -o missing/a.race", "playtest.drivers.run"),
        ("close open.track -o missing/a.track", "assist.closing.completions"),
        ("generate --rules gp -o oval.track", "assist.generating.generate"),
        ("generate --rules gp -o oval.track/new/deep", "assist.generating.generate"),
        ("export oval.track -o missing/a.pdf", "export.board.export_board"),
        ("sheet gp-full-box -o missing/a.pdf", "export.race_sheet.export_race_sheet"),
    ],
)
def test_an_unwritable_output_is_refused_before_the_work(trackforge, monkeypatch, line, slow_work):
    monkeypatch.setattr(f"trackforge.{slow_work}", lambda *_a, **_k: pytest.fail("work began"))
    Path("folder.pdf").mkdir()
    ran = trackforge(*line.split())
    assert (ran.status, ran.out) == (2, "")
    assert f"Cannot write {Path(line.split()[-1]).parts[0]}" in ran.err


@pytest.mark.parametrize(
    "line", ["generate --rules gp --count 0 -o new/deep", "playtest oval.track --races 0 -o a.pdf"]
)
def test_trying_the_output_leaves_nothing_behind(trackforge, line):
    assert "must be from 1" in trackforge(*line.split()).err
    assert sorted(path.name for path in Path().iterdir()) == ["open.track", "oval.track"]


def test_a_name_in_a_refusal_stays_text(trackforge):
    trackforge("new", "--rules", "gp", "--code", GP_OVAL.replace("]", "]:0", 1), "-o", "gp.track")
    rewrite("gp.track", lambda document: document["corners"][0].update(name="Hairpin\x1b[2J"))
    first, second = trackforge("race", "gp.track").err.splitlines()
    assert first == "trackforge: The track is not legal."
    assert second.startswith("Hairpin [2J has no brake zone.")
