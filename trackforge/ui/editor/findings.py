"""The list of findings: click one to go there, or take the cure that it offers."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QPalette
from PySide6.QtWidgets import QGridLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget

from trackforge.base.i18n import _, ngettext
from trackforge.track.checks import Finding, check
from trackforge.track.cures import Cure, cure_for
from trackforge.ui.editor.document import Document
from trackforge.ui.focus import ChoosableRow
from trackforge.ui.widgets import BAD, DOUBTFUL, heading, label, tint

_MOST_ROWS = 30


class Findings(QScrollArea):
    chosen = Signal(Finding)

    def __init__(self, document: Document, helps: Mapping[str, QAction]) -> None:
        """`helps` are commands to offer, by a finding's code, where no one edit mends it."""
        super().__init__(widgetResizable=True)
        self._document, self.helps = document, helps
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
        self.setMinimumHeight(130)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def refresh(self) -> None:
        seen = self._document.shown
        found = check(seen)
        while len(self._rows) < min(len(found), _MOST_ROWS):
            row = FindingRow(self, self._document)
            self._column.insertWidget(len(self._rows), row)
            self._rows.append(row)
        for row, finding in zip(self._rows, found, strict=False):
            row.present(finding, cure_for(seen, finding))
        for index, row in enumerate(self._rows):
            row.setVisible(index < len(found))
        hidden = len(found) - _MOST_ROWS
        more = ngettext("…and {count} more.", "…and {count} more.", hidden).format(count=hidden)
        self._note.setText(more if found else _("Nothing to mend."))
        self._note.setVisible(hidden > 0 or not found)


class FindingRow(ChoosableRow):
    def __init__(self, findings: Findings, document: Document) -> None:
        super().__init__()
        self._findings, self._document = findings, document
        self.finding: Finding | None = None
        self._cure: Cure | None = None
        self._sign, self._message = heading(), label(wrap=True)
        self.button = QPushButton(autoDefault=True)
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.button.clicked.connect(self._mend)
        grid = QGridLayout(self)
        grid.setContentsMargins(8, 6, 8, 6)
        grid.addWidget(self._sign, 0, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self._message, 0, 1)
        grid.addWidget(self.button, 1, 1, Qt.AlignmentFlag.AlignLeft)
        grid.setColumnStretch(1, 1)
        self.chosen.connect(lambda: findings.chosen.emit(self.finding))

    def present(self, finding: Finding, cure: Cure | None) -> None:
        self.finding, self._cure = finding, cure
        error = finding.is_error
        self._sign.setText("✖" if error else "▲")
        self._sign.setToolTip(_("Error") if error else _("Warning"))
        tint(self._sign, BAD if error else DOUBTFUL)
        self._message.setText(finding.message)
        self.invite(finding.message)
        command = self._findings.helps.get(finding.code)
        self.button.setText(cure.label if cure else command.iconText() if command else "")
        self.button.setVisible(bool(cure or command))

    def _mend(self) -> None:
        if self._cure:
            self._document.edit(self._cure.label, self._cure.apply)
        elif self.finding:
            self._findings.helps[self.finding.code].trigger()
