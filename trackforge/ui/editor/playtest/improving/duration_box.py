"""The field for how long a race should take."""

from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QSpinBox

from trackforge.base.durations import format_minutes, parse_minutes
from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.improve.options import MINUTES_RANGE

_USUAL_MINUTES = 90
_STEP = 15


class DurationBox(QSpinBox):
    """A spin box of minutes, which shows hours too and reads them as people type them."""

    def __init__(self) -> None:
        super().__init__()
        self.setRange(*MINUTES_RANGE)
        self.setSingleStep(_STEP)
        self.setKeyboardTracking(False)
        self.setValue(_USUAL_MINUTES)
        self.setAccessibleName(_("Time at the table"))
        self.setToolTip(_("Type it like 90 min, 2 h or 1:30."))
        widest = self.fontMetrics().horizontalAdvance(format_minutes(self.maximum() - 1))
        self.setMinimumWidth(widest + 2 * self.fontMetrics().height())

    def minutes(self) -> int:
        self.interpretText()  # a time still being typed takes effect
        return self.value()

    def textFromValue(self, value: int) -> str:
        return format_minutes(value)

    def valueFromText(self, text: str) -> int:
        return parse_minutes(text)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        try:
            is_whole = self.minimum() <= parse_minutes(text) <= self.maximum()
        except InputError:
            is_whole = False
        state = QValidator.State.Acceptable if is_whole else QValidator.State.Intermediate
        return state, text, position
