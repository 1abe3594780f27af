"""Loose pieces on sheets to cut up: segments, whole sets, overlays and the rest of the game."""

from trackforge.export.cutting.sheets import cut_sheets
from trackforge.export.layouts.segments import segment_pages
from trackforge.export.layouts.whole_set import set_pages

__all__ = ["cut_sheets", "segment_pages", "set_pages"]
