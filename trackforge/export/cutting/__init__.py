"""Loose pieces on sheets to cut up: segments, whole sets, overlays and the rest of the game."""

from trackforge.export.cutting.sheets import cut_sheets

__all__ = ["cut_sheets"]
