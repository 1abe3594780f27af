"""Widgets and helpers that every page and dialog may use."""
