"""The dialog that corrects the dice or the lane of an earlier move."""

import re

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from trackforge.base.errors import InputError, RuleError
from trackforge.base.i18n import _
from trackforge.engine import corrections, words
from trackforge.engine.race import RecordedTurn
from trackforge.ui.play.keys import CZECH_DIGITS
from trackforge.ui.play.prompt import DANGEROUS
from trackforge.ui.play.session import RaceSession
from trackforge.ui.widgets.basic import heading, label, named, push_button, spin_box
from trackforge.ui.widgets.theme import tint

_MAX_LANE = 4


class CorrectionDialog(QDialog):
    """A dialog with one move's throws and lane. It changes nothing itself."""

    manual_page = "refereeing.md"

    def __init__(
        self, parent: QWidget, session: RaceSession, entry: int, turn: RecordedTurn
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Correct the move"))
        self.setMinimumWidth(440)
        self.resumed: corrections.Resumed | None = None
        """The corrected race, once the dialog is accepted."""
        self._race, self._kept, self._entry, self._turn = session.race, session.kept, entry, turn
        form = QFormLayout(self)
        form.addRow(heading(words.round_title(turn.round)))
        form.addRow(label(words.describe(self._race.log[entry], self._race.setup), wrap=True))
        self._throws = []
        for number, dice in enumerate(turn.throws, 1):
            field = named(f"throw-{number}", QLineEdit(" ".join(map(str, dice)), maxLength=20))
            title = _("Throw {number}:") if len(turn.throws) > 1 else _("Dice:")
            form.addRow(title.format(number=number), field)
            self._throws.append(field)
        self._lane = named("lane", spin_box(1, _MAX_LANE))
        if turn.lane:
            self._lane.setValue(turn.lane)
            form.addRow(_("Lane, from the left:"), self._lane)
        self._verdict = named("correction-verdict", label(wrap=True))
        self._verdict.setText(_("The later moves are kept, as far as they still hold."))
        form.addRow(self._verdict)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        again = push_button("enter-again", _("&Enter the move again"), self._reopen)
        again.setAutoDefault(False)
        buttons.addButton(again, QDialogButtonBox.ButtonRole.ResetRole)
        buttons.accepted.connect(self._correct)
        buttons.rejected.connect(self.reject)
        form.addRow(buttons)
        if self._throws:
            self._throws[0].setFocus()
            self._throws[0].selectAll()

    def _reopen(self) -> None:
        self.resumed = corrections.reopen(self._race, self._entry, self._kept)
        self.accept()

    def _correct(self) -> None:
        self._lane.interpretText()
        lane = self._lane.value() if self._turn.lane else None
        try:
            throws = tuple(read_dice(field.text()) for field in self._throws)
            if (throws, lane) != (self._turn.throws, self._turn.lane):
                race, entry = self._race, self._entry
                self.resumed = corrections.correct(race, entry, throws, lane, self._kept)
        except (InputError, RuleError) as error:
            self._verdict.setText(str(error))
            tint(self._verdict, DANGEROUS)
        else:
            self.accept()


def read_dice(text: str) -> tuple[int, ...]:
    """Read dice as people type them: "35", "3 5", "3+5", or "šř" on a Czech number row.

    A plus stands between two dice only where both are written as digits.
    """
    faces = re.sub(r"(?<=\d)\s*\+\s*(?=\d)|[\s,;]", "", text).upper().translate(CZECH_DIGITS)
    if not re.fullmatch("[1-6]+", faces):
        raise InputError(_("A die shows a number from 1 to 6."))
    return tuple(map(int, faces))
