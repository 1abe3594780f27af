import csv
import io

import pytest
from openpyxl import load_workbook

from tests.export.gp.sample_races import entered, stables
from tests.track.circuits import GP_OVAL, OVAL, formule, gp
from trackforge.base.terms import Terms
from trackforge.engine import Throw, quick_setup, start
from trackforge.engine.gp.actions import Repeat, Rethrow, Skip
from trackforge.files.races import SavedRace, Seat
from trackforge.files.results import car_summaries, save_results
from trackforge.playtest.drivers import run
from trackforge.track.courses import course_of
from trackforge.track.games import analyse

TRACK = gp(GP_OVAL)


@pytest.fixture
def rows(tmp_path):
    def read(saved):
        save_results(saved, tmp_path / "results.csv")
        content = (tmp_path / "results.csv").read_bytes()
        assert content.startswith(b"\xef\xbb\xbfPlace;Car;")
        assert content.count(b"\n") == content.count(b"\r\n") == len(saved.race.setup.entrants) + 1
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig")), delimiter=";"))

    return read


def test_a_gp_is_listed_best_first_and_non_starters_last(rows):
    saved = entered(TRACK, stables(27), training=True)
    race = run(saved.race, seed=3)
    table = rows(saved)
    assert [(row["Car"], row["Place"], row["Result"]) for row in table[:24]] == [
        (str(result.car), str(result.place or ""), result.status) for result in race.standings()
    ]
    assert [(row["Grid"], row["Result"]) for row in table[24:]] == [("", "did not start")] * 3
    for row in table[:24]:
        moves = [move for move in race.moves if move.car == int(row["Car"])]
        assert race.training.grid[int(row["Grid"]) - 1] == int(row["Car"])
        assert int(row["Re-throws used"]) == sum(len(move.taken_back) for move in moves)
        assert int(row["Penalty points"]) == (moves[-1].penalty if moves else 0)
    assert table[0]["Pit stop after lap"] == "1"


def test_a_formule_race_takes_its_names_from_the_seats(rows):
    track = formule(OVAL)
    race = start(quick_setup(course_of(analyse(track).lap), track.house_rules, 1, Terms(laps=1)))
    saved = SavedRace(track, run(race, seed=1), (Seat("Žofie", "#d0281f", False),))
    assert [list(row.values()) for row in rows(saved)] == [
        ["1", "1", "Žofie", "", "1", "finished", "1"]
    ]


@pytest.mark.parametrize(
    "name", ["007", "1/2", "=1+1", "+420", "-A1", "@SUM(A1)", "leden 2020", "PRAVDA", " =A1", "'x"]
)
def test_a_name_that_could_pass_for_a_value_is_marked_as_text(rows, name):
    (row,) = rows(entered(TRACK, [(name, name)]))
    assert row["Driver"] == row["Stable"] == "\N{ZERO WIDTH SPACE}" + name.strip()


def test_a_stable_with_a_plain_number_equals_that_number_as_typed(rows):
    (row,) = rows(entered(TRACK, [("Eva", "12")]))
    assert row["Stable"] == "12"


def test_other_names_are_written_as_typed_on_one_line(rows):
    (row,) = rows(entered(TRACK, [('Jiří "Blesk"; ml.', "Rudí\nďáblové")]))
    assert (row["Driver"], row["Stable"]) == ('Jiří "Blesk"; ml.', "Rudí ďáblové")


def test_both_training_runs_are_kept():
    saved = entered(TRACK, stables(1), training=True)
    for action in [*[Throw((3,))] * 3, Repeat(True), *[Throw((1,))] * 3]:
        saved.race.apply(action)
    (record,) = car_summaries(saved)
    assert (record.training, record.repeat, record.grid) == (9, 3, 1)


def test_a_rethrow_counts_though_the_jury_then_skips_the_throw():
    saved = entered(TRACK, stables(3))
    for action in Throw((1, 1)), Rethrow(), Skip():
        saved.race.apply(action)
    assert [(r.rethrows, r.stable_rethrows) for r in car_summaries(saved)] == [
        (1, 4),
        (0, 4),
        (0, 4),
    ]


@pytest.mark.parametrize("name", ["Stáj 1", "R2-D2", "0"])
def test_a_name_that_no_spreadsheet_would_change_carries_no_mark(rows, name):
    (row,) = rows(entered(TRACK, [("Eva", name)]))
    assert row["Stable"] == name


def test_in_a_workbook_names_are_text_and_numbers_are_numbers(tmp_path):
    save_results(entered(TRACK, [("=1+1", "007")]), tmp_path / "results.xlsx")
    cells = load_workbook(tmp_path / "results.xlsx").active[5][1:5]
    assert [(cell.value, cell.data_type) for cell in cells] == [
        (1, "n"),
        ("=1+1", "s"),
        ("007", "s"),
        (0, "n"),
    ]


def test_a_workbook_names_its_race_and_prints_one_page_wide(tmp_path):
    saved = entered(TRACK.with_terms(Terms("=Pivovar")), [("Eva", "Aero")], number=7)
    save_results(saved, tmp_path / "results.xlsx")
    sheet = load_workbook(tmp_path / "results.xlsx").active
    assert sheet["A1"].value == "Results – GP 7"
    assert "Sponsor: =Pivovar · Exported: 2" in sheet["A2"].value
    assert (sheet["B4"].value, sheet["B5"].alignment.horizontal) == ("Car", "center")
    assert sheet.sheet_properties.pageSetUpPr.fitToPage
