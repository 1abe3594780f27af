"""The dialog that shows every page as it will come out, and prints or saves them."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QMessageBox,
    QProgressBar,
    QVBoxLayout,
    QWidget,
)

from trackforge.base.errors import InputError
from trackforge.base.i18n import _, ngettext
from trackforge.base.progress import Progress
from trackforge.export.board import export_messages, printout_summary, printout_warnings
from trackforge.export.formats import write_printout
from trackforge.export.layouts import LAYOUTS, lay_out, printed_findings
from trackforge.export.options import ExportOptions, Layout
from trackforge.export.printout import Printout
from trackforge.export.scale import describe_scale
from trackforge.track.findings import Finding
from trackforge.track.model import Track
from trackforge.ui.desktop.file_dialogs import ask_to_save
from trackforge.ui.printing.form import NO_EXTRAS, PrintExtras, PrintForm
from trackforge.ui.printing.preview import PrintPreview
from trackforge.ui.printing.printer import ask_for_printer
from trackforge.ui.printing.race_exports import copy_of
from trackforge.ui.printing.saved_options import restore_options, save_options
from trackforge.ui.tasks import TaskRunner, run_with_progress
from trackforge.ui.widgets.basic import fit_screen, label
from trackforge.ui.widgets.columns import SideColumn
from trackforge.ui.widgets.messages import message_box
from trackforge.ui.widgets.theme import BAD, tint

_log = logging.getLogger(__name__)
_MAX_FINDINGS = 3


def ask_to_print(parent: QWidget, track: Track, name: str, extras: PrintExtras) -> None:
    race = copy_of(extras.race) if extras.race else None
    dialog = PrintDialog(parent, track, name, extras._replace(race=race))
    dialog.exec()
    dialog.deleteLater()


class _LayoutResult(NamedTuple):
    printout: Printout
    scale: str
    warnings: list[str]
    is_illegal: bool


def _lay_out_pages(
    scaled: Callable[[ExportOptions], Track], options: ExportOptions, progress: Progress
) -> _LayoutResult:
    track = scaled(options)
    printout, findings = lay_out(track, options, progress), printed_findings(track, options)
    warnings = [*_finding_lines(findings), *printout_warnings(printout)]
    illegal = any(finding.is_error for finding in findings)
    scale = "" if LAYOUTS[printout.layout].is_document else describe_scale(track)
    return _LayoutResult(printout, scale, warnings, illegal)


def _finding_lines(findings: Sequence[Finding]) -> list[str]:
    lines = []
    for finding in findings[:_MAX_FINDINGS]:
        text = (
            _("The track is not legal. {finding}") if finding.is_error else _("Warning: {finding}")
        )
        lines.append(text.format(finding=finding.message))
    if (hidden := len(findings) - _MAX_FINDINGS) > 0:
        more = ngettext("…and {count} more.", "…and {count} more.", hidden)
        lines.append(more.format(count=hidden))
    return lines


class PrintDialog(QDialog):
    """The print dialog, which stays open after a job because a game takes more than one."""

    manual_page = "printing.md"

    def __init__(
        self, parent: QWidget, track: Track, name: str, extras: PrintExtras = NO_EXTRAS
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Print or export"))
        self._track, self._name = track, name
        self.printout: Printout | None = None
        self._last_layout: Layout | None = None
        self._scale = ""
        self.form, self.preview = PrintForm(track, extras), PrintPreview()
        restore_options(self.form, track)
        self.only = QCheckBox(_("Only this sheet"))
        self.only.setToolTip(
            _("To replace a spoiled sheet, turn to it and keep the same settings.")
        )
        self.summary, self.warning = label(wrap=True), label(wrap=True)
        self._busy = QProgressBar(textVisible=False)
        self._busy.setMaximumHeight(6)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        role = QDialogButtonBox.ButtonRole.ActionRole
        self.whole_button = buttons.addButton(
            _("Keep everything in place"), QDialogButtonBox.ButtonRole.ResetRole
        )
        self.print_button = buttons.addButton(_("&Print…"), role)
        self.save_button = buttons.addButton(_("&Save…"), role)
        self._lay_out(buttons)
        self.print_button.setDefault(True)  # it holds only once the button is in the dialog

        self._planning: TaskRunner[_LayoutResult] = TaskRunner(self, self._show)
        self._planning.progressed.connect(self._show_progress)
        self._planning.changed.connect(self._after_planning)
        self.form.changed.connect(self._plan)
        self.preview.turned.connect(self._describe)
        self.only.toggled.connect(self._describe)
        self.whole_button.clicked.connect(self.form.choose_outline)
        self.print_button.clicked.connect(self._print)
        self.save_button.clicked.connect(self._save)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._planning.stop)
        self.form.layouts[self.form.layout_chosen].setFocus()
        self._plan()

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        keep = self._busy.sizePolicy()
        keep.setRetainSizeWhenHidden(True)
        self._busy.setSizePolicy(keep)
        self.summary.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.preview.bar.addWidget(self.only)
        result = QVBoxLayout()
        result.addWidget(self.preview, 1)
        for widget in self._busy, self.summary, self.warning, buttons:
            result.addWidget(widget)
        layout = QHBoxLayout(self)
        layout.addWidget(SideColumn(self.form, 38))
        layout.addLayout(result, 1)
        fit_screen(self, self.sizeHint().width(), self.sizeHint().height())

    def _plan(self) -> None:
        self._planning.stop()
        self.printout = None
        self.preview.fade()
        self.warning.hide()
        self.whole_button.hide()
        try:
            options = self.form.options()
        except InputError as error:
            self._busy.hide()
            self._say(str(error), BAD)
            return
        self._say(_("Laying out the pages…"))
        self._show_progress(0, 0)
        self._planning.start(partial(_lay_out_pages, self.form.scaling(), options))

    def _show_progress(self, done: int, total: int) -> None:
        self._busy.setRange(0, total)
        self._busy.setValue(done)
        self._busy.show()

    def _show(self, planned: _LayoutResult) -> None:
        printout, self._scale, warnings, illegal = planned
        self.printout = printout
        is_new = printout.layout is not self._last_layout
        self._last_layout = printout.layout
        if is_new:
            self.only.setChecked(False)
        self.preview.show_printout(printout, from_start=is_new)
        self.warning.setText("\n".join(warnings))
        self.warning.setVisible(bool(warnings))
        tint(self.warning, BAD if illegal else None)

    def _after_planning(self) -> None:
        self._busy.hide()
        if self._planning.error:
            self._say(self._planning.error, BAD)

    @property
    def _job(self) -> Printout | None:
        """What the buttons would print."""
        page = self.preview.page
        if self.printout and page and page.sheet and self.only.isChecked():
            return self.printout.only([page.sheet])
        return self.printout

    def _describe(self) -> None:
        page, job = self.preview.page, self._job
        self.only.setEnabled(bool(page and page.sheet))
        if page and not page.sheet:
            self.only.setChecked(False)
        self.print_button.setEnabled(job is not None and job.is_for_paper)
        self.save_button.setEnabled(job is not None)
        self.whole_button.setVisible(bool(job and job.trimming and job.trimming.whole_sheets))
        if job:
            figures = " ".join([*printout_summary(job), self._scale])
            purpose = _(LAYOUTS[job.layout].purpose)
            self._say(f"{self.form.cuts_only.toolTip() if job.cuts_only else purpose}\n{figures}")

    def _say(self, text: str, colour: str | None = None) -> None:
        self.summary.setText(text)
        tint(self.summary, colour)

    def _print(self) -> None:
        if (job := self._job) and (done := ask_for_printer(self, job, self._file_name(job))):
            self._done([done])

    def _save(self) -> None:
        job, kind, dpi = self._job, self.form.file_format, self.form.dpi.value()
        if job is None:
            return
        path = ask_to_save(self, _("Save"), kind.name, kind.suffix, self._file_name(job))
        if path is None:
            return

        def work(progress: Progress) -> list[str]:
            write_printout(job, path, dpi, progress)
            _log.info("Exported the layout %s to %s", job.layout, path)
            return export_messages(job, path)

        if lines := run_with_progress(self, _("Saving…"), work):
            self._done(lines)

    def _file_name(self, job: Printout) -> str:
        """Name each job's file differently, so that the cars never overwrite the board."""
        what = "" if job.layout is Layout.POSTER else self.form.layouts[job.layout].text()
        sheet = job.sheets[0] if self.only.isChecked() else ""
        cuts = self.form.cuts_only.text() if job.cuts_only else ""
        return " – ".join(filter(None, [self._name, what, sheet, cuts]))

    def _done(self, lines: list[str]) -> None:
        save_options(self.form, self._track)
        message_box(self, "\n\n".join(lines), QMessageBox.Icon.Information).exec()
