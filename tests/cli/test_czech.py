import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import trackforge.cli.app  # noqa: F401 - its help is worded at import, and other tests read English
from tests.track.circuits import OVAL
from trackforge.base.languages import Language, save_language

CZECH = "--language", "cs"
PROSE = {"message", "text", "name"}


def afresh(*words, **variables):
    """In a process of its own, as the language is chosen once."""
    command = [sys.executable, "-m", "trackforge", *words]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"} | variables
    ran = subprocess.run(command, env=environment, capture_output=True, check=True)
    return ran.stdout.decode("utf-8", "replace")


def without_prose(value):
    if isinstance(value, dict):
        return {key: key in PROSE or without_prose(item) for key, item in value.items()}
    return [without_prose(item) for item in value] if isinstance(value, list) else value


@pytest.mark.slow
def test_the_option_beats_the_setting_and_the_setting_beats_the_system(language_setting):
    assert afresh("--help", LANGUAGE="cs").startswith("Použití: trackforge [VOLBY] PŘÍKAZ")
    save_language(Language.ENGLISH)
    assert afresh("--help", LANGUAGE="cs").startswith("Usage:")
    helped = afresh("--language=cs", "new", "--help")
    assert all(part in helped for part in ("Volby:", "[povinné]", "[výchozí: 4]", "nápovědu"))


@pytest.mark.slow
def test_czech_survives_a_pipe_that_cannot_hold_it():
    assert "políček na kolo" in afresh(*CZECH, "examples", PYTHONIOENCODING="cp1252")


@pytest.mark.parametrize("words", [["--language"], ["--language", "de", "examples"]])
def test_an_unknown_language_is_refused(trackforge, words):
    ran = trackforge(*words)
    assert (ran.status, "cs, en" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("--", "Chybí příkaz."),
        ("check --box", "Chybí argument „TRACK“."),
        ("new --code S", "Chybí volba „--rules“. Na výběr je:"),
        ("chek t", "Příkaz „chek“ neexistuje. Mysleli jste 'check'?"),
        ("check t --lap 2", "Neznámá volba: --lap (Podobné volby:"),
        ("check t --laps", "Volba „--laps“ vyžaduje hodnotu."),
        ("check t --json=1", "Volba „--json“ žádnou hodnotu nepřijímá."),
        ("check t u", "Nadbytečné argumenty (u)"),
        ("check t --laps x", "Neplatná hodnota pro „--laps“: „x“ není celé číslo."),
        ("new --rules x", "„x“ není mezi možnostmi"),
        ("set -o nowhere/my.trackset", "Soubor nebo složka neexistuje"),
        ("check .", "Nelze otevřít .. Je to složka."),
    ],
)
def test_errors_from_libraries_are_czech_too(trackforge, line, said):
    ran = trackforge(*CZECH, *line.split())
    assert (ran.status, said in ran.err) == (2, True), ran.err


def test_findings_are_czech_under_the_same_codes(czech, trackforge):
    trackforge("new", "--rules", "formule", "--code", "START S", "-o", "t")
    ran = trackforge("check", "t")
    assert ran.status == 1
    assert "Neregulérní: 1 chyba" in ran.out
    assert "chyba [open-end] Okruh není uzavřený: jeho konce jsou od sebe 360,0 mm" in ran.out


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "check gp-club-board --box --table 50x50cm --parts",
        "routes gp-club-board",
        "odds gp-full-box",
        "race gp-full-box --seed 1",
        "playtest gp-full-box --races 4 --seed 1 --processes 1",
    ],
)
def test_json_differs_only_in_its_prose(czech, trackforge, line):
    ours, theirs = (trackforge("--language", code, *line.split(), "--json") for code in Language)
    assert (ours.status, without_prose(ours.json)) == (theirs.status, without_prose(theirs.json))


@pytest.mark.slow
@pytest.mark.parametrize("example", ["formule-keyhole", "gp-full-box"])
def test_a_race_saved_in_one_language_replays_in_the_other(trackforge, example):
    logs = {
        code: trackforge("--language", code, "race", example, "--seed", 1, "-o", code).out
        for code in Language
    }
    for saved, shown in ("cs", "en"), ("en", "cs"):
        replayed = trackforge("--language", shown, "replay", saved)
        assert replayed.out == logs[shown].split("\n", 1)[1]
    assert "Herní kolo 1\n  Vůz 1 " in logs["cs"]
    assert not re.search(r"\b(the|car|corner|field|tyres?)\b", logs["cs"], re.IGNORECASE)


def test_a_track_file_is_the_same_in_both_languages(trackforge):
    for code in Language:
        trackforge("--language", code, "new", "--rules", "gp", "--code", OVAL, "-o", code)
    assert Path("cs").read_bytes() == Path("en").read_bytes()


@pytest.mark.parametrize(("saved", "asked"), [("cs", "route 2"), ("en", "Trasa 2")])
def test_a_routes_default_name_is_found_in_either_language(trackforge, saved, asked):
    codes = "--code", OVAL, "--code", "START S L90 L90 S S L90 L90"
    trackforge("--language", saved, "new", "--rules", "formule", *codes, "-o", "t")
    by_name, by_number = (trackforge("check", "t", "--route", r, "--json") for r in (asked, 2))
    assert by_name.json == by_number.json != trackforge("check", "t", "--json").json
