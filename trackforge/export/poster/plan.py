"""Choose the sheets of paper that a board is printed on, and name them."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress, unwatched
from trackforge.drawing.shapes import Box, Drawing
from trackforge.export.options import ExportOptions, Paper
from trackforge.export.page import require_ink
from trackforge.export.poster.ink import Ink, edges_of
from trackforge.export.poster.rows import Window
from trackforge.export.poster.search import fewest_sheets

MOST_SHEETS = 5000
BAND = 4.0
"""The room for rulers and labels, in mm, between the paper's margin and the board."""


class Sheet(NamedTuple):
    label: str
    """Its row and its place in that row, such as `B3`."""
    area: Box
    """The part of the turned board that is printed on it, overlaps included."""


@dataclass(frozen=True)
class PosterPlan:
    paper: Paper
    """Turned the way that every page is printed, which is the way that most sheets lie."""
    options: ExportOptions
    angle: float
    """How far the board is turned about its origin before it is divided into rows."""
    sheets: tuple[Sheet, ...]
    """In reading order. Each is glued on top of those before it."""

    @property
    def rim(self) -> float:
        """From the paper's edge to the board, in mm."""
        return self.options.margin + BAND

    @property
    def frame(self) -> Box:
        """What is left of the paper inside the rim."""
        return Box(0, 0, self.paper.width, self.paper.height).grown(-self.rim)

    def lies_across(self, sheet: Sheet) -> bool:
        """Whether it lies on the table a quarter turn from the way that it is printed."""
        return _across(sheet.area, self.frame.width, self.frame.height)


def plan_poster(
    drawing: Drawing, options: ExportOptions, progress: Progress = unwatched
) -> PosterPlan:
    require_ink(drawing)
    paper, rim = options.paper, options.margin + BAND
    width, height = paper.width - 2 * rim, paper.height - 2 * rim
    ink = Ink(drawing).whole()
    _require_few(max(ink.area / (width * height), ink.length / (4 * (width + height))))
    windows = Window(width, height, options.overlap), Window(height, width, options.overlap)
    best = fewest_sheets(edges_of(ink), windows, progress)
    _require_few(best.laid.sheets)
    sheets = tuple(
        Sheet(_label(row, number, options.neutral), area)
        for row, areas in enumerate(best.laid.rows)
        for number, area in enumerate(areas, 1)
    )
    if sum(_across(sheet.area, width, height) for sheet in sheets) > len(sheets) / 2:
        paper = paper.turned()
    return PosterPlan(paper, options, best.angle, sheets)


def _across(area: Box, width: float, height: float) -> bool:
    return abs(area.width - height) < abs(area.width - width)


def _label(row: int, place: int, neutral: bool) -> str:
    """A neutral board has names such as `B2` on its forks, so its sheets go by numbers."""
    return f"{row + 1}.{place}" if neutral else f"{_letters(row)}{place}"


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
