"""A track editor and printable board generator for Formule and GP."""

__version__ = "0.1.0"
