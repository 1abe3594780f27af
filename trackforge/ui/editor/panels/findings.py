"""The list of a track's findings."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QPalette, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget

from trackforge.base.i18n import _, ngettext
from trackforge.drawing.checks import board_findings, board_quick_fix
from trackforge.track.findings import Finding, QuickFix
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.widgets.basic import heading, label
from trackforge.ui.widgets.focus import ChoosableRow
from trackforge.ui.widgets.theme import BAD, DOUBTFUL, tint

_MAX_ROWS = 30
_MIN_HEIGHT = 130
_UNLIMITED = (1 << 24) - 1
"""Qt's QWIDGETSIZE_MAX, which PySide lacks."""
_ROW_MARGIN = 6
_MAX_COMPACT_ROWS = 2
"""A compact list is at most as high as so many findings of two lines each."""


class FindingsPanel(QScrollArea):
    """A list of findings, in which a click goes to one and a button applies its quick fix."""

    chosen = Signal(Finding)

    def __init__(self, document: TrackDocument, fallbacks: Mapping[str, QAction]) -> None:
        """`fallbacks` are commands to offer, by a finding's code, where no one edit mends it."""
        super().__init__(widgetResizable=True)
        self._document, self._fallbacks = document, fallbacks
        self._rows: list[FindingRow] = []
        self._note = label(wrap=True)
        self._note.setMargin(8)
        content = QWidget()
        content.setBackgroundRole(QPalette.ColorRole.Base)
        self._column = QVBoxLayout(content)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self._note)
        self._column.addStretch()
        self.setWidget(content)
        self._compact = False
        self._fit_height()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def refresh(self) -> None:
        analysis = self._document.shown
        found = board_findings(analysis)
        while len(self._rows) < min(len(found), _MAX_ROWS):
            row = FindingRow(self._document, self._fallbacks)
            row.chosen.connect(partial(self._choose, row))
            self._column.insertWidget(len(self._rows), row)
            self._rows.append(row)
        for row, finding in zip(self._rows, found, strict=False):
            row.present(finding, board_quick_fix(analysis, finding))
        for index, row in enumerate(self._rows):
            row.setVisible(index < len(found))
        hidden = len(found) - _MAX_ROWS
        more = ngettext("…and {count} more.", "…and {count} more.", hidden).format(count=hidden)
        self._note.setText(more if found else _("Nothing to mend."))
        self._note.setVisible(hidden > 0 or not found)
        self._fit_height()

    def set_compact(self, compact: bool) -> None:
        """Take only the height of the rows, up to a few lines, or else all that is to spare."""
        self._compact = compact
        self._fit_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def _fit_height(self) -> None:
        if not self._compact:
            self.setMinimumHeight(_MIN_HEIGHT)
            self.setMaximumHeight(_UNLIMITED)
            return
        rows = self._column.heightForWidth(self.viewport().width())
        lines = _MAX_COMPACT_ROWS * 2 * (self.fontMetrics().height() + _ROW_MARGIN)
        # A quick fix's button must not be scrolled out of sight.
        first = self._rows[0].heightForWidth(self.viewport().width()) if self._rows else 0
        self.setFixedHeight(min(rows, max(lines, first)) + 2 * self.frameWidth())

    def _choose(self, row: "FindingRow") -> None:
        self.chosen.emit(row.finding)


class FindingRow(ChoosableRow):
    """The row of one finding, with a button if there is a way to fix it."""

    def __init__(self, document: TrackDocument, fallbacks: Mapping[str, QAction]) -> None:
        super().__init__()
        self._document, self._fallbacks = document, fallbacks
        self.finding: Finding | None = None
        self._quick_fix: QuickFix | None = None
        self._sign, self._message = heading(), label(wrap=True)
        self.button = QPushButton(autoDefault=True)
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.button.clicked.connect(self._fix)
        grid = QGridLayout(self)
        grid.setContentsMargins(8, _ROW_MARGIN, 8, _ROW_MARGIN)
        grid.addWidget(self._sign, 0, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self._message, 0, 1)
        grid.addWidget(self.button, 1, 1, Qt.AlignmentFlag.AlignLeft)
        grid.setColumnStretch(1, 1)

    def present(self, finding: Finding, quick_fix: QuickFix | None) -> None:
        self.finding, self._quick_fix = finding, quick_fix
        error = finding.is_error
        self._sign.setText("✖" if error else "▲")
        self._sign.setToolTip(_("Error") if error else _("Warning"))
        tint(self._sign, BAD if error else DOUBTFUL)
        self._message.setText(finding.message)
        self.make_choosable(finding.message)
        command = self._fallbacks.get(finding.code)
        self.button.setText(quick_fix.label if quick_fix else command.iconText() if command else "")
        self.button.setVisible(bool(quick_fix or command))

    def _fix(self) -> None:
        if self._quick_fix:
            self._document.edit(self._quick_fix.label, self._quick_fix.apply)
        elif self.finding:
            self._fallbacks[self.finding.code].trigger()
