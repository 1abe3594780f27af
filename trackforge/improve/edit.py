"""The base type of the edits that the search tries."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import ClassVar

from trackforge.improve.design import Design
from trackforge.improve.options import Scope
from trackforge.track.model import Track

START_SUBJECT = "start"
"""Another start, direction or route each undoes what the others were measured on."""


class Edit(ABC):
    """One change that a designer might make. It can be made after other changes too."""

    kind: ClassVar[str]
    """A fixed name that scripts can rely on."""
    scope: ClassVar[Scope]
    reluctance: ClassVar[float] = 0
    """Screening takes so many points off, so that of near equals the gentler edit goes on."""

    @property
    @abstractmethod
    def subject(self) -> Hashable:
        """Edits with the same subject are alternatives, of which only the best is suggested."""

    @abstractmethod
    def apply(self, track: Track) -> Track | None:
        """Return the edited track, or None if what the edit changes is no longer as it was.

        It may raise a `TrackforgeError` if there is no room for the change.
        """

    @abstractmethod
    def describe(self, design: Design) -> str:
        """Say in a player's words what the edit does to a design that it applies to."""
