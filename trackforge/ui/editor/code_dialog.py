"""The dialog that starts a track from a circuit code."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLabel,
    QPlainTextEdit,
    QWidget,
)

from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.drawing.board import draw_segments
from trackforge.track.code import track_from_codes
from trackforge.track.code.reading import game_of_code
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.track.summary import legality_text, measurements
from trackforge.ui.board.painter import render_pixmap
from trackforge.ui.widgets.basic import label
from trackforge.ui.widgets.theme import BAD, tint

_PREVIEW = QSize(520, 220)
_PAUSE_MS = 200


class CodeDialog(QDialog):
    """A dialog that takes a game and a circuit code, and previews the track that they give."""

    manual_page = "sharing.md"

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.track: Track | None = None
        self.setWindowTitle(_("New track from a code"))
        self.game = QComboBox()
        self.game.addItems([game.label for game in Game])
        self.code = QPlainTextEdit(placeholderText="START L90 L90 S L90 L90", tabChangesFocus=True)
        self.code.setFixedHeight(80)
        self.note = label(_("Type or paste the segments in driving order."), wrap=True)
        self._preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._preview.setMinimumSize(_PREVIEW)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow(_("Game"), self.game)
        form.addRow(_("Code"), self.code)
        for widget in self.note, self._preview, buttons:
            form.addRow(widget)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._read)
        self.code.textChanged.connect(self._typed)
        self.game.currentIndexChanged.connect(self._read)
        self.code.setFocus()

    def accept(self) -> None:
        self._read()
        if self.track:
            super().accept()

    def _typed(self) -> None:
        if game := game_of_code(self.code.toPlainText()):
            self.game.setCurrentText(game.label)
        self._pause.start()

    def _read(self) -> None:
        try:
            self.track = track_from_codes(
                list(Game)[self.game.currentIndex()], [self.code.toPlainText()]
            )
        except InputError as error:
            self.track = None
            self.note.setText(str(error))
            self._preview.clear()
        else:
            analysis = analyse(self.track)
            self.note.setText(" · ".join([legality_text(analysis), *measurements(analysis)]))
            self._preview.setPixmap(
                render_pixmap(draw_segments(analysis), _PREVIEW, self.devicePixelRatioF())
            )
        tint(self.note, None if self.track else BAD)


def ask_for_new_track(parent: QWidget) -> Track | None:
    dialog = CodeDialog(parent)
    accepted = dialog.exec()
    dialog.deleteLater()
    return dialog.track if accepted else None
