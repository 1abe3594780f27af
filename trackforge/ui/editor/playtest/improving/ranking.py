"""The panel that ranks a board's routes and start lines by how they race."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from trackforge.base.i18n import _, ngettext
from trackforge.drawing.route_map import route_map
from trackforge.improve.options import ImproveOptions
from trackforge.improve.route_edits import with_route_chosen
from trackforge.improve.sponsor import RankedRoute, RouteRanking, describe_route, rank_routes
from trackforge.track.games import analyse
from trackforge.track.marks import Route
from trackforge.track.model import Track
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.playtest.improving.cards import CardColumn, CardContent
from trackforge.ui.editor.playtest.improving.ghost import Ghost
from trackforge.ui.editor.playtest.widgets import show_progress, show_status
from trackforge.ui.tasks import TaskRunner
from trackforge.ui.widgets.basic import label, named, push_button
from trackforge.ui.widgets.theme import BAD

_LINES = 21
"""The list is as high as so many lines of text."""


class RankingPanel(QWidget):
    """A button that ranks the routes, and then a card for each that shows it and takes it."""

    def __init__(self, document: TrackDocument, view: BoardView) -> None:
        super().__init__()
        self._document = document
        self.ranking: RouteRanking | None = None
        self._racing: TaskRunner[RouteRanking] = TaskRunner(self, self._keep)
        self._start = push_button("rank-routes", _("Rank the routes"), self._rank)
        self._start.setToolTip(
            _("Have computers race each legal route from a few start lines, and list the best.")
        )
        self._stop = push_button("close-ranking", "", self.forget)
        self._progress = named("ranking-progress", QProgressBar())
        self._progress.setAccessibleName(self._start.text())
        self._status = named("ranking-status", label(wrap=True))
        self.column = CardColumn("ranked", view, self._ghost)
        self.column.setAccessibleName(self._start.text())
        self.column.setFixedHeight(_LINES * self.fontMetrics().height())
        actions = QHBoxLayout()
        actions.addWidget(self._start, 1)
        actions.addWidget(self._progress, 1)
        actions.addWidget(self._stop)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(actions)
        column.addWidget(self._status)
        column.addWidget(self.column)
        for button in self._start, self._stop:
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setAutoDefault(True)
        self._racing.changed.connect(self.refresh)
        self._racing.progressed.connect(partial(show_progress, self._progress))
        self.column.chosen.connect(self._take)
        self.refresh()

    def forget(self) -> None:
        self._racing.stop()
        self.ranking = None
        self.refresh()

    def refresh(self) -> None:
        ranking, busy, error = self.ranking, self._racing.is_running, self._racing.error
        had_focus = self._start.hasFocus() or self._stop.hasFocus()
        self._start.setVisible(not busy)
        self._progress.setVisible(busy)
        self._stop.setText(_("Cancel") if busy else _("Close"))
        self._stop.setVisible(bool(busy or ranking or error))
        if had_focus and not (self._start.hasFocus() or self._stop.hasFocus()):
            (self._stop if busy else self._start).setFocus()
        stale = ranking is not None and not self._holds(ranking.routes[0])
        if busy:
            text = _("Racing… You can go on editing meanwhile.")
        elif stale:
            text = _("Out of date: the board has changed. Rank again, or undo.")
        else:
            text = _("The best first. Point at one to see it on the board.") if ranking else error
        show_status(self._status, text, is_error=bool(error), is_stale=stale)
        self._status.setVisible(bool(text))
        self.column.setVisible(ranking is not None)
        routes = enumerate(ranking.routes if ranking else (), 1)
        cards = [self._card(place, route, stale=stale) for place, route in routes]
        more = _("This board has more legal ways round than were raced.")
        self.column.present(cards, more if ranking and not ranking.complete else "")

    def _card(self, place: int, route: RankedRoute, *, stale: bool) -> CardContent:
        heading, details = describe_route(route)
        is_taken = not stale and _unnamed(route.track) == _unnamed(self._document.track)
        count = len(route.warnings)
        warnings = ngettext("{count} warning", "{count} warnings", count).format(count=count)
        return CardContent(
            f"{place}. {heading}",
            _("Chosen") if is_taken else _("Choose"),
            usable=not (stale or is_taken),
            remark=f"▲ {warnings}" if count and not stale else "",
            remark_colour=BAD,
            details=f"{route.start}\n{details}".strip(),
            outdated=stale,
            tip=" ".join(warning.text for warning in route.warnings),
        )

    def _holds(self, route: RankedRoute) -> bool:
        """Tell whether the board and the rules are still those that the route was raced on."""
        then, now = (
            (track.segments, track.corners, track.house_rules)
            for track in (route.track, self._document.track)
        )
        return then == now

    def _taken(self, route: RankedRoute) -> Track:
        """Return the track as it is now, on this route."""
        return with_route_chosen(self._document.track, route.track.route)

    def _rank(self) -> None:
        self.ranking = None
        self._racing.start(partial(rank_routes, self._document.track, ImproveOptions(), None))
        show_progress(self._progress, 0, 1)
        self.refresh()

    def _keep(self, ranking: RouteRanking) -> None:
        self.ranking = ranking

    def _take(self, index: int) -> None:
        assert self.ranking
        self._document.edit(_("Choose a route"), partial(self._taken, self.ranking.routes[index]))

    def _ghost(self, index: int) -> Ghost | None:
        assert self.ranking
        route = self.ranking.routes[index]
        return Ghost(route.track, route_map(analyse(route.track)), describe_route(route)[1])


def _unnamed(track: Track) -> Route:
    return replace(track.route, name="")
