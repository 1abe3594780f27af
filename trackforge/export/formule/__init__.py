"""Formule's rules card and kit."""
