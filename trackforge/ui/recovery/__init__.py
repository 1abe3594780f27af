"""Autosave, recovery after the program was killed, and the message for an unexpected error."""
