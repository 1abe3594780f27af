"""What each game adds to the printed kit, the segment set and a race."""

from typing import Protocol

from trackforge.base.paper_sizes import Paper
from trackforge.drawing.cutout import Cutout
from trackforge.export.options import ExportOptions
from trackforge.export.page import Page
from trackforge.files.races import SavedRace
from trackforge.track.model import Track


class RaceSheet(Protocol):
    """The official papers of one race on one track."""

    def pages(self, paper: Paper) -> list[Page]: ...

    def warnings(self) -> list[str]:
        """Returns what the user should know about the sheet, such as that the track is illegal."""


class GameExports(Protocol):
    """The parts of the printouts that differ from game to game."""

    def reference_pages(self, track: Track, options: ExportOptions) -> list[Page]:
        """Lays out the kit's pages that are kept whole, such as the rules card."""

    def kit_pieces(self, track: Track, options: ExportOptions) -> list[Cutout]:
        """Makes the kit's pieces that are cut out, such as cars, cards and tokens."""

    def tabletop_pieces(self, track: Track, options: ExportOptions) -> list[Cutout]:
        """Makes one of each piece that a virtual tabletop needs, each with a label of its own."""

    def set_instructions(self) -> list[str]:
        """Returns the steps that explain the game's own parts in a printed set."""

    def race_sheet(self, track: Track, saved: SavedRace | None) -> RaceSheet:
        """Returns the sheet, blank or filled from a race. Raises `InputError` if there is none."""
