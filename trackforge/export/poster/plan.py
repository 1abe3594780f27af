"""The choice of the sheets of paper that a board is printed on, and their names."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

import shapely

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.paper_sizes import Paper
from trackforge.base.progress import Progress, ignore_progress, subprogress
from trackforge.drawing.shapes import Drawing, Rect
from trackforge.export.options import ExportOptions
from trackforge.export.page import require_content
from trackforge.export.poster.cover import CoverIndex, edges_of
from trackforge.export.poster.rows import SheetSize
from trackforge.export.poster.search import SheetSearch
from trackforge.export.rulers import BORDER_BAND

MAX_SHEETS = 5000


class PosterSheet(NamedTuple):
    """One sheet of a poster."""

    label: str
    """Its row and its place in that row, such as `B3`."""
    area: Rect
    """The part of the turned board that is printed on it, overlaps included."""


@dataclass(frozen=True)
class PosterPlan:
    """A board's division into sheets."""

    paper: Paper
    """The paper, turned the way that every page is printed, which is how most sheets lie."""
    options: ExportOptions
    angle: float
    """How far the board is turned about its origin before it is divided into rows."""
    sheets: tuple[PosterSheet, ...]
    """The sheets in reading order. Each is glued on top of those before it."""

    @property
    def rim(self) -> float:
        """The distance from the paper's edge to the board, in mm."""
        return self.options.margin + BORDER_BAND

    @property
    def frame(self) -> Rect:
        """What is left of the paper inside the rim."""
        return Rect(0, 0, self.paper.width, self.paper.height).grown(-self.rim)

    def lies_across(self, sheet: PosterSheet) -> bool:
        """Whether it lies on the table a quarter turn from the way that it is printed."""
        return _across(sheet.area, self.frame.width, self.frame.height)


class PosterPlanner:
    """The fewest sheets that cover a drawing, and the plans that take no more."""

    def __init__(self, drawing: Drawing, options: ExportOptions, progress: Progress) -> None:
        require_content(drawing)
        self._options, rim = options, options.margin + BORDER_BAND
        width, height = options.paper.width - 2 * rim, options.paper.height - 2 * rim
        ink = CoverIndex(drawing).whole()
        _require_within_limit(max(ink.area / (width * height), ink.length / (4 * (width + height))))
        self._sheet_sizes = (
            SheetSize(width, height, options.overlap),
            SheetSize(height, width, options.overlap),
        )
        self._search = SheetSearch(edges_of(ink), self._sheet_sizes, progress)
        self.sheets = self._search.sheets

    def plan(
        self,
        progress: Progress,
        wanted: Sequence[shapely.Geometry] = (),
        kept_whole: Sequence[shapely.Geometry] = (),
    ) -> PosterPlan:
        """Covers the first that it can of the areas that are `wanted`, or else the drawing.

        It then keeps the seams off the outlines that are to be `kept_whole`.
        """
        _require_within_limit(self.sheets)
        options, (width, height, _overlap) = self._options, self._sheet_sizes[0]
        search = self._widest(wanted, subprogress(progress, 0, 0.7))
        best = search.sparing(kept_whole, subprogress(progress, 0.7, 1))
        sheets = tuple(
            PosterSheet(_label(row, number, options.neutral), area)
            for row, areas in enumerate(best.sheet_rows.rows)
            for number, area in enumerate(areas, 1)
        )
        turn = sum(_across(sheet.area, width, height) for sheet in sheets) > len(sheets) / 2
        paper = options.paper.turned() if turn else options.paper
        return PosterPlan(paper, options, best.angle, sheets)

    def _widest(self, wanted: Sequence[shapely.Geometry], progress: Progress) -> SheetSearch:
        width, height, overlap = self._sheet_sizes[0]
        angles = self._search.promising_angles()
        for done, area in enumerate(wanted):
            if shapely.area(area) <= self.sheets * (width - overlap) * (height - overlap):
                step = subprogress(progress, done / len(wanted), (done + 1) / len(wanted))
                search = SheetSearch(edges_of(area), self._sheet_sizes, step, angles)
                if search.sheets <= self.sheets:
                    return search
        return self._search


def plan_poster(
    drawing: Drawing,
    options: ExportOptions,
    progress: Progress = ignore_progress,
    *,
    kept_whole: Sequence[shapely.Geometry] = (),
) -> PosterPlan:
    """Covers a drawing with the fewest sheets, whose seams keep off what is `kept_whole`."""
    planner = PosterPlanner(drawing, options, subprogress(progress, 0, 0.8))
    return planner.plan(subprogress(progress, 0.8, 1), kept_whole=kept_whole)


def _across(area: Rect, width: float, height: float) -> bool:
    return abs(area.width - height) < abs(area.width - width)


def _label(row: int, place: int, neutral: bool) -> str:
    """A neutral board has names such as `B2` on its forks, so its sheets go by numbers."""
    return f"{row + 1}.{place}" if neutral else f"{_letters(row)}{place}"


def _letters(index: int) -> str:
    """Counts from A to Z, then AA, AB and so on."""
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (_letters(rounds - 1) if rounds else "") + ascii_uppercase[letter]


def _require_within_limit(sheets: float) -> None:
    if sheets > MAX_SHEETS:
        raise InputError(
            _(
                "This poster would take more than {most} sheets, which is the limit. "
                "Choose larger paper or a shorter edge."
            ).format(most=MAX_SHEETS)
        )
