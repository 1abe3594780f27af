"""The table of a board's ranked routes."""

from PySide6.QtCore import QSignalBlocker, QSize, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from trackforge.base.durations import rough_duration
from trackforge.base.i18n import _, ngettext
from trackforge.base.limits import excerpt
from trackforge.improve.sponsor import RankedRoute, RouteRanking
from trackforge.track.model import Track
from trackforge.ui.editor.playtest.widgets import GREY
from trackforge.ui.widgets.focus import CHOOSING_KEYS
from trackforge.ui.widgets.theme import BAD, GOOD, readable_colour, tint

_NAME, _WARNINGS, _REMARKS = 1, 2, 7
_COLUMN_GAP = 14
_MAX_NAME = 30


class RankingTable(QTreeWidget):
    """A row for each route, which marks the present one and those that are level with the best."""

    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._ranking: RouteRanking | None = None
        self.setRootIsDecorated(False)
        self.setAlternatingRowColors(True)
        self.setAccessibleName(_("Rank the routes"))
        titles = _("Place"), _("Route"), _("Warnings"), _("Score"), _("Time at the table")
        self.setHeaderLabels([*titles, _("Laps"), _("Length"), _("Remarks")])
        self.header().setSectionsMovable(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.itemDoubleClicked.connect(self.chosen)

    @property
    def route(self) -> RankedRoute | None:
        """The route of the current row."""
        row = self.currentIndex().row()
        return self._ranking.routes[row] if self._ranking and row >= 0 else None

    def sizeHintForColumn(self, column: int) -> int:
        return super().sizeHintForColumn(column) + _COLUMN_GAP

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in CHOOSING_KEYS:
            self.chosen.emit()
        else:
            super().keyPressEvent(event)

    def present(self, ranking: RouteRanking | None, board: Track | None) -> None:
        """Show a ranking. There is no board if it has changed since, and the rows are grey."""
        row = self.currentIndex().row() if ranking is self._ranking else 0
        self._ranking = ranking
        tint(self, None if board else GREY)
        with QSignalBlocker(self):
            self.clear()
            if ranking:
                items = [self._add(ranking, route, board) for route in ranking.routes]
                self.setCurrentItem(items[row])

    def _add(
        self, ranking: RouteRanking, route: RankedRoute, board: Track | None
    ) -> QTreeWidgetItem:
        count = len(route.warnings)
        warnings = ngettext("{count} warning", "{count} warnings", count).format(count=count)
        yours = _present_text(route, board) if board else ""
        level = _("level with the best") if ranking.is_level_with_best(route) else ""
        cells = (
            f"{self.topLevelItemCount() + 1}.",
            excerpt(route.title, _MAX_NAME),
            f"▲ {warnings}" if count else "✓ " + _("no warnings"),
            f"{route.score:.0f} ± {route.margin:.0f}",
            rough_duration(route.minutes),
            str(route.track.route.terms.laps),
            route.details[0],
            " · ".join(filter(None, [yours, level])),
        )
        item, font = QTreeWidgetItem(self, cells), self.font()
        item.setSizeHint(0, QSize(0, self.fontMetrics().height() + 6))
        if board:
            item.setForeground(_WARNINGS, readable_colour(BAD if count else GOOD))
        font.setBold(bool(yours))
        for column in _NAME, _REMARKS:
            item.setFont(column, font)
        return item


def _present_text(route: RankedRoute, board: Track) -> str:
    if not route.is_driven_on(board):
        return ""
    ours, theirs = (
        (terms.laps, terms.penalty_limit, terms.stable_rethrows)
        for terms in (route.track.route.terms, board.route.terms)
    )
    return _("your route") if ours == theirs else _("your route, with other terms")
