"""No command replaces a track, a set or a race unless it is told to."""

from pathlib import Path

import pytest

from tests.track.circuits import OVAL
from trackforge.assist import generating
from trackforge.cli.app import _COMMANDS

SAVES = {
    "new --rules gp --code START -o kept": None,
    "set -o kept": None,
    "race oval.track --cars 1 -o kept": "playtest.drivers.run",
    "close open.track --most 2 -o kept": "assist.closing.completions",
    "generate --rules formule --size 8 --count 2 -o .": "assist.generating.generate",
    "trace loop.csv --rules formule --size 8 --count 1 -o kept": "assist.tracing.trace",
    "improve oval.track --cars 1 --scope printed --effort 0.05 --processes 1 -o kept": (
        "improve.search.improve"
    ),
    "rank oval.track --cars 1 --effort 0.05 --processes 1 -o kept": "improve.sponsor.rank_routes",
}
EXPORTS = {
    "export oval.track -o kept.svg": "export.board.export_board",
    "playtest oval.track --races 2 --cars 1 -o kept.json": "playtest.batch.playtest",
    "sheet gp-full-box -o kept.pdf": "export.race_sheet.export_race_sheet",
    "sheet oval.race -o kept.csv": None,
}


@pytest.fixture(autouse=True)
def files(trackforge):
    trackforge("new", "--rules", "formule", "--code", "START L90*2 S L90", "-o", "open.track")
    trackforge("new", "--rules", "formule", "--code", OVAL, "-o", "oval.track")
    trackforge("race", "oval.track", "--cars", 1, "-o", "oval.race")
    trackforge("set", "-o", "own.trackset")
    Path("loop.csv").write_text("x,y\n0,0\n9,0\n5,5\n0,0\n")


def target(line):
    name = line.split()[-1]
    return Path("formule-1-02.track" if name == "." else name)


def contents():
    return {path: path.read_bytes() for path in Path().iterdir()}


def test_every_command_that_writes_is_tried_here(trackforge):
    writers = {name for name in _COMMANDS if "--output" in trackforge(name, "--help").out}
    assert writers == {line.split()[0] for line in SAVES | EXPORTS}


@pytest.mark.slow
@pytest.mark.parametrize(("line", "slow_work"), (SAVES | EXPORTS).items())
def test_work_is_replaced_only_on_request(trackforge, monkeypatch, line, slow_work):
    for work in "oval.track", "own.trackset", "oval.race":
        target(line).write_bytes(Path(work).read_bytes())
        before = contents()
        with monkeypatch.context() as patch:
            if slow_work:
                patch.setattr(f"trackforge.{slow_work}", lambda *_a, **_k: pytest.fail("it began"))
            ran = trackforge(*line.split())
        assert (ran.status, ran.out, contents()) == (2, "", before)
        assert str(target(line)) in ran.err
        assert "--overwrite" in ran.err
    assert trackforge(*line.split(), "--overwrite").status == 0
    assert target(line).read_bytes() != before[target(line)]


@pytest.mark.slow
@pytest.mark.parametrize("line", EXPORTS)
def test_an_export_replaces_an_earlier_one(trackforge, line):
    assert [trackforge(*line.split()).status for _run in range(2)] == [0, 0]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text[:200].encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace('"version": ', '"version": 9').encode(),
    ],
    ids=["cut short", "UTF-16", "from a newer release"],
)
def test_an_export_spares_a_track_in_any_state(trackforge, resave):
    Path("x.svg").write_bytes(resave(Path("oval.track").read_text()))
    assert "--overwrite" in trackforge("export", "oval.track", "-o", "x.svg").err


def test_a_save_spares_any_file_but_an_empty_one(trackforge):
    Path("notes.txt").write_text("Bring dice.")
    Path("temporary").touch()
    assert trackforge("set", "-o", "notes.txt").status == 2
    assert trackforge("set", "-o", "temporary").status == 0


def test_generate_spares_a_track_that_appears_while_it_works(trackforge, monkeypatch):
    generate = generating.generate

    def overtaken(*arguments):
        Path("formule-1-01.track").write_text("from another run")
        return generate(*arguments)

    monkeypatch.setattr(generating, "generate", overtaken)
    assert trackforge("generate", "--rules", "formule", "--count", 1, "-o", ".").status == 2
    assert Path("formule-1-01.track").read_text() == "from another run"
