"""The tabs that show a playtest: its verdicts, its figures, its charts and a comparison."""

from collections.abc import Callable, Mapping
from functools import partial
from textwrap import fill

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from trackforge.base.game import Game
from trackforge.base.i18n import N_, _
from trackforge.drawing.charts import Chart, charts_of, draw_chart
from trackforge.drawing.shapes import Figure
from trackforge.playtest import words
from trackforge.playtest.comparison import (
    CornerMatches,
    Difference,
    WarningChange,
    WarningFate,
    changed_corners,
    compare,
    corner_label,
    warning_changes,
)
from trackforge.playtest.judging.verdict import Tone, Verdict
from trackforge.playtest.report import Report
from trackforge.playtest.score import score
from trackforge.playtest.verdicts import verdicts
from trackforge.ui.editor.playtest.game import GamePlaytestUi
from trackforge.ui.editor.playtest.runs import PlaytestRun, same_corners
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
_FATES = {
    WarningFate.NEW: (N_("new"), BAD),
    WarningFate.STAYS: (N_("still there"), BAD),
    WarningFate.UNSETTLED: (N_("unsettled"), None),
    WarningFate.GONE: (N_("gone"), GOOD),
}
_CHART_MM = 44
_LABEL_LETTERS = 20
"""A line of the comparison's first column has room for about so many."""


class VerdictsTab(ScrollingColumn):
    """A list of a playtest's verdicts."""

    chosen = Signal(Verdict)
    cure_sought = Signal(Verdict, int)
    """The link from a warning to its suggestion was followed. The races had so many cars."""

    def __init__(self, games: Mapping[Game, GamePlaytestUi]) -> None:
        super().__init__()
        self._games, self._cars = games, 0

    def present(self, report: Report | None) -> None:
        if report is None:
            self.fill([])
            return
        changes = self._games[report.setup.game].rule_changes
        rows = [VerdictRow(verdict, verdict.code in changes) for verdict in verdicts(report)]
        for row in rows:
            row.chosen.connect(partial(self.chosen.emit, row.verdict))
            if row.cure:
                row.cure.chosen.connect(partial(self.cure_sought.emit, row.verdict, report.cars))
        self._cars = report.cars
        small_print = label(words.method_note(report), wrap=True)
        small_print.setMargin(8)
        tint(small_print, GREY)
        self.fill([*rows, small_print])

    def word_links(self, text_for: Callable[[Verdict, int], str]) -> None:
        """Word the link of each warning, given the warning and the number of cars."""
        for row in self.findChildren(VerdictRow):
            if row.cure:
                row.cure.set_text(text_for(row.verdict, self._cars))

    def present_first_figures(self, report: Report) -> None:
        """Show the races so far. A verdict on them could be taken back, so none is given."""
        figures = QWidget()
        grid = QGridLayout(figures)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(0, 1)
        for row, (name, figure, _typical) in enumerate(words.measure_rows(report)):
            make = label if row else heading
            grid.addWidget(make(name), row, 0)
            grid.addWidget(make(figure), row, 1, Qt.AlignmentFlag.AlignRight)
        note = label(_("The verdicts follow when all the races are in."), wrap=True)
        tint(note, GREY)
        self.fill([figures, note], 8)


class CureLink(ChoosableRow):
    """The link from a warning to the suggestion that cures it."""

    def __init__(self) -> None:
        super().__init__()
        self._words = label()
        self._words.setForegroundRole(QPalette.ColorRole.Link)
        row = QHBoxLayout(self)
        row.setContentsMargins(3, 0, 3, 0)
        row.addWidget(self._words)

    def set_text(self, text: str) -> None:
        self._words.setText(text)
        self.make_choosable(text)


class VerdictRow(ChoosableRow):
    """The row of one verdict, with links to its place, a rule to switch or a warning's cure."""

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
        grid.addWidget(label(verdict.text, wrap=True), 0, 1, 1, 2)
        grid.setColumnStretch(1, 1)
        self.cure = CureLink() if verdict.tone is Tone.WARNING and not switches_rule else None
        if self.cure:
            grid.addWidget(self.cure, 1, 2)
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
        measures.append((_("Score out of 100"), f"{score(report):.0f}"))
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
            note = self._fill(pinned.report, run.report, same_corners(pinned, run))
        self._note.setText(note)
        self._note.setVisible(bool(note))

    def _fill(self, before: Report, after: Report, same: CornerMatches) -> str:
        """Fill the table, and return what must be said above it."""
        table, edited = self.table, changed_corners(before, after, same)
        found = [
            each for each in compare(before, after, same) if each.before.mean or each.after.mean
        ]
        table.begin("", _("Pinned"), _("This run"))
        table.add_group(_("Warnings"), map(_warning_row, warning_changes(before, after, same)))
        for number in edited:
            table.add_group(
                _("Changed: {corner}").format(corner=corner_label(after, number, same)),
                (_edited_row(each) for each in found if each.corner == number),
            )
        rest = [each for each in found if each.corner not in edited]
        for title, rows in (
            (_("Better"), [each for each in rest if each.gain > 0]),
            (_("Worse"), [each for each in rest if each.gain < 0]),
            (_("Neither better nor worse"), [e for e in rest if e.change and not e.gain]),
            (_("No clear change"), [each for each in rest if not each.change]),
        ):
            table.add_group(title, map(_row, rows))
        notes = []
        if (conditions := words.conditions_text(before)) != words.conditions_text(after):
            notes.append(_("Pinned: {conditions}").format(conditions=conditions))
        if (before.cars, before.laps) != (after.cars, after.laps):
            notes.append(_("The cars or laps differ, which changes the figures too."))
        if not any(each.change for each in found):
            notes.append(_("Nothing has changed by more than chance would explain."))
        return "\n".join(notes)


def _warning_row(change: WarningChange) -> ResultRow:
    text, colour = _FATES[change.fate]
    before = "–" if change.fate is WarningFate.NEW else _("warning")
    return ResultRow([fill(change.title, _LABEL_LETTERS), before, _(text)], change.corner, colour)


def _edited_row(difference: Difference) -> ResultRow:
    """Make the row of an edited corner, whose group names the corner but not the outcome."""
    name = difference.label.rpartition(": ")[2]
    text = {1: _("{figure}: better"), -1: _("{figure}: worse"), 0: "{figure}"}[difference.gain]
    return _row(difference._replace(label=text.format(figure=name)))


def _row(difference: Difference) -> ResultRow:
    before, after = (
        words.estimate_text(estimate, share=difference.share).replace(" (", "\n(")
        for estimate in (difference.before, difference.after)
    )
    arrow = {1: "▲ ", -1: "▼ ", 0: ""}[difference.change]
    cells = f"{fill(difference.label, _LABEL_LETTERS)}\n{difference.unit}", before, arrow + after
    return ResultRow(cells, difference.corner, {1: GOOD, -1: BAD}.get(difference.gain))
