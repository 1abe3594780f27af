"""The errors whose message is written for the user."""


class TrackforgeError(Exception):
    """An error whose message says what went wrong in a player's words."""


class InputError(TrackforgeError, ValueError):
    """The error for a file, code or value that cannot be used."""


class RuleError(TrackforgeError):
    """The error for input that was understood but breaks a rule of the game."""


class CancelledError(Exception):
    """The exception that a progress callback raises when the user stops slow work."""
