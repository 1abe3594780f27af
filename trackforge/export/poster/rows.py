"""Lay sheets along rows whose places are already chosen.

Only a row itself can hold the ink between its neighbours. Ink on the strip where two rows overlap
goes to a row that has a sheet there anyway. Sheets that overlap side by side form a run;
a row has several runs where it crosses the infield, and each run slides on its own.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from trackforge.drawing.shapes import Rect
from trackforge.export.poster.cover import EPSILON, CoverEdges, Floats
from trackforge.export.poster.seams import KeptWhole

MIN_SHARED_EDGE = 60.0
"""Wherever ink passes from one row to the next, they share at least this many mm of edge."""
_MAX_COLUMN_SOURCES = 16
"""How many of the tightest runs may each propose where the columns go."""
_SLIDES = 49
"""How many places are tried for a run whose seams cross something."""

Span = tuple[float, float]


class SheetSize(NamedTuple):
    """The size of the board that one sheet shows, and its overlap with the next, in mm."""

    width: float
    height: float
    overlap: float

    @property
    def step(self) -> float:
        return self.width - self.overlap

    def needed(self, length: Floats | float) -> Floats:
        """Counts the sheets side by side that hold that length."""
        return np.maximum(np.ceil((length - self.overlap - EPSILON) / self.step), 1)


class PosterRow(NamedTuple):
    """The level of one row of sheets, and the way that its paper lies."""

    top: float
    """It is measured downwards, as in `CoverEdges`."""
    sheet_size: SheetSize


class SheetRows(NamedTuple):
    """The sheets that were laid along a poster's rows."""

    rows: list[list[Rect]]
    """The areas of the sheets in reading order, without the empty rows."""
    staggered: int
    """How many runs are out of line with the columns."""

    @property
    def sheets(self) -> int:
        return sum(map(len, self.rows))


class _SheetRun(NamedTuple):
    """Sheets that overlap side by side to hold one stretch of a row."""

    left: float
    right: float
    sheet_size: SheetSize

    @property
    def sheets(self) -> int:
        return int(self.sheet_size.needed(self.right - self.left))

    @property
    def length(self) -> float:
        return self.sheets * self.sheet_size.step + self.sheet_size.overlap

    @property
    def slack(self) -> float:
        return self.length - (self.right - self.left)

    @property
    def starts(self) -> Span:
        """Where it may begin, with enough board on both end sheets that neither looks blank."""
        blank = min(max(self.sheet_size.step - MIN_SHARED_EDGE, self.slack / 2), self.slack)
        return self.left - blank, self.left - self.slack + blank


def lay_rows(
    outline: CoverEdges, rows: Sequence[PosterRow], kept: KeptWhole | None = None
) -> SheetRows:
    """Lays sheets along rows. The first row's upper overlap and the last's lower must be blank."""
    needs = _required_spans(outline, rows)
    runs = [_runs(spans, row.sheet_size) for row, spans in zip(rows, needs, strict=True)]
    columns = {
        sheet_size: _column(
            [run.starts for row in runs for run in row if run.sheet_size == sheet_size], sheet_size
        )
        for sheet_size in {run.sheet_size for row in runs for run in row}
    }
    sheet_rows, staggered = [], 0
    for (top, sheet_size), row in zip(rows, runs, strict=True):
        areas: list[Rect] = []
        for run in row:
            taken = areas[-1].right if areas else -np.inf
            start = _in_line(columns[sheet_size], run.starts, sheet_size)
            in_line = start = None if start is None or start < taken else start
            if start is None:
                start = max(run.left - run.slack / 2, taken)
            if kept:
                start = _slid_clear(run, top, start, taken, kept)
            staggered += start != in_line
            lefts = (start + index * sheet_size.step for index in range(run.sheets))
            areas += (Rect(x, -top - sheet_size.height, x + sheet_size.width, -top) for x in lefts)
        sheet_rows.append(areas)
    return SheetRows([areas for areas in sheet_rows if areas], staggered)


def _slid_clear(run: _SheetRun, top: float, start: float, taken: float, kept: KeptWhole) -> float:
    """Finds the start nearest to `start` at which the run's seams cut the fewest things."""
    _width, height, overlap = run.sheet_size
    starts = np.append(start, np.maximum(np.linspace(*run.starts, _SLIDES), taken))
    seams = starts[:, None] + run.sheet_size.step * np.arange(1, run.sheets)
    cuts = kept.cut_by_uprights(seams, overlap - top - height, -top).sum(axis=1)
    return float(starts[np.lexsort((abs(starts - start), cuts))[0]])


def _required_spans(outline: CoverEdges, rows: Sequence[PosterRow]) -> list[list[Span]]:
    """Returns the stretches that each row must hold."""
    tops = np.array([row.top for row in rows])
    bottoms = tops + [row.sheet_size.height for row in rows]
    own = _by_strip(outline, np.append(tops[0], bottoms[:-1]), np.append(tops[1:], bottoms[-1]))
    shared = _by_strip(outline, np.minimum(tops[1:], bottoms[:-1]), bottoms[:-1])
    for (upper, lower), ink in zip(pairwise(own), shared, strict=True):
        for span in list(_without(ink, _joined(upper + lower))):
            (lower if _common([span], lower) and not _common([span], upper) else upper).append(span)
        for left, right in _common(_common(_joined(upper), _joined(lower)), ink):
            if right - left < MIN_SHARED_EDGE:
                hold = (left + right - MIN_SHARED_EDGE) / 2, (left + right + MIN_SHARED_EDGE) / 2
                upper.append(hold)
                lower.append(hold)
    return [_joined(spans) for spans in own]


def _by_strip(outline: CoverEdges, tops: Floats, bottoms: Floats) -> list[list[Span]]:
    strips: list[list[Span]] = [[] for _top in tops]
    for strip, left, right in zip(*(a.tolist() for a in outline.spans(tops, bottoms)), strict=True):
        strips[strip].append((left, right))
    return strips


def _joined(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for left, right in sorted(spans):
        if joined and left <= joined[-1][1] + EPSILON:
            joined[-1] = joined[-1][0], max(joined[-1][1], right)
        else:
            joined.append((left, right))
    return joined


def _common(some: list[Span], others: list[Span]) -> list[Span]:
    """Spans that only touch have that point in common."""
    meetings = ((max(a, c), min(b, d)) for (a, b), (c, d) in product(some, others))
    return [(left, right) for left, right in meetings if left <= right + EPSILON]


def _without(spans: list[Span], taken: list[Span]) -> Iterator[Span]:
    ends = [-np.inf, *(end for span in taken for end in span), np.inf]
    gaps = list(zip(ends[::2], ends[1::2], strict=True))
    return ((left, right) for left, right in _common(spans, gaps) if right - left > EPSILON)


def _runs(spans: list[Span], sheet_size: SheetSize) -> list[_SheetRun]:
    """Finds the fewest sheets that hold the spans, with no gap that could be closed at no cost."""

    def join(
        runs: list[_SheetRun], wanted: Callable[[_SheetRun, _SheetRun, _SheetRun], bool]
    ) -> list[_SheetRun]:
        kept = runs[:1]
        for run in runs[1:]:
            both = kept[-1]._replace(right=run.right)
            kept[-1:] = [both] if wanted(kept[-1], run, both) else [kept[-1], run]
        return kept

    runs = [_SheetRun(*span, sheet_size) for span in spans]
    runs = join(runs, lambda first, second, _both: second.left <= first.left + first.length)
    return join(runs, lambda first, second, both: both.sheets <= first.sheets + second.sheets)


def _column(starts: list[Span], sheet_size: SheetSize) -> float:
    """Chooses the left edge of a column, so that most runs can keep to the columns."""
    tightest = sorted(starts, key=lambda span: span[1] - span[0])[:_MAX_COLUMN_SOURCES]
    return max(
        (first + (last - first) * share for share in (0.5, 0, 1) for first, last in tightest),
        key=lambda column: sum(_in_line(column, span, sheet_size) is not None for span in starts),
    )


def _in_line(column: float, starts: Span, sheet_size: SheetSize) -> float | None:
    """Finds the start within those bounds that is a whole number of sheets from the column."""
    first, last = starts[0] - EPSILON / 2, starts[1] + EPSILON / 2
    start = first + (column - first) % sheet_size.step
    return start if start <= last else None
