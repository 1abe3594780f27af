import io
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from trackforge.base.errors import InputError
from trackforge.base.i18n import using_language
from trackforge.base.languages import Language
from trackforge.engine import Entrant
from trackforge.files.entries.lists import ListedDriver, open_entry_list, save_entry_list

CARS = [(7, "Jiří Novák", "Šíp"), (12, "Eva Černá", "Šíp"), (3, "Ota Kůň", "Blesk")]
CARS += [(4, "Jan Žák", "Blesk")]
SAMPLES = Path(__file__).parent / "samples"


def cars_in(path):
    drivers = open_entry_list(path)[0].drivers()
    return [(car.number, car.name, car.team) for car, _colour in drivers]


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8"):
        if isinstance(content, Workbook):
            content.save(tmp_path / "list")
        else:
            is_text = isinstance(content, str)
            (tmp_path / "list").write_bytes(content.encode(encoding) if is_text else content)
        return cars_in(tmp_path / "list")

    return read


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def with_sheet_end(book, ending):
    saved, changed = io.BytesIO(), io.BytesIO()
    book.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", ending + b"</sheetData>"))
    return changed.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "Číslo;Jezdec;Stáj\n7;Jiří Novák;Šíp\n12;Eva Černá;Šíp\n3;Ota Kůň;Blesk\n4;Jan Žák;Blesk",
        "Šíp\t7\tJiří Novák\r\n\t12\tEva Černá\r\n\r\nBlesk\t3\tOta Kůň\r\n\t4\tJan Žák\r\n",
        "Jezdci\n1,Jiří,Novák,7,Šíp\n2,Eva,Černá,12,Šíp\n3,Ota,Kůň,3,Blesk\n4,Jan,Žák,4,Blesk",
        "GP Brna, 5. 1.\n\nPoř. č.;Příjmení;Jméno;St. č.;Tým;Telefonní číslo\n"
        "1;Novák;Jiří;7.;Šíp;602 111 222\n2;Černá;Eva;12,0;šíp ;\n3;Kůň;Ota;03;Blesk;\n"
        "4;Žák;Jan;#4;-||-;\n5;;;5;;\n;Celkem;4;;;\n\n;Zapsal Fidor;;;;",
        "Team,No.,Driver\nŠíp,,\n,7,Jiří Novák\n,12,Eva Černá\nBlesk,,\n,3,Ota Kůň\n,4,Jan Žák",
        "Stáj;Č. 1;Jezdec 1;Č. 2;Jezdec 2;Č. 3;Jezdec 3\nŠíp;7;Jiří Novák;12;Eva Černá;;\n"
        "Blesk;3;Ota Kůň;4;Jan Žák;;",
        "Číslo;Jezdec\n;Šíp\n7;Jiří Novák\n12;Eva Černá\n\nBlesk\n3;Ota Kůň\n4;Jan Žák",
        "Startnummer;Fahrer;Rennstall\n7;Jiří Novák;Šíp\n12;Eva Černá;Šíp\n3;Ota Kůň;Blesk\n"
        "4;Jan Žák;Blesk",
    ],
)
@pytest.mark.parametrize("encoding", ["cp1250", "utf-8-sig", "utf-16"])
def test_a_list_is_read_however_it_is_laid_out(read, text, encoding):
    assert read(text, encoding) == CARS


def test_cars_without_a_number_take_the_lowest_free_ones(read):
    assert read("Jiří\nEva\n") == [(1, "Jiří", ""), (2, "Eva", "")]
    assert read("Name,Car\nJiří,\nEva,1") == [(2, "Jiří", ""), (1, "Eva", "")]


def test_a_stable_called_stable_1_is_no_heading(read):
    assert read("Eva Černá;Stáj 1\nJan Žák;Stáj 1") == [
        (1, "Eva Černá", "Stáj 1"),
        (2, "Jan Žák", "Stáj 1"),
    ]


def test_where_stables_are_repeated_an_empty_cell_is_no_stable(read):
    cars = read("Driver,Stable\nA,Total\nB,Total\nC,\nD,Rys\nE,Rys")
    assert [team for _number, _name, team in cars] == ["Total", "Total", "", "Rys", "Rys"]


def test_a_clubs_workbook_is_read_from_the_sheet_that_holds_the_list():
    """It has a title, merged stables, formulas, numbers as text and a row of totals."""
    cars = cars_in(SAMPLES / "club-entries.xlsx")
    assert (len(cars), len({team for _number, _name, team in cars})) == (26, 9)
    assert cars[:4] == [
        (11, "Jiří Novák", "Rudí ďáblové"),
        (12, "Eva Svobodová", "Rudí ďáblové"),
        (13, "Petr Dvořák", "Rudí ďáblové"),
        (21, "Jana Černá", "Šíp"),
    ]


@pytest.mark.slow
def test_rows_that_are_only_formatted_do_not_count_towards_the_limit(read):
    far = b"".join(b'<row r="%d" s="0" customFormat="1"/>' % row for row in range(9, 300_000))
    assert read(with_sheet_end(workbook(*CARS), far)) == CARS
    with pytest.raises(InputError, match="unpacks to more than 8 MB"):
        read(with_sheet_end(workbook(*CARS), b" " * (9 << 20)))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("GP\nCar;Driver\n7;Eva\n\n7.0;Ota", "Row 5: Car number 7 is already in row 3."),
        ("Car;Driver\n7;Eva\n7,5;Ota", "Row 3: “7,5” is not a car's number"),
        ("Car;Driver\n1000;Eva", "Row 2: A car's number must be from 1 to 999"),
        ("Car;Driver\n", "No drivers"),
        ("Eva\n" * 100, "from 1 to 99, not 100"),
        (workbook(["Car", "Driver"], [1, "Eva"], ["=A2+1", "Ota"]), "Row 3: A formula has no"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as .xlsx"),
        (b"PK\x03\x04 cut short", "It is damaged"),
        ('{"format": "trackforge track"}', "not a table"),
    ],
)
def test_a_list_that_cannot_be_used_is_refused_with_its_row_or_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("name", ["list.xlsx", "list.csv"])
def test_a_saved_list_opens_as_it_was(tmp_path, name, language):
    cars = [(9, "=1+1", "007"), (2, 'Novák, "Jiří"; ml.', ""), (5, "007", "1"), (1, "Eva", "007")]
    drivers = [ListedDriver(Entrant(*car), "Red") for car in cars]
    with using_language(language):
        save_entry_list(drivers, tmp_path / name, ",")
    assert open_entry_list(tmp_path / name)[0].drivers() == drivers
