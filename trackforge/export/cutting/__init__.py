"""Loose pieces on sheets to cut up: segments, whole sets, overlays and the rest of the game."""

from trackforge.drawing.board import loose_overlays as overlay_cutouts
from trackforge.export.cutting.segments import segment_pages
from trackforge.export.cutting.sheets import cut_sheets
from trackforge.export.cutting.whole_set import set_pages

__all__ = ["cut_sheets", "overlay_cutouts", "segment_pages", "set_pages"]
