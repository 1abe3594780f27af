import locale
from pathlib import Path

import pytest

CLUB = Path(__file__).parents[1] / "files/samples/club-entries.xlsx"


@pytest.mark.slow
def test_of_26_drivers_24_start_and_the_result_names_them(trackforge):
    ran = trackforge("race", "gp-club-board", "--entries", CLUB, "--seed", 1, "--json")
    rows = {row["car"]: (row["name"], row["team"]) for row in ran.json["result"]}
    assert len(rows) == 24
    assert all(team == "Šíp" for car, (_name, team) in rows.items() if car // 10 == 2)
    assert "“Přihlášky”: 26 drivers, 9 stables" in ran.err


@pytest.mark.parametrize(
    ("text", "more", "cause"),
    [
        ("1;Eva\n2;Jan\n2;Ota", [], "list.csv. Row 3: Car number 2 is already in row 2"),
        ("Driver;Stable\nA;Rys\nB\nC\nD", [], "“Rys” has too many cars"),
        ("Eva", ["--cars", 3], "Leave out --cars"),
    ],
)
def test_a_list_that_cannot_race_is_refused(trackforge, text, more, cause):
    Path("list.csv").write_text(text, encoding="utf-8")
    ran = trackforge("race", "gp-club-board", "--entries", "list.csv", *more)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


@pytest.mark.parametrize(
    ("region", "mark", "flags", "headings"),
    [
        ("en_GB.UTF-8", ".", [], "Place,Car,"),
        ("cs_CZ.UTF-8", ",", [], "Place;Car;"),
        ("C.UTF-8", ".", [], "Place;Car;"),
        ("en_GB.UTF-8", ".", ["--separator", ";"], "Place;Car;"),
    ],
)
def test_the_separator_follows_the_region(trackforge, monkeypatch, region, mark, flags, headings):
    monkeypatch.setattr(locale, "setlocale", lambda *_arguments: region)
    monkeypatch.setattr(locale, "localeconv", lambda: {"decimal_point": mark})
    trackforge("sheet", CLUB.with_name("gp-version-1.race"), "-o", "results.csv", *flags)
    assert Path("results.csv").read_text(encoding="utf-8-sig").startswith(headings)


@pytest.mark.slow
def test_the_results_of_cars_with_no_names_enter_the_next_race(trackforge):
    first = trackforge("race", "gp-full-box", "--seed", 1, "-o", "first.race", "--json")
    trackforge("sheet", "first.race", "-o", "results.xlsx")
    second = trackforge("race", "gp-full-box", "--entries", "results.xlsx", "--seed", 2, "--json")
    cars = [{row["car"] for row in ran.json["result"]} for ran in (first, second)]
    assert cars[0] == cars[1]
    assert "6 drivers, 2 stables" in second.err
