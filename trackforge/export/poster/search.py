"""Search for the turn of the board, and the rows, that take the fewest sheets.

For each angle, a table tells how many sheets a row would take at every level, with the paper
upright and on its side. The cheapest stack of rows is a shortest path through that table. The table
leaves out the strips where rows overlap, so the most promising stacks are then laid out in full.
Once the fewest sheets are known, the tables are read again for seams that cut no sign or table.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from trackforge.base.progress import Progress
from trackforge.export.poster.cover import CoverEdges, Floats, StripSpans, merged
from trackforge.export.poster.rows import PosterRow, SheetRows, SheetSize, lay_rows
from trackforge.export.poster.seams import KeptWhole
from trackforge.geometry.point import STEP_DEGREES

_ANGLES = sorted(range(-89, 91), key=lambda a: (a != 0, -math.gcd(a, 90), abs(a), -a))
"""The angles to try, plainest first. Half a turn more would give the same rows upside down."""
_WORK_BUDGET = 1_000_000
"""How many meetings of an edge and a row are looked at. Unlike a clock, it is repeatable."""
_MIN_ANGLES = 6
_LEVELS = 4, 40
"""How finely a row's height is divided, at least, for the largest boards and for the others."""
_MAX_CANDIDATES = 6
_MAX_PROMISING_ANGLES = 30
_MAX_SHEETS_LAID = 600
"""The search for better seams lays out no more turns of the board than make this many sheets."""
_CUT_COST = 2.0**-20
"""What a cut through a sign costs, in sheets. It only breaks ties, and its sums are exact."""


class Arrangement(NamedTuple):
    """One way to cover a board with sheets: a turn of the board, and the rows on it."""

    angle: int
    sheet_rows: SheetRows
    mixed: bool
    """Whether some rows have the paper upright and others on its side."""

    @property
    def rank(self) -> tuple[int, int, bool, int]:
        """A sort key that puts the fewest sheets first, then the plainest to put together."""
        return (
            self.sheet_rows.sheets,
            _ANGLES.index(self.angle),
            self.mixed,
            self.sheet_rows.staggered,
        )


class SheetSearch:
    """The search for one outline. Of the two ways that a sheet may lie, the first wins a tie."""

    def __init__(
        self,
        edges: Floats,
        sheet_sizes: Sequence[SheetSize],
        progress: Progress,
        angles: Sequence[int] = (),
    ) -> None:
        """Tries the angles that are given, or else as many as the budget allows."""
        spacing, affordable = _search_grid(edges, sheet_sizes)
        angles = angles[: len(affordable)] or affordable
        tables = []
        for done, angle in enumerate(angles):
            progress(done, len(angles) + _MAX_CANDIDATES)
            tables.append(_CostTable(edges, angle, sheet_sizes, spacing))
        self._tables = sorted(tables, key=lambda table: table.fewest)
        self._overlap = sheet_sizes[0].overlap
        found: list[Arrangement] = []
        for done, table in enumerate(self._tables[:_MAX_CANDIDATES], len(angles)):
            progress(done, len(angles) + _MAX_CANDIDATES)
            found += table.arrangements()
            if min(arrangement.sheet_rows.sheets for arrangement in found) <= table.fewest:
                break
        self.best = min(found, key=lambda arrangement: arrangement.rank)
        self.sheets = self.best.sheet_rows.sheets

    def promising_angles(self) -> list[int]:
        """Lists the angles at which much the same outline is likeliest to take few sheets."""
        fewest = (table.angle for table in self._tables[:_MAX_PROMISING_ANGLES])
        along_the_segments = (angle for angle in _ANGLES if angle % STEP_DEGREES == 0)
        return list(dict.fromkeys([self.best.angle, *along_the_segments, *fewest]))

    def sparing(self, outlines: Sequence[shapely.Geometry], progress: Progress) -> Arrangement:
        """Finds the arrangement that cuts the fewest of these outlines and takes no more sheets."""

        def rank(arrangement: Arrangement, kept: KeptWhole) -> tuple[int, int]:
            laid = arrangement.sheet_rows
            return laid.sheets, kept.cut_by(laid.rows, self._overlap)

        best, least = self.best, rank(self.best, KeptWhole(outlines, self.best.angle))
        tables = [table for table in self._tables if table.fewest <= self.sheets]
        del tables[max(_MAX_SHEETS_LAID // self.sheets, 1) :]
        for done, table in enumerate(tables):
            progress(done, len(tables))
            if not least[1]:
                break
            kept = KeptWhole(outlines, table.angle)
            for arrangement in table.arrangements(kept):
                if (ranked := rank(arrangement, kept)) < least:
                    best, least = arrangement, ranked
        return best


def _search_grid(edges: Floats, sheet_sizes: Sequence[SheetSize]) -> tuple[float, list[int]]:
    """Chooses the spacing of the levels and the angles to try, fewer of both on a larger board."""
    short, long = sorted(sheet_size.height - sheet_size.overlap for sheet_size in sheet_sizes)
    perimeter = np.linalg.norm(edges[:, 0] - edges[:, 1], axis=1).sum()
    work_per_level = (perimeter + len(edges) * (short + long)) / short
    least = int(np.clip(_WORK_BUDGET / _MIN_ANGLES / work_per_level, *_LEVELS))
    # Rows begin on levels, so a spacing that also divides the longer step wastes least.
    levels = min(range(least, least * 3 // 2 + 1), key=lambda count: long % (short / count))
    return short / levels, _ANGLES[: max(int(_WORK_BUDGET / work_per_level / levels), _MIN_ANGLES)]


class _CostTable:
    """How many sheets a row takes at each level, for one turn of the board."""

    def __init__(
        self, edges: Floats, angle: int, sheet_sizes: Sequence[SheetSize], spacing: float
    ) -> None:
        self.angle, self._sheet_sizes = angle, sheet_sizes
        self._outline = CoverEdges(edges, angle)
        self._strides = {
            w: math.floor((w.height - w.overlap) / spacing + 1e-9) for w in sheet_sizes
        }
        self._longest = max(self._strides.values())
        self._levels = self._levels_near_ink(spacing)
        self._counts = {sheet_size: self._count(sheet_size) for sheet_size in sheet_sizes}
        self.fewest = self._remaining(self._counts)[: self._longest].min()

    def arrangements(self, kept: KeptWhole | None = None) -> Iterator[Arrangement]:
        """Yields the cheapest stacks, with the paper all one way and either way for each row."""
        cuts = kept.cut_by_levels(-self._levels) * _CUT_COST if kept else 0
        for sheet_sizes in (*([sheet_size] for sheet_size in self._sheet_sizes), self._sheet_sizes):
            costs = {way: self._counts[way] + cuts for way in sheet_sizes}
            remaining = self._remaining(costs)
            totals = remaining[: self._longest]
            if totals.min() >= self.fewest + 1:
                continue
            starts = np.flatnonzero(totals == totals.min()).tolist()
            # Trying the middle one first keeps the board clear of the outer sheets' edges.
            for start in dict.fromkeys(starts[len(starts) * n // 4] for n in (2, 1, 3)):
                rows = list(self._stack(start, costs, remaining))
                sheet_rows = lay_rows(self._outline, rows, kept)
                widths = {round(row[0].width, 2) for row in sheet_rows.rows}
                yield Arrangement(self.angle, sheet_rows, len(widths) > 1)

    def _levels_near_ink(self, spacing: float) -> Floats:
        """Lists levels from a blank row above the ink to its end, skipping any wide gaps."""
        lead = self._longest + math.ceil(self._sheet_sizes[0].overlap / spacing)
        tops, bottoms = self._outline.tops, self._outline.bottoms
        void = 3 * lead * spacing
        parts = merged(StripSpans(np.zeros(len(tops), np.intp), tops, bottoms + void))
        return np.concatenate(
            [
                top + spacing * np.arange(-lead, (end - void - top) / spacing)
                for top, end in zip(parts.left, parts.right, strict=True)
            ]
        )

    def _count(self, sheet_size: SheetSize) -> Floats:
        """Cover every level's ink from the left at once, one span of each at a time."""
        levels = self._levels
        spans = self._outline.spans(
            levels + sheet_size.overlap, levels + sheet_size.height - sheet_size.overlap
        )
        counts, reach = np.zeros(len(levels)), np.full(len(levels), -np.inf)
        place = np.arange(len(spans.strip)) - np.searchsorted(spans.strip, spans.strip)
        for nth in range(place.max(initial=-1) + 1):
            level, left, right = (values[place == nth] for values in spans)
            start = np.where(left <= reach[level], reach[level] - sheet_size.overlap, left)
            more = sheet_size.needed(right - start) * (right > reach[level])
            counts[level] += more
            reach[level] = start + more * sheet_size.step + sheet_size.overlap
        return counts

    def _remaining(self, costs: dict[SheetSize, Floats]) -> Floats:
        """Counts, for each level, the fewest sheets for a row there and all the rows below."""
        remaining = np.zeros(len(self._levels) + self._longest)
        block = min(self._strides.values())
        for stop in range(len(self._levels), 0, -block):
            at = np.arange(max(stop - block, 0), stop)
            ways = [cost[at] + remaining[at + self._strides[w]] for w, cost in costs.items()]
            remaining[at] = np.minimum.reduce(ways)
        return remaining

    def _stack(
        self, at: int, costs: dict[SheetSize, Floats], remaining: Floats
    ) -> Iterator[PosterRow]:
        """Follow the shortest path, keeping the paper the same way while that costs nothing."""
        sheet_size = next(iter(costs))
        while at < len(self._levels):
            sheet_size = next(
                way
                for way in (sheet_size, *costs)
                if costs[way][at] + remaining[at + self._strides[way]] == remaining[at]
            )
            yield PosterRow(float(self._levels[at]), sheet_size)
            at += self._strides[sheet_size]
