"""Drawings laid out on pages and written as PDF, SVG or PNG."""
