"""The cells of one sheet, and the limits on how much of it is read."""

import unicodedata
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple, Self

from trackforge.base.wording import one_line

MAX_ROWS, MAX_COLUMNS = 1000, 50
NOT_CALCULATED = "#N/A"
"""The text of a formula whose value was never saved."""


class SheetCells(NamedTuple):
    """A sheet's cells as trimmed text, from A1 to its last filled row and column."""

    name: str
    rows: tuple[tuple[str, ...], ...]
    """All are of one length."""

    @classmethod
    def of(cls, name: str, rows: Iterable[Iterable[str]]) -> Self:
        cells = [[*map(_tidied, islice(row, MAX_COLUMNS))] for row in islice(rows, MAX_ROWS)]
        while cells and not any(cells[-1]):
            cells.pop()
        width = max((at for row in cells for at, cell in enumerate(row, 1) if cell), default=0)
        return cls(name, tuple(tuple((row + [""] * width)[:width]) for row in cells))

    def with_cell(self, row: int, column: int, text: str) -> Self:
        rows = [list(cells) for cells in self.rows]
        rows[row][column] = _tidied(text)
        return self._replace(rows=tuple(map(tuple, rows)))

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0


def _tidied(cell: str) -> str:
    return cell and " ".join(one_line(unicodedata.normalize("NFC", cell)).split())
