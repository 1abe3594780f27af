"""A track editor and printable board generator for Formule and GP."""

__version__ = "0.2.0"
