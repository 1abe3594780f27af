"""The bar under the board, and the circuit code that can be edited in it."""

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QToolButton, QWidget

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.drawing.checks import board_findings
from trackforge.drawing.extent import board_size
from trackforge.track.checks import errors
from trackforge.track.code import code_of
from trackforge.track.code.editing import read_whole_code
from trackforge.track.code.entering import enter_code
from trackforge.track.code.reading import MAX_CODE_LENGTH
from trackforge.track.edits.routing import has_choices
from trackforge.track.summary import legality_text_for, measurements
from trackforge.ui.editor.document import EditorState, TrackDocument
from trackforge.ui.widgets.basic import badge, label
from trackforge.ui.widgets.theme import ACCENT, BAD, GOOD


class CodeEdit(QLineEdit):
    """The circuit code's field. Enter or leaving it applies what is typed; Esc takes it back."""

    entered = Signal()
    """The user has pressed Enter on a code that could be used."""
    reshaped = Signal()
    """A code has added, moved or removed segments."""

    def __init__(self, document: TrackDocument) -> None:
        super().__init__(maxLength=MAX_CODE_LENGTH)
        self._document = document
        self.setObjectName("code")
        self.setAccessibleName(_("Circuit code"))
        self.returnPressed.connect(self._enter)
        self.editingFinished.connect(self._leave)

    def refresh(self) -> None:
        shown = self._document.shown
        self.setText(code_of(shown.lap))
        self.setCursorPosition(0)
        if has_choices(shown.track):
            tip = _("The route's code. Paste another and press Enter to choose that route.")
        else:
            tip = _("The circuit code. Change it and press Enter to change the track.")
        self.setToolTip(tip)

    def event(self, event: QEvent) -> bool:
        # Esc is the editor's shortcut, so the box sees it only as an offer to override that.
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Cancel):
            self.refresh()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste) and self._clipboard_holds_a_circuit():
            self.selectAll()  # a whole circuit is never meant to go into the middle of another
        super().keyPressEvent(event)

    def _leave(self) -> None:
        """Whoever only switches to their e-mail for the rest of a code has not finished."""
        if self.isModified() and self.isActiveWindow():
            self._apply()

    def _clipboard_holds_a_circuit(self) -> bool:
        try:
            return read_whole_code(self._document.track, QGuiApplication.clipboard().text()).closed
        except InputError:
            return False

    def _enter(self) -> None:
        if self._apply():
            self.entered.emit()

    def _apply(self) -> bool:
        """A code that is refused stays in the box, to be mended."""
        document, before = self._document, self._document.track
        try:
            track, notice = enter_code(before, self.text())
        except InputError as error:
            document.refuse(str(error))
            return False
        if track != before:
            document.edit(_("Change the code"), lambda: EditorState(track))
        self.refresh()
        if notice:
            document.advise(notice)
        if [s.ground for s in track.segments] != [s.ground for s in before.segments]:
            self.reshaped.emit()
        return True


class StatusBar(QWidget):
    """A bar that shows whether the track is legal, its measurements and its code."""

    code_entered = Signal()
    track_reshaped = Signal()

    def __init__(self, document: TrackDocument, copy_code: QAction) -> None:
        super().__init__()
        self._document = document
        self.verdict, self.measures = label(), label()
        self.code = CodeEdit(document)
        self.code.entered.connect(self.code_entered)
        self.code.reshaped.connect(self.track_reshaped)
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
        analysis = self._document.shown
        self.measures.setText("  ·  ".join(measurements(analysis, board_size(analysis))))
        self.code.refresh()

    def _show_verdict(self) -> None:
        analysis = self._document.shown
        verdict = legality_text_for(board_findings(analysis))
        if self._document.is_previewing:
            badge(self.verdict, _("If accepted: {verdict}").format(verdict=verdict), ACCENT)
        else:
            badge(self.verdict, verdict, BAD if errors(analysis) else GOOD)
