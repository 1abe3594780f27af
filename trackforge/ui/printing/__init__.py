"""Print or save a board, and everything else that a game needs."""

from trackforge.ui.printing.dialog import ask_to_print

__all__ = ["ask_to_print"]
