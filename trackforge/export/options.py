"""What a user chooses about an export. The window loads this at start-up, so it stays light."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt, require_between, require_each_between
from trackforge.drawing.theme import FULL_COLOUR, Theme

LONGEST_PAGE = 5080
"""In mm. PDF allows 14,400 points."""
SHORTEST_PAPER = 210
"""In mm. Narrower paper has no room for a check ruler and the labels beside it."""
MARGINS = (5, 15)
OVERLAPS = (5, 25)
BLEEDS = (0, 5)
DPIS = (1, 1200)


class Paper(NamedTuple):
    name: str
    width: float
    height: float

    def turned(self) -> "Paper":
        return Paper(self.name, self.height, self.width)


A4 = Paper("A4", 210, 297)
PAPERS = (
    A4,
    Paper("A3", 297, 420),
    Paper("A2", 420, 594),
    Paper("Letter", 215.9, 279.4),
    Paper("Legal", 215.9, 355.6),
    Paper("Tabloid", 279.4, 431.8),
)


def paper_named(text: str) -> Paper:
    for paper in PAPERS:
        if paper.name.casefold() == text.strip().casefold():
            return paper
    raise InputError(
        _("“{text}” is not a paper size. Choose one of {choices}.").format(
            text=excerpt(text), choices=", ".join(paper.name for paper in PAPERS)
        )
    )


class Layout(StrEnum):
    POSTER = "poster"
    SHEET = "sheet"
    SEGMENTS = "segments"
    SET = "set"
    KIT = "kit"
    CALIBRATION = "calibration"


@dataclass(frozen=True)
class ExportOptions:
    layout: Layout | None = None
    """None means a poster for PDF, and one sheet for SVG and PNG."""
    paper: Paper = A4
    dpi: int = 150
    margin: float = 5
    """The rim of the paper, in mm, that stays blank because printers cannot reach it."""
    overlap: float = 10
    """The strip of board, in mm, that two neighbouring sheets of a poster both carry."""
    bleed: float = 3
    """The artwork, in mm, that runs on past a cut line so that a crooked cut shows no paper."""
    theme: Theme = FULL_COLOUR

    def __post_init__(self) -> None:
        sides = self.paper.width, self.paper.height
        require_each_between(_("A side of the paper in mm"), sides, SHORTEST_PAPER, LONGEST_PAGE)
        require_between(_("The resolution in dpi"), self.dpi, *DPIS)
        require_between(_("The margin in mm"), self.margin, *MARGINS)
        require_between(_("The overlap in mm"), self.overlap, *OVERLAPS)
        require_between(_("The bleed in mm"), self.bleed, *BLEEDS)
