"""The track being edited, with its history and what is selected in it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from trackforge.base.errors import InputError
from trackforge.base.game import DEFAULT_GAME
from trackforge.base.i18n import N_, _
from trackforge.files.examples import TRACK_SUFFIX
from trackforge.files.tracks import load_track, save_track
from trackforge.geometry.pose import Pose
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.edits.splicing import leg_through
from trackforge.track.faces import Role
from trackforge.track.games import analyse
from trackforge.track.marks import Leg
from trackforge.track.model import Track, empty_track
from trackforge.ui.editor.selection import NO_SELECTION, SegmentSelection, Selection
from trackforge.ui.saving.work import FileType, Work


class EditorState(NamedTuple):
    """A track with its selection and active end, which undo brings back together."""

    track: Track
    selection: Selection = NO_SELECTION
    end: Pose | None = None
    """The open end that the user last chose or laid towards."""
    before_insertion: "EditorState | None" = None
    """While this is set, the selected segment was just inserted, and the next one follows it."""
    last_closed: Track | None = None
    """This is the track as it was before an edit opened its circuit."""


class _UndoStep(NamedTuple):
    label: str
    state: EditorState


class TrackDocument(QObject, Work):
    """The track being edited, with its undo history, its selection and any preview."""

    file_type = FileType(
        TRACK_SUFFIX,
        load_track,
        N_("Tracks"),
        N_("Save the track"),
        N_("Save the changes to “{name}”?"),
    )

    changed = Signal()
    """An edit, an undo or a redo has replaced the track."""
    updated = Signal()
    """The track, its preview, the selection or the active end has changed."""
    refused = Signal(str)
    """What the user asked for cannot be done, for this reason."""
    advised = Signal(str)
    """There is a passing message for the user."""

    def __init__(self) -> None:
        super().__init__()
        self.state = EditorState(empty_track(DEFAULT_GAME))
        self.mark_saved(None)
        self._done: list[_UndoStep] = []
        self._undone: list[_UndoStep] = []
        self._preview: Track | None = None
        self._preview_selection: Selection | None = None
        self._typing: str | None = None

    def begin(self, track: Track, path: Path | None, fingerprint: str = "") -> None:
        self.state, self._done, self._undone = EditorState(track), [], []
        self.mark_saved(path, fingerprint)
        self._enter(self.state)

    @property
    def name(self) -> str:
        return self.path.stem if self.path else self.track.name or _("Untitled")

    @property
    def content(self) -> Track:
        return self.track

    def write(self, path: Path) -> None:
        save_track(self.track, path)

    def reload(self, content: Track) -> None:
        """It is an undo step, so what was on the screen can be had back."""
        self.edit(_("Reload the file"), lambda: EditorState(content))

    @property
    def track(self) -> Track:
        return self.state.track

    @property
    def analysis(self) -> TrackAnalysis:
        return analyse(self.track)

    @property
    def shown(self) -> TrackAnalysis:
        """The track as a gesture under way would leave it."""
        return analyse(self._preview or self.track)

    @property
    def shown_selection(self) -> Selection:
        """The selection as a gesture under way would leave it."""
        return (self._preview and self._preview_selection) or self.selection

    @property
    def is_previewing(self) -> bool:
        return self._preview is not None

    @property
    def selection(self) -> Selection:
        return self.state.selection

    @property
    def selected_segments(self) -> frozenset[int]:
        """The ids of the selected segments. It is empty while another kind is selected."""
        return self.selection.ids if isinstance(self.selection, SegmentSelection) else frozenset()

    @property
    def end(self) -> Pose | None:
        """The open end where the next segment goes."""
        analysis = self.analysis
        if self.state.end in analysis.network.open_ends:
            return self.state.end
        if analysis.lap.closed or not analysis.lap.legs:
            branches = (
                end
                for end, leg in analysis.network.open_ends.items()
                if leg.road_id in analysis.unused and self.track.road(leg).role is Role.PLAIN
            )
            return next(branches, None)
        head = self.track.exit(analysis.lap.legs[-1])
        return (
            head
            if head in analysis.network.open_ends
            else next(iter(analysis.network.open_ends), None)
        )

    @property
    def insertion_point(self) -> Pose | None:
        """The joint where the next segment goes, while segments are being inserted in a row."""
        if self.state.before_insertion is None:
            return None
        return self.track.exit(leg_through(self.track, min(self.selected_segments)))

    @property
    def undo_label(self) -> str | None:
        return self._done[-1].label if self._done else None

    @property
    def redo_label(self) -> str | None:
        return self._undone[-1].label if self._undone else None

    def select(self, selection: Selection = NO_SELECTION) -> None:
        self.state = self.state._replace(selection=selection, before_insertion=None)
        self._typing = None
        self.updated.emit()

    def select_segments(self, ids: Iterable[int]) -> None:
        self.select(SegmentSelection(frozenset(ids)))

    def activate(self, end: Pose) -> None:
        self.state = self.state._replace(end=end, before_insertion=None)
        self.updated.emit()

    def preview(self, track: Track | None, selection: Selection | None = None) -> None:
        self._preview_selection = selection
        if track != self._preview:
            self._preview = track
            self.updated.emit()

    def edit(
        self, label: str, change: Callable[[], Track | EditorState], *, typing: bool = False
    ) -> None:
        """Make one undo step. With `typing`, a run of edits with this label is one step."""
        try:
            result = change()
        except InputError as error:
            self.refuse(str(error))
            return
        state = result if isinstance(result, EditorState) else self._carried_to(result)
        state = state._replace(last_closed=self._last_closed_before(state.track))
        if state.track != self.track:
            if not (typing and self._typing == label):
                self._done.append(_UndoStep(label, self.state))
            self._undone.clear()
        self._enter(state, label if typing else None)

    def refuse(self, reason: str) -> None:
        self.refused.emit(reason)

    def advise(self, message: str) -> None:
        self.advised.emit(message)

    def undo(self) -> None:
        self._move_in_history(self._done, self._undone)

    def redo(self) -> None:
        self._move_in_history(self._undone, self._done)

    def _move_in_history(self, source: list[_UndoStep], target: list[_UndoStep]) -> None:
        if source:
            label, state = source.pop()
            target.append(_UndoStep(label, self.state))
            self._enter(state)

    def _carried_to(self, track: Track) -> EditorState:
        return EditorState(track, self.selection.after_edit(self.track, track), self.state.end)

    def _last_closed_before(self, track: Track) -> Track | None:
        """Remember a closed circuit while it is open, for as long as some of it lies in place."""
        old = self.track if self.analysis.lap.closed else self.state.last_closed
        if old is None or analyse(track).lap.closed:
            return None
        return old if any(old.by_id.get(s.id) == s for s in track.segments) else None

    def _enter(self, state: EditorState, typing: str | None = None) -> None:
        self.state, self._typing, self._preview = state, typing, None
        self.changed.emit()
        self.updated.emit()


def state_after_laying(track: Track, leg: Leg) -> EditorState:
    """Return the state in which work goes on wherever the newly laid road leads."""
    *_legs, last = analyse(track).network.follow(leg, track.route.branches)
    return EditorState(track, end=track.exit(last))
