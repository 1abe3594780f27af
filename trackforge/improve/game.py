"""What the search for improvements needs from each game."""

from collections.abc import Iterator
from typing import Protocol

from trackforge.base.terms import Terms
from trackforge.improve.design import DesignCorner
from trackforge.improve.diagnosis import Diagnosis, Proposal
from trackforge.improve.edit import Edit
from trackforge.track.lap import Lap


class GameImprover(Protocol):
    """One game's exact difficulty of corners, and the edits that its designers try."""

    def corners(self, lap: Lap) -> tuple[DesignCorner, ...]:
        """Return a legal lap's corners, numbered as a playtest numbers them."""

    def start_moves(self, lap: Lap) -> list[Edit]:
        """Return a move to each other good place for the start, in driving order."""

    def line_moves(self, lap: Lap) -> list[Edit]:
        """Return those moves of the start that a printed board allows and a sponsor would like."""

    def suited_terms(self, lap: Lap, laps: int, length: int) -> Terms:
        """Return the lap's terms, suited to so many laps of that length instead."""

    def terms_texts(self, terms: Terms) -> list[str]:
        """Return the terms that matter in this game, such as “2 laps”."""

    def proposals(self, diagnosis: Diagnosis) -> Iterator[Proposal]:
        """Yield the edits of the game's own markings and terms that are worth trying."""
