"""The tabs that show a playtest: its verdicts, its figures, its charts and a comparison."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.drawing.charts import Chart, charts_of, draw_chart
from trackforge.drawing.shapes import Figure
from trackforge.playtest import words
from trackforge.playtest.comparison import Difference
from trackforge.playtest.judging.verdict import Tone, Verdict
from trackforge.playtest.report import Report
from trackforge.playtest.verdicts import verdicts
from trackforge.ui.editor.playtest.game import GamePlaytestUi
from trackforge.ui.editor.playtest.runs import PlaytestRun, differences
from trackforge.ui.editor.playtest.widgets import (
    GREY,
    FigureWidget,
    ResultRow,
    ResultTable,
    ScrollingColumn,
)
from trackforge.ui.widgets.basic import heading, label, named
from trackforge.ui.widgets.focus import ChoosableRow
from trackforge.ui.widgets.theme import ACCENT, BAD, GOOD, tint

_SIGNS = {Tone.WARNING: ("▲", BAD), Tone.GOOD: ("✓", GOOD), Tone.NOTE: ("●", ACCENT)}
_CHART_MM = 44


class VerdictsTab(ScrollingColumn):
    """A list of a playtest's verdicts."""

    chosen = Signal(Verdict)

    def __init__(self, games: Mapping[Game, GamePlaytestUi]) -> None:
        super().__init__()
        self._games = games

    def present(self, report: Report | None) -> None:
        if report is None:
            self.fill([])
            return
        changes = self._games[report.setup.game].rule_changes
        rows = [VerdictRow(verdict, verdict.code in changes) for verdict in verdicts(report)]
        for row in rows:
            row.chosen.connect(partial(self.chosen.emit, row.verdict))
        small_print = label(words.method_note(report), wrap=True)
        small_print.setMargin(8)
        tint(small_print, GREY)
        self.fill([*rows, small_print])


class VerdictRow(ChoosableRow):
    """The row of one verdict, with a link if it has a place to show or a rule to switch."""

    def __init__(self, verdict: Verdict, switches_rule: bool) -> None:
        super().__init__()
        self.verdict = verdict
        text, colour = _SIGNS[verdict.tone]
        sign = heading(text)
        sign.setFixedWidth(sign.fontMetrics().height())
        tint(sign, colour)
        grid = QGridLayout(self)
        grid.setContentsMargins(8, 6, 8, 4)
        grid.setVerticalSpacing(1)
        grid.addWidget(sign, 0, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(label(verdict.text, wrap=True), 0, 1)
        if switches_rule or verdict.places:
            link = label(
                _("Switch the rule and run again") if switches_rule else _("Show me where")
            )
            link.setForegroundRole(QPalette.ColorRole.Link)
            grid.addWidget(link, 1, 1)
            self.make_choosable(verdict.text)


class FiguresTab(ResultTable):
    """A table of a playtest's measures, wins by grid place and incidents by corner."""

    def present(self, report: Report | None) -> None:
        if report is None:
            self.begin("")
            return
        (title, unit, typical), *measures = words.measure_rows(report)
        self.begin("", unit, typical)
        self.add_group(title, map(ResultRow, measures))
        (title, *_units), *wins = words.grid_rows(report)
        self.add_group(title, (ResultRow([name, share]) for name, share, _even in wins))
        places = [(corner.name, corner.number, incidents) for corner, incidents in report.corners]
        for index, incident in enumerate(report.incidents):
            rows = (
                ResultRow([name, words.estimate_text(incidents[incident])], number)
                for name, number, incidents in (*places, (_("Open road"), None, report.open_road))
                if incidents[incident].mean
            )
            title = _("{trouble}, in one race").format(trouble=report.label(incident))
            self.add_group(title, rows, folded=index > 0)


class ChartsTab(ScrollingColumn):
    """A column of a playtest's charts."""

    def present(self, report: Report | None) -> None:
        self.fill(map(_chart_widget, charts_of(report) if report else ()), 8)


def _chart_widget(chart: Chart) -> FigureWidget:
    def draw(width: float, ink: str) -> Figure:
        return draw_chart(chart, width, _CHART_MM, ink)

    widget = FigureWidget(_CHART_MM, draw)
    widget.setAccessibleName(chart.title)
    return widget


class ComparisonTab(QWidget):
    """A table that sets the pinned run beside the one on show."""

    corner_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._note = named("comparison-note", label(wrap=True))
        self._note.setMargin(6)
        self._note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.table = ResultTable()
        self.table.corner_chosen.connect(self.corner_chosen)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._note)
        column.addWidget(self.table, 1)
        self.present(None, None)

    def set_stale(self, stale: bool) -> None:
        self.table.set_stale(stale)

    def present(self, pinned: PlaytestRun | None, run: PlaytestRun | None) -> None:
        self.table.setVisible(pinned is not None and pinned is not run)
        if pinned is None or run is None:
            note = _("Pin a run, change the track and run again to see the two side by side.")
        elif pinned is run:
            note = _("This run is pinned. Change the track and run again to compare the two.")
        else:
            note = _("Pinned: {conditions}").format(conditions=words.conditions_text(pinned.report))
            if (pinned.report.cars, pinned.report.laps) != (run.report.cars, run.report.laps):
                note += "\n" + _("The cars or laps differ, which changes the figures too.")
            found = [d for d in differences(pinned, run) if d.before.mean or d.after.mean]
            clear = [_row(each) for each in found if each.change]
            if not clear:
                note += "\n" + _("Nothing has changed by more than chance would explain.")
            self.table.begin("", _("Pinned"), _("This run"))
            self.table.add_group(_("Clear changes"), clear)
            self.table.add_group(_("No clear change"), (_row(e) for e in found if not e.change))
        self._note.setText(note)


def _row(difference: Difference) -> ResultRow:
    before, after = (
        words.estimate_text(estimate, share=difference.share).replace(" (", "\n(")
        for estimate in (difference.before, difference.after)
    )
    arrow = {1: "▲ ", -1: "▼ ", 0: ""}[difference.change]
    name = "\n".join(difference.label.rsplit(": ", 1))  # a corner's name gets a line of its own
    return ResultRow([name, before, arrow + after], difference.corner)
