"""The dialog that ranks a board's routes and start lines by how they race."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from trackforge.base.i18n import _
from trackforge.drawing.route_map import route_map
from trackforge.improve.options import Aim, ImproveOptions
from trackforge.improve.route_edits import with_route_chosen
from trackforge.improve.sponsor import RankedRoute, RouteRanking, rank_routes
from trackforge.track.games import analyse
from trackforge.ui.board.painter import render_pixmap
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.playtest.improving.duration_box import DurationBox
from trackforge.ui.editor.playtest.improving.ranking_table import RankingTable
from trackforge.ui.editor.playtest.widgets import show_progress, show_status
from trackforge.ui.tasks import TaskRunner
from trackforge.ui.widgets.basic import fit_screen, label, named, push_button, spin_box

_MAP = QSize(360, 180)


class RankingButton(QPushButton):
    """The button that opens the ranking. It keeps the dialog, so one ranking serves many tries."""

    def __init__(self, document: TrackDocument, board: QWidget) -> None:
        super().__init__(_("Rank the routes…"))
        self._document, self._board = document, board
        self.dialog: RankingDialog | None = None
        self.setObjectName("rank-routes")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip(
            _("Have computers race each legal route from a few start lines, and list the best.")
        )
        self.clicked.connect(self._open)
        document.changed.connect(self._follow_track)

    def forget(self) -> None:
        if self.dialog:
            self.dialog.reject()
            self.dialog.deleteLater()
        self.dialog = None

    def _follow_track(self) -> None:
        if self.dialog and self.dialog.isVisible():
            self.dialog.refresh()

    def _open(self) -> None:
        self.dialog = self.dialog or RankingDialog(self._board, self._document)
        self.dialog.refresh()
        self.dialog.show()
        self.dialog.activateWindow()


class RankingDialog(QDialog):
    """A dialog with the size of the race, a table of the ranked routes and a map of one."""

    manual_page = "improving.md"

    def __init__(self, parent: QWidget, document: TrackDocument) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Rank the routes"))
        self._document = document
        self.ranking: RouteRanking | None = None
        self._racing: TaskRunner[RouteRanking] = TaskRunner(self, self._keep)
        self._cars = named("ranking-cars", spin_box(1, document.track.house_rules.max_cars))
        self._cars.setValue(self._cars.maximum())
        self._cars.setAccessibleName(_("Cars"))
        self._is_timed = named("ranking-timed", QCheckBox(_("A race of a given length")))
        self._is_timed.setToolTip(_("Otherwise each race is about as long as on your route."))
        self._minutes = named("ranking-minutes", DurationBox())
        self._start = push_button("start-ranking", _("Rank the routes"), self._rank)
        self._stop = push_button("stop-ranking", _("Cancel"), self._cancel)
        self._choose = push_button("choose-ranked", _("Choose this route"), self._take)
        self._progress = named("ranking-progress", QProgressBar())
        self._progress.setAccessibleName(self.windowTitle())
        self._status = named("ranking-status", label(wrap=True))
        self.table = named("ranked", RankingTable())
        self._map, self._details = label(), named("ranked-details", label(wrap=True))
        self._lay_out()
        self._start.setDefault(True)
        self._is_timed.toggled.connect(self.refresh)
        self._racing.changed.connect(self.refresh)
        self._racing.progressed.connect(partial(show_progress, self._progress))
        self.table.currentItemChanged.connect(self._show_route)
        self.table.chosen.connect(self._choose.click)
        self.rejected.connect(self._cancel)
        fit_screen(self, 1040, 660)

    def _lay_out(self) -> None:
        self._map.setFixedSize(_MAP)
        self._details.setAlignment(Qt.AlignmentFlag.AlignTop)
        fields = QHBoxLayout()
        fields.addWidget(label(_("Cars")))
        fields.addWidget(self._cars)
        fields.addSpacing(16)
        fields.addWidget(self._is_timed)
        fields.addWidget(self._minutes)
        fields.addSpacing(16)
        fields.addWidget(self._start)
        fields.addWidget(self._progress, 100)
        fields.addWidget(self._stop)
        fields.addStretch(1)
        route = QHBoxLayout()
        route.setSpacing(14)
        route.addWidget(self._map)
        route.addWidget(self._details, 1)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.addButton(self._choose, QDialogButtonBox.ButtonRole.ActionRole)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addLayout(fields)
        column.addWidget(self._status)
        column.addWidget(self.table, 1)
        column.addLayout(route)
        column.addWidget(buttons)

    def refresh(self) -> None:
        track, busy, error = self._document.track, self._racing.is_running, self._racing.error
        if busy and self.focusWidget() is not self._stop:
            self.table.setFocus()  # or Qt would pass the focus on to Close
        self._cars.setMaximum(track.house_rules.max_cars)
        self._cars.setEnabled(not busy)
        self._is_timed.setEnabled(not busy)
        self._minutes.setEnabled(self._is_timed.isChecked() and not busy)
        self._start.setVisible(not busy)
        self._progress.setVisible(busy)
        self._stop.setVisible(busy)
        stale = self.ranking is not None and not self._holds(self.ranking.routes[0])
        if busy:
            text = _("Racing… You can go on editing meanwhile.")
        elif stale:
            text = _("Out of date: the board has changed. Rank again, or undo.")
        elif self.ranking:
            text = self.ranking.note
        else:
            text = _(
                "Say how many cars will race. The computer then races each legal route from a few "
                "start lines, with laps and terms that suit it."
            )
        show_status(self._status, error or text, is_error=bool(error), is_stale=stale and not busy)
        self.table.present(self.ranking, None if stale else track)
        self._choose.setEnabled(self.ranking is not None and not stale)
        self._show_route()

    def _show_route(self) -> None:
        if (route := self.table.route) is None:
            self._map.clear()
            self._details.clear()
            return
        drawing = route_map(analyse(route.track))
        self._map.setPixmap(render_pixmap(drawing, _MAP, self.devicePixelRatioF()))
        lines = (
            " · ".join([route.title, *route.details]),
            route.start,
            " · ".join(route.terms),
            *(f"▲ {warning.text}" for warning in route.warnings),
            _(
                "A neutral print serves every route, so you need not print again. "
                "On the screen, the scenery makes room for the route that you choose."
            ),
        )
        self._details.setText("\n".join(filter(None, lines)))

    def _holds(self, route: RankedRoute) -> bool:
        """Tell whether the board and the rules are still those that the route was raced on."""
        then, now = (
            (track.segments, track.corners, track.house_rules)
            for track in (route.track, self._document.track)
        )
        return then == now

    def _rank(self) -> None:
        self._cars.interpretText()  # a number still being typed takes effect
        minutes = self._minutes.minutes() if self._is_timed.isChecked() else None
        options = ImproveOptions(
            aim=Aim.implied_by(minutes), minutes=minutes, cars=self._cars.value()
        )
        self._racing.start(partial(rank_routes, self._document.track, options, None))
        show_progress(self._progress, 0, 1)
        self.refresh()

    def _cancel(self) -> None:
        self._racing.stop()
        self.refresh()

    def _keep(self, ranking: RouteRanking) -> None:
        self.ranking = ranking

    def _take(self) -> None:
        route, document = self.table.route, self._document
        assert route
        saved = len(document.track.routes)
        self._racing.stop()
        self.accept()
        document.edit(
            _("Choose a route"), partial(with_route_chosen, document.track, route.track.route)
        )
        if len(document.track.routes) > saved:
            message = _("“{name}” is saved as a new route. Your other routes are as they were.")
            document.advise(message.format(name=document.track.route.name))
