"""A drop-down list in which typing a number chooses the item that has it."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox

from trackforge.ui.play.keys import CZECH_DIGITS


class NumberedComboBox(QComboBox):
    """A list of items that begin with their numbers.

    Qt's own search takes the next item that starts with the digits, which for 9 may be 99.
    """

    def __init__(self) -> None:
        super().__init__()
        self._typed = ""
        for widget in self, self.view():
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            digit = event.text().upper().translate(CZECH_DIGITS)
            if digit.isascii() and digit.isdigit():
                self._type(digit)
                return True
            if event.text():  # Shift, with which a Czech keyboard types digits, has none.
                self._typed = ""
        elif event.type() == QEvent.Type.FocusOut:
            self._typed = ""
        return super().eventFilter(watched, event)

    def _type(self, digit: str) -> None:
        """Add the digit to those before it, or begin again if no number starts that way."""
        numbers = [self.itemText(index).partition(" ")[0] for index in range(self.count())]
        for typed in self._typed + digit, digit:
            if matches := [number for number in numbers if number.startswith(typed)]:
                self._typed, index = typed, numbers.index(min(matches, key=len))
                self.setCurrentIndex(index)
                self.view().setCurrentIndex(self.model().index(index, 0))
                self.activated.emit(index)
                return
