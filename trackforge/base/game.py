"""The games that trackforge knows. Each layer's `games.py` has a table keyed by them."""

from enum import StrEnum


class Game(StrEnum):
    """A game, whose value is its name in files and on the command line."""

    FORMULE = "formule"
    GP = "gp"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {Game.FORMULE: "Formule", Game.GP: "GP"}

DEFAULT_GAME = Game.FORMULE
"""The game that is offered until the user chooses one."""
