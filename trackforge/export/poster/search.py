"""Search for the turn of the board, and the rows, that take the fewest sheets.

For each angle, a table tells how many sheets a row would take at every level, with the paper
upright and on its side. The cheapest stack of rows is a shortest path through that table. The table
leaves out the strips where rows overlap, so the most promising stacks are then laid out in full.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from trackforge.base.progress import Progress
from trackforge.export.poster.cover import CoverEdges, Floats, StripSpans, merged
from trackforge.export.poster.rows import PosterRow, SheetRows, SheetSize, lay_rows

_ANGLES = sorted(range(-89, 91), key=lambda a: (a != 0, -math.gcd(a, 90), abs(a), -a))
"""Plainest first. Half a turn more would give the same rows upside down."""
_WORK_BUDGET = 1_000_000
"""How many meetings of an edge and a row are looked at. Unlike a clock, it is repeatable."""
_MIN_ANGLES = 6
_LEVELS = 4, 40
"""How finely a row's height is divided, at least, for the largest boards and for the others."""
_MAX_CANDIDATES = 6


class Arrangement(NamedTuple):
    angle: int
    laid: SheetRows
    mixed: bool
    """Whether some rows have the paper upright and others on its side."""

    @property
    def rank(self) -> tuple[int, int, bool, int]:
        """Fewest sheets first, then the plainest to put together."""
        return self.laid.sheets, _ANGLES.index(self.angle), self.mixed, self.laid.staggered


def fewest_sheets(edges: Floats, windows: Sequence[SheetSize], progress: Progress) -> Arrangement:
    """Of the two windows, the first wins a tie."""
    spacing, angles = _search_grid(edges, windows)
    tables = []
    for done, angle in enumerate(angles):
        progress(done, len(angles) + _MAX_CANDIDATES)
        tables.append(_CostTable(edges, angle, windows, spacing))
    found: list[Arrangement] = []
    finalists = sorted(tables, key=lambda table: table.fewest)[:_MAX_CANDIDATES]
    for done, table in enumerate(finalists, len(angles)):
        progress(done, len(angles) + _MAX_CANDIDATES)
        found += table.arrangements()
        if min(arrangement.laid.sheets for arrangement in found) <= table.fewest:
            break
    return min(found, key=lambda arrangement: arrangement.rank)


def _search_grid(edges: Floats, windows: Sequence[SheetSize]) -> tuple[float, list[int]]:
    """The spacing of the levels and the angles to try, fewer of both on a larger board."""
    short, long = sorted(window.height - window.overlap for window in windows)
    perimeter = np.linalg.norm(edges[:, 0] - edges[:, 1], axis=1).sum()
    work_per_level = (perimeter + len(edges) * (short + long)) / short
    least = int(np.clip(_WORK_BUDGET / _MIN_ANGLES / work_per_level, *_LEVELS))
    # Rows begin on levels, so a spacing that also divides the longer step wastes least.
    levels = min(range(least, least * 3 // 2 + 1), key=lambda count: long % (short / count))
    return short / levels, _ANGLES[: max(int(_WORK_BUDGET / work_per_level / levels), _MIN_ANGLES)]


class _CostTable:
    """How many sheets a row takes at each level, for one turn of the board."""

    def __init__(
        self, edges: Floats, angle: int, windows: Sequence[SheetSize], spacing: float
    ) -> None:
        self._angle, self._windows = angle, windows
        self._outline = CoverEdges(edges, angle)
        self._strides = {w: math.floor((w.height - w.overlap) / spacing + 1e-9) for w in windows}
        self._longest = max(self._strides.values())
        self._levels = self._levels_near_ink(spacing)
        self._counts = {window: self._count(window) for window in windows}
        self.fewest = self._remaining(windows)[: self._longest].min()

    def arrangements(self) -> Iterator[Arrangement]:
        """The cheapest stacks, with the paper all one way and with either way for each row."""
        for windows in (*([window] for window in self._windows), self._windows):
            remaining = self._remaining(windows)
            starts = np.flatnonzero(remaining[: self._longest] == self.fewest).tolist()
            # Trying the middle one first keeps the board clear of the outer sheets' edges.
            for start in dict.fromkeys(starts[len(starts) * n // 4] for n in (2, 1, 3) if starts):
                rows = list(self._stack(start, windows, remaining))
                laid = lay_rows(self._outline, rows)
                widths = {round(row[0].width, 2) for row in laid.rows}
                yield Arrangement(self._angle, laid, len(widths) > 1)

    def _levels_near_ink(self, spacing: float) -> Floats:
        """From a blank row above the ink to its end, skipping the void between far-flung parts."""
        lead = self._longest + math.ceil(self._windows[0].overlap / spacing)
        tops, bottoms = self._outline.tops, self._outline.bottoms
        void = 3 * lead * spacing
        parts = merged(StripSpans(np.zeros(len(tops), np.intp), tops, bottoms + void))
        return np.concatenate(
            [
                top + spacing * np.arange(-lead, (end - void - top) / spacing)
                for top, end in zip(parts.left, parts.right, strict=True)
            ]
        )

    def _count(self, window: SheetSize) -> Floats:
        """Cover every level's ink from the left at once, one span of each at a time."""
        levels = self._levels
        spans = self._outline.spans(
            levels + window.overlap, levels + window.height - window.overlap
        )
        counts, reach = np.zeros(len(levels)), np.full(len(levels), -np.inf)
        place = np.arange(len(spans.strip)) - np.searchsorted(spans.strip, spans.strip)
        for nth in range(place.max(initial=-1) + 1):
            level, left, right = (values[place == nth] for values in spans)
            start = np.where(left <= reach[level], reach[level] - window.overlap, left)
            more = window.needed(right - start) * (right > reach[level])
            counts[level] += more
            reach[level] = start + more * window.step + window.overlap
        return counts

    def _remaining(self, windows: Sequence[SheetSize]) -> Floats:
        """For each level, the fewest sheets for a row that begins there and all the rows below."""
        remaining = np.zeros(len(self._levels) + self._longest)
        block = min(self._strides.values())
        for stop in range(len(self._levels), 0, -block):
            at = np.arange(max(stop - block, 0), stop)
            ways = [self._counts[w][at] + remaining[at + self._strides[w]] for w in windows]
            remaining[at] = np.minimum.reduce(ways)
        return remaining

    def _stack(
        self, at: int, windows: Sequence[SheetSize], remaining: Floats
    ) -> Iterator[PosterRow]:
        """Follow the shortest path, keeping the paper the same way while that costs nothing."""
        window = windows[0]
        while at < len(self._levels):
            window = next(
                way
                for way in (window, *windows)
                if self._counts[way][at] + remaining[at + self._strides[way]] == remaining[at]
            )
            yield PosterRow(float(self._levels[at]), window)
            at += self._strides[window]
