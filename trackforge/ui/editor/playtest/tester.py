"""Runs playtests and solves odds behind the editor's back, and keeps what they found."""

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
from trackforge.playtest.odds import Odds, odds_of
from trackforge.track.checks import require_valid
from trackforge.track.edits.marking import set_terms
from trackforge.track.survey import Survey
from trackforge.ui.editor.document import Document
from trackforge.ui.editor.playtest.runs import Run, Subject, subject_of
from trackforge.ui.tasks import Errand

_KEPT_RUNS = 12


class Wishes(NamedTuple):
    races: int
    cars: int
    laps: int
    style: Style | None
    """None mixes them."""
    seed: int


def style_label(style: Style | None) -> str:
    return style.label if style else _("Mixed")


class Tester(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent)
        self._document = document
        self._runs: deque[Run] = deque(maxlen=_KEPT_RUNS)
        """The newest first."""
        self.pinned: Run | None = None
        self._on_show: Run | None = None
        self._solving_for: Subject | None = None
        self._odds: Odds | None = None
        self.racing: Errand[Run] = Errand(self, self._keep_run)
        self.solving: Errand[Odds] = Errand(self, self._keep_odds)
        for errand in self.racing, self.solving:
            errand.changed.connect(self.changed)

    @property
    def subject(self) -> Subject | None:
        return subject_of(self._document.survey)

    @property
    def fresh(self) -> Run | None:
        """The newest run of the track as it is now, so that undo brings results back."""
        subject = self.subject
        runs = (*self._runs, self.pinned)
        return next((run for run in runs if run and run.subject == subject), None)

    @property
    def shown(self) -> Run | None:
        """The fresh run or else, gone stale, the one that was last on show."""
        self._on_show = self.fresh or self._on_show
        return self._on_show

    @property
    def odds(self) -> Odds | None:
        return self._odds if self._solving_for == self.subject else None

    def race(self, wishes: Wishes) -> None:
        track, subject = self._document.track, self.subject
        assert subject
        styles = [wishes.style] if wishes.style else list(Style)

        def work(progress: Progress) -> Run:
            terms = replace(subject.terms, laps=wishes.laps)
            require_valid(Survey(set_terms(track, terms)))  # GP's re-throws depend on the laps
            setup = quick_setup(subject.course, subject.rules, wishes.cars, terms)
            report = playtest(setup, wishes.races, wishes.seed, styles, progress=progress)
            return Run(track, subject, report)

        self.racing.start(work)
        self.changed.emit()

    def cancel(self) -> None:
        self.racing.stop()
        self.changed.emit()

    def toggle_pin(self) -> None:
        self.pinned = None if self.pinned is self.shown else self.shown
        self.changed.emit()

    def solve(self) -> None:
        """Work out the odds of the track as it is now, unless that is done or under way."""
        subject = self.subject
        if subject and subject != self._solving_for:
            self._solving_for, self._odds = subject, None
            self.solving.start(partial(odds_of, subject.course, subject.rules))

    def forget(self) -> None:
        self.racing.stop()
        self.solving.stop()
        self._runs.clear()
        self._on_show = None
        self.pinned = self._solving_for = self._odds = None

    def _keep_run(self, run: Run) -> None:
        self._runs.appendleft(run)
        self._on_show = run

    def _keep_odds(self, odds: Odds) -> None:
        self._odds = odds
