"""The line under the board that shows the circuit code, and changes the track when it is edited."""

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.track.code import code_of
from trackforge.track.code.editing import read_whole_code
from trackforge.track.code.entering import enter_code
from trackforge.track.code.reading import MAX_CODE_LENGTH
from trackforge.track.edits.routing import has_choices
from trackforge.ui.editor.document import EditorState, TrackDocument


class CodeEdit(QLineEdit):
    """What is typed takes effect on Enter or on leaving the box. Esc takes it back."""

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
            document.refused.emit(str(error))
            return False
        if track != before:
            document.edit(_("Change the code"), lambda: EditorState(track))
        self.refresh()
        if notice:
            document.advised.emit(notice)
        if [s.ground for s in track.segments] != [s.ground for s in before.segments]:
            self.reshaped.emit()
        return True
