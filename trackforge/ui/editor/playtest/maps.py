"""The maps that a playtest lays over the board, and the bar that chooses one."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QButtonGroup,
    QHBoxLayout,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from trackforge.base.i18n import _
from trackforge.drawing.course_map import course_map
from trackforge.drawing.heat import KEY_HEIGHT, heat_key, heat_layer
from trackforge.drawing.racing_line import line_caption, racing_line
from trackforge.drawing.shapes import Figure, Layer
from trackforge.playtest.game import Odds
from trackforge.playtest.report import HeatMap
from trackforge.playtest.tally import HeatKind
from trackforge.track.analysis import TrackAnalysis
from trackforge.ui.editor.playtest.game import GamePlaytestUi
from trackforge.ui.editor.playtest.widgets import FigureWidget
from trackforge.ui.widgets.basic import label, named
from trackforge.ui.widgets.theme import ACCENT

PLAIN, LINE = "plain", "line"
"""The maps beside those of `HeatKind`."""
_KEY_MM = 80
_CHOSEN = f"QToolButton:checked {{ background: {ACCENT}; color: white; border-radius: 3px }}"


def layers_of(
    game: GamePlaytestUi,
    analysis: TrackAnalysis,
    shown: HeatMap | Odds | None,
    spotlight: tuple[int, ...],
    numbered: bool,
) -> list[Layer]:
    """With `numbered`, the corners show their numbers even if there is no map."""
    course = course_map(analysis)
    layers = [course.corner_numbers()] if numbered else []
    if isinstance(shown, HeatMap):
        layers = [heat_layer(analysis, shown), course.signs()]
    elif shown:
        layers = [*game.racing_line_background(course), racing_line(analysis, shown)]
    return [*layers, course.spotlight(spotlight)] if spotlight else layers


class MapBar(QWidget):
    """A bar under the board that chooses a map and explains its colours."""

    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._heat: HeatMap | None = None
        self._buttons: dict[str, QToolButton] = {}
        group, row = QButtonGroup(self), QHBoxLayout()
        row.setSpacing(2)
        self.setStyleSheet(_CHOSEN)
        heats = ((kind.value, kind.label) for kind in HeatKind)
        for name, text in (PLAIN, _("Plain board")), *heats, (LINE, _("Racing line")):
            button = named(f"map-{name}", QToolButton())
            button.setText(text)
            button.setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            group.addButton(button)
            row.addWidget(button)
            self._buttons[name] = button
        row.addStretch()
        self.choose(HeatKind.CRASHES)
        group.buttonToggled.connect(self.chosen)  # the arrow keys choose with no click
        self._key = named("map-key", FigureWidget(KEY_HEIGHT, self._draw_key))
        self._note = named("map-note", label(wrap=True))
        self._note.setFixedHeight(self._key.height())
        self._note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 4, 6, 2)
        column.setSpacing(3)
        column.addLayout(row)
        column.addWidget(self._key)
        column.addWidget(self._note)

    @property
    def map(self) -> str:
        return next(name for name, button in self._buttons.items() if button.isChecked())

    def choose(self, name: str) -> None:
        with QSignalBlocker(self):
            self._buttons[name].setChecked(True)

    def explain(self, shown: HeatMap | Odds | None, placeholder: str) -> None:
        self._heat = shown if isinstance(shown, HeatMap) else None
        self._key.setVisible(self._heat is not None)
        self._note.setVisible(self._heat is None)
        self._key.update()
        if not isinstance(shown, HeatMap):
            self._note.setText(line_caption(shown) if shown else placeholder)

    def _draw_key(self, width: float, ink: str) -> Figure:
        assert self._heat
        return heat_key(self._heat, min(width, _KEY_MM), ink)
