"""Formule's own form rows and odds in the editor."""
