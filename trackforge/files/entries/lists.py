"""The drivers of an entry list, and the opening and saving of one."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, pairwise, zip_longest
from pathlib import Path
from typing import NamedTuple

from trackforge.base.errors import InputError
from trackforge.base.i18n import _, ngettext
from trackforge.base.limits import excerpt, require_between
from trackforge.base.progress import Progress, ignore_progress
from trackforge.engine import Entrant
from trackforge.files.documents import errors_naming
from trackforge.files.entries.guessing import guess_layout, team_titles
from trackforge.files.entries.layout import (
    MAX_CAR_NUMBER,
    ColumnRole,
    ListLayout,
    cells_of,
    number_in,
)
from trackforge.files.spreadsheets.reading import read_sheets
from trackforge.files.spreadsheets.sheets import SheetCells
from trackforge.files.spreadsheets.writing import USUAL_SEPARATOR, write_table

MAX_ENTRIES = 99

_NO_TEAM = "–"
_DASHES = "-", "–", "—"
_DITTO = re.compile(r'["“”„〃]|[-–] ?(\|\||//|II|") ?[-–]|dtto|ditto', re.IGNORECASE)
_SHEET_ERROR = re.compile(r"#[\w/]+[!?]|#N/A|#NENÍ_K_DISPOZICI|Err:\d+")


class RowFault(NamedTuple):
    """The reason why a row of an entry list cannot be entered. Rows count from 0."""

    row: int
    cause: str
    clashes_with: int | None = None
    """An earlier row that has the same car number."""

    @property
    def message(self) -> str:
        return _("Row {row}: {cause}").format(row=self.row + 1, cause=self.cause)


class ListedDriver(NamedTuple):
    """One car of an entry list."""

    entrant: Entrant
    colour: str = ""
    """As the list words it."""


class ListedSheet(NamedTuple):
    """A sheet, with the way in which it is read as an entry list."""

    cells: SheetCells
    layout: ListLayout

    def drivers(self) -> list[ListedDriver]:
        """Return the drivers, or raise an `InputError` that names the row at fault."""
        drivers, faults = self.sound_drivers()
        if faults:
            raise InputError(faults[0].message)
        return drivers

    def sound_drivers(self) -> tuple[list[ListedDriver], list[RowFault]]:
        """Return the drivers who can be entered, and what is wrong with each of the others."""
        roles, teams = self.layout.roles, self._teams()
        found = [
            (index, number, name)
            for index in sorted(self.layout.rows)
            for number, name in _cars_in(self.cells.rows[index], roles)
        ]
        if not found:
            raise InputError(_("No drivers were found in it."))
        require_between(_("The number of cars"), len(found), 1, MAX_ENTRIES)
        taken = {number_in(number) for _index, number, _name in found}
        unused = (number for number in count(1) if number not in taken)
        row_of: dict[int, int] = {}
        drivers, faults = [], []
        for index, written, name in found:
            try:
                _require_values(written, name, teams[index])
                number = _car_number(written) if written else next(unused)
                entrant = Entrant(number, name, teams[index])
            except InputError as error:
                faults.append(RowFault(index, str(error)))
                continue
            if (first := row_of.get(number)) is not None:
                message = _("Car number {number} is already in row {row}.")
                faults.append(RowFault(index, message.format(number=number, row=first + 1), first))
                continue
            row_of[number] = index
            colours = cells_of(self.cells.rows[index], roles, ColumnRole.COLOUR)
            drivers.append(ListedDriver(entrant, next(iter(colours), "")))
        return drivers, faults

    def _teams(self) -> dict[int, str]:
        """Find each row's stable. An empty cell is the stable above, unless the list repeats those.

        Merged cells are saved that way too.
        """
        rows, layout = self.cells.rows, self.layout
        written = {
            index: next(iter(cells_of(rows[index], layout.roles, ColumnRole.TEAM)), "")
            for index in range(min([layout.top, *layout.rows]), len(rows))
        } | team_titles(self.cells, layout.roles, layout.top)
        column = [team for index, team in written.items() if any(rows[index])]
        repeats = sum(bool(one) and one == other for one, other in pairwise(column))
        runs_on = sum(not written[index] for index in layout.rows) > repeats
        spellings: dict[str, str] = {}
        teams, above = {}, ""
        for index, team in written.items():
            if _DITTO.fullmatch(team) or (not team and (runs_on or not any(rows[index]))):
                team = above
            above = spellings.setdefault(team.casefold(), "" if team in _DASHES else team)
            teams[index] = above
        return teams


def _cars_in(row: Sequence[str], roles: Sequence[ColumnRole]) -> Iterator[tuple[str, str]]:
    """Yield the number and the name of each car in a row, as they are written."""
    parts = ColumnRole.FIRST_NAME, ColumnRole.NAME, ColumnRole.SURNAME
    columns = zip_longest(*(cells_of(row, roles, role) for role in parts), fillvalue="")
    names = [" ".join(filter(None, words)) for words in columns]
    numbers = cells_of(row, roles, ColumnRole.NUMBER)
    for number, name in zip_longest(numbers[: len(names) or None], names, fillvalue=""):
        if name or (number and len(names) < 2):
            yield "" if number in _DASHES else number, name


def _require_values(*cells: str) -> None:
    if any(map(_SHEET_ERROR.fullmatch, cells)):
        raise InputError(_("A formula has no value. Mend it in a spreadsheet, and save the file."))


def _car_number(cell: str) -> int:
    number = number_in(cell)
    if number is None:
        message = _("“{value}” is not a car's number. Write a whole number from 1 to {most}.")
        raise InputError(message.format(value=excerpt(cell), most=MAX_CAR_NUMBER))
    return number


def listed_sheets(sheets: Sequence[SheetCells]) -> list[ListedSheet]:
    """Guess the layout of each sheet that is not empty, and put the likeliest list first."""
    listed = [ListedSheet(sheet, guess_layout(sheet)) for sheet in sheets if sheet.rows]
    if not listed:
        raise InputError(_("It is empty."))

    def likelihood(sheet: ListedSheet) -> tuple[bool, bool, bool]:
        layout = sheet.layout
        return bool(layout.rows), layout.has_headings, ColumnRole.TEAM in layout.roles

    return sorted(listed, key=likelihood, reverse=True)


def open_entry_list(path: Path, progress: Progress = ignore_progress) -> list[ListedSheet]:
    with errors_naming(path):
        return listed_sheets(read_sheets(path, progress))


def save_entry_list(
    drivers: Sequence[ListedDriver],
    path: Path,
    separator: str = USUAL_SEPARATOR,
    *,
    with_stables: bool = True,
) -> None:
    """Write a list that a spreadsheet can edit. Without stables it has no numbers either."""
    rows: list[list[str | int]] = [[_("Number"), _("Stable"), _("Driver"), _("Colour")]]
    for car, colour in drivers:
        name = car.name or _("Car {number}").format(number=car.number)
        rows.append([car.number, car.team or _NO_TEAM, name, colour])
    write_table(path, _("Entries"), [row[0 if with_stables else 2 :] for row in rows], separator)


def describe_drivers(drivers: Sequence[ListedDriver]) -> str:
    """Count the drivers and their stables, as in “26 drivers, 9 stables”."""
    stables = len({driver.entrant.team for driver in drivers} - {""})
    counts = [
        ngettext("{count} driver", "{count} drivers", len(drivers)).format(count=len(drivers))
    ]
    if stables:
        counts.append(ngettext("{count} stable", "{count} stables", stables).format(count=stables))
    return ", ".join(counts)
