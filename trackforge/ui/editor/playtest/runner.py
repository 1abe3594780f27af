"""The background work of the playtest panel."""

from collections import deque
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.base.style import Style
from trackforge.engine import quick_setup
from trackforge.playtest.batch import playtest
from trackforge.playtest.game import Odds
from trackforge.playtest.odds import odds_of
from trackforge.playtest.report import Report
from trackforge.playtest.workers import SHARED_POOL
from trackforge.track.checks import require_valid
from trackforge.track.games import analyse_uncached
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.playtest.game import GamePlaytestUi
from trackforge.ui.editor.playtest.runs import PlaytestInputs, PlaytestRun, inputs_of
from trackforge.ui.tasks import TaskRunner

_KEPT_RUNS = 12


class PlaytestOptions(NamedTuple):
    """The choices that the user makes for one playtest."""

    races: int
    cars: int
    laps: int
    style: Style | None
    """None mixes them."""
    seed: int


def style_label(style: Style | None) -> str:
    return style.label if style else _("Mixed")


class PlaytestRunner(QObject):
    """An object that runs playtests and solves odds in the background, and keeps the results."""

    changed = Signal()
    progressed = Signal(int, int)
    finished = Signal()
    """A playtest has ended, with a report or an error."""

    def __init__(self, parent: QObject, document: TrackDocument) -> None:
        super().__init__(parent)
        self._document = document
        self._runs: deque[PlaytestRun] = deque(maxlen=_KEPT_RUNS)
        """The newest first."""
        self.pinned: PlaytestRun | None = None
        self._last_shown: PlaytestRun | None = None
        self._previews: list[PlaytestRun] = []
        """The racing thread appends to this list, and each playtest has its own."""
        self._preview: PlaytestRun | None = None
        self._solving_for: PlaytestInputs | None = None
        self._odds: Odds | None = None
        self._racing: TaskRunner[PlaytestRun] = TaskRunner(self, self._keep_run)
        self._solving: TaskRunner[Odds] = TaskRunner(self, self._keep_odds)
        for task_runner in self._racing, self._solving:
            task_runner.changed.connect(self.changed)
        self._racing.changed.connect(self.finished)
        self._racing.progressed.connect(self.progressed)
        self._racing.progressed.connect(self._take_preview)
        document.changed.connect(self._clear_error)

    @property
    def is_racing(self) -> bool:
        return self._racing.is_running

    @property
    def racing_error(self) -> str:
        return self._racing.error

    @property
    def solving_error(self) -> str:
        return self._solving.error

    @property
    def inputs(self) -> PlaytestInputs | None:
        return inputs_of(self._document.analysis)

    @property
    def fresh(self) -> PlaytestRun | None:
        """The newest run of the track as it is now, so that undo brings results back."""
        inputs = self.inputs
        runs = (*self._runs, self.pinned)
        return next((run for run in runs if run and run.inputs == inputs), None)

    @property
    def shown(self) -> PlaytestRun | None:
        """The fresh run or else, gone stale, the one that was last on show."""
        self._last_shown = self.fresh or self._last_shown
        return self._last_shown

    @property
    def preview(self) -> PlaytestRun | None:
        """The races so far of the playtest under way, while the track is still the same."""
        run = self._preview
        return run if run and self.is_racing and run.inputs == self.inputs else None

    @property
    def odds(self) -> Odds | None:
        return self._odds if self._solving_for == self.inputs else None

    def race(self, options: PlaytestOptions, game: GamePlaytestUi) -> None:
        track, inputs = self._document.track, self.inputs
        assert inputs
        styles = [options.style] if options.style else list(Style)
        previews: list[PlaytestRun] = []
        self._previews, self._preview = previews, None

        def work(progress: Progress) -> PlaytestRun:
            terms = replace(inputs.terms, laps=options.laps)
            analysis = analyse_uncached(track.with_terms(terms))
            require_valid(analysis)  # some checks depend on the laps
            setup = quick_setup(inputs.course, inputs.rules, options.cars, terms)

            def run_of(report: Report) -> PlaytestRun:
                return PlaytestRun(track, inputs, report, game.corner_keys(analysis, report))

            report = playtest(
                setup,
                options.races,
                options.seed,
                styles,
                progress=progress,
                pool=SHARED_POOL,
                preview=lambda so_far: previews.append(run_of(so_far)),
            )
            return run_of(report)

        self._racing.start(work)
        self.changed.emit()

    def cancel(self) -> None:
        self._racing.stop()
        self.changed.emit()

    def toggle_pin(self) -> None:
        self.pinned = None if self.pinned is self.shown else self.shown
        self.changed.emit()

    def solve(self) -> None:
        """Work out the odds of the track as it is now, unless that is done or under way."""
        inputs = self.inputs
        if inputs and inputs != self._solving_for:
            self._solving_for, self._odds = inputs, None
            self._solving.start(partial(odds_of, inputs.course, inputs.rules))

    def forget(self) -> None:
        self._racing.stop()
        self._solving.stop()
        self._runs.clear()
        self._last_shown = None
        self.pinned = self._solving_for = self._odds = None

    def _clear_error(self) -> None:
        self._racing.error = ""

    def _take_preview(self) -> None:
        if self._previews and self._previews[-1] is not self._preview:
            self._preview = self._previews[-1]
            self.changed.emit()

    def _keep_run(self, run: PlaytestRun) -> None:
        self._runs.appendleft(run)
        self._last_shown = run

    def _keep_odds(self, odds: Odds) -> None:
        self._odds = odds
