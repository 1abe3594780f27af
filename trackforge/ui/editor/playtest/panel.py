"""The playtest panel beside the board, and its commands."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from operator import is_

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.drawing.course_map import course_map
from trackforge.drawing.places import bounds_of_places
from trackforge.drawing.shapes import Layer
from trackforge.geometry.point import EDGE_MM
from trackforge.playtest.corners import corners_of
from trackforge.playtest.game import Odds
from trackforge.playtest.judging.verdict import Verdict
from trackforge.playtest.report import HeatMap
from trackforge.playtest.tally import HeatKind
from trackforge.playtest.words import conditions_text
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.playtest.form import PlaytestForm
from trackforge.ui.editor.playtest.game import GamePlaytestUi
from trackforge.ui.editor.playtest.improving.tab import ImproveTab
from trackforge.ui.editor.playtest.maps import LINE, PLAIN, MapBar, layers_of
from trackforge.ui.editor.playtest.odds import OddsTab
from trackforge.ui.editor.playtest.results import ChartsTab, ComparisonTab, FiguresTab, VerdictsTab
from trackforge.ui.editor.playtest.runner import PlaytestRunner
from trackforge.ui.editor.playtest.runs import PlaytestRun
from trackforge.ui.editor.playtest.widgets import ResultTabs, show_progress, show_status
from trackforge.ui.widgets.basic import heading, label, named
from trackforge.ui.widgets.commands import Command, Commands, Menu


class PlaytestPanel(QWidget):
    """A panel that runs playtests, shows their results in tabs and lays maps over the board."""

    changed = Signal()
    """It has opened or closed, or has something else to lay over the board."""
    notified = Signal(str)

    def __init__(
        self,
        commands: Commands,
        document: TrackDocument,
        view: BoardView,
        games: Mapping[Game, GamePlaytestUi],
    ) -> None:
        super().__init__()
        self._games = games
        self._commands, self._document, self._view = commands, document, view
        self.is_open = False
        self.runner = PlaytestRunner(self, document)
        self.layers: list[Layer] = []
        self._laid: object = None
        self._presented: PlaytestRun | None = None
        self._compared: tuple[PlaytestRun | None, PlaytestRun | None] = None, None
        self._spotlight: tuple[int, ...] = ()
        self.menu = commands.menu(_("&Playtest"), self._entries())
        self.maps, self._form = MapBar(), PlaytestForm()
        self._status = named("playtest-status", label(wrap=True))
        self._progress = named("playtest-progress", QProgressBar())
        self._progress.setFormat(_("%v of %m races"))
        self.verdicts, self.figures, self.charts = VerdictsTab(games), FiguresTab(), ChartsTab()
        self.improving = ImproveTab(document, view, self._form.options)
        self.comparison = ComparisonTab()
        self.odds = OddsTab({game: ui.odds_presenter for game, ui in games.items()})
        self.tabs = ResultTabs()
        self._buttons: dict[str, QPushButton] = {}
        self._lay_out()
        self._connect()
        self.refresh()

    @property
    def _game(self) -> GamePlaytestUi:
        return self._games[self._document.track.game]

    def _entries(self) -> list[Command | None]:
        runner = self.runner

        def has_run() -> bool:
            return self.is_open and runner.shown is not None

        def may_run() -> bool:
            return bool(runner.inputs) and not runner.is_racing

        def exporter(kind: str, text: str) -> Command:
            run = partial(self._export, kind)
            return Command(f"playtest-{kind}", text, run, (), lambda: has_run() and runner.fresh)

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
            Command("stop-playtest", _("&Cancel"), runner.cancel, (), lambda: runner.is_racing),
            Command(
                "improve", _("&Improve it for me"), self._improve, ("F7",), lambda: runner.inputs
            ),
            None,
            Command(
                "pin-playtest",
                _("Pi&n this run"),
                runner.toggle_pin,
                enabled=has_run,
                checked=lambda: has_run() and runner.pinned is runner.shown,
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
            (self.improving, _("Improve")),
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
        self.runner.changed.connect(self.changed)
        self.runner.finished.connect(self._show_new_run)
        self.runner.progressed.connect(partial(show_progress, self._progress))
        self.maps.chosen.connect(self.changed)
        self.tabs.currentChanged.connect(self._turn_tab)
        self.verdicts.chosen.connect(self._act_on_verdict)
        self.verdicts.cure_sought.connect(self._seek_cure)
        self.improving.changed.connect(self.changed)
        self.improving.column.overlay.changed.connect(self._explain_map)
        for source in self.figures, self.comparison, self.odds:
            source.corner_chosen.connect(self._go_to_corner)
        self._document.changed.connect(self.drop_spotlight)

    @property
    def manual_page(self) -> str:
        return "improving.md" if self.tabs.currentWidget() is self.improving else "playtest.md"

    def forget(self) -> None:
        """Close and drop all results, because the track has been closed."""
        self.is_open = False
        self.runner.forget()
        self.improving.runner.forget()
        self._form.forget()
        self.maps.choose(HeatKind.CRASHES)
        self.tabs.setCurrentIndex(0)

    def drop_spotlight(self) -> None:
        self._spotlight = ()

    def refresh(self) -> None:
        self.setVisible(self.is_open)
        self.maps.setVisible(self.is_open)
        if not self.is_open:
            self.layers, self._laid = [], None
            return
        runner, running = self.runner, self.runner.is_racing
        self._form.follow(self._document.track, self.runner.inputs)
        self._form.setEnabled(not running)
        self._progress.setVisible(running)
        for name, button in self._buttons.items():
            button.setVisible((name == "stop-playtest") == running)
        if self.maps.map == LINE or self.tabs.currentWidget() is self.odds:
            runner.solve()
        self._show_status()
        self._show_results()
        self.improving.refresh(is_tested=runner.fresh is not None)
        self.verdicts.word_links(self.improving.link_text)
        self.odds.present(runner.odds, self._placeholder(LINE))
        self._show_map()

    def _show_status(self) -> None:
        runner, run, error = self.runner, self.runner.shown, self.runner.racing_error
        stale = run is not None and runner.fresh is None and runner.preview is None
        if stale and self.tabs.currentWidget() is self.improving:
            run, stale = None, False  # None of it is on show, and that tab has its own notice.
        if runner.inputs is None:
            text = _("This track cannot be tested until it is legal.")
        elif runner.preview:
            text = _("Racing… These are first figures, which will still change.")
        elif error or runner.is_racing:
            text = error or _("Racing… You can go on editing meanwhile.")
        elif stale:
            text = _("Out of date: the track has changed. Run again, or undo.")
        else:
            text = (
                conditions_text(run.report)
                if run
                else _("Run the races to see how this track plays.")
            )
        show_status(self._status, text, is_error=bool(error), is_stale=stale or not runner.inputs)

    def _show_results(self) -> None:
        runner, preview = self.runner, self.runner.preview
        run, compared = preview or runner.shown, (runner.pinned, runner.shown)
        if run is not self._presented:
            self.figures.present(run and run.report)
            self.charts.present(run and run.report)
            if preview:
                self.verdicts.present_first_figures(preview.report)
            else:
                self.verdicts.present(run and run.report)
        if not all(map(is_, compared, self._compared)):
            self.comparison.present(*compared)
        self._presented, self._compared = run, compared
        for tab in self.verdicts, self.figures, self.charts:
            tab.set_stale(not (preview or runner.fresh))
        self.comparison.set_stale(not runner.fresh)

    @property
    def _map(self) -> HeatMap | Odds | None:
        # A map has no intervals to show how little a few races say, so it waits for the last.
        name, run = self.maps.map, self.runner.fresh
        if name == LINE:
            return self.runner.odds
        return run.report.heat_map(HeatKind(name)) if name != PLAIN and run else None

    def _show_map(self) -> None:
        self._explain_map()
        analysis, numbered = self._document.shown, self.tabs.currentWidget() is self.improving
        if self._laid != (wanted := (analysis, self._map, self._spotlight, numbered)):
            self._laid = wanted
            at_rest = analysis is self._document.analysis and self.runner.inputs
            self.layers = layers_of(self._game, *wanted) if at_rest else []

    def _explain_map(self) -> None:
        if self.improving.column.overlay.ghost:
            self.maps.explain(None, _("This is a preview. Point at the board to end it."))
        else:
            self.maps.explain(self._map, self._placeholder(self.maps.map))

    def _placeholder(self, name: str) -> str:
        """Say why there is no such map to see."""
        if self.runner.inputs is None:
            return _("There is nothing to show until the track is legal.")
        if name == LINE:
            return self.runner.solving_error or _("Working out the odds…")
        if name == PLAIN:
            return _("Choose a map to lay over the board.")
        return _("This map needs a playtest of the track as it is now.")

    def _toggle(self) -> None:
        self.is_open, self._spotlight = not self.is_open, ()
        runner = self.runner
        if self.is_open and runner.inputs and not runner.fresh and not runner.is_racing:
            self._run()
        self._view.setFocus()
        self.changed.emit()

    def _run(self) -> None:
        self.is_open = True
        self._form.follow(self._document.track, self.runner.inputs)
        options = self._form.options()
        self._view.setFocus()
        show_progress(self._progress, 0, options.races)
        self.runner.race(options, self._game)

    def _improve(self) -> None:
        self.is_open = True
        self._form.follow(self._document.track, self.runner.inputs)
        self.tabs.setCurrentWidget(self.improving)
        self.improving.search()

    def _seek_cure(self, warning: Verdict, cars: int) -> None:
        self.tabs.setCurrentWidget(self.improving)
        self.improving.answer(warning, cars)

    def _show_new_run(self) -> None:
        if self.runner.pinned and not self.runner.racing_error:
            self.tabs.setCurrentWidget(self.comparison)

    def _turn_tab(self) -> None:
        if self.tabs.currentWidget() is self.odds and self._game.odds_describe_racing_line:
            self.maps.choose(LINE)
        self.changed.emit()

    def _act_on_verdict(self, verdict: Verdict) -> None:
        if change := self._game.rule_changes.get(verdict.code):
            track = self._document.track
            rules = change(track.house_rules)
            self._document.edit(_("House rules"), lambda: replace(track, house_rules=rules))
            self._run()
        elif verdict.places:
            self._go_to(verdict.places, verdict.corner)

    def _go_to_corner(self, number: int) -> None:
        if inputs := self.runner.inputs:
            self._go_to(corners_of(inputs.course)[number - 1].places, number)

    def _go_to(self, places: tuple[int, ...], corner: int | None) -> None:
        self._spotlight, analysis = places, self._document.analysis
        if corner:  # its form opens, since that is where it is mended
            self._document.select(self._game.corner_selection(analysis, corner, places))
            self.odds.show_corner(corner)
        else:
            self._document.select()
        box = bounds_of_places([course_map(analysis).places[place] for place in places])
        self._view.fit(box.grown(EDGE_MM))

    def _export(self, kind: str) -> None:
        from trackforge.ui.editor.playtest.exporting import ask_to_export

        run = self.runner.fresh
        assert run
        if message := ask_to_export(self, self._document.track, run.report, kind):
            self.notified.emit(message)
