"""The sheets of overlays that follow a neutral board."""

from dataclasses import replace

from trackforge.base.limits import MAX_BLEED_MM
from trackforge.drawing.board import loose_overlays
from trackforge.export.cutting.sheets import cut_sheets
from trackforge.export.options import ExportOptions
from trackforge.export.page import Page
from trackforge.track.games import analyse
from trackforge.track.model import Track


def overlay_pages(track: Track, options: ExportOptions, title: str, first: int = 1) -> list[Page]:
    """Lays out the sheets to cut up, numbered from `first`. Only a neutral board has any."""
    overlays = loose_overlays(analyse(track), options.theme) if options.neutral else []
    if not overlays:
        return []
    for_pieces = replace(options, bleed=min(options.piece_bleed, MAX_BLEED_MM))
    return cut_sheets(overlays, for_pieces, title, first=first, edge_mm=track.edge_mm)
