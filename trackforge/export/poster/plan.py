"""Choose the sheets of paper that a board is printed on.

Sheets lie in rows, and each carries a strip of its right and lower neighbours' board. Only the
sheets near ink are ever looked at, so the cost follows the track's length, not the board's area.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress, unwatched
from trackforge.drawing.shapes import Box, Drawing
from trackforge.export.options import ExportOptions, Paper
from trackforge.export.page import BoxIndex, require_ink
from trackforge.export.poster.ink import Ink

MOST_SHEETS = 5000
BAND = 4.0
"""The room for rulers and labels, in mm, between the paper's margin and the board."""
_SHIFTS = 4
"""How many evenly spaced offsets are tried each way, beside the centred one."""
_HAIR = 1e-6


class Sheet(NamedTuple):
    label: str
    """The row's letter and the column's number, such as `B3`."""
    area: Box
    """The part of the board that is printed on it, overlaps included."""


@dataclass(frozen=True)
class PosterPlan:
    paper: Paper
    """Turned the way that it is printed."""
    frame: Box
    """Where on the paper each sheet's area is printed."""
    overlap: float
    sheets: tuple[Sheet, ...]
    """In reading order. Each is glued on top of those before it."""


class _Axis(NamedTuple):
    """Equal, overlapping windows along a line, numbered from the one that begins at `origin`."""

    origin: float
    window: float
    overlap: float

    @property
    def step(self) -> float:
        return self.window - self.overlap

    def start(self, index: int) -> float:
        return self.origin + index * self.step

    def holding(self, low: float, high: float) -> range:
        """The fewest windows that hold everything from `low` to `high`."""
        first = math.floor((low - self.origin + _HAIR) / self.step)
        stop = math.ceil((high - self.origin - self.overlap - _HAIR) / self.step)
        return range(first, max(stop, first + 1))


class _Tiling(NamedTuple):
    paper: Paper
    across: _Axis
    down: _Axis
    """Measures -y, so that rows count from the top."""
    cells: set[tuple[int, int]]
    """The rows and columns that have a sheet."""

    def area(self, row: int, column: int) -> Box:
        left, top = self.across.start(column), -self.down.start(row)
        return Box(left, top - self.down.window, left + self.across.window, top)


def plan_poster(
    drawing: Drawing, options: ExportOptions, progress: Progress = unwatched
) -> PosterPlan:
    require_ink(drawing)
    ink = Ink(drawing)
    longest = max(max(box.width, box.height) for box in ink.boxes)
    _require_few(longest / max(options.paper.width, options.paper.height))
    best = min(_tilings(drawing.bounds, ink, options), key=lambda tiling: len(tiling.cells))
    _require_few(len(best.cells) * 0.9)  # dropping the useless sheets will save less than a tenth
    areas = _useful({cell: best.area(*cell) for cell in sorted(best.cells)}, ink)
    _require_few(len(areas))
    top, left = map(min, zip(*areas, strict=True))
    sheets = (
        Sheet(f"{_letters(row - top)}{column - left + 1}", area)
        for (row, column), area in areas.items()
    )
    return PosterPlan(best.paper, _frame(best.paper, options), options.overlap, tuple(sheets))


def _frame(paper: Paper, options: ExportOptions) -> Box:
    return Box(0, 0, paper.width, paper.height).grown(-options.margin - BAND)


def _tilings(board: Box, ink: Ink, options: ExportOptions) -> Iterator[_Tiling]:
    for paper in (options.paper, options.paper.turned()):
        frame = _frame(paper, options)
        for down in _axes(-board.top, -board.bottom, frame.height, options.overlap):
            spans = _spans_by_row(board, ink, down)
            for across in _axes(board.left, board.right, frame.width, options.overlap):
                cells = {(row, column) for row, span in spans for column in across.holding(*span)}
                _require_few(len(cells) / 2)  # no other offset would save half of the sheets
                yield _Tiling(paper, across, down, cells)


def _axes(low: float, high: float, window: float, overlap: float) -> list[_Axis]:
    """The centred windows come first, so that they win a tie."""
    flush = _Axis(low, window, overlap)
    slack = flush.start(flush.holding(low, high)[-1]) + window - high
    shifts = (slack / 2, *(flush.step * index / _SHIFTS for index in range(_SHIFTS)))
    return [flush._replace(origin=low - shift) for shift in shifts]


def _spans_by_row(board: Box, ink: Ink, down: _Axis) -> list[tuple[int, tuple[float, float]]]:
    rows = sorted({row for box in ink.boxes for row in down.holding(-box.top, -box.bottom)})
    # A row answers for the ink in its lower overlap only if the next row does not.
    present = set(rows)
    strips = [
        board._replace(
            top=-down.start(row),
            bottom=-down.start(row + 1) - (0 if row + 1 in present else down.overlap),
        )
        for row in rows
    ]
    return [
        (row, span) for row, spans in zip(rows, ink.spans(strips), strict=True) for span in spans
    ]


def _useful(areas: dict[tuple[int, int], Box], ink: Ink) -> dict[tuple[int, int], Box]:
    """Drop each sheet whose ink is all on its neighbours' overlaps."""
    kept = dict(areas)
    index = BoxIndex((area, cell) for cell, area in areas.items())
    for cell, area in reversed(areas.items()):
        others = [kept[other] for other in index.touching(area) if other != cell and other in kept]
        if not ink.within(area, but=others):
            del kept[cell]
    return kept


def _letters(index: int) -> str:
    """A to Z, then AA, AB and so on."""
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (_letters(rounds - 1) if rounds else "") + ascii_uppercase[letter]


def _require_few(sheets: float) -> None:
    if sheets > MOST_SHEETS:
        raise InputError(
            _(
                "This poster would take more than {most} sheets, which is the limit. "
                "Choose larger paper or a shorter edge."
            ).format(most=MOST_SHEETS)
        )
