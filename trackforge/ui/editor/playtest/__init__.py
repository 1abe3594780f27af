"""Playtesting in the editor: many races, exact odds, and what they show on the board."""
