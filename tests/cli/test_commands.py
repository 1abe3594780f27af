import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pypdfium2
import pytest

from tests.track.circuits import OVAL
from trackforge.files.examples import famous_paths

KNOWN = tomllib.loads((Path(__file__).parent / "known_checks.toml").read_text(encoding="utf-8"))


@pytest.mark.slow
@pytest.mark.parametrize("name", KNOWN)
def test_known_answers(trackforge, name):
    known = dict(KNOWN[name])
    made = trackforge("new", "--rules", known.pop("rules"), "--code", known.pop("code"), "-o", "t")
    ran, errors = trackforge("check", "t", "--json"), known.pop("errors")
    findings = ran.json["findings"]
    assert (made.status, ran.status, ran.json["valid"]) == (0, 1 if errors else 0, not errors)
    assert [finding["code"] for finding in findings if finding["severity"] == "error"] == errors
    answers = ran.json | (findings[0] if "gap_mm" in known else {})
    assert {key: answers[key] for key in known} == known


def test_every_listed_example_can_be_checked_by_its_name(trackforge):
    names = [line.split()[0] for line in trackforge("examples").out.splitlines()]
    assert names == [row["example"] for row in trackforge("examples", "--json").json["examples"]]
    assert {trackforge("check", name).status for name in names} == {0}


@pytest.mark.slow
def test_famous_circuits_are_listed_apart_with_their_credit(trackforge):
    plain, famous = trackforge("examples"), trackforge("examples", "--famous")
    assert "monza" not in plain.out
    assert "examples --famous" in plain.err
    document = trackforge("examples", "--famous", "--json").json
    names = [line.split()[0] for line in famous.out.splitlines()]
    assert names == [row["example"] for row in document["examples"]] == list(famous_paths())
    assert "Tomislav Bacinger" in document["credit"]
    assert document["credit"] in famous.err
    assert "Monza: Legal" in trackforge("check", "Monza").out


def test_check_says_what_to_mend(trackforge):
    ran = trackforge("check", "gp-flyover", "--laps", 6)
    assert ran.status == 1
    assert "Podhorský okruh: Not legal: 1 error" in ran.out
    assert "error [laps-out-of-range] The number of laps is 6. Choose from 2 to 5." in ran.out


def test_a_name_stays_text(trackforge):
    name = "Łódź <b>&</b> [red]\x1b[2J"
    trackforge("new", "--rules", "GP", "--lanes", 3, "--code", OVAL, "--name", name, "-o", "t")
    assert trackforge("check", "t", "--json").json["name"] == name
    assert trackforge("check", "t").out.startswith("Łódź <b>&</b> [red] [2J: ")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("check nowhere.track", "no file or example called “nowhere.track”"),
        ("nowhere.track", "no file or example called “nowhere.track”"),
        ("check . --json", "Cannot open ."),
        ("check gp-flyover --laps 99999", "from 0 to 99"),
        ("check gp-flyover --route Long", "no route called “Long”"),
        ("check gp-flyover --colour", "No such option"),
        ("new --rules gp --code S*999999999 -o t", "limit of 2000"),
        ("new --rules gp --code START,Q -o t", "“Q” is not a segment"),
        ("new --rules gp --code S --lanes 5 -o t", "lanes must be from 3 to 4"),
        ("new --rules gp --code S -o missing/t", "Cannot write missing"),
        ("export gp-flyover -o t.doc", "must end in .pdf, .svg"),
        ("export gp-flyover -o t.pdf --paper A9", "“A9” is not a paper size"),
        ("export gp-flyover -o t.pdf --edge 5km", "“5km” is not a length"),
        ("export gp-flyover -o t.pdf --edge 18", "from 30 to 1000"),
        ("export gp-flyover -o t.pdf --edge 1m --layout sheet", "5080 mm"),
    ],
)
def test_unusable_input_gets_one_line_and_writes_nothing(trackforge, command, cause):
    ran = trackforge(*command.split())
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert cause in ran.err
    assert list(Path().iterdir()) == []


def test_an_illegal_track_is_exported_only_by_force(trackforge):
    trackforge("new", "--rules", "formule", "--code", "START L90", "-o", "t")
    refused = trackforge("export", "t", "-o", "t.svg")
    assert (refused.status, Path("t.svg").exists()) == (1, False)
    assert "not closed" in refused.err
    assert trackforge("export", "t", "-o", "t.svg", "--force").status == 0
    assert Path("t.svg").exists()


@pytest.mark.slow
def test_the_edge_length_scales_the_sheet_and_a_poster_takes_its_paper(trackforge):
    trackforge("new", "--rules", "formule", "--code", OVAL, "-o", "t")
    trackforge("export", "t", "-o", "full.pdf", "--layout", "sheet")
    trackforge("export", "t", "-o", "half.pdf", "--layout", "sheet", "--edge", "9,0 cm")
    trackforge("export", "t", "-o", "poster.pdf", "--paper", "letter")
    full, half, poster = (pypdfium2.PdfDocument(f"{n}.pdf") for n in ("full", "half", "poster"))
    assert (full[0].get_width() - half[0].get_width()) * 25.4 / 72 == pytest.approx(270, abs=0.01)
    assert {tuple(sorted(map(round, page.get_size()))) for page in poster} == {(612, 792)}


@pytest.mark.usefixtures("installed_fonts")
def test_a_symbol_that_cannot_print_is_reported(trackforge):
    trackforge("new", "--rules", "formule", "--code", OVAL, "--name", "🏁", "-o", "t")
    assert "🏁" in trackforge("export", "t", "-o", "t.pdf", "--layout", "sheet").err


def python(script, **environment):
    kept = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and k != "QT_QPA_PLATFORM"}
    command = [sys.executable, "-c", f"import sys; from trackforge.cli import main; {script}"]
    return subprocess.run(
        command, env=kept | environment, capture_output=True, text=True, timeout=240
    )


@pytest.mark.slow
def test_only_the_editor_loads_qt(tmp_path):
    words = ["export", "formule-keyhole", "-o", str(tmp_path / "board.svg")]
    assert python(f"sys.exit(main({words}) or 'PySide6' in sys.modules)").returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_editor_says_so_and_does_not_abort():
    ran = python("sys.exit(main([]))", QT_QPA_PLATFORM="xcb")
    assert ran.returncode == 2
    assert "needs a display" in ran.stderr
    assert "trackforge export" in ran.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' wheels bring their libraries")
@pytest.mark.parametrize("library", ["libEGL.so.1", "libxcb-icccm.so.4"])
def test_a_library_that_does_not_load_is_named_with_what_to_type(library, tmp_path):
    (tmp_path / library).touch()
    broken = {"LD_LIBRARY_PATH": str(tmp_path), "DISPLAY": "unused", "QT_QPA_PLATFORM": "xcb"}
    ran = python("sys.exit(main([]))", **broken)
    assert ran.returncode == 2
    assert library in ran.stderr
    assert "sudo apt install libegl1" in ran.stderr


@pytest.mark.slow
def test_the_editor_refuses_a_broken_file_like_any_command(tmp_path):
    (broken := tmp_path / "cut.track").write_text("{", encoding="utf-8")
    ran = python(
        f"sys.exit(main([{str(broken)!r}]))",
        QT_QPA_PLATFORM="offscreen",
        XDG_CONFIG_HOME=str(tmp_path),
    )
    assert ran.returncode == 2
    assert "cut short" in ran.stderr
