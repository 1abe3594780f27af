"""Formule's own part of the window."""
