"""The errors whose message is written for the user."""


class TrackforgeError(Exception):
    """Something went wrong, and the message says what in a player's words."""


class InputError(TrackforgeError, ValueError):
    """A file, code or value cannot be used."""


class RuleError(TrackforgeError):
    """The input was understood, but it breaks a rule of the game."""


class CancelledError(Exception):
    """The user stopped slow work; a progress callback raises it to unwind the job."""
