"""The playtest's tab that searches for improvements and offers them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from trackforge.base.i18n import _
from trackforge.improve.options import Aim, ImproveOptions, Scope
from trackforge.improve.results import Improvements
from trackforge.improve.summary import wider_than
from trackforge.playtest.judging.verdict import Verdict
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.playtest.improving.cards import CardColumn
from trackforge.ui.editor.playtest.improving.form import ImproveForm
from trackforge.ui.editor.playtest.improving.ghost import Ghost, ghost_of
from trackforge.ui.editor.playtest.improving.offers import Offers, OfferState
from trackforge.ui.editor.playtest.improving.runner import ImproveRunner
from trackforge.ui.editor.playtest.improving.wording import cards_of, footnote_of
from trackforge.ui.editor.playtest.runner import PlaytestOptions
from trackforge.ui.editor.playtest.widgets import show_progress, show_status
from trackforge.ui.widgets.basic import label, named, push_button


class ImproveTab(QWidget):
    """A tab with the aim of a search, its progress, and a card for each suggestion."""

    changed = Signal()

    def __init__(
        self, document: TrackDocument, view: BoardView, playtest: Callable[[], PlaytestOptions]
    ) -> None:
        """A search takes its cars and its seed from the options of the `playtest`."""
        super().__init__()
        self._document, self._playtest = document, playtest
        self.runner = runner = ImproveRunner(self, document)
        self._asked: Verdict | None = None
        """The warning whose link brought the user here."""
        self._form = ImproveForm()
        self._start = push_button("start-improving", _("Improve it for me"), self.search)
        self._stop = push_button("stop-improving", _("Cancel"), runner.cancel)
        self._widen = push_button("widen-improving", "", self._search_wider)
        self._progress = named("improve-progress", QProgressBar())
        self._progress.setAccessibleName(_("Improve it for me"))
        self._status = named("improve-status", label(wrap=True))
        self.column = CardColumn("suggestion", view, self._ghost)
        self.column.setAccessibleName(_("Suggestions"))
        self._lay_out()
        runner.changed.connect(self.changed)
        runner.progressed.connect(partial(show_progress, self._progress))
        runner.searched.connect(self._show_answer)
        self.column.chosen.connect(self._apply)
        document.changed.connect(self._drop_question)

    def _lay_out(self) -> None:
        for button in self._start, self._stop, self._widen:
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setAutoDefault(True)
        actions = QHBoxLayout()
        actions.addWidget(self._start, 1)
        actions.addWidget(self._progress, 1)
        actions.addWidget(self._stop)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 6, 6, 4)
        column.setSpacing(5)
        column.addWidget(self._form)
        column.addLayout(actions)
        column.addWidget(self._status)
        column.addWidget(self._widen)
        column.addWidget(self.column, 1)

    def search(self) -> None:
        self._asked = None
        self.runner.search(self._options())

    def link_text(self, warning: Verdict, cars: int) -> str:
        """Return the words of the link from a warning, given on races of so many cars."""
        if self._cure_of(warning) is not None:
            return _("See the suggestion")
        return _("No cure was found") if self._has_sought_cures(cars) else _("Find a cure")

    def answer(self, warning: Verdict, cars: int) -> None:
        """Go to the warning's suggestion, after a search if there has been none for it."""
        self._asked = warning
        self.column.setFocus()
        if self._cure_of(warning) is None and not self._has_sought_cures(cars):
            self._form.choose_aim(Aim.BETTER)
            self.runner.search(replace(self._options(), cars=cars))
        else:
            self._show_answer()

    def refresh(self, *, is_tested: bool) -> None:
        """`is_tested` tells whether there is a playtest of the track as it is now."""
        runner = self.runner
        offers, busy = runner.shown, runner.is_searching or runner.is_checking
        wider = None if busy else self._wider_scope()
        leaving = (self._start, self._widen, self._form) if busy else (self._stop,)
        if any(each.isAncestorOf(self.window().focusWidget()) for each in leaving):
            self.column.setFocus()  # or Qt would pass it on, out of the tab
        self._form.setEnabled(not runner.is_searching)
        self._start.setEnabled(runner.inputs is not None)
        self._start.setVisible(not busy or runner.is_searching_old_track)
        self._progress.setVisible(busy)
        self._stop.setVisible(busy)
        self._widen.setVisible(wider is not None)
        if wider:
            self._widen.setText(
                _("Search the layout too (needs a new print)")
                if wider is Scope.LAYOUT
                else _("Search the markings too (needs a new print)")
            )
        if runner.is_searching:
            offers = None
        stale = offers is not None and offers is not runner.fresh
        text = runner.error or self._status_text(offers, stale=stale, is_tested=is_tested)
        if runner.was_cancelled:
            text = " ".join([_("The search was cancelled."), text])
        is_stale = stale or runner.is_searching_old_track
        show_status(self._status, text, is_error=bool(runner.error), is_stale=is_stale)
        if offers:
            why_apart = offers.measured.why_apart if offers.measured and not stale else ""
            self.column.present(cards_of(offers, stale=stale), why_apart, footnote_of(offers))
        else:
            self.column.present([], "", "")

    def _status_text(self, offers: Offers | None, *, stale: bool, is_tested: bool) -> str:
        if self.runner.is_searching_old_track:
            return _("This search is on the track as it was before. Search again, or undo.")
        if self.runner.is_searching:
            return _("Trying the changes that a designer would try… This can take a minute.")
        if offers is None:
            return _(
                "The computer races small changes to your track, and suggests those that clearly "
                "help. Nothing changes until you apply one."
            )
        if stale:
            return _("Out of date: the track has changed. Search again, or undo.")
        if any(offer.state is OfferState.APPLIED for offer in offers.items):
            return f"{self._applied_text(is_tested=is_tested)} {offers.shortfall}".strip()
        if self._asked and self._cure_of(self._asked) is None:
            return " ".join(
                [_("No change that was tried cures that warning."), offers.search.summary]
            )
        if offers.together:  # Their card may lie below what the column shows.
            return " ".join([offers.search.summary, _("The last card applies several at once.")])
        return offers.search.summary

    def _applied_text(self, *, is_tested: bool) -> str:
        if self.runner.is_checking:
            return _("Applied. The other suggestions are being raced on the new track…")
        if is_tested:
            return _("Applied, and the verdicts are up to date. Search again for more.")
        return _("Applied. Run the races to see the new verdicts, or search again.")

    def _options(self) -> ImproveOptions:
        playtest = self._playtest()
        return self._form.options(playtest.cars, playtest.seed)

    def _fresh_search(self) -> Improvements | None:
        """Return the search that began with the track as it is now."""
        offers = self.runner.fresh
        return offers.search if offers and offers.measured is offers.search else None

    def _has_sought_cures(self, cars: int) -> bool:
        found = self._fresh_search()
        return found is not None and (found.options.aim, found.options.cars) == (Aim.BETTER, cars)

    def _wider_scope(self) -> Scope | None:
        found = self._fresh_search()
        if found and self._asked and self._cure_of(self._asked) is None:
            return wider_than(found.options.scope)
        return found.wider_scope if found else None

    def _search_wider(self) -> None:
        found, wider = self._fresh_search(), self._wider_scope()
        assert found
        assert wider
        self._form.choose_aim(found.options.aim)
        self._form.choose_scope(wider)
        self.runner.search(replace(found.options, scope=wider))

    def _cure_of(self, warning: Verdict) -> int | None:
        """Return the index of the warning's suggestion."""
        offers = self.runner.fresh
        cure = offers.measured.for_verdict(warning) if offers and offers.measured else None
        return offers.index(cure) if offers and cure else None

    def _show_answer(self) -> None:
        self.changed.emit()
        index = self._cure_of(self._asked) if self._asked else None
        if index is not None and self.column.hasFocus():  # the user may be at work elsewhere
            self.column.focus_card(index)

    def _drop_question(self) -> None:
        self._asked = None

    def _indices(self, card: int) -> tuple[int, ...]:
        offers = self.runner.fresh
        assert offers
        return (card,) if card < len(offers.items) else offers.together

    def _apply(self, card: int) -> None:
        self.runner.apply(self._indices(card))

    def _ghost(self, card: int) -> Ghost | None:
        offers, track = self.runner.fresh, self._document.track
        if offers is None or (changed := offers.track_with(self._indices(card), track)) is None:
            return None
        caption = " ".join(offers.items[index].suggestion.text for index in self._indices(card))
        return ghost_of(track, changed, caption)
