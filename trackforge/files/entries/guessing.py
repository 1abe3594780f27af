"""The guess at a list's layout: by its headings if it has any, and else by what its cells hold."""

import re
from collections.abc import Sequence
from itertools import pairwise

from trackforge.files.entries.layout import (
    MAX_CAR_NUMBER,
    NAME_ROLES,
    ColumnRole,
    ListLayout,
    cells_of,
    number_in,
    plain_words,
)
from trackforge.files.spreadsheets.sheets import NOT_CALCULATED, SheetCells

MAX_TITLE_ROWS = 30

_Rows = Sequence[Sequence[str]]
_HEADINGS = {
    ColumnRole.NUMBER: (
        r"(st|start\w*|zavodni) (c|cis|cislo|no|number)|(c|cis|cislo) (vozu|auta|jezdce)"
        r"|(car|race) (no|nr|number|#)",
        r"cislo|number|vuz|auto|car",
        r"c|cis|no|nr|num|#",
    ),
    ColumnRole.NAME: (
        r"(jmeno )?(jezdec|jezdce|jezdci|jezdkyne|ridic|pilot|zavodnik|hrac|hraci|hrace|ucastnik)"
        r"|(driver|player|racer)( ?s)?( name)?|jmeno (a )?prijmeni|prijmeni (a )?jmeno"
        r"|cele jmeno|full name",
        r"jmeno|name|prezdivka|nickname",
    ),
    ColumnRole.FIRST_NAME: (r"krestni( jmeno)?|(first|given) ?name|forename", r"jmeno|name"),
    ColumnRole.SURNAME: (r"prijmeni|(sur|last|family) ?name",),
    ColumnRole.TEAM: (r"((nazev|jmeno) )?(staj|staje|tym|tymu|druzstvo)|(stable|team)s?( name)?",),
    ColumnRole.COLOUR: (r"barva( vozu| staje)?|(car )?colou?r",),
}
"""The patterns of each role's headings, surest first, in words without accents."""
_TOTALS = re.compile(r"(celkem|celkovy|soucet|pocet|(grand |sub)?totals?|sum|count)\b")
_ANSWERS = {"ano", "ne", "a", "n", "x", "yes", "no", "true", "false", "pravda", "nepravda"}


def guess_layout(sheet: SheetCells) -> ListLayout:
    rows = sheet.rows
    headed = [_roles_by_heading(row) for row in rows[:MAX_TITLE_ROWS]]
    known = [len(set(roles) - {ColumnRole.UNUSED}) for roles in headed]
    best = known.index(max(known)) if any(known) else None
    if best is None or (known[best] == 1 and not _heads_a_table(rows, best)):
        roles = _roles_by_content(rows, [ColumnRole.UNUSED] * sheet.width)
        top = _top_without_headings(rows, roles)
        return ListLayout(roles, driver_rows(sheet, roles, top), top, has_headings=False)
    top, body = best + 1, rows[best + 1 :]
    roles = tuple(
        # A column headed “Car” may hold makes instead of numbers.
        ColumnRole.UNUSED if role is ColumnRole.NUMBER and _has_no_numbers(body, column) else role
        for column, role in enumerate(headed[best])
    )
    if set(NAME_ROLES).isdisjoint(roles):
        roles = _roles_by_content(body, list(roles))
    return ListLayout(roles, driver_rows(sheet, roles, top), top, has_headings=True)


def driver_rows(sheet: SheetCells, roles: Sequence[ColumnRole], top: int) -> frozenset[int]:
    """Find the rows that name a driver, as totals, notes and repeated headings do not."""
    rows, heading = sheet.rows, sheet.rows[top - 1] if top else None
    has_names = any(any(cells_of(row, roles, *NAME_ROLES)) for row in rows[top:])
    wanted = NAME_ROLES if has_names else (ColumnRole.NUMBER,)
    titles = team_titles(sheet, roles, top)
    found = [
        index
        for index in range(top, len(rows))
        if any(cells_of(rows[index], roles, *wanted))
        and rows[index] != heading
        and index not in titles
        and not _is_total(rows[index], roles)
    ]
    # A lone cell past the end of a table is a note, such as who wrote the list.
    full = [index for index in found if _filled(rows[index]) > 1]
    if 2 * len(full) > len(found):
        end = next((at for at in range(full[-1], len(rows)) if not any(rows[at])), len(rows))
        found = [index for index in found if index < end]
    return frozenset(found)


def team_titles(sheet: SheetCells, roles: Sequence[ColumnRole], top: int) -> dict[int, str]:
    """Find the stables of a list that has no column for them, but a row above their drivers."""
    rows = [(index, row) for index, row in enumerate(sheet.rows) if index >= top and any(row)]
    titles = {
        index: "".join(row)
        for (index, row), (_next, below) in pairwise(rows)
        if _filled(row) == 1 < _filled(below) and not number_in("".join(row))
    }
    opens_list = len(titles) > 1 and rows[0][0] in titles
    return titles if opens_list and ColumnRole.TEAM not in roles else {}


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _is_total(row: Sequence[str], roles: Sequence[ColumnRole]) -> bool:
    """A stable may be called Total, but then its row has a driver's name too."""
    labels = [cell for cell in row if _TOTALS.match(plain_words(cell))]
    names = [cell for cell in cells_of(row, roles, *NAME_ROLES) if cell not in labels]
    is_numbered = any(map(number_in, cells_of(row, roles, ColumnRole.NUMBER)))
    is_bare = any(_TOTALS.fullmatch(plain_words(cell)) for cell in labels)
    is_named = any(name[:1].isalpha() for name in names)
    return bool(labels) and not is_named and (is_bare or not is_numbered)


def _roles_by_heading(row: Sequence[str]) -> list[ColumnRole]:
    words = [plain_words(re.sub(r"\(.*\)", "", cell[:80])) for cell in row]
    # “Driver 1” is a heading beside “Driver 2”, but a lone “Stable 1” is a stable's name.
    words = [
        "" if re.search(r"\b\d{1,3}$", cell) and words.count(word) == 1 else word
        for cell, word in zip(row, words, strict=True)
    ]

    def columns(role: ColumnRole) -> list[int]:
        for pattern in _HEADINGS[role]:
            if found := [at for at, word in enumerate(words) if re.fullmatch(pattern, word)]:
                return found
        return []

    roles = [ColumnRole.UNUSED] * len(row)
    in_parts = columns(ColumnRole.SURNAME)
    for role in _HEADINGS:
        if role is not (ColumnRole.NAME if in_parts else ColumnRole.FIRST_NAME):
            for column in columns(role):
                roles[column] = role
    return roles


def _heads_a_table(rows: _Rows, index: int) -> bool:
    """One known word may be a title, such as “Drivers”, or a driver's answer, such as “no”."""
    if any(map(number_in, rows[index])) or any(_filled(row) > 1 for row in rows[:index]):
        return False
    return _filled(rows[index]) > 1 or all(_filled(row) < 2 for row in rows)


def _has_no_numbers(rows: _Rows, column: int) -> bool:
    cells = {row[column] for row in rows} - {"", NOT_CALCULATED}
    return bool(cells) and not any(character.isdigit() for cell in cells for character in cell)


def _table_rows(rows: _Rows) -> _Rows:
    """Leave out titles and notes, which have one cell where the table's rows have more."""
    wide, filled = [row for row in rows if _filled(row) > 1], [row for row in rows if any(row)]
    return wide if 4 * len(wide) > len(filled) else filled


def _roles_by_content(rows: _Rows, roles: list[ColumnRole]) -> tuple[ColumnRole, ...]:
    """Give roles to columns that have none. Numbers and names differ, and stables repeat."""
    rows = [row for row in rows if any(row)]
    count = max(len(_table_rows(rows)), 1)
    free = {
        column: [row[column] for row in rows if row[column]]
        for column, role in enumerate(roles)
        if role is ColumnRole.UNUSED
    }
    numbers = [column for column, cells in free.items() if _are_car_numbers(cells, count)]
    if numbers and ColumnRole.NUMBER not in roles:
        roles[min(numbers, key=lambda at: _counts_rows(free[at]))] = ColumnRole.NUMBER
    variety = {at: len(set(cells)) / count for at, cells in free.items() if _are_names(cells)}
    if len(variety) > 1 and ColumnRole.TEAM not in roles:
        team = min(reversed(variety), key=variety.__getitem__)
        if variety[team] <= 0.7 or not all(_are_single_words(free[at]) for at in variety):
            roles[team] = ColumnRole.TEAM
            del variety[team]
    names = sorted(variety, key=lambda column: -variety[column])[:2]
    if len(names) == 2 and all(_are_single_words(free[column]) for column in names):
        roles[min(names)], roles[max(names)] = ColumnRole.FIRST_NAME, ColumnRole.SURNAME
    elif names:
        roles[names[0]] = ColumnRole.NAME
    return tuple(roles)


def _are_car_numbers(cells: Sequence[str], rows: int) -> bool:
    numbers = {number for number in map(number_in, cells) if number and number <= MAX_CAR_NUMBER}
    return 2 * len(numbers) > rows


def _counts_rows(cells: Sequence[str]) -> bool:
    numbers = [number for number in map(number_in, cells) if number]
    return numbers == list(range(1, len(numbers) + 1))


def _are_names(cells: Sequence[str]) -> bool:
    names = [c for c in cells if c[0].isalpha() and "@" not in c and c.lower() not in _ANSWERS]
    return 2 * len(names) > len(cells)


def _are_single_words(cells: Sequence[str]) -> bool:
    return 4 * sum(" " in cell for cell in cells) < len(cells)


def _top_without_headings(rows: _Rows, roles: Sequence[ColumnRole]) -> int:
    """Skip a title, and headings in words that are not known, which hold no number."""
    table = _table_rows(rows)
    for index, row in enumerate(rows):
        numbers = cells_of(row, roles, ColumnRole.NUMBER)
        if row in table and all(number_in(cell) is not None for cell in numbers if cell):
            names_team = index and any(cells_of(rows[index - 1], roles, ColumnRole.TEAM))
            is_teamless = not any(cells_of(row, roles, ColumnRole.TEAM))
            return index - 1 if names_team and is_teamless else index
    return 0
