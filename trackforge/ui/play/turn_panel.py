"""The panel beside the board: whose turn it is, a close-up, the dice and the player's choices."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QProgressBar,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from trackforge.base.house_rules import DIE_FACES
from trackforge.base.i18n import _
from trackforge.engine.race import Setup
from trackforge.ui.play.choices import ChoiceButton, ChoiceRow, OddsBar, OddsLegend
from trackforge.ui.play.game import PromptWidget
from trackforge.ui.play.lineup import RaceDriver
from trackforge.ui.play.names import fitted_car_name
from trackforge.ui.play.pictures import car_picture, die_picture
from trackforge.ui.play.prompt import Prompt
from trackforge.ui.play.scene import DiceFaces
from trackforge.ui.widgets.basic import badge, heading, label, named

WIDTH = 340


class TurnPanel(QWidget):
    """The panel that shows whose turn it is and puts the prompt to the player."""

    def __init__(
        self,
        close_up: QWidget,
        game_widgets: Sequence[PromptWidget],
        type_die: Callable[[int], object],
    ) -> None:
        super().__init__()
        self.setFixedWidth(WIDTH)
        self._car, self._close_up = label(), close_up
        self._who, self._gauges = named("whose-turn", heading("", 1.15)), named("gauges", label())
        for line in self._who, self._gauges:
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._role = named("role", label())
        self.tray = DiceTray()
        self._text = named("prompt", label(wrap=True))
        self._game_widgets = game_widgets
        self._keypad = _keypad(type_die)
        self._choices = QVBoxLayout()
        self._choices.setSpacing(4)
        self._solving = named("solving", QProgressBar(textVisible=False))
        self._solving.setFixedHeight(8)

        top = QGridLayout()
        top.setVerticalSpacing(0)
        top.addWidget(self._car, 0, 0, 2, 1)
        top.addWidget(self._who, 0, 1)
        top.addWidget(self._gauges, 1, 1, 1, 2)
        top.addWidget(self._role, 0, 2)
        top.setColumnStretch(1, 1)
        controls = QWidget()
        column = QVBoxLayout(controls)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in (*game_widgets, self.tray, self._text, self._keypad):
            column.addWidget(widget)
        column.addLayout(self._choices)
        column.addWidget(self._solving)
        column.addStretch(1)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(controls)
        scroll.setMinimumHeight(200)
        close_up.setMinimumHeight(110)
        close_up.setMaximumHeight(WIDTH)
        self._column = layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 6, 8, 4)
        layout.addLayout(top)
        layout.addWidget(close_up, 2)
        layout.addWidget(scroll, 3)

    def show_driver(self, driver: RaceDriver, setup: Setup, gauges: str) -> None:
        """Name the car. Call `show_role` first, because the name gets the room that it leaves."""
        self._car.show()
        self._car.setPixmap(car_picture(driver, 28))
        self._column.activate()
        metrics, room = self._who.fontMetrics(), self._who.width()
        self._who.setText(fitted_car_name(driver.number, setup, metrics, room))
        self._gauges.setText(gauges)

    def show_heading(self, text: str) -> None:
        """Show these words in place of a car."""
        self._car.hide()
        self._who.setText(text)
        self._gauges.clear()

    def show_role(self, text: str, colour: str) -> None:
        badge(self._role, text, colour)
        self._role.setVisible(bool(text))

    def show_solving(self, done: int, total: int) -> None:
        """Show a computer's progress until the next prompt."""
        if total:
            self._solving.setMaximum(total)
            self._solving.setValue(done)
            self._solving.show()

    def show_prompt(self, prompt: Prompt, dice: DiceFaces, typing: bool) -> None:
        self._solving.hide()
        self._close_up.setVisible(prompt.has_close_up)
        self._column.setStretchFactor(self._close_up, 1 if prompt.groups else 2)
        self.tray.set_faces(dice)
        self._text.setText(prompt.text)
        self._text.setVisible(bool(prompt.text))
        for widget in self._game_widgets:
            widget.show_prompt(prompt)
        self._keypad.setVisible(typing)
        while item := self._choices.takeAt(0):
            if old := item.widget():
                if old.hasFocus() and (page := self.parentWidget()):
                    page.setFocus()
                old.hide()
                for named_part in old, *old.findChildren(QWidget):
                    named_part.setObjectName("")
                old.deleteLater()
        parts: list[QWidget] = [
            ChoiceButton(choice, index == prompt.default)
            for index, choice in enumerate(prompt.choices)
        ]
        parts += map(ChoiceRow, prompt.groups)
        parts += map(OddsBar, prompt.bars)
        for part in [*parts, *([OddsLegend(prompt.legend)] if prompt.legend else [])]:
            self._choices.addWidget(part)
            part.show()


class DiceTray(QWidget):
    """A strip that shows the dice of a move."""

    _SIDE = 44

    def __init__(self) -> None:
        super().__init__()
        self.faces: DiceFaces = ()
        self.setFixedHeight(self._SIDE)

    def set_faces(self, faces: DiceFaces) -> None:
        self.faces = faces
        self.setVisible(bool(faces))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the dice in one row, or in two of half the size."""
        count = len(self.faces)
        columns = count if count <= 12 else (count + 1) // 2
        rows = 1 if columns == count else 2
        step = min(self._SIDE // rows + 4, self.width() // max(columns, 1))
        with QPainter(self) as painter:
            for index, face in enumerate(self.faces):
                row, column = divmod(index, columns)
                painter.drawPixmap(column * step, row * (step - 4), die_picture(face, step - 4))


def _keypad(type_die: Callable[[int], object]) -> QWidget:
    keypad, row = QWidget(), QHBoxLayout()
    for face in range(1, DIE_FACES + 1):
        button = named(f"die-{face}", QToolButton())
        button.setIconSize(QSize(36, 36))
        button.setIcon(die_picture(face, 36))
        button.setAccessibleName(str(face))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(lambda _checked=False, face=face: type_die(face))
        row.addWidget(button)
    column = QVBoxLayout(keypad)
    column.setContentsMargins(0, 0, 0, 0)
    column.addWidget(heading(_("Type or click what each die shows:")))
    column.addLayout(row)
    return keypad
