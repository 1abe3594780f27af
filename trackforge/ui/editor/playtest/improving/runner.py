"""The background work of the search for improvements, and the applying of what it finds."""

from collections import deque
from functools import partial

from PySide6.QtCore import QObject, Signal

from trackforge.base.i18n import _
from trackforge.improve.options import ImproveOptions
from trackforge.improve.results import Improvements
from trackforge.improve.search import improve, reconfirm
from trackforge.track.games import analyse
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.playtest.improving.offers import Offers
from trackforge.ui.editor.playtest.runs import PlaytestInputs, inputs_of
from trackforge.ui.tasks import TaskRunner

_KEPT_VERSIONS = 12


class ImproveRunner(QObject):
    """An object that searches in the background, and keeps the offers for each recent track."""

    changed = Signal()
    progressed = Signal(int, int)
    searched = Signal()
    """A search has brought its result."""

    def __init__(self, parent: QObject, document: TrackDocument) -> None:
        super().__init__(parent)
        self._document = document
        self._versions: deque[Offers] = deque(maxlen=_KEPT_VERSIONS)
        """The newest first."""
        self._last_shown: Offers | None = None
        self._searching_for: tuple[PlaytestInputs | None, ImproveOptions] | None = None
        self._checked: Offers | None = None
        self.was_cancelled = False
        """Whether the last search was cancelled, and the track has not changed since."""
        self._searching: TaskRunner[Improvements] = TaskRunner(self, self._keep_search)
        self._checking: TaskRunner[Improvements] = TaskRunner(self, self._keep_check)
        for task_runner in self._searching, self._checking:
            task_runner.changed.connect(self.changed)
            task_runner.progressed.connect(self.progressed)
        document.changed.connect(self._follow_track)

    @property
    def inputs(self) -> PlaytestInputs | None:
        return inputs_of(self._document.analysis)

    @property
    def is_searching(self) -> bool:
        return self._searching.is_running

    @property
    def is_searching_old_track(self) -> bool:
        """Whether the track has changed since the search that is under way began."""
        searched = self._searching_for
        return self.is_searching and searched is not None and searched[0] != self.inputs

    @property
    def is_checking(self) -> bool:
        return self._checking.is_running

    @property
    def error(self) -> str:
        return self._searching.error or self._checking.error

    @property
    def fresh(self) -> Offers | None:
        """The newest offers for the track as it is now, so that undo brings them back."""
        return next((each for each in self._versions if each.inputs == self.inputs), None)

    @property
    def shown(self) -> Offers | None:
        """The fresh offers or else, gone stale, those that were last on show."""
        self._last_shown = self.fresh or self._last_shown
        return self._last_shown

    def search(self, options: ImproveOptions) -> None:
        """Search the track as it is now, unless that very search is under way."""
        if not self.is_searching or self._searching_for != (self.inputs, options):
            self._searching_for = self.inputs, options
            self.was_cancelled = False
            self._checking.stop()
            self._searching.start(partial(improve, self._document.track, options, None))
            self.progressed.emit(0, 1)
        self.changed.emit()

    def cancel(self) -> None:
        self.was_cancelled = self.is_searching
        self._searching.stop()
        self._checking.stop()
        self.changed.emit()

    def apply(self, indices: tuple[int, ...]) -> None:
        """Make these suggestions' edits in one undo step."""
        offers = self.fresh
        assert offers
        track = offers.track_with(indices, self._document.track)
        if track is None:
            self._document.refuse(_("It no longer fits the track."))
            return
        self._versions.appendleft(offers.after(indices, track, inputs_of(analyse(track))))
        step = _("Apply the suggestions") if indices[1:] else _("Apply a suggestion")
        self._document.edit(step, lambda: track)

    def forget(self) -> None:
        self._searching.stop()
        self._checking.stop()
        self._versions.clear()
        self._last_shown = self._checked = None
        self.was_cancelled = False

    def _follow_track(self) -> None:
        """Race again the suggestions whose figures an applied one has outdated."""
        self.was_cancelled = False
        if not self.is_searching:
            self._searching.error = ""
        offers = self.fresh
        if offers is self._checked:
            return
        self._checked = offers
        self._checking.stop()
        if offers and offers.unchecked and not self.is_searching:
            edits, options = [each.edit for each in offers.unchecked], offers.search.options
            self._checking.start(partial(reconfirm, self._document.track, edits, options, None))
            self.progressed.emit(0, 1)

    def _keep_search(self, found: Improvements) -> None:
        assert self._searching_for
        self._last_shown = Offers.found_by(found, self._searching_for[0])
        self._versions.appendleft(self._last_shown)
        self.searched.emit()

    def _keep_check(self, measured: Improvements) -> None:
        assert self._checked
        self._checked.take(measured)
