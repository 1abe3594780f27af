"""The dialog in which owners enter the figures from their own cards."""

from trackforge.ui.house_rules.dialog import ask_for_house_rules

__all__ = ["ask_for_house_rules"]
