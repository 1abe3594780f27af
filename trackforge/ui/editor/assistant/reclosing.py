"""The closing of a circuit round the segments that have just been inserted into it."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from trackforge.assist.reshaping import insert_closed
from trackforge.base.i18n import _
from trackforge.track.edits.splicing import leg_through
from trackforge.track.faces import Role, Way
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.track.segment import SegmentKind
from trackforge.ui.editor.document import EditorState, TrackDocument
from trackforge.ui.editor.reshape_step import reshape
from trackforge.ui.editor.selection import SegmentSelection


class _Insertion(NamedTuple):
    """A closed circuit, and the roads that were inserted after one of its segments."""

    track: Track
    segment: int
    ways: list[Way]


def can_close_round_insertion(document: TrackDocument) -> bool:
    return _insertion(document.state) is not None


def close_round_insertion(document: TrackDocument, parent: QWidget) -> bool:
    """Close the circuit with the least change, and tell whether that was possible."""
    insertion = _insertion(document.state)
    return insertion is not None and reshape(
        document, parent, _("Close the circuit"), lambda report: insert_closed(*insertion, report)
    )


def _insertion(state: EditorState) -> _Insertion | None:
    """Return the run of insertions that led here, if it put plain roads into a closed circuit."""
    ways: list[Way] = []
    while state.before_insertion:
        track, segment = state.track, _selected(state)
        way = track.way(leg_through(track, segment))
        if way.face.role is not Role.PLAIN or track.by_id[segment].kind is not SegmentKind.SINGLE:
            return None
        ways.insert(0, way)
        state = state.before_insertion
    if not ways or not analyse(state.track).lap.closed:
        return None
    on_lap = any(leg.segment == _selected(state) for leg in analyse(state.track).lap.legs)
    return _Insertion(state.track, _selected(state), ways) if on_lap else None


def _selected(state: EditorState) -> int:
    assert isinstance(state.selection, SegmentSelection)
    return min(state.selection.ids)
