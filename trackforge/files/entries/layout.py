"""What the columns and rows of an entry list mean, and how its cells are read."""

import re
import unicodedata
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

MAX_CAR_NUMBER = 999

_NUMBER = re.compile(r"(?:'|#|č\.|no\.)? ?(\d{1,9})(?:[.,]0*)?", re.IGNORECASE)


class ColumnRole(StrEnum):
    """The meaning of a column of an entry list."""

    UNUSED = "unused"
    NUMBER = "number"
    NAME = "name"
    """A whole name. Several such columns hold a driver each, as when a row lists a stable."""
    FIRST_NAME = "first-name"
    SURNAME = "surname"
    TEAM = "team"
    COLOUR = "colour"


NAME_ROLES = ColumnRole.NAME, ColumnRole.FIRST_NAME, ColumnRole.SURNAME


class ListLayout(NamedTuple):
    """The way in which one sheet is read as an entry list. Rows count from 0."""

    roles: tuple[ColumnRole, ...]
    rows: frozenset[int]
    """The rows that hold drivers."""
    top: int
    """The first row below the title and the headings."""
    has_headings: bool


def cells_of(row: Sequence[str], roles: Sequence[ColumnRole], *wanted: ColumnRole) -> list[str]:
    return [cell for cell, role in zip(row, roles, strict=True) if role in wanted]


def number_in(cell: str) -> int | None:
    """Read a whole number as people write a car's: `7`, `7.`, `7,0`, `07` or `#7`."""
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell))
    return int(match[1]) if match else None


def plain_words(cell: str) -> str:
    """“Start. číslo:” gives "start cislo", and “carNumber” gives "car number"."""
    plain = unicodedata.normalize("NFKD", cell).encode("ascii", "ignore").decode()
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|#", plain)).lower()
