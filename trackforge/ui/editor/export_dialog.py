"""Choose how to export the board, and see the sheets before making them."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMessageBox,
    QVBoxLayout,
    QWidget,
)

from trackforge.base.errors import InputError
from trackforge.base.i18n import N_, _, ngettext
from trackforge.base.units import format_length, format_size, parse_length
from trackforge.drawing.board import draw_board
from trackforge.drawing.shapes import Box, Drawing
from trackforge.export.board import export_board, report
from trackforge.export.options import DPIS, PAPERS, ExportOptions, Layout
from trackforge.export.poster import Sheet, plan_poster
from trackforge.track.checks import check, errors
from trackforge.track.edits.routing import has_choices
from trackforge.track.model import Track
from trackforge.track.survey import survey
from trackforge.ui.board.marks import hairline
from trackforge.ui.board.painter import fitting, picture, rect_of
from trackforge.ui.file_dialogs import ask_to_save
from trackforge.ui.settings import settings
from trackforge.ui.tasks import Task, run_with_progress
from trackforge.ui.widgets import ACCENT, BAD, label, message_box, spin_box, tint

_PREVIEW = QSize(520, 380)


class _Format(NamedTuple):
    title: str
    suffix: str
    layout: Layout


_FORMATS = (
    _Format(N_("PDF poster, for a home printer"), ".pdf", Layout.POSTER),
    _Format(N_("PDF on one sheet, for a print shop"), ".pdf", Layout.SHEET),
    _Format(N_("SVG, for a drawing program"), ".svg", Layout.SHEET),
    _Format(N_("PNG picture"), ".png", Layout.SHEET),
)


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, track: Track, name: str) -> None:
        super().__init__(parent)
        self._track, self._name = track, name
        self._planning: Task[tuple[Drawing, tuple[Sheet, ...]]] | None = None
        self.setWindowTitle(_("Export for printing"))
        self.format, self.paper = QComboBox(), QComboBox()
        self.format.addItems([_(choice.title) for choice in _FORMATS])
        self.paper.addItems([paper.name for paper in PAPERS])
        for key, box in self._remembered():
            box.setCurrentIndex(max(box.findText(str(settings().value(key))), 0))
        self.edge = QLineEdit(format_length(track.edge_mm))
        self.dpi = spin_box(*DPIS, step=50)
        self.dpi.setValue(ExportOptions.dpi)
        self.neutral = QCheckBox(_("Neutral: one board for every route"))
        self.neutral.setToolTip(
            _("No field numbers or start line, but loose overlays to set up each race.")
        )
        self.summary = label(wrap=True)
        self._preview = QLabel()
        self._preview.setFixedSize(_PREVIEW)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        illegal = errors(survey(track))
        self.go = buttons.addButton(
            _("Export anyway…") if illegal else _("Export…"), QDialogButtonBox.ButtonRole.AcceptRole
        )
        buttons.accepted.connect(self._export)
        buttons.rejected.connect(self.reject)

        self._form = QFormLayout()
        self._form.addRow(_("Format"), self.format)
        self._form.addRow(_("Paper"), self.paper)
        self._form.addRow(_("Dots per inch"), self.dpi)
        self._form.addRow(_("Edge length"), self.edge)
        self._form.addRow(self.neutral)
        self._form.setRowVisible(self.neutral, has_choices(track))
        side = QVBoxLayout()
        side.addLayout(self._form)
        side.addSpacing(12)
        side.addWidget(self.summary)
        for finding in check(survey(track))[:1]:
            words = _("The track is not legal. {finding}") if illegal else _("Warning: {finding}")
            warning = label(words.format(finding=finding.message), wrap=True)
            tint(warning, BAD if illegal else None)
            side.addWidget(warning)
        side.addStretch()
        side.addWidget(buttons)
        layout = QHBoxLayout(self)
        layout.setSpacing(16)
        layout.addWidget(self._preview)
        layout.addLayout(side)

        for changed in (
            self.format.currentIndexChanged,
            self.paper.currentIndexChanged,
            self.edge.textChanged,
            self.neutral.toggled,
        ):
            changed.connect(self._plan)
        self._plan()

    def _remembered(self) -> list[tuple[str, QComboBox]]:
        return [("export/format", self.format), ("export/paper", self.paper)]

    def _choices(self) -> tuple[Track, _Format, ExportOptions]:
        chosen = _FORMATS[self.format.currentIndex()]
        options = ExportOptions(chosen.layout, PAPERS[self.paper.currentIndex()], self.dpi.value())
        return replace(self._track, edge_mm=parse_length(self.edge.text())), chosen, options

    def _plan(self) -> None:
        chosen = _FORMATS[self.format.currentIndex()]
        self._form.setRowVisible(self.paper, chosen.layout is Layout.POSTER)
        self._form.setRowVisible(self.dpi, chosen.suffix == ".png")
        if self._planning:
            self._planning.abandon()
            self._planning = None
        try:
            track, _chosen, options = self._choices()
        except InputError as error:
            self._say(str(error), usable=False)
            return

        neutral = self.neutral.isChecked()

        def work(_progress: object) -> tuple[Drawing, tuple[Sheet, ...]]:
            drawing = draw_board(survey(track), neutral=neutral)
            return drawing, plan_poster(
                drawing, options
            ).sheets if options.layout is Layout.POSTER else ()

        self._say(_("Laying out the board…"))
        self._planning = Task(self, work)
        self._planning.finished.connect(self._show_plan)

    def _show_plan(self) -> None:
        assert self._planning is not None
        try:
            drawing, sheets = self._planning.result()
        except InputError as error:
            self._say(str(error), usable=False)
            return
        scale = self._choices()[0].scale
        lines = [
            _("The finished board measures {size}.").format(
                size=format_size(drawing.bounds.width, drawing.bounds.height)
            ),
            _("It suits cars of up to {length:.0f} × {width:.0f} mm.").format(
                length=20 * scale, width=10 * scale
            ),
        ]
        if sheets:
            count = ngettext(
                "It takes {count} sheet, after an assembly map.",
                "It takes {count} sheets, after an assembly map.",
                len(sheets),
            )
            lines.append(count.format(count=len(sheets)))
        self._say("\n".join(lines))
        self._draw(drawing, sheets)

    def _draw(self, drawing: Drawing, sheets: tuple[Sheet, ...]) -> None:
        box = Box.around(
            [*drawing.bounds.corners, *(at for s in sheets for at in s.area.corners)]
        ).grown(10)
        pixmap = picture(drawing, _PREVIEW, self.devicePixelRatioF(), box)
        to_preview = fitting(box, QRectF(self._preview.rect()))
        with QPainter(pixmap) as painter:
            painter.setPen(hairline(ACCENT, 1))
            for sheet in sheets:
                painter.drawRect(to_preview.mapRect(rect_of(sheet.area)))
        self._preview.setPixmap(pixmap)

    def _say(self, text: str, usable: bool = True) -> None:
        self.summary.setText(text)
        tint(self.summary, None if usable else BAD)
        self.go.setEnabled(usable)

    def _export(self) -> None:
        track, chosen, options = self._choices()
        path = ask_to_save(
            self, _("Export for printing"), chosen.suffix[1:].upper(), chosen.suffix, self._name
        )
        if path is None:
            return
        neutral = self.neutral.isChecked()
        exported = run_with_progress(
            self,
            _("Exporting the board…"),
            lambda progress: export_board(track, path, options, progress, neutral=neutral),
        )
        if exported:
            for key, box in self._remembered():
                settings().setValue(key, box.currentText())
            message_box(
                self, "\n\n".join(report(exported, path)), QMessageBox.Icon.Information
            ).exec()
            self.accept()
