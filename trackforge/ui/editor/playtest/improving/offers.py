"""The suggestions of one search, as they stand on the track that it began with or led to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from trackforge.improve.results import Improvements, ProvenChange, Suggestion
from trackforge.track.model import Track
from trackforge.ui.editor.playtest.runs import PlaytestInputs


class OfferState(Enum):
    """What is known of a suggestion on one version of the track."""

    PROVEN = auto()
    UNCHECKED = auto()
    """It fits, but it has not been raced since another suggestion was applied."""
    NO_GAIN = auto()
    """It fits, but it was raced again and no longer clearly helps."""
    APPLIED = auto()
    UNFIT = auto()


class Offer(NamedTuple):
    """A suggestion with its latest words and figures."""

    suggestion: Suggestion
    state: OfferState


@dataclass(eq=False)
class Offers:
    """A search's suggestions for one version of the track, in the order that it gave them."""

    search: Improvements
    inputs: PlaytestInputs | None
    items: list[Offer]
    measured: Improvements | None = None
    """What races on this very version showed, once there have been any."""
    applied: dict[tuple[int, ...], ProvenChange] = field(default_factory=dict)
    """What the races promised of each step that led here, by the indices of its suggestions."""
    shortfall: str = ""
    """How far the last of those steps left the race from the minutes that were asked for."""
    _fitted: dict[tuple[int, ...], tuple[Track, Track | None]] = field(default_factory=dict)

    @classmethod
    def found_by(cls, search: Improvements, inputs: PlaytestInputs | None) -> "Offers":
        items = [Offer(each, OfferState.PROVEN) for each in search.suggestions]
        return cls(search, inputs, items, search)

    @property
    def unchecked(self) -> list[Suggestion]:
        return [each for each, state in self.items if state is OfferState.UNCHECKED]

    @property
    def together(self) -> tuple[int, ...]:
        """The indices of those that were proven together, if they are several."""
        found = self.measured and self.measured.together
        return tuple(map(self.index, found.suggestions)) if found else ()

    def index(self, suggestion: Suggestion) -> int:
        return [each.edit for each in self.search.suggestions].index(suggestion.edit)

    def track_with(self, indices: tuple[int, ...], track: Track) -> Track | None:
        """Make these edits, or return None if one does not fit.

        The track may have been renamed or decorated since the races, and must keep that.
        """
        if indices not in self._fitted or self._fitted[indices][0] is not track:
            self._fitted[indices] = track, self._edited(indices, track)
        return self._fitted[indices][1]

    def after(
        self, indices: tuple[int, ...], track: Track, inputs: PlaytestInputs | None
    ) -> "Offers":
        """Return the offers for the track that applying these has given."""
        offers = Offers(self.search, inputs, list(self._left_after(indices, track)))
        offers.applied.update(self.applied)
        if change := self._promise_of(indices):
            offers.applied[indices], offers.shortfall = change, change.shortfall
        return offers

    def take(self, measured: Improvements) -> None:
        """Take the figures of the unchecked suggestions, which have been raced again."""
        self.measured = measured
        self.items = [
            Offer(each, OfferState.NO_GAIN if state is OfferState.UNCHECKED else state)
            for each, state in self.items
        ]
        for proven in measured.suggestions:
            self.items[self.index(proven)] = Offer(proven, OfferState.PROVEN)

    def _promise_of(self, indices: tuple[int, ...]) -> ProvenChange | None:
        if indices[1:]:
            return self.measured.together if self.measured else None
        suggestion, state = self.items[indices[0]]
        return suggestion if state is OfferState.PROVEN else None

    def _edited(self, indices: Sequence[int], track: Track) -> Track | None:
        for index in indices:
            if (fitted := self.search.suggestions[index].refitted(track)) is None:
                return None
            track = fitted.track
        return track

    def _left_after(self, applied: Sequence[int], track: Track) -> Iterator[Offer]:
        # Refitting the search's own suggestions holds all steps together to its limit on blunting.
        for index, (latest, state) in enumerate(self.items):
            if index in applied or state is OfferState.APPLIED:
                yield Offer(latest, OfferState.APPLIED)
            elif fitted := self.search.suggestions[index].refitted(track):
                yield Offer(fitted, OfferState.UNCHECKED)
            else:
                yield Offer(latest, OfferState.UNFIT)
