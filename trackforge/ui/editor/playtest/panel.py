"""The playtest panel beside the board, and its commands."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from trackforge.base.house_rules import FormuleRules, VergeReturn
from trackforge.base.i18n import _
from trackforge.course.cells import cells_of
from trackforge.course.formule import FormuleCourse
from trackforge.drawing.course_map import course_map
from trackforge.drawing.places import box_round
from trackforge.drawing.shapes import Layer
from trackforge.geometry.point import EDGE_MM
from trackforge.playtest.corners import corners_of
from trackforge.playtest.odds import Odds
from trackforge.playtest.report import HeatMap
from trackforge.playtest.tally import Heat
from trackforge.playtest.verdicts import RUNNING_RETURN, Verdict
from trackforge.playtest.words import conditions
from trackforge.ui.board.view import BoardView
from trackforge.ui.commands import Command, Commands, Menu
from trackforge.ui.editor.document import Document
from trackforge.ui.editor.playtest.form import WishesForm
from trackforge.ui.editor.playtest.maps import LINE, PLAIN, MapBar, layers_of
from trackforge.ui.editor.playtest.odds import OddsTab
from trackforge.ui.editor.playtest.parts import Tabs
from trackforge.ui.editor.playtest.results import Charts, Comparison, Figures, Verdicts
from trackforge.ui.editor.playtest.runs import Run
from trackforge.ui.editor.playtest.tester import Tester
from trackforge.ui.widgets import BAD, heading, label, named, tint

_STALE = "background:#ffe9b8; color:#4a3200; padding:4px; border-radius:4px"


class Playtest(QWidget):
    changed = Signal()
    """It has opened or closed, or has something else to lay over the board."""
    notified = Signal(str)

    def __init__(self, commands: Commands, document: Document, view: BoardView) -> None:
        super().__init__()
        self._commands, self._document, self._view = commands, document, view
        self.is_open = False
        self.tester = Tester(self, document)
        self.layers: list[Layer] = []
        self._laid: object = None
        self._presented: tuple[Run | None, Run | None] = None, None
        self._spot: tuple[int, ...] = ()
        self.menu = commands.menu(_("&Playtest"), self._entries())
        self.maps, self._form = MapBar(), WishesForm()
        self._status = named("playtest-status", label(wrap=True))
        self._progress = named("playtest-progress", QProgressBar())
        self._progress.setFormat(_("%v of %m races"))
        self.verdicts, self.figures, self.charts = Verdicts(), Figures(), Charts()
        self.comparison, self.odds = Comparison(), OddsTab()
        self.tabs = Tabs()
        self._buttons: dict[str, QPushButton] = {}
        self._lay_out()
        self._connect()
        self.refresh()

    def _entries(self) -> list[Command | None]:
        tester = self.tester

        def has_run() -> bool:
            return self.is_open and tester.shown is not None

        def may_run() -> bool:
            return bool(tester.subject) and not tester.racing.is_running

        def exporter(kind: str, text: str) -> Command:
            run = partial(self._export, kind)
            return Command(f"playtest-{kind}", text, run, (), lambda: has_run() and tester.fresh)

        return [
            Command(
                "playtest",
                _("&Playtest"),
                self._toggle,
                ("F6", "Ctrl+T"),
                checked=lambda: self.is_open,
                icon="playtest",
                tip=_("Have computers race it many times, and see how it plays."),
            ),
            Command(
                "run-playtest",
                _("&Run the races"),
                self._run,
                ("Shift+F6", "Ctrl+Shift+T"),
                may_run,
            ),
            Command(
                "stop-playtest", _("&Cancel"), tester.cancel, (), lambda: tester.racing.is_running
            ),
            None,
            Command(
                "pin-playtest",
                _("Pi&n this run"),
                tester.toggle_pin,
                enabled=has_run,
                checked=lambda: has_run() and tester.pinned is tester.shown,
                tip=_("Keep these results, to compare them with the next run."),
            ),
            exporter("PDF", _("Export as P&DF…")),
            exporter("JSON", _("Export as &JSON…")),
        ]

    def _button(self, name: str) -> QPushButton:
        action = self._commands[name]
        button = named(name, QPushButton(action.iconText()))
        button.setCheckable(action.isCheckable())
        button.setToolTip(action.toolTip())
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.clicked.connect(action.trigger)
        action.enabledChanged.connect(button.setEnabled)
        action.toggled.connect(button.setChecked)
        self._buttons[name] = button
        return button

    def _lay_out(self) -> None:
        close = named("close-playtest", QToolButton(autoRaise=True))
        close.setText("✕")
        close.setToolTip(_("Close the playtest (F6)"))
        close.setAccessibleName(close.toolTip())
        close.clicked.connect(self._toggle)
        formats = Menu(self)
        formats.addActions([self._commands[f"playtest-{kind}"] for kind in ("PDF", "JSON")])
        export = self._buttons["export"] = named("export-playtest", QPushButton(_("Export")))
        export.setMenu(formats)
        self._commands["playtest-PDF"].enabledChanged.connect(export.setEnabled)
        top, actions = QHBoxLayout(), QHBoxLayout()
        top.addWidget(heading(_("Playtest"), 1.15), 1)
        top.addWidget(close)
        actions.addWidget(self._progress, 1)
        actions.addWidget(self._button("stop-playtest"))
        actions.addWidget(self._button("run-playtest"), 1)
        actions.addWidget(self._button("pin-playtest"))
        actions.addWidget(export)
        for tab, title in (
            (self.verdicts, _("Verdicts")),
            (self.figures, _("Figures")),
            (self.charts, _("Charts")),
            (self.comparison, _("Compare")),
            (self.odds, _("Odds")),
        ):
            self.tabs.addTab(tab, title)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(top)
        column.addWidget(self._form)
        column.addLayout(actions)
        column.addWidget(self._status)
        column.addWidget(self.tabs, 1)

    def _connect(self) -> None:
        self.tester.changed.connect(self.changed)
        self.tester.racing.changed.connect(self._show_new_run)
        self.tester.racing.progressed.connect(self._show_progress)
        self.maps.chosen.connect(self.changed)
        self.tabs.currentChanged.connect(self._turn_tab)
        self.verdicts.chosen.connect(self._act_on_verdict)
        for source in self.figures, self.comparison.table, self.odds:
            source.corner_chosen.connect(self._go_to_corner)
        self._document.changed.connect(self._notice_edit)

    def forget(self) -> None:
        """Another track is opened."""
        self.is_open = False
        self.tester.forget()
        self._form.forget()
        self.maps.choose(Heat.CRASHES)
        self.tabs.setCurrentIndex(0)

    def drop_spotlight(self) -> None:
        self._spot = ()

    def refresh(self) -> None:
        self.setVisible(self.is_open)
        self.maps.setVisible(self.is_open)
        if not self.is_open:
            self.layers, self._laid = [], None
            return
        tester, running = self.tester, self.tester.racing.is_running
        self._form.follow(self._document.track, self.tester.subject)
        self._form.setEnabled(not running)
        self._progress.setVisible(running)
        for name, button in self._buttons.items():
            button.setVisible((name == "stop-playtest") == running)
        if self.maps.map == LINE or self.tabs.currentWidget() is self.odds:
            tester.solve()
        self._show_status()
        self._show_results()
        self.odds.present(tester.odds, self._excuse(LINE))
        self._show_map()

    def _show_status(self) -> None:
        tester, run, error = self.tester, self.tester.shown, self.tester.racing.error
        stale = run is not None and tester.fresh is None
        if tester.subject is None:
            text = _("This track cannot be tested until it is legal.")
        elif error or tester.racing.is_running:
            text = error or _("Racing… You can go on editing meanwhile.")
        elif stale:
            text = _("Out of date: the track has changed. Run again, or undo.")
        else:
            text = (
                conditions(run.report) if run else _("Run the races to see how this track plays.")
            )
        self._status.setText(text)
        tint(self._status, BAD if error else None)
        style = _STALE if tester.subject is None or (stale and not error) else ""
        if self._status.styleSheet() != style:
            self._status.setStyleSheet(style)

    def _show_results(self) -> None:
        run, pinned, fresh = self.tester.shown, self.tester.pinned, self.tester.fresh is not None
        tabs = self.verdicts, self.figures, self.charts
        if run is not self._presented[0]:
            for tab in tabs:
                tab.present(run and run.report)
        if run is not self._presented[0] or pinned is not self._presented[1]:
            self.comparison.present(pinned, run)
        self._presented = run, pinned
        for part in *tabs, self.comparison.table:
            part.set_stale(not fresh)

    def _show_map(self) -> None:
        name, run, seen = self.maps.map, self.tester.fresh, self._document.shown
        shown: HeatMap | Odds | None = None
        if name == LINE:
            shown = self.tester.odds
        elif name != PLAIN and run:
            shown = run.report.heat_map(Heat(name))
        self.maps.explain(shown, self._excuse(name))
        if self._laid != (wanted := (seen, shown, self._spot)):
            self._laid = wanted
            at_rest = seen is self._document.survey and self.tester.subject
            self.layers = layers_of(*wanted) if at_rest else []

    def _excuse(self, name: str) -> str:
        """Why there is no such map to see."""
        if self.tester.subject is None:
            return _("There is nothing to show until the track is legal.")
        if name == LINE:
            return self.tester.solving.error or _("Working out the odds…")
        if name == PLAIN:
            return _("Choose a map to lay over the board.")
        return _("This map needs a playtest of the track as it is now.")

    def _toggle(self) -> None:
        self.is_open, self._spot = not self.is_open, ()
        tester = self.tester
        if self.is_open and tester.subject and not tester.fresh and not tester.racing.is_running:
            self._run()
        self._view.setFocus()
        self.changed.emit()

    def _run(self) -> None:
        self.is_open = True
        self._form.follow(self._document.track, self.tester.subject)
        wishes = self._form.wishes()
        self._view.setFocus()
        self._show_progress(0, wishes.races)
        self.tester.race(wishes)

    def _show_progress(self, done: int, total: int) -> None:
        if total:
            self._progress.setMaximum(total)
            self._progress.setValue(done)

    def _show_new_run(self) -> None:
        if self.tester.pinned and not self.tester.racing.error:
            self.tabs.setCurrentWidget(self.comparison)

    def _turn_tab(self) -> None:
        if self.tabs.currentWidget() is self.odds and not self._document.track.game.has_marks:
            self.maps.choose(LINE)
        self.changed.emit()

    def _notice_edit(self) -> None:
        self._spot = ()
        self.tester.racing.error = ""

    def _act_on_verdict(self, verdict: Verdict) -> None:
        if verdict.code == RUNNING_RETURN:
            self._switch_to_whole_turn_return()
        elif verdict.places:
            self._go_to(verdict.places, verdict.corner)

    def _switch_to_whole_turn_return(self) -> None:
        track = self._document.track
        assert isinstance(track.house_rules, FormuleRules)
        rules = replace(track.house_rules, verge_return=VergeReturn.WHOLE_TURN)
        self._document.edit(_("House rules"), lambda: replace(track, house_rules=rules))
        self._run()

    def _go_to_corner(self, number: int) -> None:
        if subject := self.tester.subject:
            self._go_to(corners_of(subject.course)[number - 1].places, number)

    def _go_to(self, places: tuple[int, ...], corner: int | None) -> None:
        self._spot, seen = places, self._document.survey
        # The corner's form opens, since that is where it is mended.
        course = course_map(seen).course
        if corner and isinstance(course, FormuleCourse):
            stretch = cells_of(course).stretch
            self._document.select(seen.lap.legs[stretch[place]].segment for place in places)
        else:
            self._document.select(corner=seen.lap.corners[corner - 1] if corner else None)
        if corner:
            self.odds.show_corner(corner)
        box = box_round([course_map(seen).places[place] for place in places])
        self._view.fit(box.grown(EDGE_MM))

    def _export(self, kind: str) -> None:
        from trackforge.ui.editor.playtest.exporting import ask_to_export

        run = self.tester.fresh
        assert run
        if message := ask_to_export(self, self._document.track, run.report, kind):
            self.notified.emit(message)
