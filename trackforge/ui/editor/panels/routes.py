"""The panel of a board's routes."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton

from trackforge.base.game import Game
from trackforge.base.i18n import _, ngettext
from trackforge.base.limits import excerpt
from trackforge.track.edits import routing
from trackforge.track.findings import Finding
from trackforge.track.model import Track
from trackforge.track.route_problems import RouteProblem, route_problems
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.forms.base import EditorForm, show_text
from trackforge.ui.editor.game import GameEditor
from trackforge.ui.editor.playtest.improving.ranking import RankingButton
from trackforge.ui.tasks import TaskRunner
from trackforge.ui.widgets.basic import label, named
from trackforge.ui.widgets.commands import Commands
from trackforge.ui.widgets.theme import BAD, tint

_PAUSE_MS = 200


class RoutesPanel(EditorForm):
    """A form that chooses, adds, names and removes routes, and warns when an edit breaks one."""

    chosen = Signal(Finding)

    def __init__(
        self,
        document: TrackDocument,
        view: BoardView,
        commands: Commands,
        games: Mapping[Game, GameEditor],
    ) -> None:
        super().__init__(document)
        self._commands, self._games = commands, games
        self._checked = document.track
        self._checking: TaskRunner[list[RouteProblem]] = TaskRunner(self, self._report)
        self._problem: RouteProblem | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._check_the_others)

        self.title.setText(_("Route"))
        self.list = named("routes", QComboBox(minimumContentsLength=10))
        self.list.setAccessibleName(_("Route"))
        self.list.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.list.activated.connect(self._choose)
        self.rows.takeRow(self.title)
        self.rows.addRow(self.title, self.list)
        self._name = self.text(
            "route-name",
            _("Its name"),
            lambda name: document.track.with_route(replace(document.track.route, name=name)),
        )
        self._remove = self._button("remove-route", _("Delete"), self._remove_route)
        self._add_row(
            self._button("new-route", _("New"), self._add_route),
            self._button("reverse-route", _("Reverse"), commands["reverse"].trigger),
            self._remove,
        )
        self._sheet = self._button(
            "race-sheet-button", _("Race sheet…"), commands["race-sheet"].trigger
        )
        self._add_row(
            self._button(
                "ways-round-button", _("Every way round…"), commands["ways-round"].trigger
            ),
            self._sheet,
        )
        self.warning = label(wrap=True)
        tint(self.warning, BAD)
        self._go = self._button("go-to-trouble", _("Show me"), self._go_to_problem)
        self.rows.addRow(self.warning)
        self.rows.addRow(self._go)
        self.ranking = RankingButton(document, view)
        self.rows.addRow(self.ranking)
        self._show([])
        self.hide()

    def forget(self, opened: Track) -> None:
        """Another track's routes say nothing of what an edit did to these."""
        self._checking.stop()
        self.ranking.forget()
        self._checked = opened
        self._show([])
        self._pause.start()

    def refresh(self) -> None:
        track = self.document.track
        titles = [track.route_title(index) for index in range(len(track.routes))]
        if titles != [self.list.itemText(index) for index in range(self.list.count())]:
            self.list.clear()
            self.list.addItems(titles)
        self.list.setCurrentIndex(track.chosen)
        show_text(self._name, track.route.name)
        self._remove.setEnabled(len(titles) > 1)
        self._sheet.setVisible(self._games[track.game].has_race_sheet)
        if track is not self._checked:
            self._go.setEnabled(False)
            self._pause.start()

    def _check_the_others(self) -> None:
        before, after = self._checked, self.document.track
        self._checking.start(lambda progress: list(route_problems(before, after, progress)))
        self._checked = after

    def _report(self, problems: list[RouteProblem]) -> None:
        if self._checked is self.document.track:
            self._show(problems)

    def _show(self, problems: list[RouteProblem]) -> None:
        self._problem = problems[0] if problems else None
        if self._problem:
            route = excerpt(self._checked.route_title(self._problem.route))
            words = _("“{route}” needs a look. {finding}").format(
                route=route, finding=self._problem.finding.message
            )
            if others := len(problems) - 1:
                more = ngettext(
                    "{count} more route needs a look too.",
                    "{count} more routes need a look too.",
                    others,
                )
                words += "\n" + more.format(count=others)
            self.warning.setText(words)
        self.warning.setVisible(bool(problems))
        self._go.setVisible(bool(problems))
        self._go.setEnabled(True)

    def _go_to_problem(self) -> None:
        if problem := self._problem:
            self._choose(problem.route)
            self.chosen.emit(problem.finding)

    def _choose(self, index: int) -> None:
        self.document.edit(_("Choose a route"), lambda: replace(self.document.track, chosen=index))

    def _add_route(self) -> None:
        self.document.edit(_("New route"), lambda: routing.add_route(self.document.track))
        self._commands["route-tool"].trigger()
        self._name.setFocus()
        self._name.selectAll()

    def _remove_route(self) -> None:
        self.document.edit(_("Delete the route"), lambda: routing.remove_route(self.document.track))

    def _add_row(self, *buttons: QPushButton) -> None:
        row = QHBoxLayout()
        for button in buttons:
            row.addWidget(button)
        self.rows.addRow(row)

    def _button(self, name: str, text: str, run: Callable[[], object]) -> QPushButton:
        button = named(name, QPushButton(text))
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.clicked.connect(lambda: run())
        return button
