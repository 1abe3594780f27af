"""The tabs that show a playtest: its verdicts, its figures, its charts and a comparison."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from trackforge.base.i18n import _
from trackforge.drawing.charts import Chart, charts_of, draw_chart
from trackforge.drawing.shapes import Figure
from trackforge.playtest import words
from trackforge.playtest.comparison import Difference
from trackforge.playtest.report import Report
from trackforge.playtest.verdicts import RUNNING_RETURN, Tone, Verdict, verdicts
from trackforge.ui.editor.playtest.parts import GREY, Plate, Row, Stack, Table
from trackforge.ui.editor.playtest.runs import Run, differences
from trackforge.ui.focus import ChoosableRow
from trackforge.ui.widgets import ACCENT, BAD, GOOD, heading, label, named, tint

_SIGNS = {Tone.WARNING: ("▲", BAD), Tone.GOOD: ("✓", GOOD), Tone.NOTE: ("●", ACCENT)}
_CHART_MM = 44


class Verdicts(Stack):
    chosen = Signal(Verdict)

    def present(self, report: Report | None) -> None:
        if report is None:
            self.fill([])
            return
        rows = [VerdictRow(self, verdict) for verdict in verdicts(report)]
        small_print = label(words.small_print(report), wrap=True)
        small_print.setMargin(8)
        tint(small_print, GREY)
        self.fill([*rows, small_print])


class VerdictRow(ChoosableRow):
    def __init__(self, owner: Verdicts, verdict: Verdict) -> None:
        super().__init__()
        self.verdict = verdict
        self.chosen.connect(lambda: owner.chosen.emit(verdict))
        text, colour = _SIGNS[verdict.tone]
        sign = heading(text)
        sign.setFixedWidth(sign.fontMetrics().height())
        tint(sign, colour)
        grid = QGridLayout(self)
        grid.setContentsMargins(8, 6, 8, 4)
        grid.setVerticalSpacing(1)
        grid.addWidget(sign, 0, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(label(verdict.text, wrap=True), 0, 1)
        switches = verdict.code == RUNNING_RETURN
        if switches or verdict.places:
            link = label(_("Switch the rule and run again") if switches else _("Show me where"))
            link.setForegroundRole(QPalette.ColorRole.Link)
            grid.addWidget(link, 1, 1)
            self.invite(verdict.text)


class Figures(Table):
    def present(self, report: Report | None) -> None:
        if report is None:
            self.begin("")
            return
        (title, unit, typical), *measures = words.measure_rows(report)
        self.begin("", unit, typical)
        self.add_group(title, map(Row, measures))
        (title, *_units), *wins = words.grid_rows(report)
        self.add_group(title, (Row([name, share]) for name, share, _even in wins))
        places = [(corner.name, corner.number, troubles) for corner, troubles in report.corners]
        for index, trouble in enumerate(report.troubles):
            rows = (
                Row([name, words.in_words(troubles[trouble])], number)
                for name, number, troubles in (*places, (_("Open road"), None, report.open_road))
                if troubles[trouble].mean
            )
            title = _("{trouble}, in one race").format(trouble=report.label(trouble))
            self.add_group(title, rows, folded=index > 0)


class Charts(Stack):
    def present(self, report: Report | None) -> None:
        self.fill(map(_plate, charts_of(report) if report else ()), 8)


def _plate(chart: Chart) -> Plate:
    def draw(width: float, ink: str) -> Figure:
        return draw_chart(chart, width, _CHART_MM, ink)

    plate = Plate(_CHART_MM, draw)
    plate.setAccessibleName(chart.title)
    return plate


class Comparison(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._note = named("comparison-note", label(wrap=True))
        self._note.setMargin(6)
        self._note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.table = Table()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._note)
        column.addWidget(self.table, 1)
        self.present(None, None)

    def present(self, pinned: Run | None, run: Run | None) -> None:
        self.table.setVisible(pinned is not None and pinned is not run)
        if pinned is None or run is None:
            note = _("Pin a run, change the track and run again to see the two side by side.")
        elif pinned is run:
            note = _("This run is pinned. Change the track and run again to compare the two.")
        else:
            note = _("Pinned: {conditions}").format(conditions=words.conditions(pinned.report))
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


def _row(difference: Difference) -> Row:
    before, after = (
        words.in_words(estimate, share=difference.share).replace(" (", "\n(")
        for estimate in (difference.before, difference.after)
    )
    arrow = {1: "▲ ", -1: "▼ ", 0: ""}[difference.change]
    name = "\n".join(difference.label.rsplit(": ", 1))  # a corner's name gets a line of its own
    return Row([name, before, arrow + after], difference.corner)
