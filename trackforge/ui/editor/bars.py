"""The strips above and below the board: a hint with an offer, the code, and the status."""

import math

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QToolButton, QWidget

from trackforge.base.i18n import _
from trackforge.track.checks import errors
from trackforge.track.cures import Cure, cure_for
from trackforge.track.summary import measures, verdict
from trackforge.ui.editor.code_box import CodeBox
from trackforge.ui.editor.document import Document
from trackforge.ui.widgets import ACCENT, BAD, GOOD, badge, label, tint

_NOTICE_MS = 8000
_LONGEST_HINT = 130  # characters


class HintBar(QWidget):
    """Says what to do next. A notice, or the offer of a bridge or a fork, takes its place."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._hint = ""
        self._offer: Cure | None = None
        self._notice = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._notice.timeout.connect(self._present)
        self.text = label(wrap=True)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.button = QPushButton()
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.button.clicked.connect(self.take_offer)
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 0, 6, 0)
        row.addWidget(self.button)
        row.addWidget(self.text, 1)
        self._fit_lines()
        document.refused.connect(self._refuse)
        document.advised.connect(self.notify)
        document.changed.connect(self._notice.stop)

    def refresh(self, hint: str) -> None:
        seen = self._document.survey
        cures = (cure_for(seen, finding) for finding in errors(seen) if finding.code == "overlap")
        self._hint, self._offer = (
            hint,
            next((cure for cure in cures if cure and cure.joins_roads), None),
        )
        self._present()

    def notify(self, message: str, colour: str | None = None) -> None:
        self._notice.start()
        self.text.setText(message)
        tint(self.text, colour)

    def take_offer(self) -> None:
        if self._offer:
            self._document.edit(self._offer.label, self._offer.apply)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_lines()

    def _fit_lines(self) -> None:
        """The height follows the width alone, so that the board never jumps when a hint does."""
        metrics = self.fontMetrics()
        lines = math.ceil(_LONGEST_HINT * metrics.averageCharWidth() / max(self.width(), 1))
        self.setFixedHeight(min(max(lines, 2), 4) * metrics.height() + 6)

    def _refuse(self, message: str) -> None:
        self.notify(message, BAD)

    def _present(self) -> None:
        self.button.setVisible(self._offer is not None)
        self.button.setText(self._offer.label if self._offer else "")
        if not self._notice.isActive():
            offer = _(
                "Two roads meet here. Press Enter to join them, or Backspace to take one back."
            )
            self.text.setText(offer if self._offer else self._hint)
            tint(self.text, None)


class StatusLine(QWidget):
    def __init__(self, document: Document, copy_code: QAction) -> None:
        super().__init__()
        self._document = document
        self.verdict, self.measures = label(), label()
        self.code = CodeBox(document)
        copy = QToolButton()
        copy.setDefaultAction(copy_code)
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 3, 6, 3)
        row.setSpacing(10)
        row.addWidget(self.verdict)
        row.addWidget(self.measures)
        row.addWidget(self.code, 1)
        row.addWidget(copy)
        document.updated.connect(self._show_verdict)

    def refresh(self) -> None:
        seen = self._document.shown
        self.measures.setText("  ·  ".join(measures(seen)))
        self.code.refresh()

    def _show_verdict(self) -> None:
        seen = self._document.shown
        if self._document.is_previewing:
            badge(self.verdict, _("If accepted: {verdict}").format(verdict=verdict(seen)), ACCENT)
        else:
            badge(self.verdict, verdict(seen), BAD if errors(seen) else GOOD)
