"""The editor's selection, a value that names some objects of one kind on the board."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtGui import QPainter

from trackforge.base.i18n import _
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.edits import laying
from trackforge.track.model import Track
from trackforge.ui.board.highlights import highlight
from trackforge.ui.widgets.theme import ACCENT


class Selection(ABC):
    """Selected objects of one kind. Each kind has a frozen subclass and an `ObjectKind`."""

    @abstractmethod
    def hint(self) -> str:
        """Say what the user can do with these objects."""

    @abstractmethod
    def paint(self, painter: QPainter, analysis: TrackAnalysis) -> None:
        """Show these objects as selected."""

    def handles(self, analysis: TrackAnalysis) -> Iterable[XY]:
        """Return the points by which these objects can be reshaped."""
        return ()

    @abstractmethod
    def delete_label(self) -> str:
        """Name the undo step that deletes these objects."""

    @abstractmethod
    def delete(self, track: Track) -> Track:
        """Return the track without these objects."""

    @abstractmethod
    def after_edit(self, before: Track, after: Track) -> "Selection":
        """Return what is still selected once an edit has changed the track."""


@dataclass(frozen=True)
class SegmentSelection(Selection):
    """Selected segments, by their ids. It is false when there are none."""

    ids: frozenset[int]

    def __bool__(self) -> bool:
        return bool(self.ids)

    def hint(self) -> str:
        return _("Drag to move. Right-click to rotate, flip, replace, insert or delete.")

    def paint(self, painter: QPainter, analysis: TrackAnalysis) -> None:
        shown = analysis.track.by_id  # a ghost may lack some of them
        highlight(painter, (shown[at].outline_mm for at in self.ids & shown.keys()), ACCENT)

    def delete_label(self) -> str:
        return _("Delete")

    def delete(self, track: Track) -> Track:
        return laying.delete(track, self.ids)

    def after_edit(self, before: Track, after: Track) -> Selection:
        return SegmentSelection(self.ids & frozenset(after.by_id))


NO_SELECTION = SegmentSelection(frozenset())


def drags_road(analysis: TrackAnalysis, selected: frozenset[int], pressed: Iterable[int]) -> bool:
    """Tell whether a plain drag on one of `pressed` reshapes the circuit, and does not move it."""
    on_lap = {leg.segment for leg in analysis.lap.legs}
    return analysis.lap.closed and not on_lap.isdisjoint(pressed) and not on_lap <= selected
