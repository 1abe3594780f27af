"""The track being edited, with its history and what is selected in it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.i18n import N_, _
from trackforge.files.examples import TRACK_SUFFIX
from trackforge.files.tracks import load_track, save_track
from trackforge.geometry.pose import Pose
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.faces import Role
from trackforge.track.games import analyse
from trackforge.track.marks import Leg
from trackforge.track.model import Track, empty_track
from trackforge.ui.saving.work import FileType, Work


class EditorState(NamedTuple):
    """Undo brings back the selection and the active end with the track."""

    track: Track
    selection: frozenset[int] = frozenset()
    corner: int | None = None
    end: Pose | None = None
    """The open end that the user last chose or laid towards."""


class _UndoStep(NamedTuple):
    label: str
    state: EditorState


class TrackDocument(QObject, Work):
    file_type = FileType(
        TRACK_SUFFIX,
        load_track,
        N_("Tracks"),
        N_("Save the track"),
        N_("Save the changes to “{name}”?"),
    )

    changed = Signal()
    """The track itself: by an edit, an undo or a redo."""
    updated = Signal()
    """Anything that is shown: the track, a preview or the selection."""
    refused = Signal(str)
    advised = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.state = EditorState(empty_track(Game.FORMULE))
        self.mark_saved(None)
        self._done: list[_UndoStep] = []
        self._undone: list[_UndoStep] = []
        self._preview: Track | None = None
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
    def is_previewing(self) -> bool:
        return self._preview is not None

    @property
    def selection(self) -> frozenset[int]:
        return self.state.selection

    @property
    def end(self) -> Pose | None:
        """Where the next segment goes."""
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
    def undo_label(self) -> str | None:
        return self._done[-1].label if self._done else None

    @property
    def redo_label(self) -> str | None:
        return self._undone[-1].label if self._undone else None

    def select(self, segments: Iterable[int] = (), corner: int | None = None) -> None:
        self.state = self.state._replace(selection=frozenset(segments), corner=corner)
        self._typing = None
        self.updated.emit()

    def activate(self, end: Pose) -> None:
        self.state = self.state._replace(end=end)
        self.updated.emit()

    def preview(self, track: Track | None) -> None:
        if track != self._preview:
            self._preview = track
            self.updated.emit()

    def edit(
        self, label: str, change: Callable[[], Track | EditorState], *, typing: bool = False
    ) -> None:
        """One undo step; with `typing`, a run of edits with this label is one step."""
        try:
            result = change()
        except InputError as error:
            self.refused.emit(str(error))
            return
        state = result if isinstance(result, EditorState) else self._carried_to(result)
        if state.track != self.track:
            if not (typing and self._typing == label):
                self._done.append(_UndoStep(label, self.state))
            self._undone.clear()
        self._enter(state, label if typing else None)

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
        same_corners = len(track.corners) == len(self.track.corners)
        corner = self.state.corner if same_corners else None
        return EditorState(track, self.selection & frozenset(track.by_id), corner, self.state.end)

    def _enter(self, state: EditorState, typing: str | None = None) -> None:
        self.state, self._typing, self._preview = state, typing, None
        self.changed.emit()
        self.updated.emit()


def state_after_laying(track: Track, leg: Leg) -> EditorState:
    """After laying a road, work goes on wherever it now leads."""
    *_legs, last = analyse(track).network.follow(leg, track.route.branches)
    return EditorState(track, end=track.exit(last))
