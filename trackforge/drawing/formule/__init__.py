"""Formule's board, speedometer and tokens."""
