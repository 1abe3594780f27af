"""The form that says what kind of circuit to trace."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QSlider, QWidget

from trackforge.assist.generating import blank_like
from trackforge.assist.tracing import size_limits
from trackforge.base.game import Game
from trackforge.base.games import standard_rules
from trackforge.base.i18n import _, ngettext
from trackforge.track.model import Track
from trackforge.ui.editor.assistant.constraints import ConstraintRows
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.widgets.basic import heading, label, named


class TracingOptionsForm(QWidget):
    """A form for the game, the box, the table and the size. Box and table are the track's own."""

    changed = Signal()
    """The user has chosen another game or size."""

    def __init__(self, document: TrackDocument) -> None:
        super().__init__()
        self._document = document
        self._wanted_size: int | None = None
        """Until the user chooses a size, it follows the box and the table."""
        self._game = named("tracing-game", QComboBox())
        self._game.addItems([game.label for game in Game])
        self._game.activated.connect(self._choose_game)
        self._size = named("tracing-size", QSlider(Qt.Orientation.Horizontal))
        self._size.setPageStep(4)
        self._size.valueChanged.connect(self._choose_size)
        self._size_text = label(wrap=True)
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(heading(_("Trace a circuit")))
        form.addRow(_("Game"), self._game)
        self._constraints = ConstraintRows(self, form, document)
        form.addRow(_("Size"), self._size)
        form.addRow("", self._size_text)

    @property
    def like(self) -> Track:
        """An empty board with the chosen game, box and table."""
        like, game = blank_like(self._document.track), list(Game)[self._game.currentIndex()]
        return (
            like
            if game is like.game
            else replace(like, game=game, house_rules=standard_rules(game))
        )

    @property
    def max_segments(self) -> int:
        return self._size.value()

    def reset(self) -> None:
        self._wanted_size = None
        self._game.setCurrentText(self._document.track.game.label)

    def refresh(self) -> None:
        if not self._document.track.segments:
            self._game.setCurrentText(self._document.track.game.label)
        limits = size_limits(self.like)
        with QSignalBlocker(self._size):
            self._size.setRange(limits.minimum, limits.maximum)
            self._size.setValue(self._wanted_size or limits.default)
        count = self.max_segments
        text = ngettext("At most {count} segment", "At most {count} segments", count)
        fills_table = self._document.track.table_mm and count == limits.maximum
        self._size_text.setText(_("As large as fits") if fills_table else text.format(count=count))

    def _choose_game(self) -> None:
        """A board that is already laid keeps its game until a traced circuit replaces it."""
        track, like = self._document.track, self.like
        if not track.segments:
            changed = replace(track, game=like.game, house_rules=like.house_rules)
            self._document.edit(_("Game"), lambda: changed)
        self.changed.emit()

    def _choose_size(self, size: int) -> None:
        self._wanted_size = size
        self.changed.emit()
