"""The bar of hints and notices above the board."""

import math

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QWidget

from trackforge.base.i18n import _
from trackforge.track.checks import errors
from trackforge.track.findings import QuickFix
from trackforge.track.quick_fixes import quick_fix_for
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.widgets.basic import label, named
from trackforge.ui.widgets.theme import BAD, tint

_NOTICE_MS = 8000
_MAX_HINT_LENGTH = 130  # characters


class HintBar(QWidget):
    """A bar that says what to do next, unless it has a notice or a bridge or fork to offer.

    After an edit has opened a closed circuit, it also has a button that closes it again.
    """

    def __init__(self, document: TrackDocument, close_circuit: QAction) -> None:
        super().__init__()
        self._document = document
        self._hint = ""
        self._quick_fix: QuickFix | None = None
        self._notice = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._notice.timeout.connect(self._present)
        self.text = label(wrap=True)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.button = QPushButton()
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.button.clicked.connect(self.apply_quick_fix)
        # It is the assistant's own command, so it has the same name.
        self._close_again = named("close-again", QPushButton(close_circuit.iconText()))
        self._close_again.setToolTip(close_circuit.toolTip())
        self._close_again.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._close_again.clicked.connect(close_circuit.trigger)
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 0, 6, 0)
        row.addWidget(self.button)
        row.addWidget(self._close_again)
        row.addWidget(self.text, 1)
        self._fit_lines()
        document.refused.connect(self._refuse)
        document.advised.connect(self.notify)
        document.changed.connect(self._notice.stop)

    def refresh(self, hint: str, *, can_close_again: bool) -> None:
        analysis = self._document.analysis
        self._close_again.setVisible(can_close_again)
        quick_fixes = (
            quick_fix_for(analysis, finding)
            for finding in errors(analysis)
            if finding.code == "overlap"
        )
        self._hint, self._quick_fix = (
            hint,
            next(
                (quick_fix for quick_fix in quick_fixes if quick_fix and quick_fix.joins_roads),
                None,
            ),
        )
        self._present()

    def notify(self, message: str, colour: str | None = None) -> None:
        self._notice.start()
        self.text.setText(message)
        tint(self.text, colour)

    def apply_quick_fix(self) -> None:
        if self._quick_fix:
            self._document.edit(self._quick_fix.label, self._quick_fix.apply)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_lines()

    def _fit_lines(self) -> None:
        """The height follows the width alone, so that the board never jumps when a hint does."""
        metrics = self.fontMetrics()
        lines = math.ceil(_MAX_HINT_LENGTH * metrics.averageCharWidth() / max(self.width(), 1))
        self.setFixedHeight(min(max(lines, 2), 4) * metrics.height() + 6)

    def _refuse(self, message: str) -> None:
        self.notify(message, BAD)

    def _present(self) -> None:
        self.button.setVisible(self._quick_fix is not None)
        self.button.setText(self._quick_fix.label if self._quick_fix else "")
        if not self._notice.isActive():
            question = _(
                "Two roads meet here. Press Enter to join them, or Backspace to take one back."
            )
            self.text.setText(question if self._quick_fix else self._hint)
            tint(self.text, None)
