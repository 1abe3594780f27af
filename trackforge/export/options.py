"""What a user chooses about an export. The command line loads it early, so it stays light."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import MAX_BLEED_MM, excerpt, require_between, require_each_between
from trackforge.base.paper_sizes import STANDARD_PAPERS, Paper
from trackforge.base.units import NotASizeError, format_exact_size, parse_size
from trackforge.drawing.theme import FULL_COLOUR, Theme
from trackforge.track.artwork import Landscape

if TYPE_CHECKING:
    from trackforge.files.races import SavedRace
    from trackforge.playtest.report import Report

MAX_PAGE_SIDE = 5080
"""The longest side of a page, in mm. PDF allows 14,400 points."""
MIN_PAPER_SIDE = 210
"""Paper narrower than this many mm has no room for a check ruler and the labels beside it."""
MARGIN_RANGE = (5, 15)
OVERLAP_RANGE = (5, 25)
USUAL_BLEED = 3
MAX_BOARD_BLEED = 25
"""A whole board's bleed, in mm, may be wide enough to wrap round the edge of its greyboard."""
DPI_RANGE = (1, 1200)


A4 = STANDARD_PAPERS["A4"]
PAPERS = tuple(STANDARD_PAPERS[name] for name in ("A4", "A3", "A2", "Letter", "Legal", "Tabloid"))
"""The sizes that the window lists. `paper_named` knows many more."""


def paper_named(text: str) -> Paper:
    """Returns upright paper, by a name such as `SRA3` or by a size such as `33 x 48 cm`."""
    try:
        sides = sorted(parse_size(text))
    except NotASizeError:
        raise InputError(
            _(
                "“{text}” is not a paper size. Write a name such as A4, B2, SRA3, A3+ or Letter, "
                "or a size like 33 x 48 cm."
            ).format(text=excerpt(text))
        ) from None
    paper = next(
        (paper for paper in STANDARD_PAPERS.values() if [paper.width, paper.height] == sides),
        Paper(format_exact_size(*sides), *sides),
    )
    if paper.width < MIN_PAPER_SIDE:
        message = _(
            "Paper of {width:g} × {height:g} mm is too small. Each side must be at least "
            "{least} mm, as A4's are."
        )
        raise InputError(message.format(width=sides[0], height=sides[1], least=MIN_PAPER_SIDE))
    _require_usable(*sides)
    return paper


def _require_usable(*sides: float) -> None:
    require_each_between(_("A side of the paper in mm"), sides, MIN_PAPER_SIDE, MAX_PAGE_SIDE)


class Layout(StrEnum):
    """The name of a kind of printout. Each has its entry in `export.layouts.LAYOUTS`."""

    POSTER = "poster"
    SHEET = "sheet"
    PANELS = "panels"
    SEGMENTS = "segments"
    SET = "set"
    KIT = "kit"
    RACE_SHEET = "race-sheet"
    PLAYTEST = "playtest"
    TABLETOP = "tabletop"
    CALIBRATION = "calibration"


class GroundShape(StrEnum):
    """The shape that a whole board is cut to."""

    TRIMMED = "trimmed"
    """As much of the outline as lies on the sheets that a poster's road needs."""
    OUTLINE = "outline"
    RECTANGLE = "rectangle"


class PanelGrid(NamedTuple):
    """How many panels a folding board has, across and down."""

    across: int
    down: int


@dataclass(frozen=True)
class LargestPanel:
    """The size in mm that every panel of a folding board must keep within, either way round."""

    width: float
    height: float


@dataclass(frozen=True)
class ExportOptions:
    """Everything that a user chooses about an export, apart from the track and the file."""

    layout: Layout | None = None
    """None means the default layout of the file's format."""
    paper: Paper = A4
    dpi: int = 150
    margin: float = 5
    """The rim of the paper, in mm, that stays blank because printers cannot reach it."""
    overlap: float = 10
    """The strip of board, in mm, that two neighbouring sheets of a poster both carry."""
    bleed: float | None = None
    """The artwork, in mm, that runs on past a cut line so that a crooked cut shows no paper.

    None gives pieces and panels the usual bleed, and a whole board neither bleed nor crop marks.
    """
    theme: Theme = FULL_COLOUR
    neutral: bool = False
    """Whether one board serves every route, with loose overlays for their differences."""
    landscape: Landscape | None = None
    """None means the track's own."""
    ground: GroundShape | None = None
    """None means the layout's own, which for a poster depends on the track's artwork."""
    panels: PanelGrid | LargestPanel | None = None
    cuts_only: bool = False
    """Whether to leave out all but the lines that a cutting machine follows."""
    race: "SavedRace | None" = None
    """The race whose cars, drivers and terms the kit and the race sheet show."""
    playtest: "Report | None" = None

    def __post_init__(self) -> None:
        _require_usable(self.paper.width, self.paper.height)
        require_between(_("The resolution in dpi"), self.dpi, *DPI_RANGE)
        require_between(_("The margin in mm"), self.margin, *MARGIN_RANGE)
        require_between(_("The overlap in mm"), self.overlap, *OVERLAP_RANGE)
        most = MAX_BOARD_BLEED if self.layout in (Layout.SHEET, Layout.PANELS) else MAX_BLEED_MM
        require_between(_("The bleed in mm"), self.piece_bleed, 0, most)

    @property
    def piece_bleed(self) -> float:
        """The bleed of whatever is cut out of a sheet."""
        return USUAL_BLEED if self.bleed is None else self.bleed
